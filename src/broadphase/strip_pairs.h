/* Finding the entries whose boxes overlap. */
#ifndef HM_BROADPHASE_STRIP_PAIRS_H
#define HM_BROADPHASE_STRIP_PAIRS_H

#include "broadphase/strips.h"

/* Both keep HM_ENTRY_FILLS_BOX only if the overlap is deeper than any tolerance. */
typedef struct {
    uint32_t a, b;
} hm_entry_pair;

/* Takes up to HM_PAIR_BATCH pairs, which it may overwrite. Returns false to stop the search. */
typedef bool (*hm_entry_pair_callback)(void *context, hm_entry_pair *pairs, size_t count);

/* Pairs the entries from `from` up to `to` with those of `other`, which may be the same index.
 * Calls that together cover every entry give each pair of proxies once. */
void hm_strips_find_pairs(const hm_strips *strips, uint32_t from, uint32_t to,
                          const hm_strips *other, hm_entry_pair_callback callback, void *context);

#endif
