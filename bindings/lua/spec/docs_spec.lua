local support = require("support")

describe("docs/lua.md", function()
    it("has samples that run, where they need no LÖVE", function()
        local count = 0
        for sample in support.read("docs/lua.md"):gmatch("```lua\n(.-)```") do
            local chunk = assert((loadstring or load)(sample))
            if sample:match("^local hm = require") and not sample:match("love%.") then
                chunk()
                count = count + 1
            end
        end
        assert.is_true(count >= 3)
    end)
end)
