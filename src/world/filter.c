/* A body with members left out is an hm_subset, which only the general routines can read. Each
 * question is first put to the whole body, whose fast path settles most. */
#include "world/filter.h"

#include "base/error.h"
#include "narrowphase/containment.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/node.h"
#include "narrowphase/sweep.h"

/* The least part of a unit normal along `up` that makes a face a top. */
#define TOP_LEAST_RISE 1e-6
/* How far a path is shifted sideways, to get off the very end of a platform. */
#define PLATFORM_END_SHIFT (20 * HM_TOUCH)

bool hm_read_filter(hm_filter *filter, const hm_filter *given, hm_error *error) {
    if (!given) {
        *filter = (hm_filter){.layers = UINT32_MAX, .up = {0, -1}};
        return true;
    }
    if (!hm_read_options(filter, sizeof *filter, HM_FIRST_FILTER_SIZE, given, "filter", error) ||
        (filter->skip_count && !hm_check_given(filter->skip_ids, "filter.skip_ids", error))) {
        return false;
    }
    if (filter->one_way < HM_ONE_WAY_SOLID || filter->one_way > HM_ONE_WAY_FROM_ABOVE) {
        return hm_fail(error, HM_ERROR_ARGUMENT,
                       "filter.one_way is %d, which is no HM_ONE_WAY value", filter->one_way);
    }
    filter->layers = filter->layers ? filter->layers : UINT32_MAX;
    if (vec_equal(filter->up, vec(0, 0))) {
        filter->up = vec(0, -1);
        return true;
    }
    if (!hm_check_point(filter->up, "filter.up", error)) {
        return false;
    }
    /* Scaled first, so that the square of a tiny vector does not underflow. */
    double larger = max_of(fabs(filter->up.x), fabs(filter->up.y));
    filter->up = vec_unit(vec(filter->up.x / larger, filter->up.y / larger));
    return true;
}

bool hm_filter_takes_body(const hm_filter *filter, const hm_world_state *state, uint32_t slot) {
    hm_id id = id_in_slot(state, slot);
    for (size_t i = 0; i < filter->skip_count; i++) {
        if (filter->skip_ids[i] == id) {
            return false;
        }
    }
    return id != filter->skip &&
           !(filter->one_way == HM_ONE_WAY_ABSENT && state->tags[slot].flags & HM_BODY_ONE_WAY) &&
           filter_takes_member(filter, id, HM_NO_MEMBER);
}

/* ---- What is left of a body ---- */

typedef struct {
    hm_subset subset;
    const hm_filtered_body *body;
    bool only_thin;
    const hm_placed *mover; /* of a sweep that one-way ground may stop; else NULL */
    hm_vec move;
} body_subset;

static bool is_hit_on_top(const hm_hit *hit, hm_vec up) {
    return vec_dot(hit->normal, up) > TOP_LEAST_RISE;
}

/* At the joint of two platforms a path may graze both, or get the normal of an end. A path a little
 * to one side then meets a top. */
static bool lands_on_platform(const hm_placed *mover, hm_vec move, hm_placed platform, hm_vec up) {
    hm_hit hit;
    if (hm_pair_sweep(*mover, move, platform, &hit)) {
        if (hit.starts_overlapping || is_hit_on_top(&hit, up)) {
            return !hit.starts_overlapping;
        }
    } else if (!mover->shape->has_thin) {
        return false;
    }
    for (int side = -1; side <= 1 && vec_length(move) > HM_TOUCH; side += 2) {
        hm_vec forward = vec_scale(vec_unit(move), PLATFORM_END_SHIFT);
        hm_pose pose;
        hm_placed beside = placed_moved(*mover, vec_scale(vec_turn_left(forward), side), &pose);
        if (hm_pair_sweep(beside, move, platform, &hit) && is_hit_on_top(&hit, up)) {
            return true;
        }
    }
    return false;
}

static bool subset_keeps_member(const hm_instance *outer, const hm_instance *member) {
    const hm_instance *root = member->subset_root;
    const body_subset *part = (const body_subset *)root->shape;
    const hm_filtered_body *body = part->body;
    if ((part->only_thin && !member->shape->has_thin) ||
        (outer == root && !filter_takes_member(body->filter, body->id, member->origin.member))) {
        return false;
    }
    if (!part->mover || !(body->one_way || member->one_way) || member->shape->nesting > 0) {
        return true;
    }
    /* The general routines move the pair to the origin. */
    hm_pose pose = pose_moved(&member->pose,
                              vec_sub(pose_origin(body->placed.pose), pose_origin(&root->pose)));
    return lands_on_platform(part->mover, part->move, placed(member->shape, &pose),
                             body->filter->up);
}

/* The result points into `part`. */
static hm_placed start_subset(body_subset *part, const hm_filtered_body *body) {
    *part = (body_subset){.subset.keeps = subset_keeps_member, .body = body};
    hm_shape_copy_shallow(&part->subset.shape, body->placed.shape);
    part->subset.shape.is_subset = true;
    return (hm_placed){&part->subset.shape, body->placed.pose, body->placed.skip_one_way};
}

/* ---- The questions ---- */

bool hm_filtered_overlaps(hm_placed a, const hm_filtered_body *b) {
    body_subset part;
    return !b->one_way && hm_pair_overlaps(a, b->placed) &&
           (!b->by_member || hm_general_overlaps(a, start_subset(&part, b)));
}

bool hm_filtered_intersects(hm_placed a, const hm_filtered_body *b) {
    body_subset part;
    return !b->one_way && hm_pair_intersects(a, b->placed) &&
           (!b->by_member || hm_general_intersects(a, start_subset(&part, b)));
}

bool hm_filtered_touches_thin(hm_placed a, const hm_filtered_body *b) {
    const hm_shape *shape = b->placed.shape;
    if (!shape->has_thin || shape->nesting == 0 || b->one_way) {
        return shape->has_thin && hm_filtered_intersects(a, b);
    }
    body_subset part;
    hm_placed thin = start_subset(&part, b);
    part.only_thin = true;
    return hm_general_intersects(a, thin);
}

bool hm_filtered_contains(hm_placed a, const hm_filtered_body *b) {
    body_subset part;
    if (b->one_way || !(b->by_member || b->placed.skip_one_way)) {
        return !b->one_way && hm_pair_contains(a, b->placed);
    }
    return hm_filtered_intersects(a, b) && hm_general_covers(a, start_subset(&part, b), 0);
}

bool hm_filtered_distance(hm_placed a, const hm_filtered_body *b, double limit,
                          hm_distance_result *result) {
    hm_distance_result whole;
    if (b->one_way || !hm_pair_distance(a, b->placed, limit, &whole)) {
        return false;
    }
    if (!b->by_member || filter_takes_member(b->filter, b->id, whole.member_b)) {
        *result = whole;
        return true;
    }
    body_subset part;
    return hm_general_distance(a, start_subset(&part, b), limit, result);
}

/* Whether the member that stopped a sweep of the whole body is kept, and would stop it there by
 * itself. It might not: the hit may be on its seam with a member that is left out. */
static bool hit_needs_no_other_member(const hm_placed *a, hm_vec move, const hm_filtered_body *b,
                                      const hm_hit *hit, bool from_above) {
    hm_pose within;
    const hm_shape *member = hm_shape_member(b->placed.shape, hit->member_b, &within, NULL);
    if (!member || !filter_takes_member(b->filter, b->id, hit->member_b) ||
        (from_above && !is_hit_on_top(hit, b->filter->up))) {
        return false;
    }
    hm_pose pose = pose_compose(b->placed.pose, &within);
    hm_hit alone;
    return pose_in_range(&pose) &&
           hm_pair_sweep(*a, move, (hm_placed){member, &pose, b->placed.skip_one_way}, &alone) &&
           fabs(alone.time - hit->time) * vec_length(move) < HM_TOUCH &&
           alone.starts_overlapping == hit->starts_overlapping &&
           vec_length(vec_sub(alone.normal, hit->normal)) < HM_TOUCH;
}

static HM_NOINLINE bool sweep_subset(const hm_placed *a, hm_vec move, const hm_filtered_body *b,
                                     bool from_above, hm_hit *hit) {
    hm_placed most = b->placed;
    most.skip_one_way &= !from_above;
    hm_hit whole;
    if (!hm_pair_sweep(*a, move, most, &whole)) {
        return false;
    }
    if (most.shape->nesting == 0) {
        return lands_on_platform(a, move, most, b->filter->up) &&
               hm_pair_sweep(*a, move, most, hit);
    }
    if (hit_needs_no_other_member(a, move, b, &whole, from_above)) {
        *hit = whole;
        return true;
    }
    body_subset part;
    most.shape = start_subset(&part, b).shape;
    part.mover = from_above ? a : NULL;
    part.move = move;
    return hm_general_sweep(*a, move, most, hit);
}

bool hm_filtered_sweep(const hm_placed *a, hm_vec move, const hm_filtered_body *b, hm_hit *hit) {
    bool from_above =
        b->filter->one_way == HM_ONE_WAY_FROM_ABOVE && (b->one_way || b->placed.skip_one_way);
    return from_above || b->by_member ? sweep_subset(a, move, b, from_above, hit)
                                      : hm_dispatch_sweep(a, move, &b->placed, hit);
}
