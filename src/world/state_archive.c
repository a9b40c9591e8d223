#include "world/state_archive.h"

#include "base/alloc.h"
#include "world/records.h"
#include "world/results_archive.h"

#define LEAST_SLOT_BYTES 14

static void archive_path(hm_archive *archive, hm_world_state *state, uint32_t slot) {
    bool reads = archive_reads(archive);
    if (reads) {
        if (!hm_archive_succeeded(archive, hm_reserve_ccd_states(state, 1, archive->error) &&
                                               hm_reserve_waypoints(state, 1, archive->error))) {
            return;
        }
        hm_restart_path(state, slot);
    }
    hm_ccd_state *ccd = &state->ccd_states[state->links[slot].ccd_index];
    const hm_waypoints *waypoints =
        ccd->waypoints_index == HM_NO_INDEX ? NULL : &state->waypoints[ccd->waypoints_index];
    hm_pose start = hm_archive_pose(archive, &ccd->start);
    uint64_t count = archive_number(archive, waypoints ? waypoints->count : 0, 1);
    hm_archive_require(archive, count <= HM_MOST_WAYPOINTS, "a path has too many corners");
    hm_waypoints path = {.slot = slot, .count = (uint32_t)count};
    for (uint64_t i = 0; i < count && !archive->failed; i++) {
        path.poses[i] = hm_archive_pose(archive, waypoints ? &waypoints->poses[i] : &start);
    }
    if (!reads || archive->failed) {
        return;
    }
    ccd->start = start;
    if (count > 0) {
        ccd->waypoints_index = (uint32_t)state->waypoints_count++;
        state->waypoints[ccd->waypoints_index] = path;
    }
}

static void archive_mover(hm_archive *archive, hm_world_state *state, uint32_t slot) {
    const hm_mover_state *kept = mover_state_of(state, slot);
    if (!hm_archive_bool(archive, kept != NULL)) {
        return;
    }
    hm_mover_state mover = hm_archive_mover_state(archive, kept ? *kept : (hm_mover_state){0});
    if (archive_reads(archive) &&
        hm_archive_succeeded(archive, hm_reserve_mover_states(state, 1, archive->error))) {
        *hm_need_mover_state(state, slot) = mover;
    }
}

static void archive_body(hm_archive *archive, hm_world_state *state, uint32_t slot,
                         const hm_shape_table *shapes) {
    hm_body_core core = state->cores[slot];
    const hm_shape *shape = hm_archive_shape(archive, shapes, core.shape);
    core.pose = hm_archive_pose(archive, &core.pose);
    core.layers = archive_u32(archive, core.layers);
    core.ignores = archive_u32(archive, core.ignores);
    uint32_t flags = (uint32_t)archive_number(archive, state->tags[slot].flags & TAG_PUBLIC, 1);
    uint32_t teleports = archive_u32(archive, state->links[slot].teleports);
    if (!hm_archive_require(archive, core.layers != 0 && !(flags & ~(uint32_t)TAG_KNOWN_FLAGS),
                            "a body has no layer, or an unknown flag")) {
        return;
    }
    if (archive_reads(archive)) {
        core.shape = hm_shape_retain(shape);
        state->cores[slot] = core;
        set_body_flags(state, slot, TAG_LIVE | flags);
        state->links[slot].teleports = teleports;
        state->body_count++;
    }
    if (flags & HM_BODY_FAST) {
        archive_path(archive, state, slot);
    }
    archive_mover(archive, state, slot);
}

static void archive_slot(hm_archive *archive, hm_world_state *state, uint32_t slot,
                         const hm_shape_table *shapes) {
    if (archive_reads(archive)) {
        state->cores[slot] = (hm_body_core){0};
        state->tags[slot] = (hm_body_tag){0};
        state->links[slot] = (hm_body_links){HM_NOT_LISTED, HM_NO_INDEX, HM_NO_INDEX, 0};
        state->slot_count++;
    }
    uint32_t generation = archive_u32(archive, state->tags[slot].generation);
    uint64_t user = archive_u64(archive, state->tags[slot].user);
    bool added = hm_archive_bool(archive, slot_was_added(state, slot));
    if (archive_reads(archive)) {
        hm_archive_require(archive, generation >= 1 && generation <= HM_LAST_GENERATION,
                           "an id is out of range");
        /* Being changed at this update has its pairs tested afresh. */
        state->tags[slot] = (hm_body_tag){user, generation, 0, (uint16_t)state->updates};
        state->added[slot / 64] |= (uint64_t)added << slot % 64;
        state->any_added |= added;
    }
    if (hm_archive_bool(archive, state->tags[slot].flags & TAG_LIVE)) {
        archive_body(archive, state, slot, shapes);
    }
}

/* The slots of a free list in order, and then HM_NO_INDEX. */
static void archive_free_list(hm_archive *archive, hm_world_state *state, uint32_t *link) {
    for (uint32_t slot; (slot = archive_u32(archive, *link)) != HM_NO_INDEX;
         link = &state->links[slot].next_free) {
        if (!archive_reads(archive)) {
            continue;
        }
        bool is_free = slot < state->slot_count && !(state->tags[slot].flags & TAG_LIVE) &&
                       state->links[slot].next_free == HM_NOT_LISTED &&
                       state->tags[slot].generation < HM_LAST_GENERATION;
        if (!hm_archive_require(archive, is_free, "a free id is in use")) {
            return;
        }
        *link = slot;
        state->links[slot].next_free = HM_NO_INDEX;
    }
}

void hm_archive_state(hm_archive *archive, hm_world *world, const hm_shape_table *shapes) {
    hm_world_state *state = &world->state;
    uint32_t slot_count = hm_archive_count(archive, state->slot_count, LEAST_SLOT_BYTES);
    if (archive_reads(archive) && !archive->failed) {
        hm_archive_succeeded(archive, hm_world_reserve(world, slot_count, archive->error));
    }
    for (uint32_t slot = 0; slot < slot_count && !archive->failed; slot++) {
        archive_slot(archive, state, slot, shapes);
    }
    /* Results may name retiring slots but not free ones, so they are checked between the lists. */
    archive_free_list(archive, state, &state->first_retiring);
    hm_archive_results(archive, state);
    archive_free_list(archive, state, &state->first_free);
}
