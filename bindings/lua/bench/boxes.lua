-- A frame of moving boxes: move them all, find the pairs, and read every begin and end.
local hm = require("hitmask")

local COUNT, FIELD, FRAMES = 5000, 2400, 20
local METER = 16 -- pixels, so that the boxes have the size that Box2D is tuned for

local function new_boxes()
    math.randomseed(1)
    local boxes = {}
    for i = 1, COUNT do
        local box = { x = math.random() * FIELD, y = math.random() * FIELD, touching = 0 }
        box.width, box.height = math.random(8, 24), math.random(8, 24)
        box.vx, box.vy = math.random() * 4 - 2, math.random() * 4 - 2
        boxes[i] = box
    end
    return boxes
end

local function touch(a, b, change)
    a.touching, b.touching = a.touching + change, b.touching + change
end

local function count_touching(boxes)
    local total = 0
    for _, box in ipairs(boxes) do
        total = total + box.touching
    end
    return total
end

local function play_hitmask(move_all)
    local boxes, world, ids = new_boxes(), hm.world(), {}
    for i, box in ipairs(boxes) do
        ids[i] = world:add(hm.rect(-box.width / 2, -box.height / 2, box.width, box.height), box, { user = box })
    end
    return boxes, function()
        for _, box in ipairs(boxes) do
            box.x, box.y = box.x + box.vx, box.y + box.vy
        end
        move_all(world, ids, boxes)
        world:update()
        for _, event in ipairs(world:events("began")) do
            touch(event.user_a, event.user_b, 1)
        end
        for _, event in ipairs(world:events("ended")) do
            touch(event.user_a, event.user_b, -1)
        end
    end
end

-- The peer's quickest way: it moves the bodies itself, and their positions are never read back.
local function play_physics()
    love.physics.setMeter(METER)
    local boxes, world = new_boxes(), love.physics.newWorld(0, 0, false)
    for _, box in ipairs(boxes) do
        local body = love.physics.newBody(world, box.x, box.y, "dynamic")
        box.fixture = love.physics.newFixture(body, love.physics.newRectangleShape(box.width, box.height))
        box.fixture:setSensor(true)
        box.fixture:setUserData(box)
        body:setLinearVelocity(box.vx * 60, box.vy * 60)
    end
    world:setCallbacks(function(a, b)
        touch(a:getUserData(), b:getUserData(), 1)
    end, function(a, b)
        touch(a:getUserData(), b:getUserData(), -1)
    end)
    return boxes, function()
        world:update(1 / 60)
    end
end

local positions = {}

local ways = {
    {
        name = "lua: 5,000 boxes, moved in one call",
        move_all = function(world, ids, boxes)
            for i, box in ipairs(boxes) do
                positions[2 * i - 1], positions[2 * i] = box.x, box.y
            end
            world:move(ids, positions)
        end,
    },
    {
        name = "lua: 5,000 boxes, moved one at a time",
        move_all = function(world, ids, boxes)
            for i, box in ipairs(boxes) do
                world:move(ids[i], box.x, box.y)
            end
        end,
    },
    {
        name = "lua: 5,000 boxes, each table its own pose",
        move_all = function(world, ids, boxes)
            world:move(ids, boxes)
        end,
    },
}

local function frames_of(frame)
    return function()
        for _ = 1, FRAMES do
            frame()
        end
    end
end

-- Plays the same frames in three worlds, keeps each frame's quickest time, and gives the largest.
local function slowest_frame(play, move_all)
    local quickest = {}
    for _ = 1, 3 do
        local _, frame = play(move_all)
        frames_of(frame)() -- The first frame builds the indexes.
        for i = 1, 2 * FRAMES do
            local start = os.clock()
            frame()
            quickest[i] = math.min(quickest[i] or math.huge, os.clock() - start)
        end
    end
    return math.max(unpack(quickest))
end

return function(harness)
    for _, way in ipairs(ways) do
        if harness.is_wanted(way.name) then
            local our_boxes, ours = play_hitmask(way.move_all)
            local peer_boxes, peer = play_physics()
            local our_time, peer_time = harness.race(frames_of(ours), frames_of(peer))
            -- The peer reports a frame late, and gives its boxes a thin skin.
            assert(math.abs(count_touching(our_boxes) / count_touching(peer_boxes) - 1) < 0.1, "the pairs differ")
            harness.report(way.name, our_time * 1e6 / FRAMES, peer_time * 1e6 / FRAMES, "us", 5)
        end
    end
    local name = "lua: 5,000 boxes, slowest frame"
    if harness.is_wanted(name) then
        local ours = slowest_frame(play_hitmask, ways[1].move_all)
        harness.report(name, ours * 1e6, slowest_frame(play_physics) * 1e6, "us")
    end
end
