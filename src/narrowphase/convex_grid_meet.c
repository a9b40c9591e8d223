/* Whether a convex shape intersects or overlaps a mask or tile grid. */
#include "narrowphase/convex_grid.h"
#include "narrowphase/convex_rect.h"
#include "narrowphase/grid_walk.h"

/* How far a point or segment is moved, in units of HM_TOUCH, to see what lies to one side of it. */
#define SEAM_ASIDE 4

typedef struct {
    convex_in_grid convex;
    const hm_leaf_questions *ask;
    const hm_placed *a, *b;
    /* How far rectangles grow, in units of HM_TOUCH: to rule contact out, and to be sure of it. */
    double loose, tight;
    bool unsure;
} grid_meet_search;

HM_ALWAYS_INLINE bool meet_search_wants(void *context, hm_aabb box) {
    const grid_meet_search *search = context;
    return convex_meets_rect(&search->convex, rect_grown(&search->convex, box, search->loose));
}

HM_ALWAYS_INLINE bool meet_search_visit_rect(void *context, hm_aabb rect, int32_t member) {
    grid_meet_search *search = context;
    (void)member;
    if (!meet_search_wants(context, rect)) {
        return true;
    }
    search->unsure = true;
    return !convex_meets_rect(&search->convex, rect_grown(&search->convex, rect, search->tight));
}

static bool meet_search_visit_tile(void *context, const hm_gathered_tile *tile) {
    const grid_meet_search *search = context;
    hm_pose pose;
    hm_placed other = placed_tile(search->b, tile, &pose);
    return !(search->loose > 0 ? search->ask->intersects : search->ask->overlaps)(*search->a,
                                                                                  other);
}

static fast_answer meet_grid_pieces(grid_meet_search *search, bool touching_counts) {
    const grid_visitor visitor = {meet_search_wants, meet_search_visit_rect,
                                  meet_search_visit_tile};
    search->loose = touching_counts ? SURELY_NOT_TOUCHING : -SURELY_TOUCHING;
    search->tight = touching_counts ? SURELY_TOUCHING : -SURELY_NOT_TOUCHING;
    search->unsure = false;
    hm_aabb box = rect_grown(&search->convex, search->convex.box, 2);
    walk_outcome outcome = walk_grid(search->b, box, visitor, search);
    if (outcome == WALK_STOPPED) {
        return FAST_YES;
    }
    return outcome == WALK_TOO_LARGE || search->unsure ? FAST_DECLINED : FAST_NO;
}

static fast_answer overlaps_when_moved(const grid_meet_search *from, hm_vec by) {
    hm_pose pose;
    hm_placed moved = placed_moved(*from->a, by, &pose);
    grid_meet_search search = {.ask = from->ask, .a = &moved, .b = from->b};
    return map_into_grid(&search.convex, &pose, from->b->pose) &&
                   hm_convex_into_grid(&search.convex, &moved.shape->as.convex, from->b->shape)
               ? meet_grid_pieces(&search, false)
               : FAST_DECLINED;
}

static bool grid_has_other_tiles(const hm_shape *shape) {
    return shape->form == FORM_TILES && shape->as.tiles.has_other;
}

/* For a point or segment that only touches each piece. It is in no seam if one side of it is clear.
 */
HM_NOINLINE static fast_answer thin_lies_in_seam(const grid_meet_search *search) {
    const hm_convex *thin = &search->a->shape->as.convex;
    if (!convex_is_thin(thin) || search->b->shape->has_thin) {
        return FAST_DECLINED;
    }
    if (thin->count == 2) {
        hm_vec along = pose_vector(search->a->pose, vec_sub(thin->corners[1], thin->corners[0]));
        hm_vec aside = vec_scale(vec_turn_left(vec_unit(along)), SEAM_ASIDE * HM_TOUCH);
        return overlaps_when_moved(search, aside) == FAST_NO ||
                       overlaps_when_moved(search, vec_negate(aside)) == FAST_NO
                   ? FAST_NO
                   : FAST_DECLINED;
    }
    fast_answer answer = grid_has_other_tiles(search->b->shape) ? FAST_DECLINED : FAST_YES;
    hm_vec step = vec_scale(search->convex.touch, SEAM_ASIDE);
    for (int i = 0; i < 4; i++) {
        hm_vec aside = vec(i & 1 ? step.x : -step.x, i & 2 ? step.y : -step.y);
        fast_answer beside = overlaps_when_moved(search, pose_vector(search->b->pose, aside));
        if (beside == FAST_NO) {
            return grid_has_other_tiles(search->b->shape) ? FAST_DECLINED : FAST_NO;
        }
        answer = beside == FAST_YES ? answer : FAST_DECLINED;
    }
    return answer;
}

HM_NOINLINE static fast_answer meet_near_grid(grid_meet_search *search, double gap) {
    if (!hm_convex_into_grid(&search->convex, &search->a->shape->as.convex, search->b->shape)) {
        return FAST_DECLINED;
    }
    fast_answer answer = meet_grid_pieces(search, gap > 0);
    if (answer != FAST_NO || gap > 0 || !convex_may_lie_in_seam(&search->convex) ||
        meet_grid_pieces(search, true) == FAST_NO) {
        return answer;
    }
    return thin_lies_in_seam(search);
}

fast_answer hm_convex_grid_meet(const hm_leaf_questions *ask, const hm_placed *a,
                                const hm_placed *b, double gap) {
    grid_meet_search search;
    if (!map_into_grid(&search.convex, a->pose, b->pose)) {
        return FAST_DECLINED;
    }
    if (grid_is_clear_in(b->shape, rough_box_in_grid(&search.convex, a->shape))) {
        return FAST_NO;
    }
    search.ask = ask;
    search.a = a;
    search.b = b;
    return meet_near_grid(&search, gap);
}
