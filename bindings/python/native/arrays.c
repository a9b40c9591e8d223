/* Many values at once. They are copied because the library checks an array and then trusts it,
 * and another thread could change the caller's in between. */
#include "binding.h"

#include <string.h>

PyObject *new_block(size_t count, size_t item_size) {
    if (count > (size_t)PY_SSIZE_T_MAX / item_size) {
        return PyErr_NoMemory();
    }
    return PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(count * item_size));
}

PyObject *with_count(PyObject *block, size_t item_size, size_t count, const char *what) {
    size_t found = block ? (size_t)PyBytes_Size(block) / item_size : count;
    if (found != count) {
        raise_argument_error("expected %zu %s, not %zu", count, what, found);
        Py_CLEAR(block);
    }
    return block;
}

/* ---- Sequences of Python objects ---- */

static PyObject *copy_sequence(PyObject *object, int (*read)(PyObject *, void *),
                               size_t item_size) {
    PyObject *tuple = PySequence_Tuple(object);
    if (!tuple) {
        return NULL;
    }
    Py_ssize_t count = PyTuple_Size(tuple);
    PyObject *block = new_block((size_t)count, item_size);
    for (Py_ssize_t i = 0; block && i < count; i++) {
        if (!read(PyTuple_GetItem(tuple, i), BLOCK(char, block) + (size_t)i * item_size)) {
            Py_CLEAR(block);
        }
    }
    Py_DECREF(tuple);
    return block;
}

static int read_shape_pointer(PyObject *object, void *shape) {
    shape_object *found;
    if (!read_shape(object, &found)) {
        return false;
    }
    *(const hm_shape **)shape = found->shape;
    return true;
}

void free_batch(placed_batch *batch) {
    Py_CLEAR(batch->objects);
    Py_CLEAR(batch->shape_block);
    Py_CLEAR(batch->pose_block);
}

bool read_batch(PyObject *shapes, PyObject *poses, placed_batch *batch) {
    *batch = (placed_batch){.objects = PySequence_Tuple(shapes)};
    if (batch->objects) {
        batch->count = (size_t)PyTuple_Size(batch->objects);
        batch->shape_block = copy_sequence(batch->objects, read_shape_pointer, sizeof(hm_shape *));
    }
    batch->pose_block = batch->shape_block ? copy_poses(poses, batch->count) : NULL;
    if (!batch->pose_block) {
        free_batch(batch);
        return false;
    }
    batch->shapes = BLOCK(const hm_shape *, batch->shape_block);
    batch->poses = BLOCK(hm_pose, batch->pose_block);
    return true;
}

/* ---- Buffers ---- */

typedef enum {
    NOT_NUMBERS,
    SIGNED_NUMBERS,
    UNSIGNED_NUMBERS,
    REAL_NUMBERS
} number_kind;

typedef struct {
    PyObject *block; /* the items, packed in row order */
    number_kind kind;
    size_t item_size, count;
    size_t row_size; /* 0 for a flat array */
} number_array;

static number_kind kind_of(const Py_buffer *view) {
    const char *format = view->format ? view->format : "B";
    format += *format && strchr(PY_LITTLE_ENDIAN ? "@=<" : "@=>!", *format);
    Py_ssize_t size = view->itemsize;
    if (strlen(format) != 1 || (size != 1 && size != 2 && size != 4 && size != 8)) {
        return NOT_NUMBERS;
    }
    if (strchr("fd", *format)) {
        return size >= 4 ? REAL_NUMBERS : NOT_NUMBERS;
    }
    if (strchr("bhilqn", *format)) {
        return SIGNED_NUMBERS;
    }
    return strchr("BHILQN?", *format) ? UNSIGNED_NUMBERS : NOT_NUMBERS;
}

static bool read_array(PyObject *object, number_array *array) {
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, PyBUF_FULL_RO) < 0) {
        return false;
    }
    *array = (number_array){.kind = kind_of(&view), .item_size = (size_t)view.itemsize};
    if (array->kind == NOT_NUMBERS || view.ndim < 1 || view.ndim > 2) {
        PyErr_Format(PyExc_TypeError,
                     "expected an array of native numbers with 1 or 2 dimensions, "
                     "not one of '%s' with %d",
                     view.format ? view.format : "B", view.ndim);
    } else {
        array->count = (size_t)view.len / array->item_size;
        array->row_size = view.ndim == 2 && view.shape ? (size_t)view.shape[1] : 0;
        array->block = new_block(array->count, array->item_size);
    }
    if (array->block && PyBuffer_ToContiguous(BLOCK(char, array->block), &view, view.len, 'C')) {
        Py_CLEAR(array->block);
    }
    PyBuffer_Release(&view);
    return array->block != NULL;
}

/* A negative number comes out as its two's complement. */
static uint64_t integer_at(const number_array *array, const void *items, size_t i) {
    bool is_signed = array->kind == SIGNED_NUMBERS;
    switch (array->item_size) {
    case 1:
        return is_signed ? (uint64_t)((const int8_t *)items)[i] : ((const uint8_t *)items)[i];
    case 2:
        return is_signed ? (uint64_t)((const int16_t *)items)[i] : ((const uint16_t *)items)[i];
    case 4:
        return is_signed ? (uint64_t)((const int32_t *)items)[i] : ((const uint32_t *)items)[i];
    default:
        return ((const uint64_t *)items)[i];
    }
}

static double double_at(const number_array *array, const void *items, size_t i) {
    if (array->kind == REAL_NUMBERS) {
        return array->item_size == 4 ? ((const float *)items)[i] : ((const double *)items)[i];
    }
    uint64_t integer = integer_at(array, items, i);
    return array->kind == SIGNED_NUMBERS ? (double)(int64_t)integer : (double)integer;
}

static PyObject *integers_of(const number_array *array) {
    if (array->kind == REAL_NUMBERS && array->count > 0) {
        return PyErr_Format(PyExc_TypeError, "expected an array of integers, not of floats");
    }
    PyObject *block = new_block(array->count, sizeof(uint64_t));
    const void *items = BLOCK(char, array->block);
    uint64_t *integers = block ? BLOCK(uint64_t, block) : NULL;
    for (size_t i = 0; integers && i < array->count; i++) {
        integers[i] = integer_at(array, items, i);
        if (array->kind == SIGNED_NUMBERS && integers[i] > INT64_MAX) {
            Py_DECREF(block);
            return raise_argument_error("entry %zu is negative", i);
        }
    }
    return block;
}

static PyObject *doubles_of(const number_array *array) {
    if (array->kind == REAL_NUMBERS && array->item_size == sizeof(double)) {
        return Py_NewRef(array->block);
    }
    PyObject *block = new_block(array->count, sizeof(double));
    const void *items = BLOCK(char, array->block);
    double *doubles = block ? BLOCK(double, block) : NULL;
    for (size_t i = 0; doubles && i < array->count; i++) {
        doubles[i] = double_at(array, items, i);
    }
    return block;
}

static PyObject *vecs_of(const number_array *array) {
    if (array->count % 2 != 0 || (array->row_size != 0 && array->row_size != 2)) {
        return raise_argument_error("an array of points needs 2 numbers for each");
    }
    return doubles_of(array);
}

static PyObject *copy_buffer(PyObject *object, PyObject *(*convert)(const number_array *)) {
    number_array array;
    if (!read_array(object, &array)) {
        return NULL;
    }
    PyObject *block = convert(&array);
    Py_DECREF(array.block);
    return block;
}

PyObject *copy_integers(PyObject *object) {
    return PyObject_CheckBuffer(object) ? copy_buffer(object, integers_of)
                                        : copy_sequence(object, read_uint64, sizeof(uint64_t));
}

PyObject *copy_doubles(PyObject *object) {
    return PyObject_CheckBuffer(object) ? copy_buffer(object, doubles_of)
                                        : copy_sequence(object, read_double, sizeof(double));
}

PyObject *copy_vecs(PyObject *object) {
    return PyObject_CheckBuffer(object) ? copy_buffer(object, vecs_of)
                                        : copy_sequence(object, read_vec, sizeof(hm_vec));
}

/* ---- Poses ---- */

/* From an array of positions, or identities without one. */
static PyObject *poses_at(const number_array *positions, size_t count) {
    PyObject *block = new_block(count, sizeof(hm_pose));
    hm_pose *poses = block ? BLOCK(hm_pose, block) : NULL;
    const void *items = positions ? BLOCK(char, positions->block) : NULL;
    for (size_t i = 0; poses && i < count; i++) {
        poses[i] = (hm_pose){1, 0, 0, 1, 0, 0};
        if (positions) {
            poses[i].x = double_at(positions, items, 2 * i);
            poses[i].y = double_at(positions, items, 2 * i + 1);
        }
    }
    return block;
}

static bool has_rows(const number_array *array, size_t rows, size_t row_size) {
    return array->count == rows * row_size && (array->row_size == 0 || array->row_size == row_size);
}

static PyObject *copy_pose_buffer(PyObject *object, size_t count) {
    number_array array;
    if (!read_array(object, &array)) {
        return NULL;
    }
    PyObject *block = NULL;
    if (has_rows(&array, count, 6)) {
        block = doubles_of(&array);
    } else if (has_rows(&array, count, 2)) {
        block = poses_at(&array, count);
    } else {
        raise_argument_error("expected %zu poses, as rows of 2 or 6 numbers; the array has %zu",
                             count, array.count);
    }
    Py_DECREF(array.block);
    return block;
}

PyObject *copy_poses(PyObject *object, size_t count) {
    if (object == Py_None) {
        return poses_at(NULL, count);
    }
    if (PyObject_CheckBuffer(object)) {
        return copy_pose_buffer(object, count);
    }
    return with_count(copy_sequence(object, read_pose, sizeof(hm_pose)), sizeof(hm_pose), count,
                      "poses");
}

/* ---- Lists from the library ---- */

PyObject *list_all(lister *list, const void *question, size_t item_size) {
    /* Most lists fit here, and so are made only once. */
    hm_vec first[1024];
    hm_error error = {0};
    PyObject *block = NULL;
    char *items = (char *)first;
    size_t capacity = sizeof first / item_size;
    size_t count;
    /* A filter in Python may give another answer the second time. */
    while ((count = list(question, items, capacity, &error)) > capacity) {
        Py_XDECREF(block);
        block = new_block(count, item_size);
        if (!block) {
            return NULL;
        }
        items = BLOCK(char, block);
        capacity = count;
    }
    PyObject *result = error.code == HM_OK
                           ? PyBytes_FromStringAndSize(items, (Py_ssize_t)(count * item_size))
                           : raise_error(&error);
    Py_XDECREF(block);
    return result;
}
