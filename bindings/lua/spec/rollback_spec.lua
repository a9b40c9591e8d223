local hm = require("hitmask")
local support = require("support")
local like = support.like

local box = hm.rect(0, 0, 10, 10)

describe("a snapshot", function()
    it("restores bodies and terrain, and says what to redraw", function()
        local world, ground = hm.world(), hm.mask_new(64, 64)
        local id = world:add(ground)
        local saved, checksum = world:save(), world:checksum()
        ground:set(3, 4)
        world:move(id, 5, 5)
        assert.are_not.equal(checksum, world:checksum())
        world:restore(saved)
        assert.are.equal(checksum, world:checksum())
        like({ { shape = ground, region = {} } }, world:restored_regions())
        assert.are.equal(saved, world:save(saved))
    end)

    it("keeps the user values of its moment, in any order and in another world", function()
        local world = hm.world()
        local id = world:add(box, nil, { user = { name = "first" } })
        local first = world:save()
        world:set_user(id, { name = "second" })
        local second = world:save(hm.snapshot())
        world:remove(id)
        world:update()
        world = hm.world()
        support.collect()
        for _ = 1, 2 do
            world:restore(first)
            assert.are.equal("first", world:user(id).name)
            world:set_user(id, "changed")
            world:restore(second)
            assert.are.equal("second", world:user(id).name)
        end
    end)

    it("gives no user to a body that takes over an id", function()
        local world = hm.world()
        local empty = world:save()
        local id = world:add(box, nil, { user = "undone" })
        world:restore(empty)
        assert.are.equal(id, world:add(box))
        assert.is_nil(world:user(id))
    end)
end)

describe("a user value", function()
    local watched

    local function add_watched(world)
        local user = { world = world }
        watched = setmetatable({ user }, { __mode = "v" })
        return world:add(box, nil, { user = user })
    end

    local function is_kept()
        support.collect()
        return watched[1] ~= nil
    end

    it("lasts until the event that ends its last contact is gone", function()
        local world = hm.world()
        world:add(box)
        local id = add_watched(world)
        world:update()
        world:remove(id)
        assert.is_true(is_kept() and world:pairs()[1].user_b == watched[1])
        world:update()
        assert.is_true(is_kept() and world:events("ended")[1].user_b == watched[1])
        world:update()
        assert.is_false(is_kept())
    end)

    it("goes with its body and the last snapshot of it", function()
        local world = hm.world()
        local id = add_watched(world)
        local ring = { world:save(), world:save() }
        world:remove(id)
        world:update()
        world:save(ring[1])
        assert.is_true(is_kept())
        ring[2] = nil
        assert.is_false(is_kept())
    end)

    it("goes with its world, even if it refers to it", function()
        add_watched(hm.world())
        assert.is_false(is_kept())
    end)

    it("is stored in bytes if it is a whole number", function()
        local world = hm.world()
        local numbered, named = world:add(box, nil, { user = 7 }), world:add(box, nil, { user = "name" })
        local copy = hm.world_from_bytes(world:to_bytes())
        assert.are.equal(world:checksum(), copy:checksum())
        assert.are.equal(7, copy:user(numbered))
        assert.is_nil(copy:user(named))
    end)
end)
