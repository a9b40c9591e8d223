-- Runs love_spec.lua under busted, inside LÖVE. Start it from the repository's root.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message)), "\n")
    os.exit(1)
end

function love.load()
    _G.arg = { [0] = "busted", "--no-auto-insulate", "-m", "bindings/lua/spec/?.lua", "bindings/lua/spec/love" }
    require("busted.runner")({ standalone = false })
    love.event.quit()
end
