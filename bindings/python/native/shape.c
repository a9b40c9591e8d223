/* The object that holds a shape, and the constructors that need no pixels. */
#include "binding.h"

static PyTypeObject *shape_type;

int read_shape(PyObject *object, void *shape) {
    if (!PyObject_TypeCheck(object, shape_type)) {
        return wrong_type(object, "a hitmask shape");
    }
    *(shape_object **)shape = (shape_object *)object;
    return true;
}

int read_edited_shape(PyObject *object, void *shape) {
    return check_not_filtering() && read_shape(object, shape);
}

static PyObject *hold_shape(PyTypeObject *type, hm_shape *shape, bool large) {
    shape_object *self = (shape_object *)PyType_GenericAlloc(type, 0);
    if (!self) {
        hm_shape_release(shape);
        return NULL;
    }
    self->shape = shape;
    self->large = large || hm_shape_member_count(shape) >= MANY_ITEMS ||
                  (int64_t)hm_mask_width(shape) * hm_mask_height(shape) >= MANY_PIXELS;
    return (PyObject *)self;
}

PyObject *shape_result(hm_shape *shape, const hm_error *error) {
    return shape ? hold_shape(shape_type, shape, false) : none_or_raise(error);
}

/* Another reference to the same shape, which is how the package gives it a class. */
static PyObject *new_shape(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    shape_object *other;
    if (!PyArg_ParseTuple(args, "O&:Shape", read_shape, &other)) {
        return NULL;
    }
    return hold_shape(type, hm_shape_retain(other->shape), other->large);
}

static void free_shape(PyObject *self) {
    hm_shape_release(((shape_object *)self)->shape);
    free_object(self);
}

static PyObject *compare_shapes(PyObject *self, PyObject *other, int operation) {
    if ((operation != Py_EQ && operation != Py_NE) || !PyObject_TypeCheck(other, shape_type)) {
        return Py_NewRef(Py_NotImplemented);
    }
    bool same = ((shape_object *)self)->shape == ((shape_object *)other)->shape;
    return PyBool_FromLong(same == (operation == Py_EQ));
}

static Py_hash_t hash_shape(PyObject *self) {
    return (Py_hash_t)((uintptr_t)((shape_object *)self)->shape >> 4);
}

bool add_shape_type(PyObject *module) {
    static PyType_Slot slots[] = {{Py_tp_new, new_shape},
                                  {Py_tp_dealloc, free_shape},
                                  {Py_tp_richcompare, compare_shapes},
                                  {Py_tp_hash, hash_shape},
                                  {0, NULL}};
    static PyType_Spec spec = {"hitmask._core.Shape", sizeof(shape_object), 0,
                               Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE, slots};
    shape_type = add_type(module, &spec);
    return shape_type != NULL;
}

static hm_shape *make_simple(int kind, const double *n, hm_error *error) {
    switch (kind) {
    case HM_KIND_POINT:
        return hm_point(n[0], n[1], error);
    case HM_KIND_SEGMENT:
        return hm_segment(n[0], n[1], n[2], n[3], error);
    case HM_KIND_CIRCLE:
        return hm_circle(n[0], n[1], n[2], error);
    case HM_KIND_ELLIPSE:
        return hm_ellipse(n[0], n[1], n[2], n[3], error);
    case HM_KIND_CAPSULE:
        return hm_capsule(n[0], n[1], n[2], n[3], n[4], error);
    default:
        return hm_rect(n[0], n[1], n[2], n[3], error);
    }
}

FUNCTION(simple) {
    int kind;
    double n[5] = {0};
    hm_error error;
    if (!PyArg_ParseTuple(args, "idd|ddd", &kind, &n[0], &n[1], &n[2], &n[3], &n[4])) {
        return NULL;
    }
    return shape_result(make_simple(kind, n, &error), &error);
}

/* Appends a ring's corners to the block, or clears the block on failure. */
static void add_ring(PyObject **corners, PyObject *ring, size_t *size) {
    PyObject *block = copy_vecs(ring);
    *size = block ? BLOCK_COUNT(hm_vec, block) : 0;
    PyBytes_ConcatAndDel(corners, block);
}

FUNCTION(polygon) {
    size_t ring_count = (size_t)PyTuple_Size(args);
    PyObject *sizes = new_block(ring_count, sizeof(size_t));
    PyObject *corners = sizes ? new_block(0, sizeof(hm_vec)) : NULL;
    for (size_t i = 0; corners && i < ring_count; i++) {
        add_ring(&corners, PyTuple_GetItem(args, (Py_ssize_t)i), BLOCK(size_t, sizes) + i);
    }
    PyObject *result = NULL;
    if (corners) {
        hm_error error;
        const hm_vec *points = BLOCK(hm_vec, corners);
        const size_t *ring_sizes = BLOCK(size_t, sizes);
        bool large = BLOCK_COUNT(hm_vec, corners) >= MANY_ITEMS;
        call self = begin_reading(large);
        hm_shape *shape = hm_polygon_with_holes(points, ring_sizes, ring_count, &error);
        end_call(self);
        result = shape ? hold_shape(shape_type, shape, large) : raise_error(&error);
    }
    Py_XDECREF(sizes);
    Py_XDECREF(corners);
    return result;
}

static bool any_is_large(PyObject *shapes) {
    for (Py_ssize_t i = 0; i < PyTuple_Size(shapes); i++) {
        if (((shape_object *)PyTuple_GetItem(shapes, i))->large) {
            return true;
        }
    }
    return false;
}

FUNCTION(group) {
    PyObject *members, *given_poses;
    placed_batch batch;
    hm_error error;
    if (!PyArg_ParseTuple(args, "OO", &members, &given_poses) ||
        !read_batch(members, given_poses, &batch)) {
        return NULL;
    }
    bool large = any_is_large(batch.objects);
    call self = begin_reading(batch.count >= MANY_ITEMS);
    hm_shape *shape = hm_group(batch.shapes, batch.poses, batch.count, &error);
    end_call(self);
    free_batch(&batch);
    return shape ? hold_shape(shape_type, shape, large) : raise_error(&error);
}

/* What stays the same for a shape's whole life. */
FUNCTION(shape_facts) {
    shape_object *it;
    if (!PyArg_ParseTuple(args, "O&", read_shape, &it)) {
        return NULL;
    }
    bool is_tiles = hm_shape_kind(it->shape) == HM_KIND_TILES;
    return Py_BuildValue("iNiii", hm_shape_kind(it->shape),
                         PyBool_FromLong(hm_shape_is_editable(it->shape)),
                         hm_shape_member_count(it->shape),
                         is_tiles ? hm_tiles_columns(it->shape) : hm_mask_width(it->shape),
                         is_tiles ? hm_tiles_rows(it->shape) : hm_mask_height(it->shape));
}

FUNCTION(shape_geometry) {
    shape_object *it;
    double numbers[HM_MAX_GEOMETRY];
    if (!PyArg_ParseTuple(args, "O&", read_shape, &it)) {
        return NULL;
    }
    size_t count = hm_shape_geometry(it->shape, numbers, HM_MAX_GEOMETRY);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        append_result(&list, PyFloat_FromDouble(numbers[i]));
    }
    return list;
}

FUNCTION(shape_bounds) {
    placed it;
    hm_box box;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED, PLACED_INTO(it))) {
        return NULL;
    }
    call self = begin_reading(it.object->large);
    bool found = hm_shape_bounds(PLACED_ARGUMENTS(it), &box, &error);
    end_call(self);
    return found ? box_result(box) : none_or_raise(&error);
}

FUNCTION(shape_area) {
    placed it;
    double area;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED, PLACED_INTO(it))) {
        return NULL;
    }
    call self = begin_reading(it.object->large);
    bool done = hm_shape_area(PLACED_ARGUMENTS(it), &area, &error);
    end_call(self);
    return done ? PyFloat_FromDouble(area) : raise_error(&error);
}

FUNCTION(shape_member) {
    shape_object *it;
    int index;
    hm_pose pose;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&i", read_shape, &it, &index)) {
        return NULL;
    }
    begin_reading(false);
    hm_shape *member = hm_shape_retain(hm_shape_member(it->shape, index, &pose, &error));
    return member ? Py_BuildValue("NN", shape_result(member, &error), pose_result(pose))
                  : none_or_raise(&error);
}

FUNCTION(shape_copy) {
    shape_object *it;
    int editable;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&p", read_shape, &it, &editable)) {
        return NULL;
    }
    call self = begin_reading(it->large);
    hm_shape *copy = hm_shape_copy(it->shape, editable, &error);
    end_call(self);
    return shape_result(copy, &error);
}

PyMethodDef shape_functions[] = {ENTRY(simple),      ENTRY(polygon),        ENTRY(group),
                                 ENTRY(shape_facts), ENTRY(shape_geometry), ENTRY(shape_bounds),
                                 ENTRY(shape_area),  ENTRY(shape_member),   ENTRY(shape_copy),
                                 END_OF_ENTRIES};
