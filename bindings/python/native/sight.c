/* Visibility polygons and outlines, each as a block of the library's items. */
#include "binding.h"

typedef struct {
    placed shape;
    filtered_world in;
    hm_vec eye;
    double radius;
    hm_sight_options options;
} sight_question;

#define SIGHT "O&d(ddd)"
#define SIGHT_INTO(it)                                                                             \
    read_vec, &(it).eye, &(it).radius, &(it).options.direction, &(it).options.spread,              \
        &(it).options.tolerance

static size_t list_sight(const void *asked, void *fan, size_t capacity, hm_error *error) {
    const sight_question *it = asked;
    return hm_sight(it->eye, it->radius, PLACED_ARGUMENTS(it->shape), &it->options, fan, capacity,
                    error);
}

static size_t list_world_sight(const void *asked, void *fan, size_t capacity, hm_error *error) {
    const sight_question *it = asked;
    return hm_world_sight(it->in.owner->world, it->eye, it->radius, &it->options, &it->in.filter,
                          fan, capacity, error);
}

FUNCTION(sight) {
    sight_question it = {.options.size = sizeof it.options};
    if (!PyArg_ParseTuple(args, SIGHT PLACED, SIGHT_INTO(it), PLACED_INTO(it.shape))) {
        return NULL;
    }
    begin_reading(false);
    return list_all(list_sight, &it, sizeof(hm_vec));
}

FUNCTION(world_sight) {
    sight_question it = {.options.size = sizeof it.options};
    return PyArg_ParseTuple(args, SIGHT "O&", SIGHT_INTO(it), read_filtered_world, &it.in)
               ? list_filtered(&it.in, list_world_sight, &it, sizeof(hm_vec))
               : NULL;
}

typedef struct {
    placed shape;
    filtered_world in;
    const hm_box *view; /* NULL, or `box` */
    hm_box box;
    double tolerance;
} edge_question;

static int read_view(PyObject *object, void *question) {
    edge_question *it = question;
    it->view = object == Py_None ? NULL : &it->box;
    return !it->view || read_box(object, &it->box);
}

static size_t list_edges(const void *asked, void *edges, size_t capacity, hm_error *error) {
    const edge_question *it = asked;
    return hm_shape_edges(PLACED_ARGUMENTS(it->shape), it->view, it->tolerance, edges, capacity,
                          error);
}

static size_t list_world_edges(const void *asked, void *edges, size_t capacity, hm_error *error) {
    const edge_question *it = asked;
    return hm_world_edges(it->in.owner->world, it->view, it->tolerance, &it->in.filter, edges,
                          capacity, error);
}

FUNCTION(shape_edges) {
    edge_question it;
    if (!PyArg_ParseTuple(args, PLACED "O&d", PLACED_INTO(it.shape), read_view, &it,
                          &it.tolerance)) {
        return NULL;
    }
    begin_reading(false);
    return list_all(list_edges, &it, sizeof(hm_edge));
}

FUNCTION(world_edges) {
    edge_question it;
    return PyArg_ParseTuple(args, "O&dO&", read_view, &it, &it.tolerance, read_filtered_world,
                            &it.in)
               ? list_filtered(&it.in, list_world_edges, &it, sizeof(hm_body_edge))
               : NULL;
}

PyMethodDef sight_functions[] = {ENTRY(sight), ENTRY(world_sight), ENTRY(shape_edges),
                                 ENTRY(world_edges), END_OF_ENTRIES};
