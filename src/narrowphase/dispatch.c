/* One table a question, with a fast path or NULL for each pair of forms. The pair is put in order
 * first, so a path sees the earlier form as a, and the answer is mirrored here. */
#include "narrowphase/dispatch.h"

#include "narrowphase/area.h"
#include "narrowphase/composite.h"
#include "narrowphase/containment.h"
#include "narrowphase/convex_grid.h"
#include "narrowphase/convex_outline.h"
#include "narrowphase/convex_pair.h"
#include "narrowphase/cover_path.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/mask_pair.h"
#include "narrowphase/push.h"
#include "narrowphase/rect_push.h"
#include "narrowphase/shared_path.h"
#include "narrowphase/sprite_level.h"
#include "narrowphase/sweep.h"

/* `gap` is HM_TOUCH to ask if they intersect, and -HM_TOUCH if they overlap. */
typedef fast_answer (*meet_path)(const hm_placed *a, const hm_placed *b, double gap);
/* As hm_general_covers. This question has no mirror, so its table has both orders. */
typedef fast_answer (*cover_path)(const hm_placed *a, const hm_placed *b, double padding);
typedef fast_answer (*shared_path)(const hm_placed *a, const hm_placed *b,
                                   hm_shared_result *result);
typedef fast_answer (*distance_path)(const hm_placed *a, const hm_placed *b, double limit,
                                     hm_distance_result *result);
typedef fast_answer (*push_path)(const hm_placed *a, const hm_placed *b, hm_push_result *result);
typedef fast_answer (*sweep_path)(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit);

static const hm_leaf_questions leaf_questions = {hm_pair_intersects, hm_pair_overlaps,
                                                 hm_pair_distance, hm_pair_sweep};

static fast_answer by_leaves_meet(const hm_placed *a, const hm_placed *b, double gap) {
    return hm_composite_meet(&leaf_questions, a, b, gap);
}

static fast_answer by_leaves_distance(const hm_placed *a, const hm_placed *b, double limit,
                                      hm_distance_result *result) {
    return hm_composite_distance(&leaf_questions, a, b, limit, result);
}

static fast_answer by_leaves_sweep(const hm_placed *a, hm_vec move, const hm_placed *b,
                                   hm_hit *hit) {
    return hm_composite_sweep(&leaf_questions, a, move, b, hit);
}

static fast_answer mask_tiles_meet(const hm_placed *a, const hm_placed *b, double gap) {
    return hm_sprite_level_meet(&leaf_questions, a, b, gap);
}

static fast_answer mask_tiles_distance(const hm_placed *a, const hm_placed *b, double limit,
                                       hm_distance_result *result) {
    return hm_sprite_level_distance(&leaf_questions, a, b, limit, result);
}

static fast_answer mask_tiles_sweep(const hm_placed *a, hm_vec move, const hm_placed *b,
                                    hm_hit *hit) {
    return hm_sprite_level_sweep(&leaf_questions, a, move, b, hit);
}

static fast_answer convex_grid_meet(const hm_placed *a, const hm_placed *b, double gap) {
    return hm_convex_grid_meet(&leaf_questions, a, b, gap);
}

static fast_answer convex_grid_distance(const hm_placed *a, const hm_placed *b, double limit,
                                        hm_distance_result *result) {
    return hm_convex_grid_distance(&leaf_questions, a, b, limit, result);
}

static fast_answer convex_grid_sweep(const hm_placed *a, hm_vec move, const hm_placed *b,
                                     hm_hit *hit) {
    return hm_convex_grid_sweep(&leaf_questions, a, move, b, hit);
}

#define FORM_PAIRS (FORM_COUNT * (FORM_COUNT + 1) / 2)
#define CHECK_TABLE(table, entries)                                                                \
    _Static_assert(sizeof(table) / sizeof *(table) == (size_t)(entries),                           \
                   #table " must have an entry for each pair of forms")

static const meet_path meet_paths[] = {
    hm_convexes_meet,  /* convex, convex */
    by_leaves_meet,    /* convex, parts */
    convex_grid_meet,  /* convex, mask */
    by_leaves_meet,    /* convex, group */
    convex_grid_meet,  /* convex, tiles */
    by_leaves_meet,    /* parts, parts */
    by_leaves_meet,    /* parts, mask */
    by_leaves_meet,    /* parts, group */
    by_leaves_meet,    /* parts, tiles */
    hm_mask_pair_meet, /* mask, mask */
    by_leaves_meet,    /* mask, group */
    mask_tiles_meet,   /* mask, tiles */
    by_leaves_meet,    /* group, group */
    by_leaves_meet,    /* group, tiles */
    NULL,              /* tiles, tiles */
};
CHECK_TABLE(meet_paths, FORM_PAIRS);

static const cover_path cover_paths[] = {
    hm_convexes_cover, /* convex, convex */
    hm_shapes_cover,   /* convex, parts */
    hm_shapes_cover,   /* convex, mask */
    hm_shapes_cover,   /* convex, group */
    hm_shapes_cover,   /* convex, tiles */
    hm_shapes_cover,   /* parts, convex */
    hm_shapes_cover,   /* parts, parts */
    hm_shapes_cover,   /* parts, mask */
    hm_shapes_cover,   /* parts, group */
    hm_shapes_cover,   /* parts, tiles */
    hm_shapes_cover,   /* mask, convex */
    hm_shapes_cover,   /* mask, parts */
    hm_shapes_cover,   /* mask, mask */
    hm_shapes_cover,   /* mask, group */
    hm_shapes_cover,   /* mask, tiles */
    hm_shapes_cover,   /* group, convex */
    hm_shapes_cover,   /* group, parts */
    hm_shapes_cover,   /* group, mask */
    hm_shapes_cover,   /* group, group */
    hm_shapes_cover,   /* group, tiles */
    hm_shapes_cover,   /* tiles, convex */
    hm_shapes_cover,   /* tiles, parts */
    hm_shapes_cover,   /* tiles, mask */
    hm_shapes_cover,   /* tiles, group */
    hm_shapes_cover,   /* tiles, tiles */
};
CHECK_TABLE(cover_paths, FORM_COUNT *FORM_COUNT);

static const shared_path shared_paths[] = {
    hm_convexes_shared, /* convex, convex */
    hm_shapes_shared,   /* convex, parts */
    hm_shapes_shared,   /* convex, mask */
    hm_shapes_shared,   /* convex, group */
    hm_shapes_shared,   /* convex, tiles */
    hm_shapes_shared,   /* parts, parts */
    hm_shapes_shared,   /* parts, mask */
    hm_shapes_shared,   /* parts, group */
    hm_shapes_shared,   /* parts, tiles */
    hm_shapes_shared,   /* mask, mask */
    hm_shapes_shared,   /* mask, group */
    hm_shapes_shared,   /* mask, tiles */
    hm_shapes_shared,   /* group, group */
    hm_shapes_shared,   /* group, tiles */
    hm_shapes_shared,   /* tiles, tiles */
};
CHECK_TABLE(shared_paths, FORM_PAIRS);

static const distance_path distance_paths[] = {
    hm_convexes_distance,  /* convex, convex */
    by_leaves_distance,    /* convex, parts */
    convex_grid_distance,  /* convex, mask */
    by_leaves_distance,    /* convex, group */
    convex_grid_distance,  /* convex, tiles */
    by_leaves_distance,    /* parts, parts */
    by_leaves_distance,    /* parts, mask */
    by_leaves_distance,    /* parts, group */
    by_leaves_distance,    /* parts, tiles */
    hm_mask_pair_distance, /* mask, mask */
    by_leaves_distance,    /* mask, group */
    mask_tiles_distance,   /* mask, tiles */
    by_leaves_distance,    /* group, group */
    by_leaves_distance,    /* group, tiles */
    NULL,                  /* tiles, tiles */
};
CHECK_TABLE(distance_paths, FORM_PAIRS);

static const push_path push_paths[] = {
    hm_convexes_push,     /* convex, convex */
    NULL,                 /* convex, parts */
    hm_deepest_rect_push, /* convex, mask */
    NULL,                 /* convex, group */
    hm_deepest_rect_push, /* convex, tiles */
    NULL,                 /* parts, parts */
    NULL,                 /* parts, mask */
    NULL,                 /* parts, group */
    NULL,                 /* parts, tiles */
    NULL,                 /* mask, mask */
    NULL,                 /* mask, group */
    NULL,                 /* mask, tiles */
    NULL,                 /* group, group */
    NULL,                 /* group, tiles */
    NULL,                 /* tiles, tiles */
};
CHECK_TABLE(push_paths, FORM_PAIRS);

static const sweep_path sweep_paths[] = {
    hm_convexes_sweep,  /* convex, convex */
    by_leaves_sweep,    /* convex, parts */
    convex_grid_sweep,  /* convex, mask */
    by_leaves_sweep,    /* convex, group */
    convex_grid_sweep,  /* convex, tiles */
    by_leaves_sweep,    /* parts, parts */
    by_leaves_sweep,    /* parts, mask */
    by_leaves_sweep,    /* parts, group */
    by_leaves_sweep,    /* parts, tiles */
    hm_mask_pair_sweep, /* mask, mask */
    by_leaves_sweep,    /* mask, group */
    mask_tiles_sweep,   /* mask, tiles */
    by_leaves_sweep,    /* group, group */
    by_leaves_sweep,    /* group, tiles */
    NULL,               /* tiles, tiles */
};
CHECK_TABLE(sweep_paths, FORM_PAIRS);

/* A fast path may ask about a member more than once, and keeps a large frame while it does. Both
 * compound with each level, so past this many in the two shapes the general routine answers. */
#define FAST_MOST_NESTING 6

HM_ALWAYS_INLINE bool is_shallow_pair(const hm_placed *a, const hm_placed *b) {
    return a->shape->nesting + b->shape->nesting <= FAST_MOST_NESTING;
}

typedef struct {
    const hm_placed *a, *b;
    int entry; /* in a table */
} ordered_pair;

HM_ALWAYS_INLINE ordered_pair order_forms(const hm_placed *a, const hm_placed *b, bool reversed) {
    const hm_placed *first = reversed ? b : a;
    const hm_placed *second = reversed ? a : b;
    int row = first->shape->form;
    return (ordered_pair){first, second,
                          row * (2 * FORM_COUNT - 1 - row) / 2 + second->shape->form};
}

bool hm_dispatch_meet(const hm_placed *a, const hm_placed *b, double gap) {
    ordered_pair pair = order_forms(a, b, a->shape->form > b->shape->form);
    meet_path path = meet_paths[pair.entry];
    fast_answer fast = path && is_shallow_pair(a, b) ? path(pair.a, pair.b, gap) : FAST_DECLINED;
    if (fast != FAST_DECLINED) {
        return fast == FAST_YES;
    }
    return gap > 0 ? hm_general_intersects(*a, *b) : hm_general_overlaps(*a, *b);
}

HM_ALWAYS_INLINE bool pair_covers(const hm_placed *a, const hm_placed *b, double padding) {
    cover_path path = cover_paths[a->shape->form * FORM_COUNT + b->shape->form];
    fast_answer fast = path && is_shallow_pair(a, b) ? path(a, b, padding) : FAST_DECLINED;
    return fast == FAST_DECLINED ? hm_pair_intersects(*a, *b) && hm_general_covers(*a, *b, padding)
                                 : fast == FAST_YES;
}

bool hm_pair_contains(hm_placed a, hm_placed b) {
    return pair_covers(&a, &b, 0);
}

bool hm_pair_encloses(hm_placed a, hm_placed b) {
    return pair_covers(&a, &b, HM_CLEARANCE);
}

bool hm_pair_shared(hm_placed a, hm_placed b, hm_shared_result *result) {
    ordered_pair pair = order_forms(&a, &b, pair_is_reversed(&a, &b));
    shared_path path = shared_paths[pair.entry];
    fast_answer fast =
        path && is_shallow_pair(&a, &b) ? path(pair.a, pair.b, result) : FAST_DECLINED;
    return fast == FAST_DECLINED ? hm_general_shared(a, b, result) : fast == FAST_YES;
}

bool hm_dispatch_distance(const hm_placed *a, const hm_placed *b, double limit,
                          hm_distance_result *result) {
    bool reversed = pair_is_reversed(a, b);
    ordered_pair pair = order_forms(a, b, reversed);
    distance_path path = distance_paths[pair.entry];
    fast_answer fast =
        path && is_shallow_pair(a, b) ? path(pair.a, pair.b, limit, result) : FAST_DECLINED;
    if (fast == FAST_YES && reversed) {
        *result = distance_mirrored(result);
    }
    return fast == FAST_DECLINED ? hm_general_distance(*a, *b, limit, result) : fast == FAST_YES;
}

/* Contacts lie on the shape that stays put, so they move back by the other's push. */
static void mirror_push(hm_push_result *result) {
    int32_t member = result->member_a;
    result->member_a = result->member_b;
    result->member_b = member;
    result->push = vec_negate(result->push);
    result->normal = vec_negate(result->normal);
    for (int i = 0; i < 2; i++) {
        result->contacts[i] = vec_add(result->contacts[i], result->push);
    }
}

static bool is_group_of_one(const hm_shape *shape) {
    return shape->form == FORM_GROUP && shape->as.group.count == 1;
}

/* Takes the place of a group of one with its member, whose pose goes in `pose`. */
static hm_placed without_lone_group(hm_placed it, hm_pose *pose) {
    if (is_group_of_one(it.shape)) {
        const hm_member *member = it.shape->as.group.members;
        *pose = pose_compose(it.pose, &member->pose);
        return (hm_placed){member->shape, pose, it.skip_one_way};
    }
    return it;
}

/* The groups decide whether there is an overlap, so that the push agrees with hm_overlaps even
 * where the composed poses round the other way. */
static push_outcome push_lone_members(hm_placed a, hm_placed b, hm_push_result *result) {
    hm_pose poses[2];
    hm_placed members[2] = {without_lone_group(a, &poses[0]), without_lone_group(b, &poses[1])};
    if (!hm_pair_overlaps(a, b)) {
        return PUSH_NONE;
    }
    push_outcome outcome = pose_in_range(members[0].pose) && pose_in_range(members[1].pose)
                               ? hm_pair_push(members[0], members[1], result)
                               : PUSH_NONE;
    if (outcome == PUSH_FOUND) {
        result->member_a = is_group_of_one(a.shape) ? 0 : result->member_a;
        result->member_b = is_group_of_one(b.shape) ? 0 : result->member_b;
        result->contacts[1] = result->contacts[0];
        result->contact_count = 1;
    }
    return outcome == PUSH_NONE ? hm_overlapping_push(a, b, result) : outcome;
}

/* A polygon in parts may round an overlap at the touching depth the other way. */
static push_outcome push_declined_convex(hm_placed a, hm_placed b, hm_push_result *result) {
    push_outcome outcome = hm_general_push(a, b, result);
    return outcome == PUSH_NONE && hm_pair_overlaps(a, b) ? hm_overlapping_push(a, b, result)
                                                          : outcome;
}

push_outcome hm_pair_push(hm_placed a, hm_placed b, hm_push_result *result) {
    if (!is_shallow_pair(&a, &b)) {
        return hm_general_push(a, b, result);
    }
    if (is_group_of_one(a.shape) || is_group_of_one(b.shape)) {
        return push_lone_members(a, b, result);
    }
    bool reversed = a.shape->form > b.shape->form;
    ordered_pair pair = order_forms(&a, &b, reversed);
    push_path path = push_paths[pair.entry];
    fast_answer fast = path ? path(pair.a, pair.b, result) : FAST_DECLINED;
    if (fast == FAST_DECLINED && a.shape->is_convex && b.shape->is_convex) {
        /* In the caller's order: of two contacts, the shallower has no mirror. */
        fast = both_are(FORM_CONVEX, a.shape, b.shape) ? fast
                                                       : hm_convex_outlines_push(&a, &b, result);
        if (fast == FAST_DECLINED) {
            return push_declined_convex(a, b, result);
        }
        return fast == FAST_YES ? PUSH_FOUND : PUSH_NONE;
    }
    if (fast == FAST_DECLINED) {
        return hm_pair_overlaps(a, b) ? hm_overlapping_push(a, b, result) : PUSH_NONE;
    }
    if (fast == FAST_YES && reversed) {
        mirror_push(result);
    }
    return fast == FAST_YES ? PUSH_FOUND : PUSH_NONE;
}

bool hm_dispatch_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit) {
    bool reversed = pair_is_reversed(a, b);
    ordered_pair pair = order_forms(a, b, reversed);
    sweep_path path = sweep_paths[pair.entry];
    fast_answer fast = path && is_shallow_pair(a, b)
                           ? path(pair.a, reversed ? vec_negate(move) : move, pair.b, hit)
                           : FAST_DECLINED;
    if (fast == FAST_YES && reversed) {
        *hit = hit_mirrored(hit, move);
    }
    return fast == FAST_DECLINED ? hm_general_sweep(*a, move, *b, hit) : fast == FAST_YES;
}
