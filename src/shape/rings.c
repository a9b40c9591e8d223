#include "shape/rings.h"

#include "base/alloc.h"

bool hm_rings_add(hm_rings *rings, hm_vec corner, hm_error *error) {
    if (!hm_reserve(&rings->corners, &rings->corner_capacity, rings->corner_count + 1,
                    sizeof corner, error)) {
        return false;
    }
    rings->corners[rings->corner_count++] = corner;
    return true;
}

bool hm_rings_close(hm_rings *rings, hm_error *error) {
    if (!hm_reserve(&rings->sizes, &rings->ring_capacity, rings->ring_count + 1,
                    sizeof *rings->sizes, error)) {
        return false;
    }
    rings->sizes[rings->ring_count++] = rings->corner_count - rings->closed_corners;
    rings->closed_corners = rings->corner_count;
    return true;
}

void hm_rings_free(hm_rings *rings) {
    hm_free(rings->corners);
    hm_free(rings->sizes);
    *rings = (hm_rings){0};
}

double hm_ring_area(const hm_vec *corners, size_t count) {
    double twice = 0;
    for (size_t i = 2; i < count; i++) {
        twice += vec_cross(vec_sub(corners[i - 1], corners[0]), vec_sub(corners[i], corners[0]));
    }
    return twice / 2;
}

hm_aabb hm_ring_bounds(const hm_vec *corners, size_t count) {
    hm_aabb box = aabb_none();
    for (size_t i = 0; i < count; i++) {
        box = aabb_with(box, corners[i]);
    }
    return box;
}

typedef struct {
    size_t first_corner, first_ring, ring_count;
} listed_polygon;

struct hm_polygons {
    hm_rings rings;
    size_t count;
    listed_polygon *polygons;
};

hm_polygons *hm_polygons_from_rings(hm_rings *rings, const bool *is_hole, hm_error *error) {
    listed_polygon *polygons = hm_alloc_array(rings->ring_count, sizeof *polygons, error);
    hm_polygons *list = polygons ? hm_alloc(sizeof *list, error) : NULL;
    if (!list) {
        hm_free(polygons);
        hm_rings_free(rings);
        return NULL;
    }
    size_t count = 0;
    size_t corner = 0;
    for (size_t ring = 0; ring < rings->ring_count; corner += rings->sizes[ring++]) {
        if (count && is_hole && is_hole[ring]) {
            polygons[count - 1].ring_count++;
        } else {
            polygons[count++] = (listed_polygon){corner, ring, 1};
        }
    }
    *list = (hm_polygons){*rings, count, polygons};
    *rings = (hm_rings){0};
    return list;
}

size_t hm_polygons_count(const hm_polygons *polygons) {
    return polygons ? polygons->count : 0;
}

const hm_vec *hm_polygons_get(const hm_polygons *polygons, size_t index, const size_t **ring_sizes,
                              size_t *ring_count) {
    const listed_polygon *found =
        index < hm_polygons_count(polygons) ? &polygons->polygons[index] : NULL;
    if (ring_sizes) {
        *ring_sizes = found ? polygons->rings.sizes + found->first_ring : NULL;
    }
    if (ring_count) {
        *ring_count = found ? found->ring_count : 0;
    }
    return found ? polygons->rings.corners + found->first_corner : NULL;
}

void hm_polygons_free(hm_polygons *polygons) {
    if (polygons) {
        hm_rings_free(&polygons->rings);
        hm_free(polygons->polygons);
        hm_free(polygons);
    }
}
