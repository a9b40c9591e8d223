/* The area of one shape. */
#include "base/error.h"
#include "narrowphase/area.h"
#include "narrowphase/shared_path.h"

/* Tiles repeat, so the areas of recent ones are kept. */
#define TILE_AREAS_KEPT 64

static double own_area(const hm_shape *shape);

static double area_of_union(const hm_shape *shape) {
    hm_convex box;
    hm_shape window;
    hm_shared_result shared = {0};
    hm_convex_from_box(&box, aabb_grown(shape->box, 1));
    hm_shape_init_convex(&window, &box, HM_KIND_RECT);
    hm_placed a = placed(&window, NULL);
    hm_placed b = placed(shape, NULL);
    if (hm_shapes_shared(&a, &b, &shared) == FAST_DECLINED) {
        hm_general_shared(a, b, &shared);
    }
    return shared.area;
}

static HM_NOINLINE double area_of_tiles(const hm_tile_grid *grid) {
    const hm_shape *kept[TILE_AREAS_KEPT] = {NULL};
    double areas[TILE_AREAS_KEPT] = {0};
    double area = (double)hm_bitmap_count(&grid->whole) * (grid->cell_size.x * grid->cell_size.y);
    for (int32_t strip = 0; strip < grid->occupied.strip_count; strip++) {
        const uint64_t *occupied = bitmap_strip(&grid->occupied, strip);
        const uint64_t *whole = bitmap_strip(&grid->whole, strip);
        for (int32_t row = 0; row < grid->occupied.height; row++) {
            for (uint64_t bits = occupied[row] ^ whole[row]; bits; bits &= bits - 1) {
                const hm_tile_variant *tile =
                    tile_variant_at(grid, 64 * strip + lowest_bit(bits), row);
                size_t slot = (size_t)(tile - grid->variants) / grid->flip_count % TILE_AREAS_KEPT;
                if (kept[slot] != tile->shape) {
                    kept[slot] = tile->shape;
                    areas[slot] = own_area(tile->shape);
                }
                area += areas[slot];
            }
        }
    }
    return area;
}

static double own_area(const hm_shape *shape) {
    double area = 0;
    if (aabb_is_none(shape->box)) {
        return 0;
    }
    if (shape->self_overlaps) {
        return area_of_union(shape);
    }
    switch (shape->form) {
    case FORM_CONVEX:
        return hm_convex_area(&shape->as.convex);
    case FORM_MASK:
        return (double)hm_bitmap_count(&shape->as.mask.bitmap);
    case FORM_TILES:
        return area_of_tiles(&shape->as.tiles);
    case FORM_PARTS:
        for (size_t i = 0; i < shape->as.parts.part_count; i++) {
            area += hm_convex_area(&shape->as.parts.parts[i]);
        }
        return area;
    default:
        for (int32_t i = 0; i < shape->as.group.count; i++) {
            const hm_member *member = &shape->as.group.members[i];
            area += own_area(member->shape) * fabs(pose_determinant(&member->pose));
        }
        return area;
    }
}

bool hm_shape_area(const hm_shape *shape, const hm_pose *pose, double *area, hm_error *error) {
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error) ||
        !hm_check_given(area, "area", error)) {
        return false;
    }
    *area = own_area(shape) * fabs(pose_determinant(pose_or_identity(pose)));
    return true;
}
