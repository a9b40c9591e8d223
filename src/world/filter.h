/* Applying an hm_filter: which bodies a query sees, and which of their members. */
#ifndef HM_WORLD_FILTER_H
#define HM_WORLD_FILTER_H

#include "narrowphase/dispatch.h"
#include "world/state.h"

/* Checks a caller's filter (or NULL), and copies it with the defaults filled in: `layers` is never
 * 0, and `up` has length 1. The functions below take only such a copy. */
bool hm_read_filter(hm_filter *filter, const hm_filter *given, hm_error *error);

/* Every test of a whole body but that of its layers, which the broad phase makes. */
bool hm_filter_takes_body(const hm_filter *filter, const hm_world_state *state, uint32_t slot);

/* Asks the predicate about a member of a body's own group or tile grid. */
static inline bool filter_takes_member(const hm_filter *filter, hm_id id, int32_t member) {
    return !filter->accept || filter->accept(filter->user, id, member);
}

/* A body that the filter takes. */
typedef struct {
    const hm_filter *filter;
    hm_id id;
    hm_placed placed; /* it skips one-way tiles unless they are solid */
    bool one_way;     /* it has HM_BODY_ONE_WAY, and that is not solid */
    bool by_member;   /* the predicate may leave out some of its members */
} hm_filtered_body;

static inline hm_filtered_body filtered_body(const hm_filter *filter, const hm_world_state *state,
                                             uint32_t slot) {
    const hm_body_core *core = &state->cores[slot];
    bool is_open = filter->one_way != HM_ONE_WAY_SOLID;
    return (hm_filtered_body){filter,
                              id_in_slot(state, slot),
                              {core->shape, &core->pose, is_open && core->shape->has_one_way},
                              is_open && state->tags[slot].flags & HM_BODY_ONE_WAY,
                              filter->accept && core->shape->nesting > 0};
}

/* The dispatcher's questions, with what the filter leaves of a body as b. One-way ground that is
 * solid from above is there only for a sweep. */
bool hm_filtered_overlaps(hm_placed a, const hm_filtered_body *b);
bool hm_filtered_intersects(hm_placed a, const hm_filtered_body *b);
/* Whether a touches a piece that is a point or segment. */
bool hm_filtered_touches_thin(hm_placed a, const hm_filtered_body *b);
bool hm_filtered_contains(hm_placed a, const hm_filtered_body *b);
bool hm_filtered_distance(hm_placed a, const hm_filtered_body *b, double limit,
                          hm_distance_result *result);
bool hm_filtered_sweep(const hm_placed *a, hm_vec move, const hm_filtered_body *b, hm_hit *hit);

#endif
