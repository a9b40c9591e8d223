/* Asking a world, and moving a character through it. */
#include "binding.h"

typedef struct {
    world_object *owner;
    hm_filter filter;
    placed probe;
    hm_vec point, move;
} question;

#define QUESTION "O&O&O&"
#define QUESTION_INTO(it)                                                                          \
    read_world, &(it).owner, read_layers, &(it).filter.layers, read_uint64, &(it).filter.skip

static const question blank_question = {.filter.size = sizeof(hm_filter)};

static size_t list_at_point(const void *asked, void *ids, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_at_point(it->owner->world, it->point, &it->filter, ids, capacity, error);
}

static size_t list_overlapping(const void *asked, void *ids, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_overlapping(it->owner->world, PLACED_ARGUMENTS(it->probe), &it->filter, ids,
                                capacity, error);
}

static size_t list_within(const void *asked, void *ids, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_within(it->owner->world, PLACED_ARGUMENTS(it->probe), &it->filter, ids,
                           capacity, error);
}

static size_t list_ray_hits(const void *asked, void *hits, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_ray_all(it->owner->world, it->point, it->move, &it->filter, hits, capacity,
                            error);
}

static size_t list_sweep_hits(const void *asked, void *hits, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_sweep_all(it->owner->world, PLACED_ARGUMENTS(it->probe), it->move, &it->filter,
                              hits, capacity, error);
}

static PyObject *list_ids(lister *list, const question *it) {
    enter_world(it->owner);
    return list_all(list, it, sizeof(hm_id));
}

static PyObject *body_hit_result(const hm_body_hit *found) {
    return Py_BuildValue("KN", (unsigned long long)found->id, hit_result(&found->hit));
}

static PyObject *body_hits_result(const hm_body_hit *hits, size_t count) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        append_result(&list, body_hit_result(&hits[i]));
    }
    return list;
}

static PyObject *list_hits(lister *list, const question *it) {
    enter_world(it->owner);
    PyObject *block = list_all(list, it, sizeof(hm_body_hit));
    if (!block) {
        return NULL;
    }
    PyObject *hits = body_hits_result(BLOCK(hm_body_hit, block), BLOCK_COUNT(hm_body_hit, block));
    Py_DECREF(block);
    return hits;
}

static bool read_ray(PyObject *args, question *it) {
    *it = blank_question;
    return PyArg_ParseTuple(args, QUESTION "O&O&", QUESTION_INTO(*it), read_vec, &it->point,
                            read_vec, &it->move);
}

/* The move is left out where the shape stays put. */
static bool read_probe(PyObject *args, question *it) {
    *it = blank_question;
    return PyArg_ParseTuple(args, QUESTION PLACED "|O&", QUESTION_INTO(*it), PLACED_INTO(it->probe),
                            read_vec, &it->move);
}

FUNCTION(world_at_point) {
    question it = blank_question;
    return PyArg_ParseTuple(args, QUESTION "O&", QUESTION_INTO(it), read_vec, &it.point)
               ? list_ids(list_at_point, &it)
               : NULL;
}

FUNCTION(world_overlapping) {
    question it;
    return read_probe(args, &it) ? list_ids(list_overlapping, &it) : NULL;
}

FUNCTION(world_within) {
    question it;
    return read_probe(args, &it) ? list_ids(list_within, &it) : NULL;
}

FUNCTION(world_ray_all) {
    question it;
    return read_ray(args, &it) ? list_hits(list_ray_hits, &it) : NULL;
}

FUNCTION(world_sweep_all) {
    question it;
    return read_probe(args, &it) ? list_hits(list_sweep_hits, &it) : NULL;
}

FUNCTION(world_nearest) {
    question it = blank_question;
    double limit;
    hm_distance_result gap;
    hm_error error;
    if (!PyArg_ParseTuple(args, QUESTION PLACED "O&", QUESTION_INTO(it), PLACED_INTO(it.probe),
                          read_limit, &limit)) {
        return NULL;
    }
    hm_id id = hm_world_nearest(enter_world(it.owner), PLACED_ARGUMENTS(it.probe), limit,
                                &it.filter, &gap, &error);
    return id ? Py_BuildValue("KN", (unsigned long long)id, distance_result(&gap))
              : none_or_raise(&error);
}

FUNCTION(world_ray) {
    question it;
    hm_body_hit found;
    hm_error error;
    if (!read_ray(args, &it)) {
        return NULL;
    }
    found.id =
        hm_world_ray(enter_world(it.owner), it.point, it.move, &it.filter, &found.hit, &error);
    return found.id ? body_hit_result(&found) : none_or_raise(&error);
}

FUNCTION(world_sweep) {
    question it;
    hm_body_hit found;
    hm_error error;
    if (!read_probe(args, &it)) {
        return NULL;
    }
    found.id = hm_world_sweep(enter_world(it.owner), PLACED_ARGUMENTS(it.probe), it.move,
                              &it.filter, &found.hit, &error);
    return found.id ? body_hit_result(&found) : none_or_raise(&error);
}

static int read_slide_options(PyObject *fields, void *out) {
    hm_slide_options options = {.size = sizeof options};
    int drop_through, top_down;
    if (!PyArg_Parse(fields, "(O&O&dddpp)", read_layers, &options.layers, read_vec, &options.up,
                     &options.step_height, &options.max_slope, &options.snap_distance,
                     &drop_through, &top_down)) {
        return false;
    }
    options.drop_through = drop_through;
    options.top_down = top_down;
    *(hm_slide_options *)out = options;
    return true;
}

FUNCTION(world_slide) {
    body it;
    hm_vec move;
    hm_slide_options options;
    hm_slide_result result;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&O&", BODY_INTO(it), read_vec, &move, read_slide_options,
                          &options)) {
        return NULL;
    }
    if (!hm_world_slide(BODY_ARGUMENTS(it), move, &options, &result, &error)) {
        return raise_error(&error);
    }
    return Py_BuildValue("NNKNNNNNN", pose_result(result.pose), vec_result(result.moved),
                         (unsigned long long)result.floor, vec_result(result.floor_normal),
                         PyBool_FromLong(result.on_floor), PyBool_FromLong(result.on_wall),
                         PyBool_FromLong(result.on_ceiling), PyBool_FromLong(result.stuck),
                         body_hits_result(result.contacts, (size_t)result.contact_count));
}

FUNCTION(world_unstick) {
    body it;
    hm_slide_options options;
    hm_vec moved;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&", BODY_INTO(it), read_slide_options, &options)) {
        return NULL;
    }
    return hm_world_unstick(BODY_ARGUMENTS(it), &options, &moved, &error) ? vec_result(moved)
                                                                          : raise_error(&error);
}

PyMethodDef world_query_functions[] = {
    ENTRY(world_at_point), ENTRY(world_overlapping), ENTRY(world_within), ENTRY(world_nearest),
    ENTRY(world_ray),      ENTRY(world_ray_all),     ENTRY(world_sweep),  ENTRY(world_sweep_all),
    ENTRY(world_slide),    ENTRY(world_unstick),     END_OF_ENTRIES};
