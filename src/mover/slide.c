/* The public calls that slide. A move is worked out without changing the world, and then kept. */
#include "base/error.h"
#include "mover/ride.h"
#include "mover/surroundings.h"
#include "world/moves.h"
#include "world/proxies.h"
#include "world/records.h"

#include <stddef.h>
#include <string.h>

/* What a batch needs to take a slide back, or to finish it. */
typedef struct {
    hm_pose pose; /* before the slide */
    hm_mover_state memory;
    bool had_memory;
    hm_pose end;
    hm_slid_path path;
} slide_undo;

static bool body_is_fast(const hm_world *world, uint32_t slot) {
    return world->state.tags[slot].flags & HM_BODY_FAST;
}

/* The first stuck slide keeps the ride for hm_world_push_out. After that it lapses. */
static void remember_being_stuck(const hm_character *character, const hm_mover_state *before,
                                 hm_mover_state *after) {
    if (after != before) {
        *after = before ? *before : (hm_mover_state){0};
    }
    if (after->stuck) {
        hm_ride_refresh(character, vec(0, 0), after);
    }
    after->stuck = true;
}

/* Most of a result is contacts that are not used, so those are cleared only here, and once. */
static void give_slide_result(hm_slide_result *result, const hm_slide_result *slid) {
    size_t used =
        offsetof(hm_slide_result, contacts) + (size_t)slid->contact_count * sizeof *slid->contacts;
    memcpy(result, slid, used);
    memset((char *)result + used, 0, sizeof *result - used);
}

/* The character must be placed, and the world in sync. `after` may be `before`, and is written only
 * on success. `path` may be NULL. */
static bool work_out_slide(hm_character *character, const hm_mover_state *before, hm_vec move,
                           hm_slide_result *result, hm_mover_state *after, hm_slid_path *path) {
    memset(result, 0, offsetof(hm_slide_result, contacts));
    hm_walker walker;
    walker.at = vec(0, 0);
    walker.result = result;
    walker.path = path;
    result->pose = character->start;
    if (!hm_ride(character, before, move, &walker)) {
        if (character->out_of_memory) {
            return false;
        }
        result->stuck = true;
        remember_being_stuck(character, before, after);
        return true;
    }
    if (character_rise(character, move) > character->touch) {
        character->drop_normal = vec(0, 0);
    }
    hm_walk(character, &walker, move);
    result->pose = pose_moved(&character->start, walker.at);
    if (character->out_of_memory ||
        !(pose_in_range(&result->pose) ||
          hm_check_pose(&result->pose, "the new pose", character->error))) {
        return false;
    }
    hm_ride_remember(character, before, &walker, after);
    result->moved = vec_sub(pose_origin(&result->pose), pose_origin(&character->start));
    if (walker.on_floor) {
        result->on_floor = true;
        result->floor = after->footholds[0].id;
        result->floor_normal = vec_add(after->floor_normal, vec(0, 0));
    }
    return true;
}

static bool slide_body(hm_character *character, hm_world *world, uint32_t slot, hm_vec move,
                       hm_slide_result *result, hm_slid_path *path) {
    const hm_body_core *body = &world->state.cores[slot];
    hm_mover_state *memory = mover_state_of(&world->state, slot);
    hm_mover_state first_memory;
    path->count = 0;
    hm_character_place(character, world, slot, body->shape, &body->pose);
    if (!hm_broadphase_sync_layers(world->broadphase, character_layers(character),
                                   character->error) ||
        !work_out_slide(character, memory, move, result, memory ? memory : &first_memory,
                        body_is_fast(world, slot) ? path : NULL)) {
        return false;
    }
    if (!memory) {
        *hm_need_mover_state(&world->state, slot) = first_memory;
    }
    if (!pose_equal(&result->pose, &body->pose)) {
        hm_place_body(world, slot, &result->pose);
    }
    return true;
}

static void record_slid_path(hm_world *world, uint32_t slot, const hm_pose *start,
                             const hm_slid_path *path, const hm_pose *end) {
    if (!body_is_fast(world, slot) || pose_equal(start, end)) {
        return;
    }
    hm_add_waypoint(&world->state, slot, start);
    for (int32_t i = 0; i < path->count; i++) {
        hm_pose corner = pose_moved(start, path->corners[i]);
        if (pose_in_range(&corner)) {
            hm_add_waypoint(&world->state, slot, &corner);
        }
    }
    hm_add_waypoint(&world->state, slot, end);
}

static bool reserve_slide_records(hm_world *world, size_t new_movers, size_t fast,
                                  hm_error *error) {
    return (new_movers == 0 || hm_reserve_mover_states(&world->state, new_movers, error)) &&
           (fast == 0 || hm_reserve_waypoints(&world->state, fast, error));
}

bool hm_world_slide(hm_world *world, hm_id id, hm_vec move, const hm_slide_options *options,
                    hm_slide_result *result, hm_error *error) {
    hm_character character;
    uint32_t slot = slot_of_id(id);
    hm_slide_result slid;
    hm_slid_path path;
    if (!hm_check_body(world, id, error) ||
        !hm_character_read_options(&character, options, error) ||
        !hm_check_point(move, "move", error) ||
        !reserve_slide_records(world, !mover_state_of(&world->state, slot),
                               body_is_fast(world, slot), error) ||
        !slide_body(&character, world, slot, move, &slid, &path)) {
        return false;
    }
    record_slid_path(world, slot, &character.start, &path, &slid.pose);
    if (result) {
        give_slide_result(result, &slid);
    }
    return true;
}

bool hm_world_try_slide(hm_world *world, hm_id id, const hm_shape *shape, const hm_pose *pose,
                        hm_vec move, const hm_slide_options *options, hm_slide_result *result,
                        hm_error *error) {
    hm_character character;
    if (!hm_check_body(world, id, error) || !hm_check_pose(pose, "pose", error) ||
        !hm_check_point(move, "move", error) ||
        !hm_character_read_options(&character, options, error) ||
        !hm_check_given(result, "result", error) || !hm_world_sync(world, error)) {
        return false;
    }
    uint32_t slot = slot_of_id(id);
    const hm_body_core *body = &world->state.cores[slot];
    hm_character_place(&character, world, slot, shape ? shape : body->shape,
                       pose ? pose : &body->pose);
    hm_slide_result slid;
    hm_mover_state after;
    if (!work_out_slide(&character, mover_state_of(&world->state, slot), move, &slid, &after,
                        NULL)) {
        return false;
    }
    give_slide_result(result, &slid);
    return true;
}

/* ---- Batches ---- */

static bool check_slide_batch(hm_world *world, const hm_id *ids, const hm_vec *moves, size_t count,
                              hm_error *error) {
    size_t new_movers = 0;
    size_t fast = 0;
    for (size_t i = 0; i < count; i++) {
        if (!id_is_live(&world->state, ids[i])) {
            return hm_fail(error, HM_ERROR_STALE_ID,
                           "ids[%zu] is %llu, which is no body in this world, or was removed", i,
                           (unsigned long long)ids[i]);
        }
        if (!hm_check_point(moves[i], "", NULL)) {
            hm_error name;
            hm_report(&name, HM_OK, "moves[%zu]", i);
            return hm_check_point(moves[i], name.message, error);
        }
        new_movers += !mover_state_of(&world->state, slot_of_id(ids[i]));
        fast += body_is_fast(world, slot_of_id(ids[i]));
    }
    return reserve_slide_records(world, new_movers, fast, error);
}

static void undo_slides(hm_world *world, const hm_id *ids, const slide_undo *undo, size_t count) {
    for (size_t i = count; i-- > 0;) {
        uint32_t slot = slot_of_id(ids[i]);
        hm_place_body(world, slot, &undo[i].pose);
        if (undo[i].had_memory) {
            *mover_state_of(&world->state, slot) = undo[i].memory;
        } else {
            hm_drop_mover_state(&world->state, slot);
        }
    }
}

bool hm_world_slide_batch(hm_world *world, const hm_id *ids, const hm_vec *moves, size_t count,
                          const hm_slide_options *options, hm_slide_result *results,
                          hm_error *error) {
    hm_character character;
    character.world = world;
    if (!hm_check_given(world, "world", error) ||
        !hm_character_read_options(&character, options, error) ||
        (count > 0 &&
         !(hm_check_given(ids, "ids", error) && hm_check_given(moves, "moves", error))) ||
        !check_slide_batch(world, ids, moves, count, error) ||
        !hm_surroundings_reserve(&character, LIST_UNDO, count, sizeof(slide_undo))) {
        return false;
    }
    slide_undo *undo = character_list(&character, LIST_UNDO);
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slot_of_id(ids[i]);
        const hm_mover_state *memory = mover_state_of(&world->state, slot);
        undo[i].pose = world->state.cores[slot].pose;
        undo[i].had_memory = memory != NULL;
        if (memory) {
            undo[i].memory = *memory;
        }
        hm_slide_result slid;
        if (!slide_body(&character, world, slot, moves[i], &slid, &undo[i].path)) {
            undo_slides(world, ids, undo, i);
            return false;
        }
        undo[i].end = slid.pose;
        if (results) {
            give_slide_result(&results[i], &slid);
        }
    }
    for (size_t i = 0; i < count; i++) {
        record_slid_path(world, slot_of_id(ids[i]), &undo[i].pose, &undo[i].path, &undo[i].end);
    }
    return true;
}
