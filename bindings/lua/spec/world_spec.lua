local hm = require("hitmask")
local support = require("support")
local like, fails = support.like, support.fails

local box = hm.rect(0, 0, 10, 10)

describe("a world", function()
    it("keeps its bodies", function()
        local world, user = hm.world(), {}
        local id = world:add(box, { x = 1, y = 2 }, { user = user, layers = 2, ignores = -3, fast = true })
        like({ id = id, shape = box, pose = { x = 1, y = 2 }, fast = true }, world:body(id))
        like({ layers = 2, ignores = 2 ^ 32 - 3 }, world:body(id))
        assert.are.equal(user, world:user(id))
        world:set_flags(id, { fast = false, still = true })
        world:set_layers(id, 4)
        world:set_shape(id, hm.point(0, 0))
        world:set_user(id, false)
        world:teleport(id, 5, 6, math.pi)
        like({ fast = false, still = true, layers = 4, user = false, pose = { a = -1, x = 5 } }, world:body(id))
        like({ { id }, 1, 5, 6 }, { world:bodies(), world:body_count(), world:position(id) })
        world:remove(id)
        assert.is_false(world:has(id))
        fails("id", world.move, world, id, 0, 0)
        fails("stil", world.add, world, box, nil, { stil = true })
    end)

    it("moves a list of bodies, or none of them", function()
        local world = hm.world()
        local ids = { world:add(box), world:add(box) }
        world:move(ids, { 1, 2, 3, 4 })
        fails("[2]", world.move, world, ids, { { x = 9 }, { x = 0 / 0 } })
        like({ 1, 3 }, { world:position(ids[1]), (world:position(ids[2])) })
    end)

    it("reports pairs, contacts and events with their users", function()
        local world = hm.world()
        local a, b = world:add(box, nil, { user = "a" }), world:add(box, { 8, 0 }, { user = "b" })
        world:update()
        assert.are.same({ { a = a, b = b, user_a = "a", user_b = "b" } }, world:pairs())
        like({ { user_a = "a", user_b = "b", time = 1, swept = false } }, world:events("began"))
        like({ depth = 2, normal = { x = -1 } }, world:contact(a, b))
        world:ignore_pair(a, b)
        world:update()
        like({ { a = a, b = b } }, world:events("ended"))
        fails("began ended entered exited", world.events, world, "start")
    end)

    it("reports a fast body's impact, and members from 1", function()
        local world = hm.world()
        world:add(hm.group({ box, box }, { 0, 0, 0, 20 }), nil, { report_members = true })
        local shot = world:add(hm.point(0, 0), { -10, 25 }, { fast = true })
        world:update()
        world:move(shot, 30, 25)
        world:update()
        like({ { swept = true, time = 0.25, point = { x = 0, y = 25 } } }, world:events("began"))
        like({ { member_a = 2, b = shot } }, world:member_events("began"))
    end)
end)

describe("a world's query", function()
    local world, ids

    before_each(function()
        world, ids = hm.world(), {}
        for i = 1, 40 do
            ids[i] = world:add(box, { 20 * i, 0 }, { user = i, layers = i % 2 + 1 })
        end
        world:sync()
    end)

    it("lists bodies, however many", function()
        assert.are.same({ ids[2] }, world:at_point(45, 5))
        assert.are.equal(40, #world:overlapping(hm.rect(0, 0, 900, 5)))
        assert.are.equal(20, #world:within(hm.rect(0, 0, 900, 10), nil, { layers = 2 }))
        like({ id = ids[1], user = 1, distance = 10 }, world:nearest(box))
        like({ { user = 1 }, { user = 2 } }, world:nearest_k(box, nil, 2))
        assert.are.equal(40, #world:nearest_k(box, nil, 1e9))
        like({ { id = ids[1], user = 1 } }, world:edges({ 0, -5, 35, 20 }))
        like(25, hm.polygon(world:sight(35, 5, 100, { spread = math.pi / 2 })):area())
    end)

    it("lists more than fits at the first try", function()
        for _ = 1, 5000 do
            world:add(box, { 0, 100 })
        end
        assert.are.same({ 5040, 5000 }, { #world:bodies(), #world:ray_all(-5, 105, 9, 0) })
    end)

    it("casts rays and shapes", function()
        like({ id = ids[1], user = 1, time = 0.2 }, world:ray(0, 5, 100, 0))
        like({ user = 2 }, world:sweep(box, nil, 100, 0, { skip = ids[1] }))
        like({ user = 3 }, world:ray({ 0, 5 }, { 100, 0 }, { skip = { ids[1], ids[2] } }))
        assert.are.same({ 40, 2 }, { #world:ray_all(0, 5, 900, 0), #world:sweep_all(box, nil, 35, 0) })
        assert.are.same({ true, false }, { world:ray_any(0, 5, 100, 0), world:ray_any(0, 5, 10, 0) })
        like({ { user = 2 }, false }, (world:ray_batch({ 0, 5, 0, 50 }, { 99, 0, 99, 0 }, { skips = { ids[1], 0 } })))
        like({ { user = 2 } }, (world:sweep_batch(box, nil, { 99, 0 }, { layers = 1 })))
        world:set_flags(ids[1], { one_way = true })
        like({ user = 2 }, world:ray(0, 5, 100, 0, { one_way = "from_above" }))
    end)

    it("asks a function, and passes on its error", function()
        local fourth = { accept = function(id, _, user) return id == ids[4] and user == 4 end }
        like({ user = 4 }, world:ray(0, 5, 100, 0, fourth))
        local thrown = {}
        local throwing = { accept = function() error(thrown) end }
        assert.are.equal(thrown, select(2, pcall(world.ray_all, world, 0, 5, 99, 0, throwing)))
        fails("must not change", world.ray, world, 0, 5, 99, 0, { accept = function(id) world:remove(id) end })
        fails("yield", coroutine.wrap(function() world:ray(0, 5, 99, 0, { accept = coroutine.yield }) end))
        local endless = {}
        function endless.accept()
            return world:ray_all(0, 5, 99, 0, endless)
        end
        fails("nested", endless.accept)
        world:remove(ids[1])
        local threaded = hm.world({ threads = 2 })
        fails("threads", threaded.ray_batch, threaded, { 0, 0 }, { 1, 1 }, { accept = print })
    end)
end)

describe("a character", function()
    local world, hero, floor

    before_each(function()
        world = hm.world()
        floor = world:add(hm.rect(-100, 20, 200, 10), nil, { still = true, user = "floor" })
        hero = world:add(box)
    end)

    it("slides, alone or in a batch, or only tries to", function()
        local landed = { x = 30, y = 10, on_floor = true, floor = floor, contacts = { { user = "floor" } } }
        like(landed, world:try_slide(hero, 30, 50))
        like({ stuck = true }, world:try_slide(hero, 0, 0, { shape = hm.rect(0, 0, 10, 25) }))
        like({ x = 7, y = -20 }, world:try_slide(hero, 2, 0, { pose = { 5, -20 } }))
        like(landed, world:slide(hero, 30, 50, { step_height = 4 }))
        like({ { x = 35, moved = { x = 5, y = 0 } } }, world:slide_batch({ hero }, { 5, 1 }))
    end)

    it("takes a max_slope of 0 as zero", function()
        world:move(floor, { angle = 0.2 })
        assert.is_true(world:try_slide(hero, 0, 20).on_floor)
        assert.is_false(world:try_slide(hero, 0, 20, { max_slope = 0 }).on_floor)
    end)

    it("is pushed out of walls and of a crowd", function()
        world:teleport(hero, 0, 12)
        local freed = world:push_out(hero)
        assert.is_near(10, freed.y, 1e-3)
        assert.is_false(freed.crushed)
        world:teleport(hero, 0, 0)
        local other = world:add(box, { 8, 0 })
        local positions = world:separate({ hero, other }, nil, { weights = { math.huge, 1 }, walls = { layers = 1 } })
        assert.are.equal(0, positions[1])
        assert.is_near(10, positions[3], 0.1)
    end)
end)
