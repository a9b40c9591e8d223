#include "narrowphase/convex_pair.h"

#include "convex/clip.h"
#include "convex/pair.h"
#include "convex/rigid.h"
#include "narrowphase/containment.h"
#include "narrowphase/sweep.h"

/* Between these overhangs the general routine decides, so that the two never disagree. */
#define SURELY_COVERED (HM_TOUCH / 10)
#define SURELY_UNCOVERED (7 * HM_TOUCH)

/* Two pieces in one space, whose origin is that of b's pose. It points into itself. */
typedef struct {
    const hm_convex *a, *b;
    hm_pose to_world; /* rigid */
    hm_convex copies[2];
} piece_pair;

/* Keeps the world's axes. False if a pose makes its shape empty. */
static bool place_in_world_axes(piece_pair *pair, const hm_placed *a, const hm_placed *b) {
    if (!pose_has_area(a->pose) || !pose_has_area(b->pose)) {
        return false;
    }
    hm_vec origin = pose_origin(b->pose);
    const hm_pose poses[2] = {pose_moved(a->pose, vec_negate(origin)),
                              pose_moved(b->pose, vec_negate(origin))};
    hm_convex_place(&a->shape->as.convex, &poses[0], &pair->copies[0]);
    hm_convex_place(&b->shape->as.convex, &poses[1], &pair->copies[1]);
    pair->a = &pair->copies[0];
    pair->b = &pair->copies[1];
    pair->to_world = pose_moved(&identity_pose, origin);
    return true;
}

/* Under rigid poses it takes b's axes, where b needs no placing. */
HM_ALWAYS_INLINE bool place_pair(piece_pair *pair, const hm_placed *a, const hm_placed *b) {
    if (!poses_are_rigid(a->pose, b->pose)) {
        return place_in_world_axes(pair, a, b);
    }
    hm_pose within = rigid_pose_within(b->pose, a->pose);
    place_rigid(&a->shape->as.convex, &within, &pair->copies[0]);
    pair->a = &pair->copies[0];
    pair->b = &b->shape->as.convex;
    pair->to_world = *b->pose;
    return true;
}

/* Whether the boxes round the shapes are surely over `gap` apart. */
HM_ALWAYS_INLINE bool boxes_are_apart(const hm_placed *a, const hm_placed *b, double gap) {
    hm_aabb first = pose_box(a->pose, a->shape->box);
    hm_aabb second = pose_box(b->pose, b->shape->box);
    return max_of(max_of(first.min.x - second.max.x, second.min.x - first.max.x),
                  max_of(first.min.y - second.max.y, second.min.y - first.max.y)) >
           gap + 10 * HM_TOUCH;
}

/* A point or circle costs no more than comparing boxes would. */
HM_ALWAYS_INLINE bool is_worth_boxes(const hm_placed *a, const hm_placed *b) {
    const hm_convex *first = &a->shape->as.convex;
    const hm_convex *second = &b->shape->as.convex;
    return min_int(first->count, second->count) > 1 || first->stretched || second->stretched;
}

fast_answer hm_convexes_meet(const hm_placed *a, const hm_placed *b, double gap) {
    return hm_convex_pair_meets(&a->shape->as.convex, a->pose, &b->shape->as.convex, b->pose, gap);
}

fast_answer hm_convexes_push(const hm_placed *a, const hm_placed *b, hm_push_result *result) {
    return hm_convex_pair_push(&a->shape->as.convex, a->pose, &b->shape->as.convex, b->pose,
                               result);
}

fast_answer hm_convexes_cover(const hm_placed *a, const hm_placed *b, double padding) {
    piece_pair pair;
    if (!place_pair(&pair, b, a)) {
        return FAST_NO;
    }
    hm_overhang overhang = hm_convex_overhang(pair.b, pair.a, HM_CLEARANCE + SURELY_UNCOVERED);
    if (overhang.least + padding > SURELY_UNCOVERED) {
        return FAST_NO;
    }
    return overhang.most + padding <= (padding > 0 ? 0 : SURELY_COVERED) ? FAST_YES : FAST_DECLINED;
}

fast_answer hm_convexes_shared(const hm_placed *a, const hm_placed *b, hm_shared_result *result) {
    piece_pair pair;
    if (a->shape->has_thin || b->shape->has_thin || !place_in_world_axes(&pair, a, b)) {
        return FAST_NO;
    }
    fast_answer overlaps = judge_gap(hm_convex_gap_near(pair.a, pair.b, 2 * HM_TOUCH), -HM_TOUCH);
    if (overlaps != FAST_YES) {
        return overlaps;
    }
    hm_clip_measure shared = hm_convex_shared(pair.a, pair.b);
    if (aabb_is_none(shared.bounds) || shared.area <= 0) {
        return FAST_DECLINED;
    }
    *result = (hm_shared_result){shared.area, box_of_aabb(shared.bounds, pose_origin(b->pose))};
    return FAST_YES;
}

fast_answer hm_convexes_distance(const hm_placed *a, const hm_placed *b, double limit,
                                 hm_distance_result *result) {
    piece_pair pair;
    if ((limit < HM_FAR && is_worth_boxes(a, b) && boxes_are_apart(a, b, limit)) ||
        !place_pair(&pair, a, b)) {
        return FAST_NO;
    }
    hm_vec on_a;
    hm_vec on_b;
    limit = max_of(limit, HM_TOUCH);
    double gap = hm_convex_distance(pair.a, pair.b, limit, &on_a, &on_b);
    /* A distance of 0 must agree with hm_intersects. */
    if (judge_gap(gap, HM_TOUCH) == FAST_DECLINED) {
        return FAST_DECLINED;
    }
    if (gap > limit) {
        return FAST_NO;
    }
    *result = (hm_distance_result){gap > HM_TOUCH ? gap : 0, pose_point(&pair.to_world, on_a),
                                   pose_point(&pair.to_world, on_b), HM_NO_MEMBER, HM_NO_MEMBER};
    return FAST_YES;
}

fast_answer hm_convexes_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit) {
    piece_pair pair;
    if (!place_pair(&pair, a, b) || !hm_convex_sweep(pair.a, rigid_unrotated(&pair.to_world, move),
                                                     pair.b, HM_SWEEP_DEPTH, hit)) {
        return FAST_NO;
    }
    hit->point = pose_point(&pair.to_world, hit->point);
    hit->normal = vec_add(pose_vector(&pair.to_world, hit->normal), vec(0, 0));
    hit->member_a = hit->member_b = HM_NO_MEMBER;
    return FAST_YES;
}
