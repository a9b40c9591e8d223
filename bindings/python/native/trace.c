/* From masks to pieces and polygons. */
#include "binding.h"

static PyObject *ring_result(const hm_vec *corners, size_t count) {
    PyObject *ring = PyList_New(0);
    for (size_t i = 0; ring && i < count; i++) {
        append_result(&ring, vec_result(corners[i]));
    }
    return ring;
}

static PyObject *rings_result(const hm_vec *corners, const size_t *sizes, size_t ring_count) {
    PyObject *rings = PyList_New(0);
    for (size_t i = 0; rings && i < ring_count; corners += sizes[i++]) {
        append_result(&rings, ring_result(corners, sizes[i]));
    }
    return rings;
}

/* Ends the call, and gives a list of polygons, each a list of rings. */
static PyObject *end_tracing(call self, hm_polygons *polygons, const hm_error *error) {
    end_call(self);
    PyObject *list = polygons ? PyList_New(0) : raise_error(error);
    for (size_t i = 0; list && i < hm_polygons_count(polygons); i++) {
        const size_t *sizes;
        size_t ring_count;
        const hm_vec *corners = hm_polygons_get(polygons, i, &sizes, &ring_count);
        append_result(&list, rings_result(corners, sizes, ring_count));
    }
    hm_polygons_free(polygons);
    return list;
}

FUNCTION(mask_hull) {
    shape_object *mask;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&", read_shape, &mask)) {
        return NULL;
    }
    call self = begin_reading(mask->large);
    return end_tracing(self, hm_mask_hull(mask->shape, &error), &error);
}

FUNCTION(mask_outlines) {
    shape_object *mask;
    double tolerance;
    hm_error error;
    hm_region region;
    if (!PyArg_ParseTuple(args, "O&d|" REGION, read_shape, &mask, &tolerance,
                          REGION_INTO(region))) {
        return NULL;
    }
    bool has_region = PyTuple_Size(args) > 2;
    call self = begin_reading(mask->large);
    return end_tracing(self,
                       has_region ? hm_mask_outlines_in(mask->shape, &region, tolerance, &error)
                                  : hm_mask_outlines(mask->shape, tolerance, &error),
                       &error);
}

FUNCTION(polygon_corners) {
    shape_object *polygon;
    const size_t *sizes = NULL;
    size_t ring_count = 0;
    if (!PyArg_ParseTuple(args, "O&", read_shape, &polygon)) {
        return NULL;
    }
    const hm_vec *corners = hm_polygon_corners(polygon->shape, &sizes, &ring_count);
    return rings_result(corners, sizes, corners ? ring_count : 0);
}

FUNCTION(polygon_split) {
    shape_object *polygon;
    int max_corners;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&i", read_shape, &polygon, &max_corners)) {
        return NULL;
    }
    call self = begin_reading(polygon->large);
    return end_tracing(self, hm_polygon_split(polygon->shape, max_corners, &error), &error);
}

FUNCTION(mask_pieces) {
    shape_object *mask;
    int diagonal;
    hm_error error;
    hm_region region;
    if (!PyArg_ParseTuple(args, "O&p|" REGION, read_shape, &mask, &diagonal, REGION_INTO(region))) {
        return NULL;
    }
    bool has_region = PyTuple_Size(args) > 2;
    call self = begin_reading(mask->large);
    hm_shape *pieces = has_region ? hm_mask_pieces_in(mask->shape, &region, diagonal, &error)
                                  : hm_mask_pieces(mask->shape, diagonal, &error);
    end_call(self);
    return shape_result(pieces, &error);
}

FUNCTION(mask_centroid) {
    shape_object *mask;
    hm_vec centroid;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&", read_shape, &mask)) {
        return NULL;
    }
    call self = begin_reading(mask->large);
    bool found = hm_mask_centroid(mask->shape, &centroid, &error);
    end_call(self);
    return found ? vec_result(centroid) : none_or_raise(&error);
}

PyMethodDef trace_functions[] = {ENTRY(mask_hull),     ENTRY(mask_outlines), ENTRY(polygon_corners),
                                 ENTRY(polygon_split), ENTRY(mask_pieces),   ENTRY(mask_centroid),
                                 END_OF_ENTRIES};
