/* Single values, from Python and back. */
#include "binding.h"

bool wrong_type(PyObject *object, const char *what) {
    PyObject *name = PyType_GetName(Py_TYPE(object));
    if (name) {
        PyErr_Format(PyExc_TypeError, "expected %s, not %U", what, name);
        Py_DECREF(name);
    }
    return false;
}

static inline bool read_number(PyObject *object, double *number) {
    /* PyFloat_AsDouble would make a float of an int first, and whole pixels are the usual case. */
    *number = PyLong_CheckExact(object) ? PyLong_AsDouble(object) : PyFloat_AsDouble(object);
    return *number != -1 || !PyErr_Occurred();
}

int read_double(PyObject *object, void *number) {
    return read_number(object, number);
}

static inline bool is_tuple(PyObject *object) {
    return PyTuple_CheckExact(object) || PyTuple_Check(object);
}

static inline bool read_tuple(PyObject *tuple, double *numbers, Py_ssize_t count) {
    for (Py_ssize_t i = 0; i < count; i++) {
        if (!read_number(PyTuple_GetItem(tuple, i), &numbers[i])) {
            return false;
        }
    }
    return true;
}

bool read_numbers(PyObject *object, double *numbers, Py_ssize_t count, const char *what) {
    if (is_tuple(object) && Py_SIZE(object) == count) {
        return read_tuple(object, numbers, count);
    }
    if (!PySequence_Check(object)) {
        return wrong_type(object, what);
    }
    Py_ssize_t size = PySequence_Size(object);
    if (size != count) {
        if (size >= 0) {
            PyErr_Format(PyExc_TypeError, "expected %s, not a sequence of %zd", what, size);
        }
        return false;
    }
    bool done = true;
    for (Py_ssize_t i = 0; done && i < count; i++) {
        PyObject *item = PySequence_GetItem(object, i);
        done = item && read_number(item, &numbers[i]);
        Py_XDECREF(item);
    }
    return done;
}

int read_vec(PyObject *object, void *vec) {
    double numbers[2] = {0, 0};
    bool done = read_numbers(object, numbers, 2, "a point (x, y)");
    *(hm_vec *)vec = (hm_vec){numbers[0], numbers[1]};
    return done;
}

int read_box(PyObject *object, void *box) {
    double n[4] = {0};
    bool done = read_numbers(object, n, 4, "a box (x, y, width, height)");
    *(hm_box *)box = (hm_box){n[0], n[1], n[2], n[3]};
    return done;
}

int read_pose(PyObject *object, void *pose) {
    const char *what = "a pose: None, (x, y) or (a, b, c, d, x, y)";
    double numbers[6] = {1, 0, 0, 1, 0, 0};
    bool done = true;
    if (object != Py_None) {
        Py_ssize_t size = is_tuple(object) ? Py_SIZE(object) : 0;
        if (size == 2 || size == 6) {
            done = read_tuple(object, numbers + 6 - size, size);
        } else {
            size = PySequence_Check(object) ? PySequence_Size(object) : 0;
            size = size < 0 || size == 2 ? size : 6;
            done = size >= 0 && read_numbers(object, numbers + 6 - size, size, what);
        }
    }
    *(hm_pose *)pose =
        (hm_pose){numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
    return done;
}

int read_limit(PyObject *object, void *limit) {
    double *number = limit;
    bool done = read_number(object, number);
    *number = *number > HM_NO_LIMIT ? HM_NO_LIMIT : *number;
    return done;
}

static bool read_unsigned(PyObject *object, int bits, uint64_t *number) {
    PyObject *integer = PyNumber_Index(object);
    if (!integer) {
        return false;
    }
    *number = PyLong_AsUnsignedLongLong(integer);
    bool fits = !PyErr_Occurred() && *number <= UINT64_MAX >> (64 - bits);
    if (!fits) {
        PyErr_Clear();
        raise_argument_error("%S is not a whole number from 0 to 2**%d - 1", integer, bits);
    }
    Py_DECREF(integer);
    return fits;
}

int read_uint32(PyObject *object, void *number) {
    uint64_t wide = 0;
    bool done = read_unsigned(object, 32, &wide);
    *(uint32_t *)number = (uint32_t)wide;
    return done;
}

int read_layers(PyObject *object, void *bits) {
    int overflow;
    long long number = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (number == -1 && PyErr_Occurred()) {
        return false;
    }
    if (overflow || number > UINT32_MAX || ~number > UINT32_MAX) {
        raise_argument_error("the layers %S do not fit in 32 bits", object);
        return false;
    }
    *(uint32_t *)bits = (uint32_t)number;
    return true;
}

int read_uint64(PyObject *object, void *number) {
    return read_unsigned(object, 64, number);
}

/* Py_BuildValue would spend more on reading its format than on making the tuple. */
static PyObject *numbers_result(const double *numbers, Py_ssize_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        PyObject *number = PyFloat_FromDouble(numbers[i]);
        if (!number || PyTuple_SetItem(tuple, i, number) < 0) {
            Py_CLEAR(tuple);
        }
    }
    return tuple;
}

PyObject *vec_result(hm_vec vec) {
    return numbers_result((double[]){vec.x, vec.y}, 2);
}

PyObject *box_result(hm_box box) {
    return numbers_result((double[]){box.x, box.y, box.width, box.height}, 4);
}

PyObject *region_result(hm_region region) {
    return Py_BuildValue("iiii", region.x, region.y, region.width, region.height);
}

PyObject *pose_result(hm_pose pose) {
    return numbers_result((double[]){pose.a, pose.b, pose.c, pose.d, pose.x, pose.y}, 6);
}

PyObject *member_result(int32_t member) {
    return member == HM_NO_MEMBER ? Py_NewRef(Py_None) : PyLong_FromLong(member);
}

PyObject *hit_result(const hm_hit *hit) {
    return Py_BuildValue("dNNNNN", hit->time, vec_result(hit->point), vec_result(hit->normal),
                         member_result(hit->member_a), member_result(hit->member_b),
                         PyBool_FromLong(hit->starts_overlapping));
}

PyObject *distance_result(const hm_distance_result *gap) {
    return Py_BuildValue("dNNNN", gap->distance, vec_result(gap->on_a), vec_result(gap->on_b),
                         member_result(gap->member_a), member_result(gap->member_b));
}

PyObject *body_hit_result(const hm_body_hit *found) {
    return Py_BuildValue("KN", (unsigned long long)found->id, hit_result(&found->hit));
}

PyObject *body_hits_result(const hm_body_hit *hits, size_t count) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        append_result(&list, body_hit_result(&hits[i]));
    }
    return list;
}

PyTypeObject *add_type(PyObject *module, PyType_Spec *spec) {
    PyTypeObject *type = (PyTypeObject *)PyType_FromSpec(spec);
    return type && PyModule_AddType(module, type) == 0 ? type : NULL;
}

void free_object(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

void append_result(PyObject **list, PyObject *item) {
    if (!item || PyList_Append(*list, item) < 0) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
}
