/* Questions about a loaded map or animation. A map never changes once it is loaded. */
#include "binding.h"

/* From ((reader, path), index). */
static int read_layer(PyObject *fields, void *out) {
    const hm_layer **layer = out;
    const hm_map *map;
    int index;
    if (!PyArg_Parse(fields, "(O&i)", read_map, &map, &index)) {
        return false;
    }
    *layer = hm_map_layer(map, index);
    return *layer || raise_argument_error("no layer has the index %d", index);
}

static PyObject *cell_result(const hm_cell *cell) {
    return Py_BuildValue("iiII", cell->column, cell->row, cell->tile, cell->flips);
}

FUNCTION(map_find_layer) {
    const hm_map *map;
    const char *name;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&s", read_map, &map, &name)) {
        return NULL;
    }
    const hm_layer *layer = hm_map_find_layer(map, name, &error);
    return layer ? PyLong_FromLong(layer->index) : raise_error(&error);
}

FUNCTION(map_cell_box) {
    const hm_map *map;
    int column, row;
    return PyArg_ParseTuple(args, "O&ii", read_map, &map, &column, &row)
               ? box_result(hm_map_cell_box(map, column, row))
               : NULL;
}

FUNCTION(layer_find_object) {
    const hm_layer *layer;
    const char *name;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&s", read_layer, &layer, &name)) {
        return NULL;
    }
    const hm_object *object = hm_layer_find_object(layer, name, &error);
    return object ? PyLong_FromLong(object->index) : raise_error(&error);
}

FUNCTION(layer_get) {
    const hm_layer *layer;
    int column, row;
    return PyArg_ParseTuple(args, "O&ii", read_layer, &layer, &column, &row)
               ? PyLong_FromUnsignedLong(hm_layer_get(layer, column, row))
               : NULL;
}

FUNCTION(layer_trace) {
    const hm_layer *layer;
    shape_object *shape;
    int member;
    hm_vec point;
    hm_cell cell;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&O&iO&", read_layer, &layer, read_shape, &shape, &member,
                          read_vec, &point)) {
        return NULL;
    }
    begin_reading(false);
    return hm_layer_trace(layer, shape->shape, member, point, &cell, &error)
               ? cell_result(&cell)
               : none_or_raise(&error);
}

typedef struct {
    const hm_layer *layer;
    shape_object *shape;
    placed b;
} cell_question;

static size_t list_cells(const void *asked, void *cells, size_t capacity, hm_error *error) {
    const cell_question *it = asked;
    return hm_layer_overlapping(it->layer, it->shape->shape, PLACED_ARGUMENTS(it->b), cells,
                                capacity, error);
}

FUNCTION(layer_overlapping) {
    cell_question it;
    if (!PyArg_ParseTuple(args, "O&O&" PLACED, read_layer, &it.layer, read_shape, &it.shape,
                          PLACED_INTO(it.b))) {
        return NULL;
    }
    begin_reading(false);
    return list_all(list_cells, &it, sizeof(hm_cell));
}

FUNCTION(animation_index_at) {
    PyObject *given;
    int passes, ping_pong;
    double time_ms;
    PyObject *block = PyArg_ParseTuple(args, "Oipd", &given, &passes, &ping_pong, &time_ms)
                          ? copy_doubles(given)
                          : NULL;
    if (!block) {
        return NULL;
    }
    int32_t index = hm_animation_index_at(BLOCK(double, block), (int32_t)BLOCK_COUNT(double, block),
                                          passes, ping_pong, time_ms);
    Py_DECREF(block);
    return PyLong_FromLong(index);
}

PyMethodDef level_functions[] = {
    ENTRY(map_find_layer), ENTRY(map_cell_box),      ENTRY(layer_find_object),  ENTRY(layer_get),
    ENTRY(layer_trace),    ENTRY(layer_overlapping), ENTRY(animation_index_at), END_OF_ENTRIES};
