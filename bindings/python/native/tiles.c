/* Tile grids. */
#include "binding.h"

/* From a tuple that the caller holds, which keeps the tile's shape alive. */
static bool read_tile(PyObject *fields, hm_tile *tile) {
    PyObject *shape;
    shape_object *object = NULL;
    int one_way;
    if (!PyTuple_Check(fields)) {
        return wrong_type(fields, "a tuple");
    }
    if (!PyArg_ParseTuple(fields, "O&OpddO&", read_uint32, &tile->id, &shape, &one_way,
                          &tile->width, &tile->height, read_vec, &tile->offset) ||
        (shape != Py_None && !read_shape(shape, &object))) {
        return false;
    }
    tile->shape = object ? object->shape : NULL;
    tile->one_way = one_way;
    return true;
}

static PyObject *copy_tiles(PyObject *tuple) {
    PyObject *block = new_block((size_t)PyTuple_Size(tuple), sizeof(hm_tile));
    for (Py_ssize_t i = 0; block && i < PyTuple_Size(tuple); i++) {
        if (!read_tile(PyTuple_GetItem(tuple, i), BLOCK(hm_tile, block) + i)) {
            Py_CLEAR(block);
        }
    }
    return block;
}

static PyObject *narrow_cells(const uint64_t *wide, size_t count) {
    PyObject *block = new_block(count, sizeof(uint32_t));
    uint32_t *cells = block ? BLOCK(uint32_t, block) : NULL;
    for (size_t i = 0; cells && i < count; i++) {
        cells[i] = (uint32_t)wide[i];
        if (cells[i] != wide[i]) {
            Py_DECREF(block);
            return raise_argument_error("cell %zu does not fit in 32 bits", i);
        }
    }
    return block;
}

static PyObject *copy_cells(PyObject *object, int columns, int rows) {
    PyObject *wide = copy_integers(object);
    if (!wide) {
        return NULL;
    }
    size_t count = BLOCK_COUNT(uint64_t, wide);
    PyObject *block = (int64_t)count == (int64_t)columns * rows
                          ? narrow_cells(BLOCK(uint64_t, wide), count)
                          : raise_argument_error("%d columns and %d rows do not make %zu cells",
                                                 columns, rows, count);
    Py_DECREF(wide);
    return block;
}

FUNCTION(tiles) {
    hm_tiles_options options = {.size = sizeof options};
    PyObject *given_cells, *given_tiles;
    int unlisted_empty, editable;
    if (!PyArg_ParseTuple(args, "OiiddO&O!pp", &given_cells, &options.columns, &options.rows,
                          &options.cell_width, &options.cell_height, read_vec, &options.origin,
                          &PyTuple_Type, &given_tiles, &unlisted_empty, &editable)) {
        return NULL;
    }
    PyObject *cells = copy_cells(given_cells, options.columns, options.rows);
    PyObject *listed = cells ? copy_tiles(given_tiles) : NULL;
    PyObject *result = NULL;
    if (listed) {
        hm_error error;
        options.cells = BLOCK(uint32_t, cells);
        options.tiles = BLOCK(hm_tile, listed);
        options.tile_count = BLOCK_COUNT(hm_tile, listed);
        options.unlisted_empty = unlisted_empty;
        options.editable = editable;
        call self = begin_reading(BLOCK_COUNT(uint32_t, cells) >= MANY_PIXELS);
        hm_shape *grid = hm_tiles(&options, &error);
        end_call(self);
        result = shape_result(grid, &error);
    }
    Py_XDECREF(cells);
    Py_XDECREF(listed);
    return result;
}

FUNCTION(tiles_get) {
    shape_object *grid;
    int column, row;
    if (!PyArg_ParseTuple(args, "O&ii", read_shape, &grid, &column, &row)) {
        return NULL;
    }
    begin_reading(false);
    return PyLong_FromUnsignedLong(hm_tiles_get(grid->shape, column, row));
}

FUNCTION(tiles_set) {
    shape_object *grid;
    int column, row;
    uint32_t cell;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&iiO&", read_edited_shape, &grid, &column, &row, read_uint32,
                          &cell)) {
        return NULL;
    }
    begin_editing(false);
    return done_or_raise(hm_tiles_set(grid->shape, column, row, cell, &error), &error);
}

static PyObject *tile_result(const hm_tile *tile) {
    const hm_error no_error = {0};
    return Py_BuildValue("INNddN", tile->id, shape_result(hm_shape_retain(tile->shape), &no_error),
                         PyBool_FromLong(tile->one_way), tile->width, tile->height,
                         vec_result(tile->offset));
}

FUNCTION(tiles_geometry) {
    shape_object *grid;
    hm_tiles_options it = {.size = sizeof it};
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&", read_shape, &grid)) {
        return NULL;
    }
    begin_reading(false);
    if (!hm_tiles_geometry(grid->shape, &it, &error)) {
        return raise_error(&error);
    }
    /* The cells can change, so they are copied first. The tiles cannot. */
    PyObject *cells = PyBytes_FromStringAndSize(
        (const char *)it.cells, (Py_ssize_t)it.columns * it.rows * (Py_ssize_t)sizeof *it.cells);
    PyObject *listed = cells ? PyList_New(0) : NULL;
    for (size_t i = 0; listed && i < it.tile_count; i++) {
        append_result(&listed, tile_result(&it.tiles[i]));
    }
    return Py_BuildValue("NddNNN", cells, it.cell_width, it.cell_height, listed,
                         vec_result(it.origin), PyBool_FromLong(it.unlisted_empty));
}

PyMethodDef tiles_functions[] = {ENTRY(tiles), ENTRY(tiles_get), ENTRY(tiles_set),
                                 ENTRY(tiles_geometry), END_OF_ENTRIES};
