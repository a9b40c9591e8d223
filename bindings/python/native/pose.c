#include "binding.h"

#define POSE_FIELDS 7 /* the arguments of hm_pose_make */

static bool read_scale(PyObject *object, hm_vec *scale) {
    if (!PyFloat_CheckExact(object) && PySequence_Check(object)) {
        return read_vec(object, scale);
    }
    bool done = read_double(object, &scale->x);
    scale->y = scale->x;
    return done;
}

/* An instance of a subclass of tuple, without the cost of its __new__. */
static PyObject *named_pose_result(PyObject *type, hm_pose pose) {
    PyObject *numbers = pose_result(pose);
    PyObject *fields = numbers ? PyTuple_Pack(1, numbers) : NULL;
    Py_XDECREF(numbers);
    newfunc new_tuple = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
    PyObject *result = fields ? new_tuple((PyTypeObject *)type, fields, NULL) : NULL;
    Py_XDECREF(fields);
    return result;
}

/* (type, x, y, angle, scale, pivot). Games call it for each sprite in each frame. */
static PyObject *pose_make(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count) {
    double x, y, angle;
    hm_vec scale, pivot;
    if (count != 6 || !PyType_Check(args[0]) ||
        !PyType_IsSubtype((PyTypeObject *)args[0], &PyTuple_Type)) {
        return PyErr_Format(PyExc_TypeError, "expected a tuple type and 5 more arguments");
    }
    if (!read_double(args[1], &x) || !read_double(args[2], &y) || !read_double(args[3], &angle) ||
        !read_scale(args[4], &scale) || !read_vec(args[5], &pivot)) {
        return NULL;
    }
    return named_pose_result(args[0],
                             hm_pose_make(x, y, angle, scale.x, scale.y, pivot.x, pivot.y));
}

/* Each column has one number for every pose, or one for them all. */
static PyObject *poses_from_columns(PyObject *const *columns) {
    const double *numbers[POSE_FIELDS];
    size_t steps[POSE_FIELDS];
    size_t count = 1;
    for (size_t field = 0; field < POSE_FIELDS; field++) {
        size_t length = BLOCK_COUNT(double, columns[field]);
        if (length != 1 && count != 1 && length != count) {
            return raise_argument_error("the columns differ in length: %zu and %zu", count, length);
        }
        count = length == 1 ? count : length;
        steps[field] = length != 1;
        numbers[field] = BLOCK(double, columns[field]);
    }
    PyObject *block = new_block(count, sizeof(hm_pose));
    if (!block) {
        return NULL;
    }
    hm_pose *poses = BLOCK(hm_pose, block);
    call self = begin_reading(count >= (size_t)MANY_ITEMS * 8);
    for (size_t i = 0; i < count; i++) {
        double f[POSE_FIELDS];
        for (size_t field = 0; field < POSE_FIELDS; field++) {
            f[field] = numbers[field][i * steps[field]];
        }
        poses[i] = hm_pose_make(f[0], f[1], f[2], f[3], f[4], f[5], f[6]);
    }
    end_call(self);
    return block;
}

FUNCTION(pose_make_many) {
    PyObject *columns[POSE_FIELDS] = {NULL};
    bool done = true;
    for (Py_ssize_t field = 0; done && field < POSE_FIELDS; field++) {
        PyObject *column = PyTuple_GetItem(args, field);
        columns[field] = column ? copy_doubles(column) : NULL;
        done = columns[field] != NULL;
    }
    PyObject *result = done ? poses_from_columns(columns) : NULL;
    for (size_t field = 0; field < POSE_FIELDS; field++) {
        Py_XDECREF(columns[field]);
    }
    return result;
}

FUNCTION(pose_compose) {
    hm_pose outer, inner;
    if (!PyArg_ParseTuple(args, "O&O&", read_pose, &outer, read_pose, &inner)) {
        return NULL;
    }
    return pose_result(hm_pose_compose(&outer, &inner));
}

FUNCTION(pose_invert) {
    hm_pose pose, inverse;
    if (!PyArg_ParseTuple(args, "O&", read_pose, &pose)) {
        return NULL;
    }
    return hm_pose_invert(&pose, &inverse) ? pose_result(inverse) : Py_NewRef(Py_None);
}

FUNCTION(pose_apply) {
    hm_pose pose;
    hm_vec point;
    if (!PyArg_ParseTuple(args, "O&O&", read_pose, &pose, read_vec, &point)) {
        return NULL;
    }
    return vec_result(hm_pose_apply(&pose, point));
}

FUNCTION(pose_during) {
    hm_pose start;
    hm_motion motion;
    double time;
    if (!PyArg_ParseTuple(args, "O&" MOTION "d", read_pose, &start, MOTION_INTO(motion), &time)) {
        return NULL;
    }
    return pose_result(hm_pose_during(&start, &motion, time));
}

FUNCTION(motion_between) {
    hm_pose from, to;
    hm_vec pivot;
    if (!PyArg_ParseTuple(args, "O&O&O&", read_pose, &from, read_pose, &to, read_vec, &pivot)) {
        return NULL;
    }
    hm_motion motion = hm_motion_between(&from, &to, pivot);
    return Py_BuildValue("NdN", vec_result(motion.move), motion.turn, vec_result(motion.pivot));
}

FUNCTION(radians) {
    double degrees;
    return PyArg_ParseTuple(args, "d", &degrees) ? PyFloat_FromDouble(hm_radians(degrees)) : NULL;
}

PyMethodDef pose_functions[] = {
    {"pose_make", AS_FUNCTION(pose_make), METH_FASTCALL, NULL},
    ENTRY(pose_make_many),
    ENTRY(pose_compose),
    ENTRY(pose_invert),
    ENTRY(pose_apply),
    ENTRY(pose_during),
    ENTRY(motion_between),
    {"radians", radians, METH_VARARGS,
     "radians(degrees, /)\n--\n\nReturn radians from degrees, with the same bits as in C."},
    END_OF_ENTRIES};
