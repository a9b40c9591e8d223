local assert = require("luassert")

local support = {}

-- Every number in `expected` is matched within 1e-6. Other fields of `actual` are ignored.
function support.like(expected, actual, path)
    path = path or "result"
    if type(expected) == "table" then
        assert.are.equal("table", type(actual), path)
        assert.are.equal(#expected, #actual, path .. "'s length")
        for key, value in pairs(expected) do
            support.like(value, actual[key], path .. "." .. key)
        end
    elseif type(expected) == "number" then
        assert.is_true(type(actual) == "number" and math.abs(expected - actual) < 1e-6,
            ("%s is %s, not %s"):format(path, tostring(actual), expected))
    else
        assert.are.equal(expected, actual, path)
    end
end

function support.fails(phrase, call, ...)
    local ok, message = pcall(call, ...)
    assert.is_false(ok, "no error about " .. phrase)
    assert.matches(phrase, message, 1, true)
end

function support.read(path)
    local file = io.open(path, "rb")
    if not file then
        return nil
    end
    local text = file:read("*a")
    file:close()
    return text
end

function support.collect()
    for _ = 1, 3 do
        collectgarbage()
    end
end

-- A value whose collection calls `finalize`.
function support.finalized(finalize)
    local value = newproxy and newproxy(true) or setmetatable({}, { __gc = true })
    getmetatable(value).__gc = finalize
    return value
end

return support
