/* Sorted lists of pairs of bodies, and of their members. */
#ifndef HM_WORLD_PAIR_LIST_H
#define HM_WORLD_PAIR_LIST_H

#include "base/vec.h"

/* Sorted by a and then b. */
typedef struct {
    hm_pair *pairs;
    size_t count, capacity;
} hm_pair_list;

typedef struct {
    hm_pair ids;
    int32_t member_a, member_b;
} hm_member_pair;

static inline hm_pair ordered_ids(hm_id a, hm_id b) {
    return a < b ? (hm_pair){a, b} : (hm_pair){b, a};
}

static inline bool pairs_equal(hm_pair first, hm_pair second) {
    return first.a == second.a && first.b == second.b;
}

static inline bool pair_comes_before(hm_pair first, hm_pair second) {
    return first.a != second.a ? first.a < second.a : first.b < second.b;
}

/* Negative if the first comes before the second. */
static inline int compare_member_pairs(const hm_member_pair *first, const hm_member_pair *second) {
    if (!pairs_equal(first->ids, second->ids)) {
        return pair_comes_before(first->ids, second->ids) ? -1 : 1;
    }
    return first->member_a != second->member_a ? first->member_a - second->member_a
                                               : first->member_b - second->member_b;
}

/* Where a pair is, or would go, among sorted items that each start with one. */
static inline size_t hm_search_pairs(const void *items, size_t count, size_t item_size,
                                     hm_pair pair) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (pair_comes_before(*(const hm_pair *)((const char *)items + middle * item_size), pair)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static inline bool pair_is_listed(const hm_pair_list *list, hm_pair pair) {
    size_t at = hm_search_pairs(list->pairs, list->count, sizeof pair, pair);
    return at < list->count && pairs_equal(list->pairs[at], pair);
}

#endif
