local hm = require("hitmask")
local support = require("support")

local unpack = table.unpack or unpack
local ROUNDS = 150 * tonumber(os.getenv("HITMASK_SOAK") or 1)

local function methods_of(value, class)
    local methods = {}
    for name in support.read("bindings/lua/types/hitmask.lua"):gmatch("\nfunction " .. class .. ":([%w_]+)") do
        methods[name] = assert(value[name], name)
    end
    return methods
end

local function sorted_names(functions)
    local names = {}
    for name, value in pairs(functions) do
        names[#names + 1] = type(value) == "function" and name or nil
    end
    table.sort(names)
    return names
end

-- Arguments that are right for some call, and many that are right for none.
local function new_arguments()
    local mask, world, cycle = hm.mask_new(9, 9), hm.world(), {}
    cycle[1], cycle.x = cycle, cycle
    mask:fill()
    local box, grid = hm.rect(0, 0, 4, 4), hm.tiles({ { 1, 0 } }, 4, 4, { editable = true })
    local ids = { world:add(mask, nil, { user = {} }), world:add(box, nil, { fast = true }) }
    local shapes = { box, mask, grid, hm.group({ mask, grid }), hm.polygon({ 0, 0, 4, 0, 0, 4 }), hm.group({}) }
    local others = {
        0, 1, 2, -1, 0.5, 300, 1e9, -2 ^ 31, 2 ^ 53, 1e300, math.huge, 0 / 0, true, false, "", "began", "a\0b",
        box:to_bytes(), world:to_bytes(), world, world:save(), hm.snapshot(), io.stdout, coroutine.create(sorted_names),
        ids, ids[1], ids[2], {}, { 1, 2 }, { 1, 2, 3, 4 }, { 0, 0, 1e9, 1e9 }, { 0 / 0, 1 }, { { 1, 2 }, { 3 } },
        { x = 1, y = 1, angle = 1e300 }, { sx = 0 }, { box, mask }, { box, false }, cycle, { turn = 3 },
        { data = "abcd", width = 1, height = 1 }, { data = "abcd", width = 2 ^ 31 - 1, height = 2 ^ 31 - 1 },
        { columns = 1, rows = 1 }, { tiles = { box, { shape = grid } } }, { skip = ids }, { accept = error },
        setmetatable({}, { __index = error }),
    }
    return shapes, others, world
end

local function call_at_random(call, shapes, others, first)
    local arguments, count = { first }, math.random(0, 7)
    for i = first and 2 or 1, count do
        local roll = math.random()
        local pool = roll < 0.2 and shapes or roll < 0.4 and { 0, 1, 3 } or roll < 0.85 and others
        arguments[i] = pool and pool[math.random(#pool)] or nil
    end
    return pcall(call, unpack(arguments, 1, math.max(count, 1)))
end

describe("the module", function()
    it("has exactly the functions that its types declare", function()
        local declared = {}
        for name in support.read("bindings/lua/types/hitmask.lua"):gmatch("\nfunction hm%.([%w_]+)") do
            declared[name] = print
        end
        assert.are.same(sorted_names(hm), sorted_names(declared))
        for class, value in pairs({ Shape = hm.point(0, 0), World = hm.world() }) do
            assert.are.same(sorted_names(debug.getmetatable(value).__index), sorted_names(methods_of(value, class)))
        end
    end)

    it("answers or raises an error, whatever the arguments", function()
        math.randomseed(1)
        local map = hm.load_map("tests/assets/fixtures/levels/platformer.lua")
        local sets = {
            hm, methods_of(hm.point(0, 0), "Shape"), methods_of(hm.world(), "World"), methods_of(map, "Map"),
            methods_of(map.layers[1], "Layer"),
        }
        local answered, raised = 0, 0
        for set, functions in ipairs(sets) do
            for _, name in ipairs(sorted_names(functions)) do
                local shapes, others, world = new_arguments()
                for round = 1, ROUNDS do
                    local selves = { false, shapes[round % #shapes + 1], world, map, map.layers[1] }
                    local ok = call_at_random(functions[name], shapes, others, round > 5 and selves[set] or nil)
                    answered, raised = answered + (ok and 1 or 0), raised + (ok and 0 or 1)
                end
                world:update()
            end
        end
        assert.is_true(answered > 1000 and raised > 1000)
    end)

    it("keeps a list's shapes while a pose's metamethod drops them", function()
        local shapes = { hm.rect(0, 0, 5, 5) }
        local pose = setmetatable({}, { __index = function()
            shapes[1] = nil
            support.collect()
        end })
        assert.is_table(hm.sweep_batch(shapes, nil, { 20, 0 }, hm.rect(10, 0, 5, 5), pose)[1])
    end)

    it("refuses a shape that a finalizer brought back", function()
        local revived
        local function abandon()
            local shape = hm.circle(0, 0, 1)
            support.finalized(function()
                revived = shape
            end)
        end
        abandon()
        support.collect()
        support.fails("has been collected", revived.area, revived)
    end)

    it("lets the collector keep up with large masks and their pieces", function()
        local frame = hm.mask_new(2048, 1024)
        frame:fill()
        frame:erase(hm.rect(1, 1, 2046, 1022))
        for _, make in ipairs({ frame.copy, frame.pieces }) do
            local alive, most = setmetatable({}, { __mode = "v" }), 0
            support.collect()
            for i = 1, 60 do
                alive[i] = make(frame)
                local count = 0
                for _ in pairs(alive) do
                    count = count + 1
                end
                most = math.max(most, count)
            end
            assert.is_true(most < 50)
        end
    end)

    it("keeps its values across a reload", function()
        package.loaded.hitmask = nil
        local reloaded = require("hitmask")
        package.loaded.hitmask = hm
        assert.is_true(reloaded.overlaps(hm.circle(0, 0, 1), nil, reloaded.circle(0, 0, 1)))
    end)
end)
