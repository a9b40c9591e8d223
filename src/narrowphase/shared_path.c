/* One shape at a time is split into the children and rectangles that the other's hull meets, until
 * two convex pieces are left. Their areas add up, unless two children cover the same place. */
#include "narrowphase/shared_path.h"

#include "narrowphase/aligned_masks.h"
#include "narrowphase/area.h"
#include "narrowphase/children.h"
#include "narrowphase/square_scan.h"

/* How many children of one shape are checked for covering the same place. */
#define SHARED_MOST_CHILDREN 16

typedef struct {
    const hm_placed *shape; /* NULL for a piece */
    hm_convex hull;         /* the piece, or just the corners of the shape's box */
} area_operand;

typedef struct {
    hm_area_sum sum;
    bool repeats; /* some area may have been counted twice */
    bool declined;
} area_tally;

typedef struct {
    const hm_placed *shape;
    const area_operand *other;
    area_tally *tally;
    int32_t count;
    hm_aabb shares[SHARED_MOST_CHILDREN]; /* the bounds of what each child added */
} area_split;

static void tally_pair(area_tally *tally, const area_operand *a, const area_operand *b);

/* In the order of an hm_convex's corners. */
static inline void place_box_corners(hm_aabb box, const hm_pose *pose, hm_convex *hull) {
    bool flips = pose_determinant(pose) < 0;
    hull->count = 4;
    hull->radius = 0;
    hull->stretched = false;
    hull->corners[0] = pose_point(pose, box.min);
    hull->corners[flips ? 3 : 1] = pose_point(pose, vec(box.max.x, box.min.y));
    hull->corners[2] = pose_point(pose, box.max);
    hull->corners[flips ? 1 : 3] = pose_point(pose, vec(box.min.x, box.max.y));
}

/* False for a point or segment, which has no area. */
static bool make_operand(area_operand *operand, const hm_placed *shape, const hm_convex *convex) {
    operand->shape = convex ? NULL : shape;
    if (!convex) {
        place_box_corners(shape->shape->box, shape->pose, &operand->hull);
    } else if (convex_is_thin(convex)) {
        return false;
    } else {
        hm_convex_place(convex, shape->pose, &operand->hull);
    }
    return true;
}

static hm_area_sum start_share(area_split *split) {
    hm_area_sum before = split->tally->sum;
    split->tally->sum.bounds = aabb_none();
    return before;
}

/* Compares what was added since start_share with what the other children added. */
static void finish_share(area_split *split, const hm_area_sum *before) {
    area_tally *tally = split->tally;
    hm_aabb share = tally->sum.bounds;
    tally->sum.bounds = aabb_union(before->bounds, share);
    if (!split->shape->shape->self_overlaps || tally->sum.area == before->area) {
        return;
    }
    if (split->count == SHARED_MOST_CHILDREN) {
        tally->declined = true;
        return;
    }
    for (int32_t i = 0; i < split->count; i++) {
        tally->repeats |= aabb_meets(aabb_grown(share, -HM_AREA_LEAST_DEPTH), split->shares[i]);
    }
    split->shares[split->count++] = share;
}

static bool tally_child(void *context, const hm_placed *child, const hm_convex *convex) {
    area_split *split = context;
    area_operand operand;
    if (make_operand(&operand, child, convex)) {
        hm_area_sum before = start_share(split);
        tally_pair(split->tally, &operand, split->other);
        finish_share(split, &before);
    }
    return !split->tally->declined;
}

typedef struct {
    const area_split *split;
    area_operand rect; /* all of a shape's rectangles have the same normals */
} rect_tally;

static void tally_rect(void *context, hm_aabb box) {
    rect_tally *rects = context;
    const area_split *split = rects->split;
    place_box_corners(box, split->shape->pose, &rects->rect.hull);
    tally_pair(split->tally, &rects->rect, split->other);
}

static void tally_squares(area_split *split, const hm_row_spans *spans) {
    const hm_pose *pose = split->shape->pose;
    hm_grid_view view;
    hm_grid_view_init(&view, split->shape->shape, split->shape->skip_one_way, spans->bounds);
    if (range_is_empty(view.range)) {
        return;
    }
    if (!view_is_scannable(&view)) {
        split->tally->declined = true;
        return;
    }
    rect_tally rects;
    rects.split = split;
    rects.rect.shape = NULL;
    hm_vec *normals = rects.rect.hull.normals;
    hm_vec across = vec_unit(vec(pose->a, pose->b));
    hm_vec down = vec_unit(vec(pose->c, pose->d));
    bool flips = pose_determinant(pose) < 0;
    normals[0] = vec_turn_right(flips ? down : across);
    normals[1] = vec_turn_right(flips ? across : down);
    normals[2] = vec_negate(normals[0]);
    normals[3] = vec_negate(normals[1]);
    hm_area_sum before = start_share(split);
    hm_scan_solid_rects(&view, spans, tally_rect, &rects);
    finish_share(split, &before);
}

static inline bool masks_are_aligned(const hm_placed *a, const hm_placed *b, pixel_offset *offset) {
    return both_are(FORM_MASK, a->shape, b->shape) && poses_are_aligned(a->pose, b->pose, offset);
}

static bool tally_aligned_masks(area_tally *tally, const hm_placed *a, const hm_placed *b) {
    pixel_offset offset;
    hm_shared_result shared;
    if (!masks_are_aligned(a, b, &offset)) {
        return false;
    }
    if (hm_aligned_shared(placed_mask(a), placed_mask(b), offset, &shared)) {
        hm_box box = shared.bounds;
        area_sum_add(&tally->sum, shared.area,
                     (hm_aabb){{box.x, box.y}, {box.x + box.width, box.y + box.height}});
    }
    return true;
}

/* The higher is split first. Forms with few children come first, and of two with squares the
 * larger, as it has few rectangles within the smaller. */
static double split_priority(const area_operand *operand) {
    if (!operand->shape) {
        return -1;
    }
    const hm_vec *corners = operand->hull.corners;
    shape_form form = operand->shape->shape->form;
    return form == FORM_GROUP ? 2 * HM_FAR
           : form == FORM_PARTS
               ? HM_FAR
               : vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[3], corners[0]));
}

static void tally_pair(area_tally *tally, const area_operand *a, const area_operand *b) {
    if (!a->shape && !b->shape) {
        hm_add_piece_area(&tally->sum, &a->hull, &b->hull);
        return;
    }
    if (a->shape && b->shape && tally_aligned_masks(tally, a->shape, b->shape)) {
        return;
    }
    bool splits_a = split_priority(a) > split_priority(b);
    area_split split;
    split.shape = splits_a ? a->shape : b->shape;
    split.other = splits_a ? b : a;
    split.tally = tally;
    split.count = 0;
    if (!pose_is_well_conditioned(split.shape->pose)) {
        tally->declined = true;
        return;
    }
    hm_row_spans spans;
    hm_pose inverse = pose_inverse(split.shape->pose);
    shape_form form = split.shape->shape->form;
    hm_row_spans_init(&spans, &split.other->hull, &inverse);
    if (form == FORM_MASK || form == FORM_TILES) {
        tally_squares(&split, &spans);
    }
    hm_visit_children(split.shape, spans.bounds, tally_child, &split);
}

fast_answer hm_shapes_shared(const hm_placed *a, const hm_placed *b, hm_shared_result *result) {
    pixel_offset offset;
    if (masks_are_aligned(a, b, &offset)) {
        return (fast_answer)hm_aligned_shared(placed_mask(a), placed_mask(b), offset, result);
    }
    hm_pose poses[2];
    hm_vec origin = pose_origin(b->pose);
    hm_placed first = placed_moved(*a, vec_negate(origin), &poses[0]);
    hm_placed second = placed_moved(*b, vec_negate(origin), &poses[1]);
    area_operand operands[2];
    if (!placed_may_have_points(a) || !placed_may_have_points(b) ||
        !make_operand(&operands[0], &first, convex_of_shape(a->shape)) ||
        !make_operand(&operands[1], &second, convex_of_shape(b->shape))) {
        return FAST_NO;
    }
    if (!placed_is_moderate(&first) || !placed_is_moderate(&second)) {
        return FAST_DECLINED;
    }
    area_tally tally = {area_sum_empty(), false, false};
    tally_pair(&tally, &operands[0], &operands[1]);
    if (tally.declined) {
        return FAST_DECLINED;
    }
    if (tally.repeats) {
        hm_count_area_once(&tally.sum, first, second);
    }
    return (fast_answer)hm_area_sum_result(&tally.sum, origin, result);
}
