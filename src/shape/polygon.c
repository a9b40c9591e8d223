/* The public calls on polygons. */
#include "base/alloc.h"
#include "base/error.h"
#include "base/orient.h"
#include "shape/decompose.h"
#include "shape/shape.h"

/* How far rings may cross and still count as touching. */
static double polygon_touch_within(hm_aabb box) {
    hm_vec size = aabb_size(box);
    return max_of(min_of(HM_TOUCH / 4, (size.x + size.y) * 1e-4), 16 * rounding_within(box));
}

static bool split_within(const hm_rings *rings, double tolerance, int32_t max_corners,
                         hm_rings *parts, hm_error *error) {
    hm_graph graph;
    hm_triangles triangles = {0};
    bool good = hm_graph_from_rings(&graph, rings, tolerance, error) &&
                hm_triangulate(&graph, &triangles, error) &&
                hm_merge_triangles(graph.points, &triangles, max_corners, parts, error);
    hm_free(triangles.corners);
    hm_graph_free(&graph);
    return good;
}

/* The first try forgives only rounding, so that a sound polygon keeps its finest detail. */
static bool split_rings(const hm_rings *rings, int32_t max_corners, hm_rings *parts,
                        hm_error *error) {
    hm_aabb box = hm_ring_bounds(rings->corners, rings->corner_count);
    hm_error cause;
    if (split_within(rings, 4 * rounding_within(box), max_corners, parts, &cause)) {
        return true;
    }
    if (cause.code == HM_ERROR_MEMORY) {
        return hm_fail(error, cause.code, "%s", cause.message);
    }
    return split_within(rings, polygon_touch_within(box), max_corners, parts, error);
}

/* How much a ring turns the wrong way, roughly in radians; HM_FAR if it goes round twice. */
static double ring_concavity(const hm_vec *corners, size_t count) {
    double concavity = 0;
    int turns_down = 0;
    for (size_t i = 0; i < count; i++) {
        hm_vec a = corners[i];
        hm_vec b = corners[(i + 1) % count];
        hm_vec c = corners[(i + 2) % count];
        if (orientation(a, b, c) <= 0) {
            hm_vec change = vec_sub(vec_unit(vec_sub(c, b)), vec_unit(vec_sub(b, a)));
            concavity += max_of(vec_length(change), 1e-300);
        }
        turns_down += b.y > a.y && c.y <= b.y;
    }
    return turns_down == 1 ? concavity : HM_FAR;
}

static bool has_no_hole(const hm_rings *rings) {
    return rings->corner_count == rings->sizes[0];
}

/* Cuts edges that are far longer than most. Otherwise the many short edges across from one would
 * all fan out to its two ends, and their parts' boxes would all overlap. */
static bool cut_long_edges(const hm_rings *rings, hm_rings *cut, hm_error *error) {
    double perimeter = 0;
    for (size_t i = 1; i < rings->corner_count; i++) {
        perimeter += vec_length(vec_sub(rings->corners[i], rings->corners[i - 1]));
    }
    double longest = 4 * perimeter / (double)rings->corner_count;
    const hm_vec *corners = rings->corners;
    for (size_t ring = 0; ring < rings->ring_count; corners += rings->sizes[ring++]) {
        size_t size = rings->sizes[ring];
        for (size_t i = 0; i < size; i++) {
            hm_vec next = corners[(i + 1) % size];
            int32_t pieces = (int32_t)(vec_length(vec_sub(next, corners[i])) / longest) + 1;
            for (int32_t piece = 0; piece < pieces; piece++) {
                hm_vec corner = vec_between(corners[i], next, (double)piece / pieces);
                if (!hm_rings_add(cut, corner, error)) {
                    return false;
                }
            }
        }
        if (!hm_rings_close(cut, error)) {
            return false;
        }
    }
    return true;
}

static bool split_for_queries(const hm_rings *rings, hm_rings *parts, hm_error *error) {
    const size_t few_corners = 64;
    if (rings->corner_count <= few_corners) {
        return split_rings(rings, HM_CONVEX_CORNERS, parts, error);
    }
    hm_rings cut = {0};
    bool good =
        cut_long_edges(rings, &cut, error) && split_rings(&cut, HM_CONVEX_CORNERS, parts, error);
    hm_rings_free(&cut);
    return good;
}

static bool store_polygon_parts(hm_parts *stored, const hm_rings *parts, hm_error *error) {
    size_t count = stored->part_count = parts->ring_count;
    stored->parts = hm_alloc_zeroed(count, sizeof *stored->parts, error);
    hm_aabb *boxes = stored->parts ? hm_alloc_array(count, sizeof *boxes, error) : NULL;
    if (!boxes) {
        return false;
    }
    const hm_vec *corners = parts->corners;
    for (size_t i = 0; i < count; corners += parts->sizes[i++]) {
        hm_convex_from_corners(&stored->parts[i], corners, (int32_t)parts->sizes[i]);
        boxes[i] = hm_ring_bounds(corners, parts->sizes[i]);
    }
    stored->tree = hm_bvh_build(boxes, count, error);
    hm_free(boxes);
    return stored->tree != NULL;
}

/* Takes over the rings if it succeeds. */
static hm_shape *polygon_from_parts(hm_rings *rings, const hm_rings *parts, hm_error *error) {
    hm_shape *shape = hm_shape_new(FORM_PARTS, HM_KIND_POLYGON, error);
    if (!shape || !store_polygon_parts(&shape->as.parts, parts, error)) {
        hm_shape_release(shape);
        return NULL;
    }
    hm_parts *stored = &shape->as.parts;
    shape->box = stored->tree->box;
    if (has_no_hole(rings)) {
        double concavity = ring_concavity(rings->corners, rings->corner_count);
        shape->is_convex =
            concavity < 1e-3 && concavity * vec_length(aabb_size(shape->box)) < HM_TOUCH;
    }
    stored->corners = rings->corners;
    stored->ring_sizes = rings->sizes;
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        if (rings->sizes[ring]) {
            stored->ring_sizes[stored->ring_count++] = rings->sizes[ring];
        }
    }
    *rings = (hm_rings){0};
    return shape;
}

static hm_vec corner_furthest_from(const hm_vec *corners, size_t count, hm_vec from) {
    hm_vec furthest = from;
    for (size_t i = 0; i < count; i++) {
        if (vec_length(vec_sub(corners[i], from)) > vec_length(vec_sub(furthest, from))) {
            furthest = corners[i];
        }
    }
    return furthest;
}

/* For an outline with no area. */
static hm_shape *polygon_as_segment(const hm_vec *corners, size_t count, hm_error *error) {
    hm_vec to = corner_furthest_from(corners, count, corners[0]);
    hm_vec from = corner_furthest_from(corners, count, to);
    hm_vec direction = vec_unit(vec_sub(to, from));
    double tolerance = max_of(HM_TOUCH, polygon_touch_within(hm_ring_bounds(corners, count)));
    for (size_t i = 0; i < count; i++) {
        if (fabs(vec_cross(direction, vec_sub(corners[i], from))) > tolerance) {
            hm_report(error, HM_ERROR_ARGUMENT,
                      "polygon has no area, and is no segment: it bends at (%g, %g)", corners[i].x,
                      corners[i].y);
            return NULL;
        }
    }
    hm_convex convex = {0};
    hm_convex_from_segment(&convex, from, to);
    return hm_shape_from_convex(&convex, HM_KIND_POLYGON, error);
}

static hm_shape *polygon_from_rings(hm_rings *rings, const hm_vec *outline, size_t outline_size,
                                    hm_error *error) {
    size_t count = rings->corner_count;
    if (count == 0) {
        return polygon_as_segment(outline, outline_size, error);
    }
    if (has_no_hole(rings) && count <= HM_CONVEX_CORNERS &&
        ring_concavity(rings->corners, count) == 0) {
        hm_convex convex = {0};
        hm_convex_from_corners(&convex, rings->corners, (int32_t)count);
        return hm_shape_from_convex(&convex, HM_KIND_POLYGON, error);
    }
    hm_rings parts = {0};
    hm_shape *shape = NULL;
    if (split_for_queries(rings, &parts, error)) {
        shape = parts.ring_count == 0 && has_no_hole(rings)
                    ? polygon_as_segment(outline, outline_size, error)
                    : polygon_from_parts(rings, &parts, error);
    }
    hm_rings_free(&parts);
    return shape;
}

static bool check_polygon_rings(const hm_vec *corners, const size_t *ring_sizes, size_t ring_count,
                                hm_error *error) {
    const size_t limit = HM_POLYGON_POINT_LIMIT / 2;
    if (ring_count && !hm_check_given(ring_sizes, "polygon's ring_sizes", error)) {
        return false;
    }
    if (ring_count == 0 || ring_sizes[0] == 0) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "polygon has no corners");
    }
    size_t total = 0;
    for (size_t ring = 0; ring < ring_count; total += ring_sizes[ring++]) {
        if (ring_sizes[ring] > limit - total || ring > limit) {
            return hm_fail(error, HM_ERROR_LIMIT, "polygon has more corners than the limit of %zu",
                           limit);
        }
    }
    if (!hm_check_given(corners, "polygon's corners", error)) {
        return false;
    }
    for (size_t i = 0; i < total; i++) {
        hm_error cause;
        if (!hm_check_point(corners[i], "", &cause)) {
            return hm_fail(error, cause.code, "polygon's corners[%zu]%s", i, cause.message);
        }
    }
    return true;
}

hm_shape *hm_polygon_with_holes(const hm_vec *corners, const size_t *ring_sizes, size_t ring_count,
                                hm_error *error) {
    if (!check_polygon_rings(corners, ring_sizes, ring_count, error)) {
        return NULL;
    }
    hm_rings rings = {0};
    bool good = true;
    const hm_vec *next = corners;
    for (size_t ring = 0; good && ring < ring_count; next += ring_sizes[ring++]) {
        good = hm_rings_add_cleaned(&rings, next, ring_sizes[ring], error);
    }
    hm_shape *shape = good ? polygon_from_rings(&rings, corners, ring_sizes[0], error) : NULL;
    hm_rings_free(&rings);
    return shape;
}

hm_shape *hm_polygon(const hm_vec *corners, size_t count, hm_error *error) {
    return hm_polygon_with_holes(corners, &count, 1, error);
}

/* Borrows them: the list must not grow or be freed. */
static hm_rings rings_of_polygon(const hm_shape *polygon, size_t *convex_size) {
    if (polygon->form == FORM_CONVEX) {
        *convex_size = (size_t)polygon->as.convex.count;
        return (hm_rings){.corners = (hm_vec *)polygon->as.convex.corners,
                          .sizes = convex_size,
                          .corner_count = *convex_size,
                          .ring_count = 1};
    }
    const hm_parts *stored = &polygon->as.parts;
    hm_rings rings = {
        .corners = stored->corners, .sizes = stored->ring_sizes, .ring_count = stored->ring_count};
    for (size_t ring = 0; ring < rings.ring_count; ring++) {
        rings.corner_count += rings.sizes[ring];
    }
    return rings;
}

hm_polygons *hm_polygon_split(const hm_shape *polygon, int32_t max_corners, hm_error *error) {
    if (!hm_check_given(polygon, "polygon", error)) {
        return NULL;
    }
    if (polygon->kind != HM_KIND_POLYGON && polygon->kind != HM_KIND_RECT) {
        hm_report(error, HM_ERROR_ARGUMENT, "polygon is not a polygon or a rectangle");
        return NULL;
    }
    if (max_corners != 0 && max_corners < 3) {
        hm_report(error, HM_ERROR_ARGUMENT, "max_corners is %d, and must be 0 or at least 3",
                  max_corners);
        return NULL;
    }
    size_t convex_size;
    hm_rings rings = rings_of_polygon(polygon, &convex_size);
    hm_rings parts = {0};
    if (!split_rings(&rings, max_corners ? max_corners : INT32_MAX, &parts, error)) {
        hm_rings_free(&parts);
        return NULL;
    }
    return hm_polygons_from_rings(&parts, NULL, error);
}
