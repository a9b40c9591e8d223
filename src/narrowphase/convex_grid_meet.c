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
    /* How far rectangles grow, in units of HM_TOUCH: to rule a meeting out, and to be sure of it.
     */
    double loose, tight;
    bool unsure;
} grid_meeting;

HM_ALWAYS_INLINE bool meeting_wants(void *context, hm_aabb box) {
    const grid_meeting *meeting = context;
    return convex_meets_rect(&meeting->convex, rect_grown(&meeting->convex, box, meeting->loose));
}

HM_ALWAYS_INLINE bool meeting_visit_rect(void *context, hm_aabb rect, int32_t member) {
    grid_meeting *meeting = context;
    (void)member;
    if (!meeting_wants(context, rect)) {
        return true;
    }
    meeting->unsure = true;
    return !convex_meets_rect(&meeting->convex, rect_grown(&meeting->convex, rect, meeting->tight));
}

static bool meeting_visit_tile(void *context, const hm_gathered_tile *tile) {
    const grid_meeting *meeting = context;
    hm_pose pose;
    hm_placed other = placed_tile(meeting->b, tile, &pose);
    return !(meeting->loose > 0 ? meeting->ask->intersects : meeting->ask->overlaps)(*meeting->a,
                                                                                     other);
}

static fast_answer meet_grid_pieces(grid_meeting *meeting, bool touching_counts) {
    const grid_visitor visitor = {meeting_wants, meeting_visit_rect, meeting_visit_tile};
    meeting->loose = touching_counts ? SURELY_NOT_TOUCHING : -SURELY_TOUCHING;
    meeting->tight = touching_counts ? SURELY_TOUCHING : -SURELY_NOT_TOUCHING;
    meeting->unsure = false;
    hm_aabb box = rect_grown(&meeting->convex, meeting->convex.box, 2);
    walk_outcome outcome = walk_grid(meeting->b, box, visitor, meeting);
    if (outcome == WALK_STOPPED) {
        return FAST_YES;
    }
    return outcome == WALK_TOO_LARGE || meeting->unsure ? FAST_DECLINED : FAST_NO;
}

static fast_answer overlaps_when_moved(const grid_meeting *from, hm_vec by) {
    hm_pose pose;
    hm_placed moved = placed_moved(*from->a, by, &pose);
    grid_meeting meeting = {.ask = from->ask, .a = &moved, .b = from->b};
    return map_into_grid(&meeting.convex, &pose, from->b->pose) &&
                   hm_convex_into_grid(&meeting.convex, &moved.shape->as.convex, from->b->shape)
               ? meet_grid_pieces(&meeting, false)
               : FAST_DECLINED;
}

static bool grid_has_other_tiles(const hm_shape *shape) {
    return shape->form == FORM_TILES && shape->as.tiles.has_other;
}

/* For a point or segment that only touches each piece. It is in no seam if one side of it is clear.
 */
HM_NOINLINE static fast_answer thin_lies_in_seam(const grid_meeting *meeting) {
    const hm_convex *thin = &meeting->a->shape->as.convex;
    if (!convex_is_thin(thin) || meeting->b->shape->has_thin) {
        return FAST_DECLINED;
    }
    if (thin->count == 2) {
        hm_vec along = pose_vector(meeting->a->pose, vec_sub(thin->corners[1], thin->corners[0]));
        hm_vec aside = vec_scale(vec_turn_left(vec_unit(along)), SEAM_ASIDE * HM_TOUCH);
        return overlaps_when_moved(meeting, aside) == FAST_NO ||
                       overlaps_when_moved(meeting, vec_negate(aside)) == FAST_NO
                   ? FAST_NO
                   : FAST_DECLINED;
    }
    fast_answer answer = grid_has_other_tiles(meeting->b->shape) ? FAST_DECLINED : FAST_YES;
    hm_vec step = vec_scale(meeting->convex.touch, SEAM_ASIDE);
    for (int i = 0; i < 4; i++) {
        hm_vec aside = vec(i & 1 ? step.x : -step.x, i & 2 ? step.y : -step.y);
        fast_answer beside = overlaps_when_moved(meeting, pose_vector(meeting->b->pose, aside));
        if (beside == FAST_NO) {
            return grid_has_other_tiles(meeting->b->shape) ? FAST_DECLINED : FAST_NO;
        }
        answer = beside == FAST_YES ? answer : FAST_DECLINED;
    }
    return answer;
}

HM_NOINLINE static fast_answer meet_near_grid(grid_meeting *meeting, double gap) {
    if (!hm_convex_into_grid(&meeting->convex, &meeting->a->shape->as.convex, meeting->b->shape)) {
        return FAST_DECLINED;
    }
    fast_answer answer = meet_grid_pieces(meeting, gap > 0);
    if (answer != FAST_NO || gap > 0 || !convex_may_lie_in_seam(&meeting->convex) ||
        meet_grid_pieces(meeting, true) == FAST_NO) {
        return answer;
    }
    return thin_lies_in_seam(meeting);
}

fast_answer hm_convex_grid_meet(const hm_leaf_questions *ask, const hm_placed *a,
                                const hm_placed *b, double gap) {
    grid_meeting meeting;
    if (!map_into_grid(&meeting.convex, a->pose, b->pose)) {
        return FAST_DECLINED;
    }
    if (grid_is_clear_in(b->shape, rough_box_in_grid(&meeting.convex, a->shape))) {
        return FAST_NO;
    }
    meeting.ask = ask;
    meeting.a = a;
    meeting.b = b;
    return meet_near_grid(&meeting, gap);
}
