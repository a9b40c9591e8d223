/* Pairs of bodies that were told to ignore each other. */
#ifndef HM_WORLD_IGNORED_PAIRS_H
#define HM_WORLD_IGNORED_PAIRS_H

#include "world/state.h"

/* The slots may come in either order. */
static inline bool bodies_ignore_each_other(const hm_world_state *state, uint32_t a, uint32_t b) {
    return state->tags[a].flags & state->tags[b].flags & TAG_IGNORES_SOME &&
           pair_is_listed(&state->ignored, ordered_ids(id_in_slot(state, a), id_in_slot(state, b)));
}

/* Whether layers and ignored pairs let two bodies pair. */
static inline bool filters_allow_pair(const hm_world_state *state, uint32_t a, uint32_t b) {
    return layers_pair(&state->cores[a], &state->cores[b]) &&
           !bodies_ignore_each_other(state, a, b);
}

/* After an update: forgets the pairs of removed bodies. */
void hm_prune_ignored_pairs(hm_world_state *state);

#endif
