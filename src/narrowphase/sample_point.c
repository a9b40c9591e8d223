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

/* The point stands for a small box round it, in the shape's own space. */
static point_place locate_in_convex(hm_aabb box, const hm_convex *convex) {
    hm_vec centre = aabb_centre(box);
    hm_vec size = aabb_size(box);
    double margin = (size.x + size.y) / 2;
    hm_vec offset = vec_sub(centre, convex->corners[0]);
    double gap = -HM_FAR;
    if (convex->stretched) {
        /* Before any pose that is an ellipse. This is no further from 0 than its true gap. */
        const hm_vec *axes = convex->axes;
        hm_vec scaled = {vec_cross(offset, axes[1]), vec_cross(axes[0], offset)};
        gap = (vec_length(scaled) - vec_cross(axes[0], axes[1])) /
              (vec_length(axes[0]) + vec_length(axes[1]));
    } else if (convex->count < 3) {
        hm_vec core = vec_sub(convex->corners[convex->count - 1], convex->corners[0]);
        gap = vec_length(vec_along(offset, core, -nearest_fraction(offset, core))) - convex->radius;
    } else {
        for (int32_t i = 0; i < convex->count; i++) {
            gap = max_of(gap, vec_dot(vec_sub(centre, convex->corners[i]), convex->normals[i]));
        }
    }
    return gap > margin ? POINT_OUTSIDE : gap < -margin ? POINT_INSIDE : POINT_UNSURE;
}

static point_place locate_in_squares(hm_aabb box, const hm_placed *shape) {
    hm_grid_view view;
    uint64_t rows[2] = {0, 0};
    hm_grid_view_init(&view, shape->shape, shape->skip_one_way, box);
    hm_grid_range range = view.range;
    if (range_is_empty(range)) {
        return POINT_OUTSIDE;
    }
    if (range.right - range.left > 2 || range.bottom - range.top > 2) {
        return POINT_UNSURE;
    }
    hm_grid_view_read(&view, range, rows);
    if (!(rows[0] | rows[1])) {
        return POINT_OUTSIDE;
    }
    /* The range stops at the shape's edge, and the box may not. */
    hm_vec low = view_point(&view, range.left, range.top);
    hm_vec high = view_point(&view, range.right, range.bottom);
    bool within =
        low.x <= box.min.x && low.y <= box.min.y && high.x >= box.max.x && high.y >= box.max.y;
    uint64_t full = range.right - range.left == 2 ? 3 : 1;
    return within && (rows[0] & rows[range.bottom - range.top - 1]) == full ? POINT_INSIDE
                                                                            : POINT_UNSURE;
}

typedef struct {
    hm_vec point;
    hm_aabb box; /* round it, in the shape's own space */
    point_place place;
} point_search;

static bool locate_in_child(void *context, const hm_placed *child, const hm_convex *convex) {
    point_search *search = context;
    point_place place = child->shape->form == FORM_PARTS && convex
                            ? locate_in_convex(search->box, convex)
                            : hm_locate_point(child, search->point);
    search->place = place == POINT_OUTSIDE ? search->place : place;
    return place != POINT_INSIDE;
}

point_place hm_locate_point(const hm_placed *shape, hm_vec point) {
    const hm_shape *own = shape->shape;
    if (!pose_is_well_conditioned(shape->pose)) {
        return POINT_UNSURE;
    }
    hm_pose inverse = pose_inverse(shape->pose);
    hm_vec centre = pose_point(&inverse, point);
    hm_vec half = {HM_CERTAIN_GAP * (fabs(inverse.a) + fabs(inverse.c)),
                   HM_CERTAIN_GAP * (fabs(inverse.b) + fabs(inverse.d))};
    point_search search = {point, {vec_sub(centre, half), vec_add(centre, half)}, POINT_OUTSIDE};
    if (!aabb_meets(search.box, own->box)) {
        return POINT_OUTSIDE;
    }
    if (own->form == FORM_CONVEX) {
        return locate_in_convex(search.box, &own->as.convex);
    }
    if (own->form == FORM_MASK || own->form == FORM_TILES) {
        search.place = locate_in_squares(search.box, shape);
    }
    if (search.place != POINT_INSIDE) {
        hm_visit_children(shape, search.box, locate_in_child, &search);
    }
    return search.place;
}
