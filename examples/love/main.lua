-- Run `make love`, or put hitmask.so in this folder and run `love examples/love`.
-- With `--script PICTURE` it plays itself, saves its last frame and quits.
local Game = require("game")

local FRAME = 1 / 60
local game
local unplayed = 0 -- seconds

function love.load(arguments)
    love.graphics.setDefaultFilter("nearest")
    game = Game.new()
    if arguments[1] == "--script" then
        local played, problem = pcall(require("script"), game, arguments[2])
        if not played then
            io.stderr:write(problem, "\n")
        end
        love.event.quit(played and 0 or 1)
    end
end

function love.update(seconds)
    local down = love.keyboard.isDown
    unplayed = math.min(unplayed + seconds, 4 * FRAME)
    while unplayed >= FRAME do
        unplayed = unplayed - FRAME
        game:step({
            walk = (down("right") and 1 or 0) - (down("left") and 1 or 0),
            jump = down("space", "up"),
            dig = love.mouse.isDown(1) and { x = love.mouse.getX(), y = love.mouse.getY() },
        })
    end
end

function love.keypressed(key)
    if key == "tab" then
        game.overlay = not game.overlay
    elseif key == "escape" then
        love.event.quit()
    end
end

function love.draw()
    game:draw()
end
