/* Asking a world. The last argument of each is a world with a filter. */
#include "binding.h"

typedef struct {
    filtered_world in;
    placed probe;
    hm_vec point, move;
} question;

static size_t list_at_point(const void *asked, void *ids, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_at_point(it->in.owner->world, it->point, &it->in.filter, ids, capacity, error);
}

static size_t list_overlapping(const void *asked, void *ids, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_overlapping(it->in.owner->world, PLACED_ARGUMENTS(it->probe), &it->in.filter,
                                ids, capacity, error);
}

static size_t list_within(const void *asked, void *ids, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_within(it->in.owner->world, PLACED_ARGUMENTS(it->probe), &it->in.filter, ids,
                           capacity, error);
}

static size_t list_ray_hits(const void *asked, void *hits, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_ray_all(it->in.owner->world, it->point, it->move, &it->in.filter, hits,
                            capacity, error);
}

static size_t list_sweep_hits(const void *asked, void *hits, size_t capacity, hm_error *error) {
    const question *it = asked;
    return hm_world_sweep_all(it->in.owner->world, PLACED_ARGUMENTS(it->probe), it->move,
                              &it->in.filter, hits, capacity, error);
}

static PyObject *list_ids(lister *list, question *it) {
    return list_filtered(&it->in, list, it, sizeof(hm_id));
}

static PyObject *list_hits(lister *list, question *it) {
    PyObject *block = list_filtered(&it->in, list, it, sizeof(hm_body_hit));
    if (!block) {
        return NULL;
    }
    PyObject *hits = body_hits_result(BLOCK(hm_body_hit, block), BLOCK_COUNT(hm_body_hit, block));
    Py_DECREF(block);
    return hits;
}

static bool read_ray(PyObject *args, question *it) {
    return PyArg_ParseTuple(args, "O&O&O&", read_vec, &it->point, read_vec, &it->move,
                            read_filtered_world, &it->in);
}

static bool read_probe(PyObject *args, question *it) {
    return PyArg_ParseTuple(args, PLACED "O&", PLACED_INTO(it->probe), read_filtered_world,
                            &it->in);
}

static bool read_sweep(PyObject *args, question *it) {
    return PyArg_ParseTuple(args, PLACED "O&O&", PLACED_INTO(it->probe), read_vec, &it->move,
                            read_filtered_world, &it->in);
}

FUNCTION(world_at_point) {
    question it;
    return PyArg_ParseTuple(args, "O&O&", read_vec, &it.point, read_filtered_world, &it.in)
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
    return read_sweep(args, &it) ? list_hits(list_sweep_hits, &it) : NULL;
}

static PyObject *body_distance_result(const hm_body_distance *found) {
    return Py_BuildValue("KN", (unsigned long long)found->id, distance_result(&found->result));
}

FUNCTION(world_nearest) {
    question it;
    double limit;
    hm_body_distance found;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED "O&O&", PLACED_INTO(it.probe), read_limit, &limit,
                          read_filtered_world, &it.in)) {
        return NULL;
    }
    found.id = hm_world_nearest(begin_query(&it.in), PLACED_ARGUMENTS(it.probe), limit,
                                &it.in.filter, &found.result, &error);
    if (!end_query(&it.in)) {
        return NULL;
    }
    return found.id ? body_distance_result(&found) : none_or_raise(&error);
}

FUNCTION(world_nearest_k) {
    question it;
    double limit;
    uint32_t k;
    hm_error error = {0};
    if (!PyArg_ParseTuple(args, PLACED "O&O&O&", PLACED_INTO(it.probe), read_uint32, &k, read_limit,
                          &limit, read_filtered_world, &it.in)) {
        return NULL;
    }
    hm_world *world = begin_query(&it.in);
    size_t count = hm_world_body_count(world) < k ? hm_world_body_count(world) : k;
    PyObject *block = new_block(count, sizeof(hm_body_distance));
    hm_body_distance *found = block ? BLOCK(hm_body_distance, block) : NULL;
    count = found ? hm_world_nearest_k(world, PLACED_ARGUMENTS(it.probe), limit, &it.in.filter,
                                       found, count, &error)
                  : 0;
    PyObject *list = NULL;
    if (end_query(&it.in) && block) {
        list = error.code == HM_OK ? PyList_New(0) : raise_error(&error);
    }
    for (size_t i = 0; list && i < count; i++) {
        append_result(&list, body_distance_result(&found[i]));
    }
    Py_XDECREF(block);
    return list;
}

static PyObject *end_cast(question *it, const hm_body_hit *found, const hm_error *error) {
    if (!end_query(&it->in)) {
        return NULL;
    }
    return found->id ? body_hit_result(found) : none_or_raise(error);
}

FUNCTION(world_ray) {
    question it;
    hm_body_hit found;
    hm_error error;
    if (!read_ray(args, &it)) {
        return NULL;
    }
    found.id =
        hm_world_ray(begin_query(&it.in), it.point, it.move, &it.in.filter, &found.hit, &error);
    return end_cast(&it, &found, &error);
}

FUNCTION(world_sweep) {
    question it;
    hm_body_hit found;
    hm_error error;
    if (!read_sweep(args, &it)) {
        return NULL;
    }
    found.id = hm_world_sweep(begin_query(&it.in), PLACED_ARGUMENTS(it.probe), it.move,
                              &it.in.filter, &found.hit, &error);
    return end_cast(&it, &found, &error);
}

FUNCTION(world_ray_any) {
    question it;
    hm_error error = {0};
    if (!read_ray(args, &it)) {
        return NULL;
    }
    bool hits = hm_world_ray_any(begin_query(&it.in), it.point, it.move, &it.in.filter, &error);
    if (!end_query(&it.in)) {
        return NULL;
    }
    return error.code == HM_OK ? PyBool_FromLong(hits) : raise_error(&error);
}

PyMethodDef world_query_functions[] = {
    ENTRY(world_at_point),  ENTRY(world_overlapping), ENTRY(world_within),  ENTRY(world_nearest),
    ENTRY(world_nearest_k), ENTRY(world_ray),         ENTRY(world_ray_any), ENTRY(world_ray_all),
    ENTRY(world_sweep),     ENTRY(world_sweep_all),   END_OF_ENTRIES};
