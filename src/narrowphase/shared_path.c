/* One shape at a time is split into the children and rectangles that the other's hull meets, until
 * two convex pieces are left, and their areas are added up. Where children lie over each other,
 * inclusion-exclusion takes off what was counted twice. */
#include "narrowphase/shared_path.h"

#include "convex/intersection.h"
#include "narrowphase/aligned_masks.h"
#include "narrowphase/area.h"
#include "narrowphase/children.h"
#include "narrowphase/square_scan.h"

/* Past these, the general routine's cutting up of the union wins. */
#define SHARED_MOST_CHILDREN 32 /* of a shape whose children may overlap */
#define SHARED_MOST_PILED 4     /* children at one place */
#define SHARED_MOST_CONVEX_TRIPLES 1
#define SHARED_MOST_TERMS 200
/* Of the two shapes together, to bound the stack. */
#define SHARED_MOST_NESTING 6

typedef struct area_term area_term;

/* A shape, a convex piece or a term. */
typedef struct {
    const hm_placed *shape;
    bool squares_only; /* of a tile grid: leaves out its children */
    const area_term *term;
    hm_convex hull; /* the piece; or else just the corners of a polygon round it */
} area_operand;

/* A term of the inclusion-exclusion: the area that some pieces and some shapes all share. */
struct area_term {
    hm_intersection pieces;
    const area_operand *shapes[HM_INTERSECTION_ROUNDS];
    int32_t shape_count;
};

typedef struct {
    int32_t terms;
    bool gave_up; /* on inclusion-exclusion; the sum of the pairs is still good */
    bool declined;
} area_progress;

typedef struct {
    hm_area_sum sum;
    double counted_twice;
    area_progress *progress;
} area_tally;

/* A child that added area. */
typedef struct {
    const hm_shape *shape; /* NULL for the squares of the shape that is split */
    const hm_convex *convex;
    hm_pose pose;
    hm_aabb bounds; /* of what it added */
} area_share;

typedef struct {
    const hm_placed *shape;
    const area_operand *other;
    area_tally *tally;
    int32_t count;
    area_share shares[SHARED_MOST_CHILDREN];
} area_split;

/* Only b may be a term. */
static void tally_pair(area_tally *tally, const area_operand *a, const area_operand *b);

/* Leaves the corners unset, which an initialiser would spend time clearing. */
static inline void start_operand(area_operand *operand, const hm_placed *shape) {
    operand->shape = shape;
    operand->squares_only = false;
    operand->term = NULL;
    operand->hull.radius = 0;
    operand->hull.stretched = false;
}

/* False for a point or segment, which has no area. */
static bool make_operand(area_operand *operand, const hm_placed *shape, const hm_convex *convex) {
    start_operand(operand, convex ? NULL : shape);
    if (!convex) {
        place_box_corners(shape->shape->box, shape->pose, &operand->hull);
    } else if (convex_is_thin(convex)) {
        return false;
    } else {
        hm_convex_place(convex, shape->pose, &operand->hull);
    }
    return true;
}

static void tally_term(area_tally *tally, area_term *term) {
    const hm_clip *clip = &term->pieces.clip;
    if (term->shape_count == 0) {
        double area = 0;
        tally->progress->gave_up |= !hm_intersection_area(&term->pieces, &area);
        area_sum_add(&tally->sum, area, hm_clip_bounds(clip));
        return;
    }
    area_operand rest;
    start_operand(&rest, NULL);
    rest.term = term;
    if (clip->count > HM_CONVEX_CORNERS) {
        place_box_corners(hm_clip_bounds(clip), &identity_pose, &rest.hull);
    } else {
        rest.hull.count = clip->count;
        for (int32_t i = 0; i < clip->count; i++) {
            rest.hull.corners[i] = clip->corners[i];
        }
    }
    tally_pair(tally, term->shapes[--term->shape_count], &rest);
}

/* False if the term has no area, or no room. */
static bool add_to_term(area_term *term, const area_operand *operand, area_progress *progress) {
    if (term->shape_count + term->pieces.round_count == HM_INTERSECTION_ROUNDS) {
        progress->gave_up = true;
        return false;
    }
    if (operand->shape) {
        term->shapes[term->shape_count++] = operand;
        return true;
    }
    return hm_intersection_add(&term->pieces, &operand->hull);
}

static inline bool shares_overlap(hm_aabb a, hm_aabb b) {
    return aabb_meets(aabb_grown(a, -HM_AREA_LEAST_DEPTH), b);
}

static double area_of_term(area_term term, area_progress *progress) {
    area_tally tally = {area_sum_empty(), 0, progress};
    tally_term(&tally, &term);
    return tally.sum.area - tally.counted_twice;
}

/* The area of a term within the child at `index`, less what earlier children cover of that. With
 * none piled yet, the first part is in the sum already and is left out. */
static double area_first_in_child(const area_split *split, area_term term, int32_t index,
                                  int32_t piled) {
    const area_share *share = &split->shares[index];
    area_progress *progress = split->tally->progress;
    hm_placed child = {share->shape, &share->pose, split->shape->skip_one_way};
    area_operand operand;
    make_operand(&operand, share->shape ? &child : split->shape, share->convex);
    operand.squares_only = !share->shape;
    progress->gave_up |= piled == SHARED_MOST_PILED || ++progress->terms > SHARED_MOST_TERMS;
    if (progress->gave_up || !hm_intersection_cut_to_box(&term.pieces, share->bounds) ||
        !add_to_term(&term, &operand, progress)) {
        return 0;
    }
    double area = piled ? area_of_term(term, progress) : 0;
    if (piled && area <= 0) {
        return 0;
    }
    hm_aabb bounds = hm_clip_bounds(&term.pieces.clip);
    for (int32_t i = 0; i < index; i++) {
        if (shares_overlap(bounds, split->shares[i].bounds)) {
            area -= area_first_in_child(split, term, i, piled + 1);
        }
    }
    return area;
}

/* A union of convex shapes is quick to cut up, so for those it pays as soon as several pile up.
 * `earlier` has a bit for each earlier child that a child may overlap. */
static bool is_convex_pile(const area_split *split, const uint32_t *earlier) {
    int32_t triples = 0;
    for (int32_t i = 0; i < split->count; i++) {
        if (!split->shares[i].convex) {
            return false;
        }
        for (uint32_t others = earlier[i]; others; others &= others - 1) {
            triples += bit_count(earlier[i] & earlier[lowest_bit(others)]);
        }
    }
    return triples > SHARED_MOST_CONVEX_TRIPLES;
}

static HM_NOINLINE void discount_overlaps(const area_split *split) {
    const area_operand *other = split->other;
    area_progress *progress = split->tally->progress;
    uint32_t earlier[SHARED_MOST_CHILDREN] = {0};
    for (int32_t i = 1; i < split->count; i++) {
        for (int32_t j = 0; j < i; j++) {
            earlier[i] |= (uint32_t)shares_overlap(split->shares[i].bounds, split->shares[j].bounds)
                          << j;
        }
    }
    progress->gave_up |= is_convex_pile(split, earlier);
    for (int32_t i = 1; i < split->count && !progress->gave_up; i++) {
        if (!earlier[i]) {
            continue;
        }
        area_term term = {.shape_count = 0};
        if (other->term) {
            term = *other->term;
        } else {
            hm_intersection_from_box(&term.pieces, split->shares[i].bounds);
        }
        if (other->term || add_to_term(&term, other, progress)) {
            split->tally->counted_twice -= area_first_in_child(split, term, i, 0);
        }
    }
}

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
    if (split->count == SHARED_MOST_CHILDREN) {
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
    if (hm_aligned_shared(placed_mask(a), placed_mask(b), offset, &shared)) {
        hm_box box = shared.bounds;
        area_sum_add(&tally->sum, shared.area,
                     (hm_aabb){{box.x, box.y}, {box.x + box.width, box.y + box.height}});
    }
    return true;
}

static HM_NOINLINE void tally_piece_in_term(area_tally *tally, const hm_convex *piece,
                                            const area_term *term) {
    area_term narrowed = *term;
    if (!tally->progress->gave_up && hm_intersection_add(&narrowed.pieces, piece)) {
        tally_term(tally, &narrowed);
    }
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
    if (!a->shape && b->term) {
        tally_piece_in_term(tally, &a->hull, b->term);
        return;
    }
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
        discount_overlaps(&split);
    }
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
    if (!placed_is_moderate(&first) || !placed_is_moderate(&second) ||
        a->shape->nesting + b->shape->nesting > SHARED_MOST_NESTING) {
        return FAST_DECLINED;
    }
    area_progress progress = {0};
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
