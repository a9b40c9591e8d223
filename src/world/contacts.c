#include "world/contacts.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/radix_sort.h"
#include "narrowphase/dispatch.h"
#include "world/ccd.h"
#include "world/ignored_pairs.h"
#include "world/long_paths.h"

#include <string.h>

/* Bodies are prefetched this many candidate pairs before they are tested. */
#define CANDIDATE_PREFETCH 8U
/* The sort needs a second array of keys. */
#define SCRATCH_PER_KEY (2 * sizeof(uint64_t))

typedef struct {
    const hm_world *world;
    uint32_t slot_bits;
    uint64_t *keys;
    size_t capacity;
    /* Guarded by the pool's lock. Past the capacity, keys are only counted. */
    size_t key_count, pair_count;
} contact_search;

typedef struct {
    uint64_t keys[3 * HM_PAIR_BATCH]; /* a contact, and each body inside the other */
    size_t count, inside_count;
} key_batch;

static bool was_listed(const hm_world_state *state, const hm_pair_list *list, uint32_t a,
                       uint32_t b) {
    return pair_is_listed(list, (hm_pair){id_in_slot(state, a), id_in_slot(state, b)});
}

static bool may_have_changed(const hm_world_state *state, uint32_t slot) {
    return state->tags[slot].changed_at == (uint16_t)state->updates ||
           state->cores[slot].shape->may_change;
}

static inline hm_placed placed_in_slot(const hm_world_state *state, uint32_t slot) {
    return (hm_placed){.shape = state->cores[slot].shape, .pose = &state->cores[slot].pose};
}

static bool in_contact(const hm_world *world, uint32_t a, uint32_t b) {
    hm_placed first = placed_in_slot(&world->state, a);
    hm_placed second = placed_in_slot(&world->state, b);
    return world->count_touching ? hm_pair_intersects(first, second)
                                 : hm_pair_overlaps(first, second);
}

static void test_containment(const contact_search *search, uint32_t outer, uint32_t inner,
                             bool changed, key_batch *batch) {
    const hm_world_state *state = &search->world->state;
    if (state->tags[outer].flags & HM_BODY_REPORT_INSIDE &&
        (changed ? hm_pair_contains(placed_in_slot(state, outer), placed_in_slot(state, inner))
                 : was_listed(state, &state->insides, outer, inner))) {
        batch->keys[batch->count++] = pair_key(PAIR_INSIDE, outer, inner, search->slot_bits);
        batch->inside_count++;
    }
}

/* Whether a contact began on the way to the two bodies' poses. */
static bool began_on_the_way(const hm_world_state *state, hm_proxy_pair pair) {
    hm_hit hit;
    return !bodies_ignore_each_other(state, pair.a, pair.b) &&
           hm_sweep_bodies(state, pair.a, pair.b, &hit) &&
           !was_listed(state, &state->contacts, pair.a, pair.b);
}

/* Two bodies that have not changed since the last update keep its results. */
static void test_candidate(const contact_search *search, hm_proxy_pair pair, key_batch *batch) {
    const hm_world_state *state = &search->world->state;
    uint32_t flags = state->tags[pair.a].flags | state->tags[pair.b].flags;
    if (bodies_ignore_each_other(state, pair.a, pair.b)) {
        return;
    }
    bool changed = may_have_changed(state, pair.a) || may_have_changed(state, pair.b);
    if (changed ? in_contact(search->world, pair.a, pair.b)
                : was_listed(state, &state->contacts, pair.a, pair.b)) {
        batch->keys[batch->count++] = pair_key(PAIR_CONTACT, pair.a, pair.b, search->slot_bits);
        if (flags & HM_BODY_REPORT_INSIDE) {
            test_containment(search, pair.a, pair.b, changed, batch);
            test_containment(search, pair.b, pair.a, changed, batch);
        }
    } else if ((flags & (HM_BODY_FAST | TAG_LONG_PATH)) == HM_BODY_FAST &&
               began_on_the_way(state, pair)) {
        batch->keys[batch->count++] = pair_key(PAIR_PASSING, pair.a, pair.b, search->slot_bits);
    }
}

/* False once there are too many pairs. */
static bool store_keys(contact_search *search, const key_batch *batch) {
    hm_pool_lock(search->world->pool);
    size_t start = search->key_count;
    bool wanted = search->pair_count <= search->world->max_pairs;
    if (wanted) {
        search->key_count += batch->count;
        search->pair_count += batch->count - batch->inside_count;
    }
    hm_pool_unlock(search->world->pool);
    if (wanted && start + batch->count <= search->capacity) {
        memcpy(search->keys + start, batch->keys, batch->count * sizeof *batch->keys);
    }
    return wanted;
}

HM_ALWAYS_INLINE void prefetch_candidate(const hm_world_state *state, uint32_t slot) {
    prefetch_body(state->cores, state->tags, slot);
    if (state->ccd_count > 0) {
        HM_PREFETCH(&state->links[slot]);
    }
}

/* A second step, as the body's links must have arrived first. */
HM_ALWAYS_INLINE void prefetch_ccd_state(const hm_world_state *state, uint32_t slot) {
    uint32_t index = state->links[slot].ccd_index;
    if (index != HM_NO_INDEX) {
        HM_PREFETCH(&state->ccd_states[index].start);
        HM_PREFETCH(&state->ccd_states[index].waypoints_index);
    }
}

static bool test_pairs(void *context, const hm_pair_batch *pairs) {
    contact_search *search = context;
    const uint32_t slot_bits = search->slot_bits;
    key_batch batch;
    batch.count = pairs->certain_count;
    batch.inside_count = 0;
    for (size_t i = 0; i < pairs->certain_count; i++) {
        batch.keys[i] = pair_key(PAIR_CONTACT, pairs->certain[i].a, pairs->certain[i].b, slot_bits);
    }
    for (size_t i = 0; i < pairs->candidate_count + CANDIDATE_PREFETCH; i++) {
        if (i < pairs->candidate_count) {
            prefetch_candidate(&search->world->state, pairs->candidates[i].a);
            prefetch_candidate(&search->world->state, pairs->candidates[i].b);
        }
        size_t halfway = i - CANDIDATE_PREFETCH / 2;
        if (search->world->state.ccd_count > 0 && halfway < pairs->candidate_count) {
            prefetch_ccd_state(&search->world->state, pairs->candidates[halfway].a);
            prefetch_ccd_state(&search->world->state, pairs->candidates[halfway].b);
        }
        if (i >= CANDIDATE_PREFETCH) {
            test_candidate(search, pairs->candidates[i - CANDIDATE_PREFETCH], &batch);
        }
    }
    return store_keys(search, &batch);
}

/* The pairs that end in contact are left to test_pairs. */
static bool test_long_path_pairs(void *context, const hm_pair_batch *pairs) {
    contact_search *search = context;
    key_batch batch;
    batch.count = batch.inside_count = 0;
    for (size_t i = 0; i < pairs->candidate_count; i++) {
        hm_proxy_pair pair = pairs->candidates[i];
        if (began_on_the_way(&search->world->state, pair) &&
            !in_contact(search->world, pair.a, pair.b)) {
            batch.keys[batch.count++] = pair_key(PAIR_PASSING, pair.a, pair.b, search->slot_bits);
        }
    }
    return store_keys(search, &batch);
}

/* The broad phase shares the scratch, and needs about two keys' worth for each body. */
static void drop_oversized_scratch(hm_world *world) {
    const hm_world_state *state = &world->state;
    size_t used = state->contacts.count + state->insides.count +
                  state->event_starts[HM_EVENT_KINDS] + 2 * (size_t)state->slot_count;
    if (is_mostly_unused(world->scratch.size / SCRATCH_PER_KEY, used)) {
        hm_free(world->scratch.bytes);
        world->scratch = (hm_scratch){0};
    }
}

bool hm_find_contacts(hm_world *world, hm_pair_keys *found, hm_error *error) {
    const hm_world_state *state = &world->state;
    contact_search search = {.world = world,
                             .slot_bits = (uint32_t)highest_bit(state->slot_count | 1) + 1,
                             .key_count = state->contacts.count + state->insides.count};
    drop_oversized_scratch(world);
    /* Jobs cannot allocate, so a search that outgrows its buffer is run again with a larger one. */
    do {
        if (!hm_scratch_reserve(&world->scratch, search.key_count + 2, SCRATCH_PER_KEY, error)) {
            return false;
        }
        search.keys = world->scratch.bytes;
        search.capacity = world->scratch.size / SCRATCH_PER_KEY - 2;
        search.key_count = search.pair_count = 0;
        hm_broadphase_find_pairs(world->broadphase, test_pairs, &search);
        hm_find_long_path_pairs(world, test_long_path_pairs, &search);
        if (search.pair_count > world->max_pairs) {
            return hm_fail(error, HM_ERROR_LIMIT,
                           "more than %zu pairs overlap, which is the limit set by max_pairs",
                           world->max_pairs);
        }
    } while (search.key_count > search.capacity);
    uint64_t *second = search.keys + search.capacity + 2;
    uint64_t *sorted = hm_radix_sort(search.keys, second, (uint32_t)search.key_count);
    uint64_t *spare = sorted == second ? search.keys : second;
    *found =
        (hm_pair_keys){sorted, (uint32_t)search.key_count, search.slot_bits, (uint32_t *)spare};
    return true;
}
