-- Fetches what the reader needs: from the caller's options, or else from LÖVE or the disk.
-- Each function gives a value, or nil with the cause and whether the file is simply missing.
local _, private = ...

---@alias hitmask.Need {kind: string, path: string, bytes: string?, compression: string}
---@alias hitmask.Fetch fun(need: hitmask.Need, options: hitmask.Sources): any, string?, boolean?

local files = {}
private.files = files

local MISSING = "cannot be opened: no such file"

local function read(path)
    if love and love.filesystem then
        return (love.filesystem.read(path))
    end
    local file = io.open(path, "rb")
    if not file then
        return nil
    end
    local text = file:read("*a")
    file:close()
    return text
end

-- A source is a function of the path, or a table by path or by bare file name.
local function look_up(source, path)
    if type(source) == "function" then
        return source(path)
    end
    return source and (source[path] or source[path:match("[^/]*$")])
end

-- Runs Tiled's export with no globals. Bytecode is refused, since it can crash the interpreter.
local function evaluate(text, path)
    text = text:gsub("^\239\187\191", "")
    if text:byte() == 27 then
        return nil, "is compiled Lua: load it yourself, and give its table"
    end
    local chunk, problem
    if setfenv then
        chunk, problem = loadstring(text, "=" .. path)
        chunk = chunk and setfenv(chunk, {})
    else
        chunk, problem = load(text, "=" .. path, "t", {})
    end
    if not chunk then
        return nil, "cannot be read as Lua: " .. problem
    end
    local ran, value = pcall(chunk)
    if not ran or type(value) ~= "table" then
        return nil, "cannot be read as Lua: " .. (ran and "it returns no table" or tostring(value))
    end
    return value
end

---@type hitmask.Fetch
function files.document(need, options)
    local given = look_up(options.documents, need.path)
    if given then
        return given
    end
    local text = read(need.path)
    if not text then
        return nil, MISSING, true
    elseif need.path:lower():match("%.lua$") then
        return evaluate(text, need.path)
    elseif text:match("^[\239\187\191%s]*[{<]") then
        return nil, "cannot be parsed here: export it as Lua, or give its table in documents", true
    end
    return text
end

---@type hitmask.Fetch
function files.image(need, options)
    local given = not need.bytes and look_up(options.images, need.path)
    if given then
        return private.pixels_of(given)
    elseif not (love and love.image) then
        return nil, "cannot be decoded without LÖVE: give its pixels in images", true
    end
    local bytes = need.bytes or read(need.path)
    if not bytes then
        return nil, MISSING, true
    end
    local ok, image = pcall(love.image.newImageData, love.filesystem.newFileData(bytes, need.path))
    if not ok then
        return nil, "cannot be read as an image"
    end
    return private.pixels_of(image)
end

---@type hitmask.Fetch
function files.inflated(need)
    if not (love and love.data) or need.compression == "zstd" then
        return nil, need.compression .. " cannot be read here: save the layer as CSV"
    end
    local ok, bytes = pcall(love.data.decompress, "string", need.compression, need.bytes)
    if not ok then
        return nil, "it is damaged"
    end
    return bytes
end
