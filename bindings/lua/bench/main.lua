-- Usage: love bindings/lua/bench SPRITE.png... [WORD...]
-- Times hitmask beside its peers under LÖVE's LuaJIT. A row runs if its name holds every word.
local ROUNDS = 5

local sprites, words = {}, {}

-- Runs each job in turn, round after round, and gives each one's quickest seconds.
local function race(...)
    local jobs, best = { ... }, {}
    for _ = 1, ROUNDS do
        for i, job in ipairs(jobs) do
            collectgarbage()
            local start = os.clock()
            job()
            best[i] = math.min(best[i] or math.huge, os.clock() - start)
        end
    end
    return unpack(best)
end

local function is_wanted(name)
    for _, word in ipairs(words) do
        if not name:find(word, 1, true) then
            return false
        end
    end
    return true
end

local function report(name, ours, peer, unit, target)
    local verdict = target and ("   at least %-4g %s"):format(target, peer / ours >= target and "met" or "MISSED")
    print(("%-46s %11.1f %11.1f %-5s %7.2f x as fast%s"):format(name, ours, peer, unit, peer / ours, verdict or ""))
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

function love.run()
    for _, argument in ipairs(love.arg.parseGameArguments(arg)) do
        table.insert(argument:match("%.png$") and sprites or words, argument)
    end
    print(("\nLua, beside love.physics and a loop over pixels\n%-46s %11s %11s"):format("", "ours", "peer"))
    local harness = { race = race, is_wanted = is_wanted, report = report }
    require("boxes")(harness)
    require("sprites")(harness, sprites)
    return function()
        return 0
    end
end
