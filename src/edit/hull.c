/* A mask's convex hull. */
#include "base/compiler.h"
#include "edit/row_hull.h"
#include "shape/mask_checks.h"
#include "shape/rings.h"

static void add_pixels_to_hull(hm_row_hull *hull, const hm_bitmap *bitmap) {
    for (int32_t strip = 0; strip < bitmap->strip_count; strip++) {
        for (int32_t y = hull->top; y < hull->bottom; y++) {
            uint64_t word = bitmap_strip(bitmap, strip)[y];
            for (int32_t row = y; word && row <= y + 1; row++) {
                row_hull_add(hull, 64 * strip + lowest_bit(word), row);
                row_hull_add(hull, 64 * strip + highest_bit(word) + 1, row);
            }
        }
    }
}

/* From the top left, down the right side and up the left. */
static bool add_hull_ring(hm_rings *rings, const hm_row_hull *hull, hm_error *error) {
    const int32_t *left = hull->extents[HULL_LEFT];
    bool good = hm_rings_add(rings, vec(-left[hull->top], hull->top), error);
    for (int32_t i = 0; good && i < hull->corner_counts[HULL_RIGHT]; i++) {
        int32_t y = hull->corners[HULL_RIGHT][i];
        good = hm_rings_add(rings, vec(hull->extents[HULL_RIGHT][y], y), error);
    }
    for (int32_t i = hull->corner_counts[HULL_LEFT] - 1; good && i > 0; i--) {
        int32_t y = hull->corners[HULL_LEFT][i];
        good = hm_rings_add(rings, vec(-left[y], y), error);
    }
    return good && hm_rings_close(rings, error);
}

hm_polygons *hm_mask_hull(const hm_shape *mask, hm_error *error) {
    hm_row_hull hull;
    if (!hm_check_mask(mask, "mask", error) ||
        !hm_row_hull_init(&hull, mask->as.mask.bitmap.height, error)) {
        return NULL;
    }
    hm_region solid = hm_bitmap_solid_region(&mask->as.mask.bitmap);
    hm_rings rings = {0};
    bool good = true;
    if (solid.height > 0) {
        hm_row_hull_start(&hull, solid.y, solid.y + solid.height);
        add_pixels_to_hull(&hull, &mask->as.mask.bitmap);
        hm_row_hull_finish(&hull);
        good = add_hull_ring(&rings, &hull, error);
    }
    hm_row_hull_free(&hull);
    hm_polygons *polygons = good ? hm_polygons_from_rings(&rings, NULL, error) : NULL;
    hm_rings_free(&rings);
    return polygons;
}
