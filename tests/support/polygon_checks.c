#include "support/polygon_checks.h"

#include "base/orient.h"
#include "shape/shape.h"

double signed_area(const hm_vec *corners, size_t count) {
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        hm_vec next = corners[(i + 1) % count];
        area += (corners[i].x - next.x) * ((corners[i].y - corners[0].y) + (next.y - corners[0].y));
    }
    return area / 2;
}

int winding_number(const hm_vec *corners, size_t count, hm_vec point) {
    int winding = 0;
    for (size_t i = 0; i < count; i++) {
        hm_vec a = corners[i];
        hm_vec b = corners[(i + 1) % count];
        if ((a.y <= point.y) != (b.y <= point.y) &&
            a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x) {
            winding += b.y > a.y ? 1 : -1;
        }
    }
    return winding;
}

double distance_to_ring(const hm_vec *corners, size_t count, hm_vec point) {
    double least = HM_FAR;
    for (size_t i = 0; i < count; i++) {
        hm_vec edge = vec_sub(corners[(i + 1) % count], corners[i]);
        hm_vec offset = vec_sub(point, corners[i]);
        least = fmin(least, vec_length(vec_along(offset, edge, -nearest_fraction(offset, edge))));
    }
    return least;
}

static const hm_convex *stored_parts(const hm_shape *polygon, size_t *count) {
    assert_non_null(polygon);
    *count = polygon->form == FORM_PARTS ? polygon->as.parts.part_count : 1;
    return polygon->form == FORM_PARTS ? polygon->as.parts.parts : &polygon->as.convex;
}

double checked_area(const hm_shape *polygon) {
    size_t count;
    const hm_convex *parts = stored_parts(polygon, &count);
    double area = 0;
    for (const hm_convex *part = parts; part < parts + count; part++) {
        assert_in_range(part->count, polygon->form == FORM_PARTS ? 3 : 1, HM_CONVEX_CORNERS);
        for (int32_t i = 0; part->count >= 3 && i < part->count; i++) {
            const hm_vec *corners = part->corners;
            hm_vec next = corners[(i + 1) % part->count];
            assert_int_equal(orientation(corners[i], next, corners[(i + 2) % part->count]), 1);
            assert_near(vec_cross(part->normals[i], vec_unit(vec_sub(next, corners[i]))), 1, 1e-12);
        }
        area += hm_convex_area(part);
    }
    return area;
}

int parts_at(const hm_shape *polygon, hm_vec point) {
    size_t count;
    const hm_convex *parts = stored_parts(polygon, &count);
    int found = 0;
    for (size_t i = 0; i < count; i++) {
        found += winding_number(parts[i].corners, (size_t)parts[i].count, point);
    }
    return found;
}

hm_shape *listed_polygon_shape(const hm_polygons *list, size_t index) {
    const size_t *sizes;
    size_t ring_count;
    const hm_vec *corners = hm_polygons_get(list, index, &sizes, &ring_count);
    hm_error error;
    hm_shape *polygon = hm_polygon_with_holes(corners, sizes, ring_count, &error);
    if (!polygon) {
        fail_msg("polygon %zu was refused: %s", index, error.message);
    }
    return polygon;
}

void refuse_each_allocation(bool (*attempt)(void *context, hm_error *error), void *context) {
    for (long call = 1;; call++) {
        heap_watch watch = {.refuse_call = call};
        hm_error error;
        watch_heap(&watch);
        bool good = attempt(context, &error);
        watch_heap(NULL);
        assert_int_equal(watch.live_blocks, 0);
        assert_int_equal(good, watch.calls < call);
        if (good) {
            assert_true(call > 1);
            return;
        }
        assert_error(error, HM_ERROR_MEMORY, "memory");
    }
}
