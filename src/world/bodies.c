/* Adding, removing, changing and reading bodies. */
#include "base/error.h"
#include "world/world.h"

static bool check_body_flags(uint32_t flags, const char *name, hm_error *error) {
    const uint32_t known =
        HM_BODY_STILL | HM_BODY_FAST | HM_BODY_REPORT_INSIDE | HM_BODY_ONE_WAY | HM_BODY_DISABLED;
    return !(flags & ~known) ||
           hm_fail(error, HM_ERROR_ARGUMENT, "%s is %zu, which has bits that are no HM_BODY flag",
                   name, (size_t)flags);
}

static void switch_tag_flags(hm_body_tag *tag, uint32_t flags, bool on) {
    tag->flags = (uint16_t)(on ? tag->flags | flags : tag->flags & ~flags);
}

static void store_layers(hm_world *world, uint32_t slot, uint32_t layers, uint32_t ignores) {
    world->cores[slot].layers = layers ? layers : 1;
    world->cores[slot].ignores = ignores;
    switch_tag_flags(&world->tags[slot], TAG_IGNORES, ignores != 0);
}

hm_id hm_world_add(hm_world *world, const hm_shape *shape, const hm_pose *pose,
                   const hm_body_options *options, hm_error *error) {
    hm_body_options chosen;
    if (!hm_check_given(world, "world", error) || !hm_check_given(shape, "shape", error) ||
        !hm_check_pose(pose, "pose", error) ||
        !hm_read_options(&chosen, sizeof chosen, HM_FIRST_BODY_OPTIONS_SIZE, options, "options",
                         error) ||
        !check_body_flags(chosen.flags, "options.flags", error) ||
        !hm_reserve_trails(world, chosen.flags & HM_BODY_FAST ? 1 : 0, error) ||
        !hm_reserve_slot(world, error)) {
        return 0;
    }
    uint32_t slot = hm_take_slot(world);
    world->cores[slot].shape = hm_shape_retain(shape);
    world->tags[slot].user = chosen.user;
    switch_tag_flags(&world->tags[slot], chosen.flags, true);
    store_layers(world, slot, chosen.layers, chosen.ignores);
    hm_place_body(world, slot, pose_or_identity(pose));
    hm_choose_herd(world, slot);
    if (chosen.flags & HM_BODY_FAST) {
        hm_need_trail(world, slot);
    }
    return id_in_slot(world, slot);
}

bool hm_world_remove(hm_world *world, hm_id id, hm_error *error) {
    if (!hm_check_body(world, id, error)) {
        return false;
    }
    uint32_t slot = slot_of_id(id);
    hm_shape_release(world->cores[slot].shape);
    world->cores[slot].shape = NULL;
    hm_drop_trail(world, slot);
    hm_give_up_slot(world, slot);
    hm_choose_herd(world, slot);
    return true;
}

bool hm_world_set_shape(hm_world *world, hm_id id, const hm_shape *shape, hm_error *error) {
    if (!hm_check_body(world, id, error) || !hm_check_given(shape, "shape", error)) {
        return false;
    }
    hm_body_core *core = &world->cores[slot_of_id(id)];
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
    store_layers(world, slot_of_id(id), layers, ignores);
    hm_choose_herd(world, slot_of_id(id));
    return true;
}

bool hm_world_set_flags(hm_world *world, hm_id id, uint32_t flags, bool on, hm_error *error) {
    if (!hm_check_body(world, id, error) || !check_body_flags(flags, "flags", error) ||
        !hm_reserve_trails(world, on && flags & HM_BODY_FAST ? 1 : 0, error)) {
        return false;
    }
    uint32_t slot = slot_of_id(id);
    hm_body_tag *tag = &world->tags[slot];
    bool was_swept = (tag->flags & (HM_BODY_FAST | HM_BODY_DISABLED)) == HM_BODY_FAST;
    switch_tag_flags(tag, flags, on);
    if (tag->flags & HM_BODY_FAST && !was_swept) {
        hm_need_trail(world, slot)->swept_from = world->cores[slot].pose;
    }
    hm_place_body(world, slot, &world->cores[slot].pose);
    hm_choose_herd(world, slot);
    return true;
}

bool hm_world_set_user(hm_world *world, hm_id id, uint64_t user, hm_error *error) {
    if (!hm_check_body(world, id, error)) {
        return false;
    }
    world->tags[slot_of_id(id)].user = user;
    return true;
}

bool hm_world_body(const hm_world *world, hm_id id, hm_body *body, hm_error *error) {
    if (!hm_check_body(world, id, error) || !hm_check_given(body, "body", error)) {
        return false;
    }
    const hm_body_core *core = &world->cores[slot_of_id(id)];
    const hm_body_tag *tag = &world->tags[slot_of_id(id)];
    *body = (hm_body){.shape = core->shape,
                      .pose = core->pose,
                      .user = tag->user,
                      .flags = tag->flags & TAG_PUBLIC,
                      .layers = core->layers,
                      .ignores = core->ignores};
    return true;
}

size_t hm_world_body_count(const hm_world *world) {
    return world ? world->body_count : 0;
}
