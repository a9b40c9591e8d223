#include "broadphase/partitions.h"

#include "broadphase/strip_build.h"

/* What a pending static proxy costs in one frame, where a rebuild of the static index costs 1 for
 * each of its members. */
#define PENDING_STATIC_COST 4U

/* With none left for these layers, the dynamic partition gives the same pairs more slowly. */
static uint32_t non_self_colliding_partition(hm_broadphase *broadphase, uint32_t layers) {
    uint32_t vacant = PARTITION_DYNAMIC;
    for (uint32_t number = PARTITION_FIRST_NON_SELF_COLLIDING; number < broadphase->partition_count;
         number++) {
        const hm_partition *partition = &broadphase->partitions[number];
        if (partition->any_layers == layers) {
            return number;
        }
        vacant = vacant == PARTITION_DYNAMIC && partition->member_count == 0 ? number : vacant;
    }
    bool can_open = vacant == PARTITION_DYNAMIC && broadphase->partition_count < PARTITION_COUNT;
    return can_open ? broadphase->partition_count++ : vacant;
}

uint32_t hm_choose_partition(hm_broadphase *broadphase, uint32_t proxy, hm_proxy_filter filter) {
    if (filter.is_static) {
        bool stays = broadphase->statuses[proxy].partition == PARTITION_STATIC;
        return stays ? PARTITION_STATIC : PARTITION_PENDING_STATIC;
    }
    return filter.layers & ~filter.ignores
               ? PARTITION_DYNAMIC
               : non_self_colliding_partition(broadphase, filter.layers);
}

static void add_member(hm_partition *partition, uint32_t layers, uint32_t ignores) {
    if (partition->member_count++ == 0) {
        partition->any_layers = partition->any_ignores = 0;
        partition->all_layers = partition->all_ignores = UINT32_MAX;
    }
    partition->any_layers |= layers;
    partition->all_layers &= layers;
    partition->any_ignores |= ignores;
    partition->all_ignores &= ignores;
}

void hm_join_partition(hm_broadphase *broadphase, uint32_t proxy, uint32_t number) {
    uint64_t *in_partition = broadphase->members[proxy / 64].in_partition;
    uint64_t bit = (uint64_t)1 << proxy % 64;
    uint32_t old_number = broadphase->statuses[proxy].partition;
    if (old_number != PARTITION_NONE) {
        in_partition[old_number] &= ~bit;
        broadphase->partitions[old_number].member_count--;
    }
    if (number != PARTITION_NONE) {
        in_partition[number] |= bit;
        add_member(&broadphase->partitions[number], broadphase->layers[proxy],
                   broadphase->ignores[proxy]);
    }
    broadphase->statuses[proxy].partition = (uint16_t)number;
}

/* Writes an entry for each member that has a box, and returns how many. */
static uint32_t list_entries(const hm_broadphase *broadphase, uint32_t number, uint32_t *entries) {
    const hm_proxy_status *statuses = broadphase->statuses;
    uint32_t count = 0;
    uint32_t members_left = broadphase->partitions[number].member_count;
    for (uint32_t word = 0; members_left > 0; word++) {
        for (uint64_t bits = broadphase->members[word].in_partition[number]; bits;
             bits &= bits - 1) {
            uint32_t proxy = word * 64 + (uint32_t)lowest_bit(bits);
            uint32_t flags = statuses[proxy].flags;
            entries[count] = entry_of_proxy(proxy, flags);
            count += !(flags & PROXY_EMPTY);
            members_left--;
        }
    }
    return count;
}

static bool build_index(hm_broadphase *broadphase, uint32_t number, hm_error *error) {
    hm_partition *partition = &broadphase->partitions[number];
    bool layers_differ = partition->any_layers != partition->all_layers;
    hm_strips_input input = {.entries = broadphase->dirty,
                             .count = list_entries(broadphase, number, broadphase->dirty),
                             .boxes = broadphase->boxes,
                             .layers = partition->any_layers,
                             .layers_by_proxy = layers_differ ? broadphase->layers : NULL,
                             .sweepable = number == PARTITION_DYNAMIC};
    partition->locations_known = false;
    return hm_strips_build(&partition->index, input, broadphase->scratch, broadphase->pool, error);
}

/* Merges the pending static proxies in once keeping them apart has cost as much as a rebuild. */
static bool build_static_index_if_due(hm_broadphase *broadphase, hm_error *error) {
    const hm_partition *merged = &broadphase->partitions[PARTITION_STATIC];
    const hm_partition *pending = &broadphase->partitions[PARTITION_PENDING_STATIC];
    broadphase->pending_cost += (uint64_t)PENDING_STATIC_COST * pending->member_count;
    if (broadphase->pending_cost <= merged->member_count && !strips_need_rebuild(&merged->index)) {
        return true;
    }
    for (uint32_t word = 0; pending->member_count > 0; word++) {
        uint64_t bits = broadphase->members[word].in_partition[PARTITION_PENDING_STATIC];
        for (; bits; bits &= bits - 1) {
            uint32_t proxy = word * 64 + (uint32_t)lowest_bit(bits);
            hm_join_partition(broadphase, proxy, PARTITION_STATIC);
            broadphase->statuses[proxy].flags |= PROXY_IN_STATIC_INDEX;
        }
    }
    bool built = build_index(broadphase, PARTITION_STATIC, error);
    /* A failure leaves the index empty, so it stays due. */
    broadphase->pending_cost = built ? 0 : UINT32_MAX;
    return built;
}

bool hm_build_partitions(hm_broadphase *broadphase, hm_error *error) {
    if (!build_static_index_if_due(broadphase, error)) {
        return false;
    }
    for (uint32_t number = PARTITION_PENDING_STATIC; number < broadphase->partition_count;
         number++) {
        if (!build_index(broadphase, number, error)) {
            return false;
        }
    }
    return true;
}
