-- A Tiled map: the reader's description of it, with methods that make and trace its shapes.
local hm, private = ...

local function count_from_one(description)
    for _, layer in ipairs(description.layers) do
        layer.index = layer.index + 1
        layer.parent = layer.parent and layer.parent + 1
        for _, object in ipairs(layer.objects) do
            object.index = object.index + 1
        end
    end
    return description
end

-- The shape as a query writes it, where indexes count from 0 and a colour is text.
local function shape_request(path, layer, choice)
    if choice ~= nil and type(choice) ~= "table" then
        error("options must be a table, not " .. type(choice), 3)
    end
    local request = {}
    for key, value in pairs(choice or {}) do
        request[key] = value
    end
    request.map, request.layer, request.editable = path, layer.index - 1, nil
    if type(request.object) == "number" then
        if not layer.objects[request.object] then
            error(("object is %s, but the layer has %d"):format(request.object, #layer.objects), 3)
        end
        request.object = request.object - 1
    end
    if type(request.key) == "number" then
        request.key = ("#%06x"):format(request.key)
    end
    return request
end

function hm.map(source, options)
    options = private.check_sources(options)
    local reader = private.new_reader()
    local path = source
    if type(source) == "table" then
        path = options.path or "map.lua"
        private.add_document(reader, path, source)
    elseif type(source) ~= "string" then
        error("a map must be a path or a table, not " .. type(source), 2)
    end
    local map = count_from_one(private.complete(reader, options, reader.describe_map, path))

    function map:layer(layer)
        return self.layers[reader:layer_index(path, layer)]
    end

    function map:shape(layer, choice)
        private.add_document(reader, nil, shape_request(path, self:layer(layer), choice))
        local shape = private.complete(reader, options, reader.shape)
        return choice and choice.editable and shape:copy({ editable = true }) or shape
    end

    function map.warnings()
        return reader:warnings()
    end

    for _, name in ipairs({ "get", "cell_box", "trace", "overlapping" }) do
        map[name] = function(_, ...)
            return reader[name](reader, path, ...)
        end
    end
    return map
end
