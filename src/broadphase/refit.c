#include "broadphase/refit.h"

#include "broadphase/strip_tree.h"

/* A location is the number of a partition or of the overflow, and then a position in its index. */
#define OVERFLOW_INDEX PARTITION_COUNT
#define POSITION_BITS 27
/* A proxy is refitted in place if its new box is within this many of its sizes of the old one. */
#define REFIT_RANGE 2

/* Most indexes are rebuilt before any refit, so their locations are found on demand. */
static void find_locations(hm_broadphase *broadphase, uint32_t number) {
    hm_partition *partition = &broadphase->partitions[number];
    if (partition->locations_known) {
        return;
    }
    const hm_strips index = partition->index;
    uint32_t *locations = broadphase->locations;
    uint32_t unwanted;
    for (uint32_t at = 0; at < index.count; at++) {
        uint32_t entry = index.entries[at];
        *(entry & HM_ENTRY_PRIMARY ? &locations[entry & HM_ENTRY_PROXY] : &unwanted) =
            number << POSITION_BITS | at;
    }
    partition->locations_known = true;
}

static bool moved_a_little(hm_fbox from, hm_fbox to) {
    float range = REFIT_RANGE * greater_float(to.max_x - to.min_x, to.max_y - to.min_y);
    return fbox_overlaps(
        from, (hm_fbox){to.min_x - range, to.min_y - range, to.max_x + range, to.max_y + range});
}

static bool needs_entry(hm_proxy_status status) {
    return status.partition != PARTITION_NONE && !(status.flags & PROXY_EMPTY);
}

/* Refits the proxy's entry where it is, or else erases it and returns false. */
static bool refit_entry(hm_broadphase *broadphase, uint32_t proxy) {
    hm_proxy_status *status = &broadphase->statuses[proxy];
    hm_fbox box = broadphase->boxes[proxy];
    uint32_t number = broadphase->locations[proxy] >> POSITION_BITS;
    uint32_t at = broadphase->locations[proxy] & ((1U << POSITION_BITS) - 1);
    hm_strips *index =
        number == OVERFLOW_INDEX ? &broadphase->overflow : &broadphase->partitions[number].index;
    if (at < index->count &&
        (index->entries[at] & (HM_ENTRY_PRIMARY | HM_ENTRY_PROXY)) == (HM_ENTRY_PRIMARY | proxy)) {
        if (needs_entry(*status) &&
            (number == OVERFLOW_INDEX ||
             (number == status->partition && moved_a_little(lanes_get(&index->lanes, at), box)))) {
            hm_strips_refit(index, at, entry_of_proxy(proxy, status->flags), box,
                            broadphase->layers[proxy]);
            return true;
        }
        hm_strips_erase(index, at);
    }
    status->flags &= (uint16_t)~PROXY_IN_STATIC_INDEX;
    if (status->partition == PARTITION_STATIC) {
        hm_join_partition(broadphase, proxy, PARTITION_PENDING_STATIC);
    }
    return false;
}

void hm_refit_static_index(hm_broadphase *broadphase) {
    hm_proxy_status *statuses = broadphase->statuses;
    const uint32_t *dirty = broadphase->dirty;
    hm_strips_clear(&broadphase->overflow);
    for (uint32_t i = 0, count = broadphase->dirty_count; i < count; i++) {
        uint32_t proxy = dirty[i];
        statuses[proxy].flags &= (uint16_t)~PROXY_DIRTY;
        if (HM_UNLIKELY(statuses[proxy].flags & PROXY_IN_STATIC_INDEX)) {
            find_locations(broadphase, PARTITION_STATIC);
            refit_entry(broadphase, proxy);
        }
    }
    broadphase->dirty_count = 0;
}

/* Balances the time that queries spend scanning the overflow against the time to rebuild. */
static uint32_t overflow_limit(uint32_t capacity) {
    return 32 + 6 * (uint32_t)sqrt(capacity);
}

static void append_to_overflow(const hm_broadphase *broadphase, hm_strips *overflow,
                               uint32_t proxy) {
    broadphase->locations[proxy] = (uint32_t)OVERFLOW_INDEX << POSITION_BITS | overflow->count;
    hm_strips_append(overflow, entry_of_proxy(proxy, broadphase->statuses[proxy].flags),
                     broadphase->boxes[proxy], broadphase->layers[proxy]);
}

bool hm_reserve_overflow(hm_broadphase *broadphase, uint32_t capacity, hm_error *error) {
    hm_strips *overflow = &broadphase->overflow;
    if (overflow_limit(capacity) <= overflow->capacity) {
        return true;
    }
    hm_strips larger = {0};
    if (!hm_strips_reserve_entries(&larger, overflow_limit(capacity), error)) {
        return false;
    }
    for (uint32_t at = 0; at < overflow->count; at++) {
        if (overflow->entries[at] & HM_ENTRY_PRIMARY) {
            append_to_overflow(broadphase, &larger, overflow->entries[at] & HM_ENTRY_PROXY);
        }
    }
    hm_strips_free(overflow);
    *overflow = larger;
    return true;
}

static bool rebuild_is_cheaper(const hm_broadphase *broadphase) {
    uint32_t proxy_count = 0;
    bool degraded = false;
    for (uint32_t number = 0; number < broadphase->partition_count; number++) {
        proxy_count += broadphase->partitions[number].member_count;
        degraded |= strips_need_rebuild(&broadphase->partitions[number].index);
    }
    return degraded || broadphase->dirty_count > 64 + proxy_count / 2;
}

bool hm_refit_all_indexes(hm_broadphase *broadphase) {
    if (rebuild_is_cheaper(broadphase)) {
        return false;
    }
    for (uint32_t number = 0; number < broadphase->partition_count; number++) {
        find_locations(broadphase, number);
    }
    for (; broadphase->dirty_count > 0; broadphase->dirty_count--) {
        uint32_t proxy = broadphase->dirty[broadphase->dirty_count - 1];
        if (!refit_entry(broadphase, proxy) && needs_entry(broadphase->statuses[proxy])) {
            if (broadphase->overflow.count >= overflow_limit(broadphase->capacity)) {
                return false;
            }
            append_to_overflow(broadphase, &broadphase->overflow, proxy);
        }
        broadphase->statuses[proxy].flags &= (uint16_t)~PROXY_DIRTY;
    }
    return true;
}
