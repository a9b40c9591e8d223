/* A snapshot is a copy of the world's state, and a version of each editable shape that it holds. */
#include "base/alloc.h"
#include "base/buffer.h"
#include "base/error.h"
#include "edit/versions.h"
#include "world/proxies.h"
#include "world/state_copy.h"

#include <string.h>

typedef struct {
    hm_saved_shape *items;
    size_t count, capacity;
} version_list;

struct hm_snapshot {
    bool is_saved;
    bool count_touching;
    hm_world_state state;
    version_list versions;
    /* A save fills this first, so that one that fails leaves the snapshot as it was. */
    version_list next_versions;
};

hm_snapshot *hm_snapshot_new(hm_error *error) {
    return hm_alloc_zeroed(1, sizeof(hm_snapshot), error);
}

static void release_versions(version_list *list) {
    while (list->count > 0) {
        hm_release_version(&list->items[--list->count]);
    }
}

void hm_snapshot_free(hm_snapshot *snapshot) {
    if (!snapshot) {
        return;
    }
    release_versions(&snapshot->versions);
    hm_state_free(&snapshot->state);
    hm_free(snapshot->versions.items);
    hm_free(snapshot->next_versions.items);
    hm_free(snapshot);
}

static bool save_editable_shapes(hm_world *world, hm_snapshot *snapshot, hm_error *error) {
    hm_shape_set *changing = &world->changing;
    version_list *next = &snapshot->next_versions;
    hm_shape_set_clear(changing);
    if (!hm_list_state_shapes(&world->state, changing, true, error) ||
        !hm_reserve(&next->items, &next->capacity, changing->count, sizeof *next->items, error) ||
        !hm_reserve(&snapshot->versions.items, &snapshot->versions.capacity, changing->count,
                    sizeof *next->items, error)) {
        return false;
    }
    for (size_t i = 0; i < changing->count; i++) {
        hm_shape *shape = (hm_shape *)changing->shapes[i];
        if (shape->editable && !hm_save_version(shape, &next->items[next->count], error)) {
            release_versions(next);
            return false;
        }
        next->count += shape->editable;
    }
    release_versions(&snapshot->versions);
    version_list released = snapshot->versions;
    snapshot->versions = *next;
    *next = released;
    return true;
}

bool hm_world_save(hm_world *world, hm_snapshot *snapshot, hm_error *error) {
    if (!hm_check_given(world, "world", error) || !hm_check_given(snapshot, "snapshot", error) ||
        !hm_state_reserve(&snapshot->state, world->state.slot_capacity, error) ||
        !hm_state_reserve_lists(&snapshot->state, &world->state, true, error) ||
        !save_editable_shapes(world, snapshot, error)) {
        return false;
    }
    hm_state_copy(&snapshot->state, &world->state);
    snapshot->count_touching = world->count_touching;
    snapshot->is_saved = true;
    return true;
}

static bool check_snapshot(const hm_world *world, const hm_snapshot *snapshot, hm_error *error) {
    if (!hm_check_given(world, "world", error) || !hm_check_given(snapshot, "snapshot", error)) {
        return false;
    }
    if (!snapshot->is_saved) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "snapshot is empty: nothing was saved in it");
    }
    return snapshot->count_touching == world->count_touching ||
           hm_fail(error, HM_ERROR_ARGUMENT, "snapshot is of a world with another count_touching");
}

static inline bool body_cores_equal(const hm_body_core *a, const hm_body_core *b) {
    return a->shape == b->shape && a->layers == b->layers && a->ignores == b->ignores &&
           pose_equal(&a->pose, &b->pose);
}

/* Sets the bit of each slot whose proxy the restore changes, and returns the slots covered. */
static uint32_t find_changed_slots(const hm_world_state *now, const hm_world_state *saved,
                                   uint64_t *changed) {
    uint32_t common = now->slot_count < saved->slot_count ? now->slot_count : saved->slot_count;
    uint32_t count = now->slot_count + saved->slot_count - common;
    memset(changed, 0, (count + 63) / 64 * sizeof *changed);
    for (uint32_t slot = 0; slot < count; slot++) {
        bool same = slot < common && now->tags[slot].flags == saved->tags[slot].flags &&
                    body_cores_equal(&now->cores[slot], &saved->cores[slot]);
        changed[slot / 64] |= (uint64_t)!same << slot % 64;
    }
    return count;
}

bool hm_world_restore(hm_world *world, const hm_snapshot *snapshot, hm_error *error) {
    if (!check_snapshot(world, snapshot, error)) {
        return false;
    }
    size_t most_regions = 0;
    for (size_t i = 0; i < snapshot->versions.count; i++) {
        most_regions += hm_mark_pages_to_restore(&snapshot->versions.items[i]);
    }
    hm_restored_regions *restored = &world->restored;
    if (!hm_world_reserve(world, snapshot->state.slot_count, error) ||
        !hm_scratch_reserve(&world->scratch, world->state.slot_capacity / 64, sizeof(uint64_t),
                            error) ||
        !hm_reserve(&restored->items, &restored->capacity,
                    most_regions > restored->capacity ? with_headroom(most_regions) : 0,
                    sizeof *restored->items, error) ||
        !hm_state_reserve_lists(&world->state, &snapshot->state, false, error)) {
        return false;
    }
    restored->count = 0;
    for (size_t i = 0; i < snapshot->versions.count; i++) {
        restored->count =
            hm_restore_version(&snapshot->versions.items[i], restored->items, restored->count);
    }
    uint64_t *changed = world->scratch.bytes;
    uint32_t slots = find_changed_slots(&world->state, &snapshot->state, changed);
    hm_state_copy(&world->state, &snapshot->state);
    for (uint32_t word = 0; word < (slots + 63) / 64; word++) {
        for (uint64_t bits = changed[word]; bits; bits &= bits - 1) {
            hm_refresh_proxy(world, 64 * word + (uint32_t)lowest_bit(bits));
        }
    }
    return true;
}

const hm_shape_region *hm_world_restored_regions(const hm_world *world, size_t *count) {
    if (count) {
        *count = world ? world->restored.count : 0;
    }
    return world ? world->restored.items : NULL;
}
