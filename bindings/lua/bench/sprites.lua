-- One test of two rotated medium sprites, which lie so that their rotated rectangles' bounds overlap.
local hm = require("hitmask")

local PAIRS, REPEATS = 2000, 10

local function load_medium(paths)
    local sprites = {}
    for _, path in ipairs(paths) do
        local file = assert(io.open(path, "rb"))
        local image = love.image.newImageData(love.filesystem.newFileData(file:read("*a"), path))
        file:close()
        local width, height = image:getDimensions()
        if math.max(width, height) > 40 and math.max(width, height) <= 128 then
            local mask, solid = hm.mask_from_image(image), {}
            for i = 0, width * height - 1 do
                solid[i + 1] = mask:get(i % width, math.floor(i / width))
            end
            sprites[#sprites + 1] = { mask = mask, solid = solid, width = width, height = height }
        end
    end
    return sprites
end

-- A sprite about its centre, and half the sides of its bounds.
local function place(sprite)
    local at = { x = 0, y = 0, angle = math.random() * 2 * math.pi, ox = sprite.width / 2, oy = sprite.height / 2 }
    local cos, sin = math.abs(math.cos(at.angle)), math.abs(math.sin(at.angle))
    return at, at.ox * cos + at.oy * sin, at.ox * sin + at.oy * cos
end

local function new_pairs(sprites)
    math.randomseed(1)
    local list = {}
    for i = 1, PAIRS do
        local a, b = sprites[math.random(#sprites)], sprites[math.random(#sprites)]
        local at_a, a_x, a_y = place(a)
        local at_b, b_x, b_y = place(b)
        at_b.x, at_b.y = (math.random() * 2 - 1) * (a_x + b_x), (math.random() * 2 - 1) * (a_y + b_y)
        list[i] = { a = a, b = b, at_a = at_a, at_b = at_b, matrix_a = hm.pose(at_a), matrix_b = hm.pose(at_b) }
    end
    return list
end

-- Looks up the centre of each of a's solid pixels in b, and stops at the first hit.
local function loop_over_pixels(a, at_a, b, at_b)
    local cos, sin = math.cos(at_a.angle - at_b.angle), math.sin(at_a.angle - at_b.angle)
    local cos_b, sin_b = math.cos(at_b.angle), math.sin(at_b.angle)
    local dx, dy = at_a.x - at_b.x, at_a.y - at_b.y
    local left, top = 0.5 - at_a.ox, 0.5 - at_a.oy
    local u0 = at_b.ox + dx * cos_b + dy * sin_b + left * cos - top * sin
    local v0 = at_b.oy - dx * sin_b + dy * cos_b + left * sin + top * cos
    local solid_a, solid_b, width_a, width_b, height_b = a.solid, b.solid, a.width, b.width, b.height
    for y = 0, a.height - 1 do
        for x = 0, width_a - 1 do
            if solid_a[y * width_a + x + 1] then
                local u, v = math.floor(u0 + x * cos - y * sin), math.floor(v0 + x * sin + y * cos)
                if u >= 0 and u < width_b and v >= 0 and v < height_b and solid_b[v * width_b + u + 1] then
                    return true
                end
            end
        end
    end
    return false
end

local ways = {
    { name = "lua: rotated medium sprites, poses as fields", at_a = "at_a", at_b = "at_b" },
    { name = "lua: rotated medium sprites, poses made once", at_a = "matrix_a", at_b = "matrix_b" },
}

local function time_way(harness, way, list)
    local our_hits, peer_hits
    local ours, peer = harness.race(function()
        for _ = 1, REPEATS do
            our_hits = 0
            for _, p in ipairs(list) do
                our_hits = our_hits + (hm.overlaps(p.a.mask, p[way.at_a], p.b.mask, p[way.at_b]) and 1 or 0)
            end
        end
    end, function()
        peer_hits = 0
        for _, p in ipairs(list) do
            peer_hits = peer_hits + (loop_over_pixels(p.a, p.at_a, p.b, p.at_b) and 1 or 0)
        end
    end)
    -- Looking only at centres misses the slightest overlaps.
    assert(peer_hits <= our_hits and peer_hits > 0.95 * our_hits, "the answers differ")
    harness.report(way.name, ours * 1e9 / PAIRS / REPEATS, peer * 1e9 / PAIRS, "ns", 20)
end

return function(harness, paths)
    local list
    for _, way in ipairs(ways) do
        if harness.is_wanted(way.name) then
            list = list or new_pairs(load_medium(paths))
            time_way(harness, way, list)
        end
    end
end
