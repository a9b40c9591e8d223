/* Yes or no. The package exports these tests as they are: a wrapper would double their cost. */
#include "binding.h"

#include <math.h>

static bool in_range(const hm_pose *pose) {
    const double limit = HM_MAX_COORDINATE;
    return fabs(pose->a) <= limit && fabs(pose->b) <= limit && fabs(pose->c) <= limit &&
           fabs(pose->d) <= limit && fabs(pose->x) <= limit && fabs(pose->y) <= limit;
}

/* The library's tests say "no" to a bad pose, and only hm_relate says why. */
static inline bool is_invalid(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                              const hm_pose *at_b, hm_error *error) {
    return !(in_range(at_a) && in_range(at_b)) && hm_relate(a, at_a, b, at_b, error) == HM_INVALID;
}

typedef bool shape_test(const hm_shape *, const hm_pose *, const hm_shape *, const hm_pose *);

static inline PyObject *test_placed(shape_test *test, const placed *a, const placed *b) {
    hm_error error;
    if (is_invalid(PLACED_ARGUMENTS(*a), PLACED_ARGUMENTS(*b), &error)) {
        return raise_error(&error);
    }
    call self = begin_reading_pair(a, b);
    bool answer = test(PLACED_ARGUMENTS(*a), PLACED_ARGUMENTS(*b));
    end_call(self);
    return Py_NewRef(answer ? Py_True : Py_False);
}

static inline PyObject *test_shapes(shape_test *test, PyObject *const *args, Py_ssize_t count) {
    placed a, b;
    if (count != 4 && count != 3) {
        return PyErr_Format(PyExc_TypeError, "expected (a, at_a, b, at_b=None), not %zd arguments",
                            count);
    }
    if (!read_shape(args[0], &a.object) || !read_pose(args[1], &a.pose) ||
        !read_shape(args[2], &b.object) || !read_pose(count == 4 ? args[3] : Py_None, &b.pose)) {
        return NULL;
    }
    PyObject *answer;
    WITH_GIL(answer = test_placed(test, &a, &b));
    return answer;
}

#define SHAPE_TEST(name)                                                                           \
    static PyObject *name(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count) {  \
        return test_shapes(hm_##name, args, count);                                                \
    }

SHAPE_TEST(intersects)
SHAPE_TEST(overlaps)
SHAPE_TEST(contains)
SHAPE_TEST(within)
SHAPE_TEST(encloses)

static bool read_coordinate(PyObject *rect, Py_ssize_t index, double *number) {
    PyObject *item = PySequence_GetItem(rect, index);
    bool done = item && read_double(item, number);
    Py_XDECREF(item);
    return done;
}

/* (a, rect_a, b, rect_b): b lies at the offset between the rects, cut to whole pixels as pygame
 * cuts it. Reading a Rect from Python would cost more than the test. */
static PyObject *overlaps_at_rects(PyObject *Py_UNUSED(module), PyObject *const *args,
                                   Py_ssize_t count) {
    placed a = {.pose = {1, 0, 0, 1, 0, 0}}, b = a;
    hm_vec from, to;
    if (count != 4) {
        return PyErr_Format(PyExc_TypeError, "expected (a, rect_a, b, rect_b)");
    }
    if (!read_shape(args[0], &a.object) || !read_coordinate(args[1], 0, &from.x) ||
        !read_coordinate(args[1], 1, &from.y) || !read_shape(args[2], &b.object) ||
        !read_coordinate(args[3], 0, &to.x) || !read_coordinate(args[3], 1, &to.y)) {
        return NULL;
    }
    b.pose.x = trunc(to.x - from.x);
    b.pose.y = trunc(to.y - from.y);
    PyObject *answer;
    WITH_GIL(answer = test_placed(hm_overlaps, &a, &b));
    return answer;
}

/* ---- Circles and rectangles as plain values ---- */

/* The library's tests say "no" to bad numbers, and only the matching constructor says why. */
static bool is_valid(hm_shape *shape, const hm_error *error) {
    hm_shape_release(shape);
    return shape || raise_error(error);
}

static bool all_in_range(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(numbers[i]) <= HM_MAX_COORDINATE)) {
            return false;
        }
    }
    return true;
}

static int read_valid_disc(PyObject *object, void *disc) {
    double n[3];
    hm_error error;
    if (!read_numbers(object, n, 3, "a disc (x, y, radius)")) {
        return false;
    }
    *(hm_disc *)disc = (hm_disc){n[0], n[1], n[2]};
    return (all_in_range(n, 3) && n[2] >= 0) ||
           is_valid(hm_circle(n[0], n[1], n[2], &error), &error);
}

static int read_valid_box(PyObject *object, void *out) {
    const hm_box *box = out;
    hm_error error;
    return read_box(object, out) &&
           (all_in_range((double[]){box->x, box->y, box->width, box->height}, 4) ||
            is_valid(hm_rect(box->x, box->y, box->width, box->height, &error), &error));
}

#define VALUE_TEST(type, name)                                                                     \
    FUNCTION(type##_##name) {                                                                      \
        hm_##type a, b;                                                                            \
        return PyArg_ParseTuple(args, "O&O&:" #type "_" #name, read_valid_##type, &a,              \
                                read_valid_##type, &b)                                             \
                   ? PyBool_FromLong(hm_##type##_##name(a, b))                                     \
                   : NULL;                                                                         \
    }

VALUE_TEST(disc, intersects)
VALUE_TEST(disc, overlaps)
VALUE_TEST(disc, contains)
VALUE_TEST(disc, encloses)
VALUE_TEST(box, intersects)
VALUE_TEST(box, overlaps)
VALUE_TEST(box, contains)
VALUE_TEST(box, encloses)

/* ---- Many answers at once ---- */

FUNCTION(relate) {
    placed a, b;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED PLACED, PLACED_INTO(a), PLACED_INTO(b))) {
        return NULL;
    }
    call self = begin_reading_pair(&a, &b);
    uint32_t bits = hm_relate(PLACED_ARGUMENTS(a), PLACED_ARGUMENTS(b), &error);
    end_call(self);
    return bits == HM_INVALID ? raise_error(&error) : PyLong_FromUnsignedLong(bits);
}

static PyObject *test_batches(const placed_batch *a, const placed_batch *b) {
    hm_error error;
    if (a->count != b->count) {
        return raise_argument_error("a has %zu shapes and b has %zu", a->count, b->count);
    }
    for (size_t i = 0; i < a->count; i++) {
        if (is_invalid(a->shapes[i], &a->poses[i], b->shapes[i], &b->poses[i], &error)) {
            return raise_entry_error(&error, i);
        }
    }
    PyObject *block = new_block(a->count, sizeof(bool));
    if (block) {
        bool *results = BLOCK(bool, block);
        call self = begin_reading(a->count >= MANY_ITEMS);
        hm_overlaps_batch(a->shapes, a->poses, b->shapes, b->poses, a->count, results);
        end_call(self);
    }
    return block;
}

FUNCTION(overlaps_batch) {
    PyObject *shapes_a, *at_a, *shapes_b, *at_b;
    placed_batch a, b;
    if (!PyArg_ParseTuple(args, "OOOO", &shapes_a, &at_a, &shapes_b, &at_b) ||
        !read_batch(shapes_a, at_a, &a)) {
        return NULL;
    }
    PyObject *result = read_batch(shapes_b, at_b, &b) ? test_batches(&a, &b) : NULL;
    free_batch(&a);
    free_batch(&b);
    return result;
}

static size_t list_members(const void *question, void *members, size_t capacity, hm_error *error) {
    const placed *pair = question;
    return hm_overlapping_members(PLACED_ARGUMENTS(pair[0]), PLACED_ARGUMENTS(pair[1]), members,
                                  capacity, error);
}

FUNCTION(overlapping_members) {
    placed pair[2];
    if (!PyArg_ParseTuple(args, PLACED PLACED, PLACED_INTO(pair[0]), PLACED_INTO(pair[1]))) {
        return NULL;
    }
    begin_reading(false);
    return list_all(list_members, pair, sizeof(int32_t));
}

#define SHAPE_TEST_ENTRY(name, doc)                                                                \
    {                                                                                              \
#name, AS_FUNCTION(name), METH_FASTCALL,                                                   \
            #name "(a, at_a, b, at_b=None, /)\n--\n\nReturn whether " doc                          \
    }
#define VALUE_TEST_ENTRY(type, name, fields)                                                       \
    {                                                                                              \
#type "_" #name, type##_##name, METH_VARARGS,                                              \
            #type "_" #name "(a, b, /)\n--\n\nReturn whether a " #name " b, each given as " fields \
    }
#define DISC_TEST_ENTRY(name) VALUE_TEST_ENTRY(disc, name, "(x, y, radius).")
#define BOX_TEST_ENTRY(name) VALUE_TEST_ENTRY(box, name, "(x, y, width, height).")

PyMethodDef relation_functions[] = {
    SHAPE_TEST_ENTRY(intersects, "a and b share a point. Touching counts."),
    SHAPE_TEST_ENTRY(overlaps, "a and b share area. Touching does not count."),
    SHAPE_TEST_ENTRY(contains, "no point of b is outside a."),
    SHAPE_TEST_ENTRY(within, "no point of a is outside b."),
    SHAPE_TEST_ENTRY(encloses, "a contains b, and b stays clear of a's edge."),
    DISC_TEST_ENTRY(intersects),
    DISC_TEST_ENTRY(overlaps),
    DISC_TEST_ENTRY(contains),
    DISC_TEST_ENTRY(encloses),
    BOX_TEST_ENTRY(intersects),
    BOX_TEST_ENTRY(overlaps),
    BOX_TEST_ENTRY(contains),
    BOX_TEST_ENTRY(encloses),
    {"overlaps_at_rects", AS_FUNCTION(overlaps_at_rects), METH_FASTCALL, NULL},
    ENTRY(relate),
    ENTRY(overlaps_batch),
    ENTRY(overlapping_members),
    END_OF_ENTRIES};
