/* An update's results as integers. A pair key is a kind and then two slots, so sorting the keys
 * gives one order whatever the broad phase and the threads did. */
#ifndef HM_WORLD_PAIR_KEYS_H
#define HM_WORLD_PAIR_KEYS_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PAIR_CONTACT, /* the lower slot first */
    PAIR_INSIDE,  /* the container first */
    PAIR_PASSING  /* a fast body's contact that began and ended within the frame */
} hm_pair_kind;

typedef struct {
    const uint64_t *keys; /* sorted */
    uint32_t count;
    uint32_t slot_bits;
    uint32_t *spare; /* a number for each key and each pair of the last results, and four more */
} hm_pair_keys;

/* A list for more pairs or events than this shrinks when it is mostly unused, as it is once a large
 * world's first frame has begun all its contacts, or a pile has scattered. */
#define HM_RESULTS_ALWAYS_KEPT 131072

static inline bool is_mostly_unused(size_t capacity, size_t count) {
    return capacity > HM_RESULTS_ALWAYS_KEPT && count <= capacity / 4;
}

static inline uint64_t pair_key(hm_pair_kind kind, uint32_t a, uint32_t b, uint32_t slot_bits) {
    return ((uint64_t)kind << slot_bits | a) << slot_bits | b;
}

#endif
