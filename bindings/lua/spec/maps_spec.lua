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
    local _, result = pcall(hm.load_map, path .. ".lua")
    os.remove(path .. ".lua")
    os.remove(path)
    return result
end

describe("Tiled's Lua export", function()
    it("passes the cases of the map that it came from", function()
        local map, count = hm.load_map(LEVEL), 0
        for line in io.lines(FIXTURES .. "cases.jsonl") do
            local case = json.decode(line)
            local choice = case.a
            if choice.map == "levels/platformer.tmx" and choice.solid ~= "pixels" and case.want.area then
                local layer = map:layer(choice.layer)
                local options = { solid = choice.solid, classes = choice.class, property = choice.property,
                    value = choice.value, invert = choice.invert, one_way_property = choice.one_way }
                local source = choice.object and layer:object(choice.object) or layer
                like(case.want.area, source:shape(options):area(), case.id)
                count = count + 1
            end
        end
        assert.is_true(count >= 10)
    end)

    it("is described with indexes from 1", function()
        local map = hm.load_map(dofile(LEVEL))
        local things = map:layer("things")
        assert.are.equal(things, map.layers[things.index])
        local last = things.objects[#things.objects]
        assert.are.equal(#things.objects, last.index)
        assert.are.equal(last, things:object(last.name))
        assert.are.equal(last, things:object(last.index))
        like(things:shape():member(last.index):area(), last:shape():area())
        like({ x = 8, y = 8 }, map.cell_size)
        assert.is_number(last.position.x)
        assert.are.same({}, map:warnings())
        fails("object is 99", things.object, things, 99)
        fails("one of: solid", map.shape, map, "ground", { class = "Spike" })
        fails("ground", map.shape, map, "grond")
    end)

    it("traces hits to cells", function()
        local map = hm.load_map(LEVEL)
        local ground = map:shape("ground")
        local hit = hm.ray(20, -10, 0, 20, ground)
        local layer = map:layer("ground")
        local cell = layer:trace(ground, hit.member_b, hit.point)
        like({ column = 2, row = 0, tile = layer:get(2, 0) }, cell)
        assert.are.equal("", map:tile_class(0))
        local spike = layer:overlapping(layer:shape({ classes = "Spike" }), hm.rect(0, 0, 99, 99))[1]
        assert.are.equal("Spike", map:tile_class(spike.tile + hm.TILE_FLIP_X))
        like({ { column = 2, row = 1 } }, layer:overlapping(ground, hm.point(20, 12)))
        like({ x = 16, y = 8, width = 8 }, map:cell_box(2, 1))
        assert.is_true(map:shape("ground", { editable = true }):is_editable())
    end)

    it("takes its images from the caller, and keeps them", function()
        local map = hm.load_map(LEVEL, { images = function(path)
            assert.are.equal(FIXTURES .. "levels/tiles.png", path)
            return { data = ("\255\0"):rep(128), width = 32, height = 8, format = "alpha" }
        end })
        like(32, map:shape("ground", { solid = "pixels", classes = "Spike" }):area())
        support.collect()
        like(32, map:shape("ground", { solid = "pixels", classes = "Ladder" }):area())
        map = hm.load_map(LEVEL)
        fails("tiles.png", map.shape, map, "ground", { solid = "pixels" })
    end)

    it("is read as Windows saves it", function()
        local text = "\239\187\191" .. support.read(LEVEL):gsub("\n", "\r\n")
        like(hm.load_map(LEVEL):shape("ground"):area(), load_text(text):shape("ground"):area())
    end)

    it("is refused with the cause", function()
        fails("nowhere.lua: cannot be opened", hm.load_map, "nowhere.lua")
        fails("export it as Lua", hm.load_map, FIXTURES .. "levels/platformer.tmx")
        assert.matches("cannot be read as Lua", load_text("return {"))
        assert.matches("global 'os'", load_text("os.exit(1)"))
        assert.matches("compiled", load_text(string.dump(function() end)))
        local cycle = {}
        cycle.layers = { cycle }
        fails("limit", hm.load_map, cycle)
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
