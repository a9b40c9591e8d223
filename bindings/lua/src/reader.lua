-- Drives the library's reader: hands it Lua tables as documents, and meets its needs.
local hm, private = ...

local function sorted_keys(object)
    local keys = {}
    for key in pairs(object) do
        keys[#keys + 1] = key
    end
    table.sort(keys, function(a, b)
        return tostring(a) < tostring(b)
    end)
    return keys
end

-- False once the document is past a limit, which is also how a cycle ends.
local function add_value(reader, name, value)
    if type(value) ~= "table" then
        return reader:add(name, value)
    end
    local is_list = value[1] ~= nil or next(value) == nil
    if not reader:open(name, is_list) then
        return false
    end
    for _, item in ipairs(is_list and value or sorted_keys(value)) do
        local added
        if is_list then
            added = add_value(reader, nil, item)
        else
            added = add_value(reader, tostring(item), value[item])
        end
        if not added then
            return false
        end
    end
    return reader:close()
end

-- Without a path, the document is the query or shape that the next call reads.
---@param reader any the C reader
---@param path string?
---@param value any
local function add_document(reader, path, value)
    reader:start_document(path)
    add_value(reader, nil, value)
end
private.add_document = add_document

local function meet(reader, need, options)
    local value, cause, is_missing = private.files[need.kind](need, options)
    if not value then
        reader:refuse(need.path, cause, is_missing)
    elseif need.kind == "document" then
        add_document(reader, need.path, value)
    elseif need.kind == "image" then
        reader:add_image(need.path, value)
    else
        reader:add_inflated(need.path, value)
    end
end

-- Repeats one of the reader's calls until it needs nothing more.
---@param reader any the C reader
---@param options hitmask.Sources
---@param call function
---@param path string?
local function complete(reader, options, call, path)
    while true do
        local result, detail = call(reader, path)
        if result then
            return result, detail
        elseif type(detail) == "string" then
            error(detail, 0)
        end
        for _, need in ipairs(detail) do
            meet(reader, need, options)
        end
    end
end
private.complete = complete

---@param options hitmask.Sources?
---@return hitmask.Sources
local function check_sources(options)
    if options ~= nil and type(options) ~= "table" then
        error("options must be a table, not " .. type(options), 3)
    end
    for key in pairs(options or {}) do
        if key ~= "documents" and key ~= "images" and key ~= "path" then
            error(('an option\'s name is "%s", but must be one of: documents images path'):format(tostring(key)), 3)
        end
    end
    return options or {}
end
private.check_sources = check_sources

-- The reader is freed at once, since the collector cannot see how much it holds.
local function read_once(method, request, options)
    local reader = private.new_reader()
    add_document(reader, nil, request)
    local result, detail = complete(reader, options, reader[method])
    reader:free()
    return result, detail
end

function hm.query(query, options)
    return (read_once("query", query, check_sources(options)))
end

function hm.shape(description, options)
    return read_once("shape", description, check_sources(options))
end

function hm.mask_from_rows(rows)
    return (hm.shape({ pixels = rows or false }))
end
