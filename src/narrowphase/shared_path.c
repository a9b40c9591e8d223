/* One shape at a time is split into the children and rectangles that the other's hull meets, until
 * two convex pieces are left, and their areas are added up. Where children lie over each other,
 * inclusion-exclusion takes off what was counted twice. */
#include "narrowphase/shared_path.h"

#include "narrowphase/aligned_masks.h"
#include "narrowphase/area_terms.h"
#include "narrowphase/square_scan.h"

static void tally_pair(area_tally *tally, const area_operand *a, const area_operand *b);

static hm_aabb start_share(const area_split *split) {
    hm_aabb before = split->tally->sum.bounds;
    split->tally->sum.bounds = aabb_none();
    return before;
}

/* Records what was added since start_share, if another child may have added the same. */
static void finish_share(area_split *split, hm_aabb before, const hm_placed *child,
                         const hm_convex *convex) {
    area_tally *tally = split->tally;
    hm_aabb bounds = tally->sum.bounds;
    tally->sum.bounds = aabb_union(before, bounds);
    if (!split->shape->shape->self_overlaps || aabb_is_none(bounds)) {
        return;
    }
    if (split->count == HM_MOST_SHARES) {
        tally->progress->declined = true;
        return;
    }
    split->shares[split->count++] = (area_share){child ? child->shape : NULL, convex,
                                                 child ? *child->pose : identity_pose, bounds};
}

static bool tally_child(void *context, const hm_placed *child, const hm_convex *convex) {
    area_split *split = context;
    area_operand operand;
    if (make_operand(&operand, child, convex)) {
        hm_aabb before = start_share(split);
        tally_pair(split->tally, &operand, split->other);
        finish_share(split, before, child, convex);
    }
    return !split->tally->progress->declined;
}

typedef struct {
    const area_split *split;
    const hm_row_spans *piece; /* the other operand, if that is a piece */
    area_operand rect;         /* all of a shape's rectangles have the same normals */
} rect_tally;

static void tally_rect(void *context, hm_aabb box) {
    rect_tally *rects = context;
    const area_split *split = rects->split;
    const hm_pose *pose = split->shape->pose;
    if (rects->piece && row_spans_hold_box(rects->piece, box)) {
        hm_vec size = aabb_size(box);
        double area = size.x * size.y * fabs(pose_determinant(pose));
        hm_aabb bounds = pose_box(pose, box);
        if (overlap_is_surely_deep(area, bounds)) {
            area_sum_add(&split->tally->sum, area, bounds);
            return;
        }
    }
    place_box_corners(box, pose, &rects->rect.hull);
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
        split->tally->progress->declined = true;
        return;
    }
    rect_tally rects;
    rects.split = split;
    rects.piece = split->other->shape || split->other->term ? NULL : spans;
    start_operand(&rects.rect, NULL);
    hm_vec *normals = rects.rect.hull.normals;
    hm_vec across = vec_unit(vec(pose->a, pose->b));
    hm_vec down = vec_unit(vec(pose->c, pose->d));
    bool flips = pose_determinant(pose) < 0;
    normals[0] = vec_turn_right(flips ? down : across);
    normals[1] = vec_turn_right(flips ? across : down);
    normals[2] = vec_negate(normals[0]);
    normals[3] = vec_negate(normals[1]);
    hm_aabb before = start_share(split);
    hm_scan_solid_rects(&view, spans, tally_rect, &rects);
    finish_share(split, before, NULL, NULL);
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
    if (hm_aligned_shared(placed_mask(a), placed_mask(b), &offset, &shared)) {
        hm_box box = shared.bounds;
        area_sum_add(&tally->sum, shared.area,
                     (hm_aabb){{box.x, box.y}, {box.x + box.width, box.y + box.height}});
    }
    return true;
}

/* The higher is split first. Forms with few children come first, and of two with squares the
 * larger, as it has few rectangles within the smaller. */
static double split_priority(const area_operand *operand) {
    const hm_vec *corners = operand->hull.corners;
    shape_form form = operand->shape->shape->form;
    return form == FORM_GROUP ? 2 * HM_FAR
           : form == FORM_PARTS
               ? HM_FAR
               : vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[3], corners[0]));
}

static void tally_pair(area_tally *tally, const area_operand *a, const area_operand *b) {
    if (!a->shape && b->term) {
        hm_tally_piece_in_term(tally, &a->hull, b->term);
        return;
    }
    if (!a->shape && !b->shape) {
        hm_add_piece_area(&tally->sum, &a->hull, &b->hull);
        return;
    }
    if (a->shape && b->shape && tally_aligned_masks(tally, a->shape, b->shape)) {
        return;
    }
    bool splits_a = !b->shape || (a->shape && split_priority(a) > split_priority(b));
    area_split split;
    split.shape = splits_a ? a->shape : b->shape;
    split.other = splits_a ? b : a;
    split.tally = tally;
    split.count = 0;
    if (!pose_is_well_conditioned(split.shape->pose)) {
        tally->progress->declined = true;
        return;
    }
    hm_row_spans spans;
    hm_pose inverse = pose_inverse(split.shape->pose);
    shape_form form = split.shape->shape->form;
    hm_row_spans_init(&spans, &split.other->hull, &inverse);
    if (form == FORM_MASK || form == FORM_TILES) {
        tally_squares(&split, &spans);
    }
    if (!(splits_a ? a : b)->squares_only) {
        hm_visit_children(split.shape, spans.bounds, tally_child, &split);
    }
    if (split.count > 1 && !tally->progress->declined) {
        hm_discount_overlaps(&split);
    }
}

fast_answer hm_shapes_shared(const hm_placed *a, const hm_placed *b, hm_shared_result *result) {
    pixel_offset offset;
    if (masks_are_aligned(a, b, &offset)) {
        return (fast_answer)hm_aligned_shared(placed_mask(a), placed_mask(b), &offset, result);
    }
    hm_pose poses[2];
    hm_vec origin = pose_origin(b->pose);
    hm_placed first = placed_innermost(*a, origin, &poses[0]);
    hm_placed second = placed_innermost(*b, origin, &poses[1]);
    area_operand operands[2];
    if (!placed_may_have_points(&first) || !placed_may_have_points(&second) ||
        !make_operand(&operands[0], &first, convex_of_shape(first.shape)) ||
        !make_operand(&operands[1], &second, convex_of_shape(second.shape))) {
        return FAST_NO;
    }
    if (!placed_is_moderate(&first) || !placed_is_moderate(&second)) {
        return FAST_DECLINED;
    }
    area_progress progress = {.tally_pair = tally_pair};
    area_tally tally = {area_sum_empty(), 0, &progress};
    tally_pair(&tally, &operands[0], &operands[1]);
    if (progress.declined) {
        return FAST_DECLINED;
    }
    if (progress.gave_up) {
        hm_count_area_once(&tally.sum, first, second);
    } else {
        tally.sum.area -= tally.counted_twice;
    }
    return (fast_answer)hm_area_sum_result(&tally.sum, origin, result);
}
