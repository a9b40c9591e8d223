local hm = require("hitmask")
local support = require("support")
local like, fails = support.like, support.fails

describe("a question about two shapes", function()
    local ball, box = hm.circle(0, 0, 5), hm.rect(0, 0, 10, 10)

    it("is answered yes or no", function()
        assert.is_true(hm.overlaps(hm.circle(0, 0, 5), { x = 0, y = 0 }, hm.rect(0, 0, 4, 4), { x = 3, y = 3 }))
        assert.are.same(
            { intersects = true, overlaps = true, contains = true, within = false, encloses = false, enclosed = false },
            hm.relate(box, nil, ball, { 5, 5 }))
        assert.is_true(hm.disc_intersects({ 0, 0, 3 }, { x = 5, y = 0, radius = 2 }))
        assert.is_false(hm.disc_overlaps({ 0, 0, 3 }, { 5, 0, 2 }))
        assert.is_true(hm.box_contains({ 0, 0, 4, 4 }, { x = 0, y = 1, width = 2, height = 2 }))
        assert.is_false(hm.box_encloses({ 0, 0, 4, 4 }, { 0, 1, 2, 2 }))
    end)

    it("is measured, or nil", function()
        like({ area = 25, bounds = { x = 5, width = 5 } }, hm.shared(box, nil, box, { 5, 5 }))
        like({ x = 10, y = 5 }, hm.shared_point(box, nil, hm.point(10, 5)))
        like({ distance = 5, on_a = { x = 10 }, on_b = { x = 15 } }, hm.distance(box, nil, ball, { 20, 5 }))
        assert.is_nil(hm.distance(box, nil, ball, { 20, 5 }, 4))
        like({ depth = 2, normal = { x = -1, y = 0 }, contacts = { { x = 0, y = 5 } } }, hm.push(ball, { -3, 5 }, box))
        like({ x = 0, y = -1 }, hm.smooth_normal(box, nil, 5, 0, 2))
    end)

    it("may be a ray or a sweep, with points as tables or as numbers", function()
        local hit = { time = 0.5, point = { x = 0, y = 5 }, normal = { x = -1, y = 0 }, starts_overlapping = false }
        like(hit, hm.ray(-10, 5, 20, 0, box))
        like(hit, hm.ray({ -10, 5 }, { x = 20, y = 0 }, box))
        like(hit, hm.sweep(ball, { -10, 5 }, 10, 0, box))
        like({ time = 0.5 }, hm.sweep(ball, { -10, 5 }, nil, box, nil, -10, 0))
        local turned = hm.sweep_turning(hm.segment(0, 0, 9, 0), nil, { turn = math.pi }, box, { -10, 1 }, nil, 1e-6)
        like({ time = 0.5 }, turned)
    end)

    it("is asked in batches", function()
        assert.are.same({ { true, false }, 1 }, { hm.overlaps_batch(ball, { 0, 0, 50, 0 }, box) })
        assert.are.same({ false, true }, (hm.overlaps_batch({ ball, box }, nil, box, { { 9, 9 }, { x = 9, y = 9 } })))
        like({ { { time = 0.5 }, false }, 1 }, { hm.ray_batch({ -10, 5, -10, 50 }, { { 20, 0 }, { 20, 0 } }, box) })
        like({ false, { time = 0.5 } }, (hm.sweep_batch(ball, { -10, 50, -10, 5 }, { 10, 0, 10, 0 }, box)))
        fails("starts[2]", hm.ray_batch, { 0, 0, 0 / 0, 0 }, { 1, 1, 1, 1 }, box)
        fails("moves has 1 entries, but needs 2", hm.ray_batch, { 0, 0, 0, 0 }, { 1, 1 }, box)
    end)

    it("gives sight and edges as flat lists", function()
        local fan = hm.sight(-5, 5, 100, box, nil, { spread = math.pi / 2 })
        like({ -5, 5 }, { fan[1], fan[2] })
        like(25, hm.polygon(fan):area())
        assert.are.equal(16, #box:edges())
        like({ 2, 0, 4, 0 }, box:edges(nil, { 2, -1, 2, 2 }))
    end)
end)
