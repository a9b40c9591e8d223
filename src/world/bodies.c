/* Adding, removing, changing and reading bodies. */
#include "base/error.h"
#include "world/moves.h"
#include "world/proxies.h"
#include "world/records.h"

static bool check_body_flags(uint32_t flags, const char *name, hm_error *error) {
    return !(flags & ~(uint32_t)TAG_KNOWN_FLAGS) ||
           hm_fail(error, HM_ERROR_ARGUMENT, "%s is %zu, which has bits that are no HM_BODY flag",
                   name, (size_t)flags);
}

static void store_layers(hm_body_core *core, uint32_t layers, uint32_t ignores) {
    core->layers = layers ? layers : 1;
    core->ignores = ignores;
}

static bool reserve_slot(hm_world *world, hm_error *error) {
    return world->state.first_free != HM_NO_INDEX ||
           hm_world_reserve(world, (size_t)world->state.slot_count + 1, error);
}

static void finish_change(hm_world *world, uint32_t slot) {
    mark_changed(&world->state, slot);
    hm_refresh_proxy(world, slot);
}

hm_id hm_world_add(hm_world *world, const hm_shape *shape, const hm_pose *pose,
                   const hm_body_options *options, hm_error *error) {
    hm_body_options chosen;
    if (!hm_check_given(world, "world", error) || !hm_check_given(shape, "shape", error) ||
        !hm_check_pose(pose, "pose", error) ||
        !hm_read_options(&chosen, sizeof chosen, HM_FIRST_BODY_OPTIONS_SIZE, options, "options",
                         error) ||
        !check_body_flags(chosen.flags, "options.flags", error) ||
        !hm_reserve_ccd_states(&world->state, chosen.flags & HM_BODY_FAST ? 1 : 0, error) ||
        !reserve_slot(world, error)) {
        return 0;
    }
    hm_world_state *state = &world->state;
    uint32_t slot = hm_take_slot(state);
    state->cores[slot].pose = *pose_or_identity(pose);
    state->cores[slot].shape = hm_shape_retain(shape);
    store_layers(&state->cores[slot], chosen.layers, chosen.ignores);
    state->tags[slot].user = chosen.user;
    set_body_flags(state, slot, TAG_LIVE | chosen.flags);
    if (chosen.flags & HM_BODY_FAST) {
        hm_restart_path(state, slot);
    }
    finish_change(world, slot);
    return id_in_slot(state, slot);
}

bool hm_world_remove(hm_world *world, hm_id id, hm_error *error) {
    if (!hm_check_body(world, id, error)) {
        return false;
    }
    uint32_t slot = slot_of_id(id);
    hm_shape_release(world->state.cores[slot].shape);
    world->state.cores[slot].shape = NULL;
    hm_drop_ccd_state(&world->state, slot);
    hm_drop_mover_state(&world->state, slot);
    hm_release_slot(&world->state, slot);
    hm_refresh_proxy(world, slot);
    return true;
}

bool hm_world_set_shape(hm_world *world, hm_id id, const hm_shape *shape, hm_error *error) {
    if (!hm_check_body(world, id, error) || !hm_check_given(shape, "shape", error)) {
        return false;
    }
    hm_body_core *core = &world->state.cores[slot_of_id(id)];
    hm_shape *old_shape = core->shape;
    core->shape = hm_shape_retain(shape);
    hm_shape_release(old_shape);
    hm_place_body(world, slot_of_id(id), &core->pose);
    return true;
}

bool hm_world_set_layers(hm_world *world, hm_id id, uint32_t layers, uint32_t ignores,
                         hm_error *error) {
    if (!hm_check_body(world, id, error)) {
        return false;
    }
    store_layers(&world->state.cores[slot_of_id(id)], layers, ignores);
    finish_change(world, slot_of_id(id));
    return true;
}

bool hm_world_set_flags(hm_world *world, hm_id id, uint32_t flags, bool on, hm_error *error) {
    if (!hm_check_body(world, id, error) || !check_body_flags(flags, "flags", error) ||
        !hm_reserve_ccd_states(&world->state, on && flags & HM_BODY_FAST ? 1 : 0, error)) {
        return false;
    }
    uint32_t slot = slot_of_id(id);
    hm_body_tag *tag = &world->state.tags[slot];
    bool was_swept = (tag->flags & (HM_BODY_FAST | HM_BODY_DISABLED)) == HM_BODY_FAST;
    set_body_flags(&world->state, slot, on ? tag->flags | flags : tag->flags & ~flags);
    if (on && flags & HM_BODY_DISABLED) {
        /* It forgets its floor, and its riders take whatever it does meanwhile for a teleport. */
        hm_drop_mover_state(&world->state, slot);
        world->state.links[slot].teleports++;
    }
    if (!(tag->flags & HM_BODY_FAST)) {
        hm_drop_ccd_state(&world->state, slot);
    } else if (!was_swept) {
        hm_restart_path(&world->state, slot);
    }
    finish_change(world, slot);
    return true;
}

bool hm_world_set_user(hm_world *world, hm_id id, uint64_t user, hm_error *error) {
    if (!hm_check_body(world, id, error)) {
        return false;
    }
    world->state.tags[slot_of_id(id)].user = user;
    return true;
}

bool hm_world_body(const hm_world *world, hm_id id, hm_body *body, hm_error *error) {
    if (!hm_check_body(world, id, error) || !hm_check_given(body, "body", error)) {
        return false;
    }
    const hm_body_core *core = &world->state.cores[slot_of_id(id)];
    const hm_body_tag *tag = &world->state.tags[slot_of_id(id)];
    *body = (hm_body){.shape = core->shape,
                      .pose = core->pose,
                      .user = tag->user,
                      .flags = tag->flags & TAG_PUBLIC,
                      .layers = core->layers,
                      .ignores = core->ignores};
    return true;
}

size_t hm_world_body_count(const hm_world *world) {
    return world ? world->state.body_count : 0;
}
