#include "narrowphase/sample_point.h"

#include "narrowphase/children.h"
#include "narrowphase/grid_view.h"

/* Goes down the pyramid to a set bit. */
static bool find_set_bit(const hm_bitmap *bitmap, hm_pixel *at) {
    *at = (hm_pixel){0, 0};
    for (int32_t level = bitmap->top_level; level >= 0; level--) {
        uint64_t cells = hm_bitmap_block(bitmap, level, at->x, at->y).any;
        if (!cells) {
            return false;
        }
        int32_t cell = lowest_bit(cells);
        *at = (hm_pixel){8 * at->x + (cell & 7), 8 * at->y + (cell >> 3)};
    }
    return true;
}

static bool sample_child(void *point, const hm_placed *child, const hm_convex *convex) {
    if (!convex) {
        return !hm_sample_point(child, point);
    }
    hm_vec middle = vec_between(convex->corners[0], convex->corners[convex->count / 2], 0.5);
    *(hm_vec *)point = pose_point(child->pose, middle);
    return false;
}

static bool sample_first_tile(const hm_placed *shape, hm_vec *point) {
    hm_pixel cell;
    hm_pose within;
    bool one_way;
    if (!find_set_bit(&shape->shape->as.tiles.occupied, &cell)) {
        return false;
    }
    const hm_shape *tile = hm_tile_at(&shape->shape->as.tiles, cell.x, cell.y, &within, &one_way);
    hm_pose pose = pose_compose(shape->pose, &within);
    return !(one_way && shape->skip_one_way) &&
           hm_sample_point(&(hm_placed){tile, &pose, shape->skip_one_way}, point);
}

bool hm_sample_point(const hm_placed *shape, hm_vec *point) {
    const hm_shape *own = shape->shape;
    hm_pixel pixel;
    if (!placed_may_have_points(shape)) {
        return false;
    }
    switch (own->form) {
    case FORM_CONVEX:
        return !sample_child(point, shape, &own->as.convex);
    case FORM_PARTS:
        return !sample_child(point, shape, &own->as.parts.parts[0]);
    case FORM_MASK:
        if (!find_set_bit(&own->as.mask.bitmap, &pixel)) {
            return false;
        }
        *point = pixel_centre(shape->pose, pixel);
        return true;
    case FORM_TILES:
        return sample_first_tile(shape, point);
    default:
        return !hm_visit_children(shape, own->box, sample_child, point);
    }
}

/* A small box round the point, in one shape's own space. */
typedef struct {
    hm_vec point; /* before it was brought there */
    hm_aabb box;
} outside_test;

static bool box_misses_convex(hm_aabb box, const hm_convex *convex) {
    hm_vec centre = aabb_centre(box);
    hm_vec size = aabb_size(box);
    double margin = (size.x + size.y) / 2;
    hm_vec offset = vec_sub(centre, convex->corners[0]);
    if (convex->stretched) {
        const hm_vec *axes = convex->axes;
        hm_vec scaled = {vec_cross(offset, axes[1]), vec_cross(axes[0], offset)};
        double limit =
            vec_cross(axes[0], axes[1]) + margin * (vec_length(axes[0]) + vec_length(axes[1]));
        return convex->count == 1 && vec_dot(scaled, scaled) > limit * limit;
    }
    if (convex->count < 3) {
        hm_vec core = vec_sub(convex->corners[convex->count - 1], convex->corners[0]);
        offset = vec_along(offset, core, -nearest_fraction(offset, core));
        return vec_dot(offset, offset) > (convex->radius + margin) * (convex->radius + margin);
    }
    double gap = 0;
    for (int32_t i = 0; i < convex->count; i++) {
        gap = max_of(gap, vec_dot(vec_sub(centre, convex->corners[i]), convex->normals[i]));
    }
    return gap > margin;
}

static bool box_misses_squares(hm_aabb box, const hm_placed *shape) {
    hm_grid_view view;
    uint64_t rows[2] = {0, 0};
    hm_grid_view_init(&view, shape->shape, shape->skip_one_way, box);
    if (range_is_empty(view.range)) {
        return true;
    }
    if (view.range.right - view.range.left > 2 || view.range.bottom - view.range.top > 2) {
        return false;
    }
    hm_grid_view_read(&view, view.range, rows);
    return !(rows[0] | rows[1]);
}

static bool is_outside_child(void *context, const hm_placed *child, const hm_convex *convex) {
    const outside_test *test = context;
    return child->shape->form == FORM_PARTS && convex ? box_misses_convex(test->box, convex)
                                                      : hm_point_is_outside(child, test->point);
}

bool hm_point_is_outside(const hm_placed *shape, hm_vec point) {
    const hm_shape *own = shape->shape;
    if (!pose_is_well_conditioned(shape->pose)) {
        return false;
    }
    hm_pose inverse = pose_inverse(shape->pose);
    hm_vec centre = pose_point(&inverse, point);
    hm_vec half = {HM_CERTAIN_GAP * (fabs(inverse.a) + fabs(inverse.c)),
                   HM_CERTAIN_GAP * (fabs(inverse.b) + fabs(inverse.d))};
    outside_test test = {point, {vec_sub(centre, half), vec_add(centre, half)}};
    if (!aabb_meets(test.box, own->box)) {
        return true;
    }
    if (own->form == FORM_CONVEX) {
        return box_misses_convex(test.box, &own->as.convex);
    }
    bool has_squares = own->form == FORM_MASK || own->form == FORM_TILES;
    return (!has_squares || box_misses_squares(test.box, shape)) &&
           hm_visit_children(shape, test.box, is_outside_child, &test);
}
