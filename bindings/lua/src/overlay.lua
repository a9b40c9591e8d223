-- The debug overlay, and the way back from a pose to LÖVE's drawing.
local hm = ...

local PAIRED, STILL, MOVING = { 1, 0.3, 0.25 }, { 0.4, 0.75, 1 }, { 0.4, 1, 0.4 }
local POINT_RADIUS, CURVE_TOLERANCE = 2, 0.25 -- in pixels on the screen

-- The box round what the screen or canvas shows, and the size there of one of its pixels.
local function visible_area()
    local graphics = love.graphics
    local width, height = graphics.getDimensions()
    if graphics.getCanvas() then
        width, height = graphics.getCanvas():getDimensions()
    end
    local x1, y1 = graphics.inverseTransformPoint(0, 0)
    local x2, y2 = graphics.inverseTransformPoint(width, 0)
    local x3, y3 = graphics.inverseTransformPoint(0, height)
    local x4, y4 = graphics.inverseTransformPoint(width, height)
    local left, top = math.min(x1, x2, x3, x4), math.min(y1, y2, y3, y4)
    local view = { left, top, math.max(x1, x2, x3, x4) - left, math.max(y1, y2, y3, y4) - top }
    return view, math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) / width
end

local function draw_edges(edges, pixel)
    for i = 1, #edges, 4 do
        local x1, y1, x2, y2 = edges[i], edges[i + 1], edges[i + 2], edges[i + 3]
        if x1 == x2 and y1 == y2 then
            love.graphics.circle("fill", x1, y1, POINT_RADIUS * pixel)
        else
            love.graphics.line(x1, y1, x2, y2)
        end
    end
end

local function color_bodies(world, bodies)
    local paired = {}
    for _, pair in ipairs(world:pairs()) do
        paired[pair.a], paired[pair.b] = true, true
    end
    for _, body in ipairs(bodies) do
        body.color = paired[body.id] and PAIRED or world:body(body.id).still and STILL or MOVING
    end
    return bodies
end

function hm.draw(subject, ...)
    if not (hm.is_world(subject) or hm.is_shape(subject)) then
        error("what is drawn must be a world or a shape, not " .. type(subject), 2)
    elseif not (love and love.graphics) then
        error("drawing needs love.graphics", 2)
    end
    local view, pixel = visible_area()
    local outlines
    if hm.is_world(subject) then
        outlines = color_bodies(subject, subject:edges(view, CURVE_TOLERANCE * pixel, ...))
    else
        outlines = { { edges = subject:edges(hm.pose(...), view, CURVE_TOLERANCE * pixel) } }
    end

    love.graphics.push("all")
    love.graphics.setShader()
    love.graphics.setLineWidth(pixel)
    love.graphics.setLineStyle("rough")
    for _, outline in ipairs(outlines) do
        if outline.color then
            love.graphics.setColor(outline.color)
        end
        draw_edges(outline.edges, pixel)
    end
    love.graphics.pop()
end

function hm.transform(...)
    if not (love and love.math) then
        error("a Transform needs love.math", 2)
    end
    local p = hm.pose(...)
    return love.math.newTransform():setMatrix(p.a, p.c, 0, p.x, p.b, p.d, 0, p.y, 0, 0, 1, 0, 0, 0, 0, 1)
end
