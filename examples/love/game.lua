-- A knight on destructible ground, among turning sprites that light up when he touches them.
local hm = require("hitmask")
local Ground = require("ground")

local WIDTH, HEIGHT = 640, 360
local SPEED, JUMP, GRAVITY = 2, -7, 0.3 -- in pixels and frames
local SOLID, HERO, PROPS = 1, 2, 4 -- layers
local WALKING = { layers = SOLID, step_height = 4, max_slope = math.rad(60) }
local BLAST = hm.circle(0, 0, 26)

local Game = {}
Game.__index = Game

-- The art lies outside this folder, where love.filesystem cannot see it.
local function load_sprite(name)
    local file = assert(io.open(love.filesystem.getSource() .. "/../../art/" .. name, "rb"))
    local pixels = love.image.newImageData(love.filesystem.newFileData(file:read("*a"), name))
    file:close()
    return love.graphics.newImage(pixels), hm.mask_from_image(pixels)
end

-- A prop is its own pose: it has the fields that love.graphics.draw takes.
local function add_prop(game, name, x, y, scale, spin)
    local image, mask = load_sprite(name)
    local prop = { image = image, spin = spin, x = x, y = y, angle = 0, sx = scale }
    prop.ox, prop.oy = image:getWidth() / 2, image:getHeight() / 2
    prop.id = game.world:add(mask, prop, { user = prop, layers = PROPS, ignores = SOLID + PROPS })
    table.insert(game.props, prop)
end

function Game.new()
    local self = setmetatable({ world = hm.world(), props = {}, touches = 0, overlay = true }, Game)
    self.ground = Ground.new(WIDTH, HEIGHT)
    self.world:add(self.ground.mask, nil, { still = true, layers = SOLID })

    local image, mask = load_sprite("hero.png")
    self.hero = { image = image, x = 30, y = 180, fall = 0 }
    self.hero.id = self.world:add(mask, self.hero, { user = self.hero, layers = HERO })

    add_prop(self, "rock.png", 110, 110, 1.5, 0.02)
    add_prop(self, "ship.png", 250, 90, 1.5, -0.03)
    add_prop(self, "ring.png", 420, 140, 1.5, 0.01)
    add_prop(self, "sword.png", 550, 150, 2, 0.04)
    return self
end

local function move_hero(self, input)
    local hero = self.hero
    hero.fall = (input.jump and hero.on_floor) and JUMP or hero.fall + GRAVITY
    local slid = self.world:slide(hero.id, input.walk * SPEED, hero.fall, WALKING)
    hero.x, hero.y, hero.on_floor = slid.x, slid.y, slid.on_floor
    if slid.on_floor or slid.on_ceiling then
        hero.fall = 0
    end
    if hero.y > HEIGHT then
        self.world:teleport(hero.id, 30, 0)
        hero.fall = 0
    end
end

local function light_props(self, kind, lit)
    for _, event in ipairs(self.world:events(kind)) do
        local other = event.user_a == self.hero and event.user_b or event.user_a
        if other and other.spin then
            other.lit = lit
            self.touches = self.touches + (lit and 1 or 0)
        end
    end
end

-- One frame. The input has `walk` from -1 to 1, `jump`, and perhaps a point to `dig` at.
function Game:step(input)
    if input.dig then
        self.ground:dig(BLAST, input.dig.x, input.dig.y)
    end
    for _, prop in ipairs(self.props) do
        prop.angle = prop.angle + prop.spin
        self.world:move(prop.id, prop)
    end
    move_hero(self, input)
    self.world:update()
    light_props(self, "began", true)
    light_props(self, "ended", false)
end

function Game:draw()
    love.graphics.clear(0.09, 0.1, 0.16)
    love.graphics.setColor(1, 1, 1)
    love.graphics.draw(self.ground.image)
    love.graphics.print("Arrows walk, space jumps, a click digs, tab hides the overlay.", 8, 8)
    love.graphics.print("Touches: " .. self.touches, WIDTH - 84, 8)
    for _, p in ipairs(self.props) do
        love.graphics.setColor(1, 1, p.lit and 0.3 or 1)
        love.graphics.draw(p.image, p.x, p.y, p.angle, p.sx, p.sx, p.ox, p.oy)
    end
    love.graphics.setColor(1, 1, 1)
    love.graphics.draw(self.hero.image, self.hero.x, self.hero.y)
    if self.overlay then
        hm.draw(self.world)
    end
end

return Game
