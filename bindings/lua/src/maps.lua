-- A Tiled map: the reader's description of it, with methods that make and trace its shapes.
local hm, private = ...

-- Each option of a layer's shape, and its name in a query.
local QUERY_FIELDS = {
    solid = "solid", threshold = "threshold", key = "key", one_way_property = "one_way",
    classes = "class", property = "property", value = "value", invert = "invert",
}
local OPTION_NAMES = "solid threshold key one_way_property classes property value invert editable"

local function vec(numbers)
    return { x = numbers[1], y = numbers[2] }
end

local function adapt_object(object, layer)
    object.index, object.layer = object.index + 1, layer
    object.class_name, object.class = object.class, nil
    object.position = vec(object.position)
    for i, point in ipairs(object.points) do
        object.points[i] = vec(point)
    end
end

local function adapt_layer(layer, map)
    local cells = layer.cells
    layer.index = layer.index + 1
    layer.parent = layer.parent and map.layers[layer.parent + 1]
    layer.class_name, layer.class = layer.class, nil
    layer.offset = vec(layer.offset)
    layer.cells = { x = cells[1], y = cells[2], width = cells[3], height = cells[4] }
end

-- The shape as a query writes it, where indexes count from 0 and a colour is text.
local function shape_request(path, layer, object, options)
    if type(options) ~= "table" then
        error("options must be a table, not " .. type(options), 0)
    end
    local request = { map = path, layer = layer.index - 1, object = object and object.index - 1 }
    for key, value in pairs(options) do
        if QUERY_FIELDS[key] then
            request[QUERY_FIELDS[key]] = value
        elseif key ~= "editable" then
            error(('an option\'s name is "%s", but must be one of: %s'):format(tostring(key), OPTION_NAMES), 0)
        end
    end
    if type(request.key) == "number" then
        request.key = ("#%06x"):format(request.key)
    end
    return request
end

-- The methods of one map's layers and objects, as their metatables.
local function new_metatables(reader, path, sources)
    local Layer, Object = {}, {}

    local function make_shape(layer, object, options)
        private.add_document(reader, nil, shape_request(path, layer, object, options or {}))
        local shape = private.complete(reader, sources, reader.shape)
        return options and options.editable and shape:copy({ editable = true }) or shape
    end

    function Layer:shape(options)
        return make_shape(self, nil, options)
    end

    function Layer:object(which)
        return self.objects[reader:object_index(path, self.index, which)]
    end

    for _, name in ipairs({ "get", "trace", "overlapping" }) do
        Layer[name] = function(self, ...)
            return reader[name](reader, path, self.index, ...)
        end
    end

    function Object:shape(options)
        return make_shape(self.layer, self, options)
    end

    return { __index = Layer }, { __index = Object }
end

function hm.load_map(source, options)
    options = private.check_sources(options)
    local reader = private.new_reader()
    local path = source
    if type(source) == "table" then
        path = options.path or "map.lua"
        private.add_document(reader, path, source)
    elseif type(source) ~= "string" then
        error("a map must be a path or a table, not " .. type(source), 2)
    end
    local map = private.complete(reader, options, reader.describe_map, path)
    local layer_metatable, object_metatable = new_metatables(reader, path, options)
    for _, layer in ipairs(map.layers) do
        adapt_layer(setmetatable(layer, layer_metatable), map)
        for _, object in ipairs(layer.objects) do
            adapt_object(setmetatable(object, object_metatable), layer)
        end
    end
    local tiles = {}
    for _, tile in ipairs(map.tiles) do
        tiles[tile.tile] = tile
    end
    map.class_name, map.cell_size, map.class, map.tiles = map.class, vec(map.cell_size), nil, nil

    local function tile_of(cell)
        return tiles[cell % (hm.TILE_ID_BITS + 1)] or { class = "", properties = {} }
    end

    function map:layer(layer)
        return self.layers[reader:layer_index(path, layer)]
    end

    function map:shape(layer, choice)
        return self:layer(layer):shape(choice)
    end

    function map.cell_box(_, column, row)
        return reader:cell_box(path, column, row)
    end

    function map.tile_class(_, tile)
        return tile_of(tile).class
    end

    function map.tile_properties(_, tile)
        return tile_of(tile).properties
    end

    function map.warnings()
        return reader:warnings()
    end

    return map
end
