local hm = require("hitmask")
local json = require("dkjson")
local support = require("support")
local like, fails = support.like, support.fails

local FIXTURES = "tests/assets/fixtures/"
local LEVEL = FIXTURES .. "levels/platformer.lua"

local function load_text(text)
    local path = os.tmpname()
    local file = assert(io.open(path .. ".lua", "wb"))
    file:write(text)
    file:close()
    local _, result = pcall(hm.map, path .. ".lua")
    os.remove(path .. ".lua")
    os.remove(path)
    return result
end

describe("Tiled's Lua export", function()
    it("passes the cases of the map that it came from", function()
        local map, count = hm.map(LEVEL), 0
        for line in io.lines(FIXTURES .. "cases.jsonl") do
            local case = json.decode(line)
            local choice = case.a
            if choice.map == "levels/platformer.tmx" and choice.solid ~= "pixels" and case.want.area then
                like(case.want.area, map:shape(choice.layer, choice):area(), case.id)
                count = count + 1
            end
        end
        assert.is_true(count >= 10)
    end)

    it("is described with indexes from 1", function()
        local map = hm.map(dofile(LEVEL))
        local things = map:layer("things")
        assert.are.equal(things, map.layers[things.index])
        local last = things.objects[#things.objects]
        assert.are.equal(#things.objects, last.index)
        local by_name = map:shape("things", { object = last.name })
        like(by_name:bounds(), map:shape(things.index, { object = last.index }):bounds())
        assert.are.same({}, map:warnings())
        fails("object is 99", map.shape, map, "things", { object = 99 })
        fails("ground", map.shape, map, "grond")
    end)

    it("traces hits to cells", function()
        local map = hm.map(LEVEL)
        local ground = map:shape("ground")
        local hit = hm.ray(20, -10, 0, 20, ground)
        local cell = map:trace("ground", ground, hit.member_b, hit.point)
        like({ column = 2, row = 0, tile = map:get("ground", 2, 0) }, cell)
        like({ { column = 2, row = 1 } }, map:overlapping("ground", ground, hm.point(20, 12)))
        like({ x = 16, y = 8, width = 8 }, map:cell_box(2, 1))
        assert.is_true(map:shape("ground", { editable = true }):is_editable())
    end)

    it("takes its images from the caller, and keeps them", function()
        local map = hm.map(LEVEL, { images = function(path)
            assert.are.equal(FIXTURES .. "levels/tiles.png", path)
            return { data = ("\255\0"):rep(128), width = 32, height = 8, format = "alpha" }
        end })
        like(32, map:shape("ground", { solid = "pixels", class = "Spike" }):area())
        support.collect()
        like(32, map:shape("ground", { solid = "pixels", class = "Ladder" }):area())
        map = hm.map(LEVEL)
        fails("tiles.png", map.shape, map, "ground", { solid = "pixels" })
    end)

    it("is read as Windows saves it", function()
        local text = "\239\187\191" .. support.read(LEVEL):gsub("\n", "\r\n")
        like(hm.map(LEVEL):shape("ground"):area(), load_text(text):shape("ground"):area())
    end)

    it("is refused with the cause", function()
        fails("nowhere.lua: cannot be opened", hm.map, "nowhere.lua")
        fails("export it as Lua", hm.map, FIXTURES .. "levels/platformer.tmx")
        assert.matches("cannot be read as Lua", load_text("return {"))
        assert.matches("global 'os'", load_text("os.exit(1)"))
        assert.matches("compiled", load_text(string.dump(function() end)))
        local cycle = {}
        cycle.layers = { cycle }
        fails("limit", hm.map, cycle)
    end)
end)

describe("a shape as a query writes it", function()
    it("comes with its pose, and may name the caller's documents", function()
        local shape, pose = hm.shape({ map = "level.tmj", layer = "ground", at = { 3, 4 } }, {
            documents = function(path)
                return json.decode(support.read(FIXTURES .. "levels/" .. path:gsub("level", "platformer")) or "null")
            end,
        })
        like({ x = 3, y = 4, width = 32 }, shape:bounds(pose))
    end)
end)
