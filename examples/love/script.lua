-- Plays the game from fixed input, checks what happened, and saves the last frame.
local hm = require("hitmask")

-- Runs of frames. `dig` happens on the first of a run.
local SCRIPT = {
    { frames = 40, walk = 0 },
    { frames = 50, walk = 1, dig = { x = 205, y = 246 } },
    { frames = 31, walk = 1, dig = { x = 520, y = 275 } },
    { frames = 20, walk = 0, dig = { x = 548, y = 290 }, in_crater = true },
    { frames = 10, walk = 1, jump = true },
    { frames = 58, walk = 1 },
    { frames = 14, walk = 1, jump = true },
}

return function(game, picture_path)
    local hero, ground = game.hero, game.ground.mask
    local hero_mask, solid_at_start = game.world:body(hero.id).shape, ground:count()
    for _, run in ipairs(SCRIPT) do
        for frame = 1, run.frames do
            game:step({ walk = run.walk, jump = run.jump, dig = frame == 1 and run.dig })
            assert(not hm.overlaps(hero_mask, hero, ground), "the knight is in the ground")
        end
        assert(not run.in_crater or (hero.on_floor and hero.y > 232), "the knight is not in the crater")
    end
    assert(ground:count() < solid_at_start - 2000, "too little was dug")
    assert(game.touches == 1 and game.props[3].lit, "the knight has not jumped into the ring")

    local canvas = love.graphics.newCanvas()
    canvas:renderTo(function()
        game:draw()
    end)
    local file = assert(io.open(picture_path, "wb"))
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
    print("The script played as it should, and its last frame is " .. picture_path)
end
