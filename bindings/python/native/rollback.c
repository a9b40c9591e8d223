/* Snapshots, checksums, and shapes and worlds as bytes. */
#include "binding.h"

/* Every use of a snapshot is an edit of shapes, so their gate guards it too. */
typedef struct {
    PyObject ob_base;
    hm_snapshot *snapshot;
} snapshot_object;

static PyTypeObject *snapshot_type;

static PyObject *new_snapshot(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    hm_error error;
    snapshot_object *self = PyArg_ParseTuple(args, ":Snapshot")
                                ? (snapshot_object *)PyType_GenericAlloc(type, 0)
                                : NULL;
    if (self) {
        self->snapshot = hm_snapshot_new(&error);
    }
    if (self && !self->snapshot) {
        Py_DECREF((PyObject *)self);
        return raise_error(&error);
    }
    return (PyObject *)self;
}

static void free_snapshot(PyObject *self) {
    WITH_GIL(begin_editing(false); hm_snapshot_free(((snapshot_object *)self)->snapshot));
    free_object(self);
}

bool add_snapshot_type(PyObject *module) {
    static PyType_Slot slots[] = {
        {Py_tp_new, new_snapshot}, {Py_tp_dealloc, free_snapshot}, {0, NULL}};
    static PyType_Spec spec = {"hitmask._core.Snapshot", sizeof(snapshot_object), 0,
                               Py_TPFLAGS_IMMUTABLETYPE, slots};
    snapshot_type = add_type(module, &spec);
    return snapshot_type != NULL;
}

FUNCTION(world_save) {
    world_object *self;
    snapshot_object *it;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&O!", read_world, &self, snapshot_type, &it)) {
        return NULL;
    }
    begin_world_edit(&self->gate, false);
    return done_or_raise(hm_world_save(self->world, it->snapshot, &error), &error);
}

/* The shapes are only lent, so all are retained before any Python code can run. */
static PyObject *restored_regions(const hm_world *world) {
    size_t count = 0;
    const hm_error no_error = {0};
    const hm_shape_region *lent = hm_world_restored_regions(world, &count);
    PyObject *block =
        PyBytes_FromStringAndSize((const char *)lent, (Py_ssize_t)(count * sizeof *lent));
    if (!block) {
        return NULL;
    }
    const hm_shape_region *regions = BLOCK(hm_shape_region, block);
    for (size_t i = 0; i < count; i++) {
        hm_shape_retain(regions[i].shape);
    }
    PyObject *list = PyList_New(0);
    for (size_t i = 0; i < count; i++) {
        hm_shape *shape = (hm_shape *)regions[i].shape;
        if (list) {
            append_result(&list, Py_BuildValue("NN", shape_result(shape, &no_error),
                                               region_result(regions[i].region)));
        } else {
            hm_shape_release(shape);
        }
    }
    Py_DECREF(block);
    return list;
}

FUNCTION(world_restore) {
    world_object *self;
    snapshot_object *it;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&O!", read_world, &self, snapshot_type, &it)) {
        return NULL;
    }
    begin_world_edit(&self->gate, false);
    return hm_world_restore(self->world, it->snapshot, &error) ? restored_regions(self->world)
                                                               : raise_error(&error);
}

FUNCTION(world_checksum) {
    world_object *self;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&", read_world, &self)) {
        return NULL;
    }
    begin_world_edit(&self->gate, false);
    uint64_t checksum = hm_world_checksum(self->world, &error);
    return checksum ? PyLong_FromUnsignedLongLong(checksum) : raise_error(&error);
}

static size_t write_world(const void *world, void *bytes, size_t capacity, hm_error *error) {
    return hm_world_to_bytes(world, bytes, capacity, error);
}

FUNCTION(world_to_bytes) {
    world_object *self;
    return PyArg_ParseTuple(args, "O&", read_world, &self)
               ? list_all(write_world, enter_world(self), 1)
               : NULL;
}

static size_t write_shape(const void *shape, void *bytes, size_t capacity, hm_error *error) {
    return hm_shape_to_bytes(shape, bytes, capacity, error);
}

FUNCTION(shape_to_bytes) {
    shape_object *it;
    if (!PyArg_ParseTuple(args, "O&", read_shape, &it)) {
        return NULL;
    }
    begin_reading(false);
    return list_all(write_shape, it->shape, 1);
}

FUNCTION(shape_from_bytes) {
    PyObject *bytes;
    hm_error error;
    if (!PyArg_ParseTuple(args, "S", &bytes)) {
        return NULL;
    }
    return shape_result(hm_shape_from_bytes(BLOCK(char, bytes), BLOCK_COUNT(char, bytes), &error),
                        &error);
}

PyMethodDef rollback_functions[] = {
    ENTRY(world_save),     ENTRY(world_restore),    ENTRY(world_checksum), ENTRY(world_to_bytes),
    ENTRY(shape_to_bytes), ENTRY(shape_from_bytes), END_OF_ENTRIES};
