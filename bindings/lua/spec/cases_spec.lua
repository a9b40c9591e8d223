-- Replays the shared cases that need no files: by the module's own calls, and through hm.query.
local hm = require("hitmask")
local json = require("dkjson")
local support = require("support")

local unpack = table.unpack or unpack
local FOLDER = (os.getenv("HITMASK_SHARED") or "../shared") .. "/cases/"

local function pose_of(item)
    local scale = type(item.scale) == "table" and item.scale or { item.scale }
    local at, pivot = item.at or {}, item.pivot or {}
    return item.matrix
        or hm.pose(at[1] or 0, at[2], hm.radians(item.angle or 0), scale[1], scale[2], pivot[1], pivot[2])
end

local function shape_of(item)
    if item.group then
        local members, poses = {}, {}
        for i, member in ipairs(item.group) do
            members[i], poses[i] = shape_of(member), pose_of(member)
        end
        return hm.group(members, poses)
    elseif item.polygon then
        return hm.polygon(item.polygon, item.holes)
    end
    for _, kind in ipairs({ "point", "segment", "circle", "ellipse", "capsule", "rect" }) do
        if item[kind] then
            return hm[kind](unpack(item[kind]))
        end
    end
    return hm.mask_from_rows(item.pixels)
end

local function ask_by_calls(case)
    local a, at_a, b, at_b = shape_of(case.a), pose_of(case.a), shape_of(case.b), pose_of(case.b)
    local answer, want = {}, case.want
    for _, name in ipairs({ "intersects", "overlaps", "contains", "within", "encloses" }) do
        answer[name] = want[name] ~= nil and hm[name](a, at_a, b, at_b)
    end
    local shared = (want.area or want.bounds) and hm.shared(a, at_a, b, at_b)
    local gap = want.distance and hm.distance(a, at_a, b, at_b)
    local push = (want.depth or want.push) and hm.push(a, at_a, b, at_b)
    local hit = case.move and hm.sweep(a, at_a, case.move, b, at_b)
    answer.area = shared and shared.area or 0
    answer.bounds = shared and { shared.bounds.x, shared.bounds.y, shared.bounds.width, shared.bounds.height }
    answer.distance = gap and gap.distance
    answer.push = push and { push.push.x, push.push.y }
    answer.time, answer.normal = hit and hit.time, hit and { hit.normal.x, hit.normal.y }
    answer.point = hit and { hit.point.x, hit.point.y }
    return answer
end

local function ask_by_query(case)
    local names = {}
    for name in pairs(case.want) do
        if name ~= "error" and not (name == "depth" and case.want.push) then
            names[#names + 1] = name == "depth" and "push" or name
        end
    end
    return hm.query({ a = case.a, b = case.b, move = case.move, ask = names[1] and names })
end

local function length(vec)
    return math.sqrt(vec[1] ^ 2 + vec[2] ^ 2)
end

-- The tolerances are those that the cases were written for.
local function agrees(case, name, want, answer)
    local got = answer[name]
    if name == "error" then
        return got and got:lower():find(want:lower(), 1, true)
    elseif name == "depth" then
        if want == 0 or want == json.null or not answer.push then
            return (want == 0 or want == json.null) and not answer.push
        end
        local longest = case.convex and want + 1e-3 or want <= 4 and want * 1.1 + 0.01 or math.huge
        return length(answer.push) >= want - 1e-3 and length(answer.push) <= longest
    elseif want == json.null or got == nil or type(want) == "boolean" then
        return got == want or (want == json.null and got == nil)
    elseif type(want) == "table" then
        for i, number in ipairs(want) do
            if math.abs(got[i] - number) > 1e-3 then
                return false
            end
        end
        return true
    end
    local off = math.abs(got - want)
    if name == "time" then
        return off * length(case.move) <= 3e-3
    end
    return off <= (name == "area" and 2e-3 + 1.1e-3 * want or 1e-4)
end

local function replay(text)
    local wrong, count = {}, 0
    for line in text:gmatch("[^\n]+") do
        local case = json.decode(line, 1, json.null)
        local answers = { query = ask_by_query(case), calls = not case.want.error and ask_by_calls(case) or nil }
        for way, answer in pairs(answers) do
            for name, want in pairs(case.want) do
                if not agrees(case, name, want, answer) then
                    wrong[#wrong + 1] = ("%s: %s, by %s"):format(case.id, name, way)
                end
            end
        end
        count = count + 1
    end
    return wrong, count
end

describe("the shared #cases", function()
    for _, name in ipairs({ "relations", "motion", "pitfalls", "motion-pitfalls" }) do
        local text = support.read(FOLDER .. name .. ".jsonl")
        if text then
            it("pass: " .. name, function()
                local wrong, count = replay(text)
                assert.are.same({}, wrong)
                assert.is_true(count > 0)
            end)
        else
            pending("are not in " .. FOLDER)
        end
    end
end)
