/* Moving bodies, which works out their boxes and leaves the indexes to catch up later. */
#include "base/error.h"
#include "world/world.h"

/* A rectangle thinner than this might count as a segment. */
#define LEAST_SOLID_SIDE 1e-3

HM_ALWAYS_INLINE void place_in_slot(hm_world *world, uint32_t slot, const hm_pose *pose) {
    const hm_shape *shape = world->cores[slot].shape;
    uint32_t form = TAG_NOWHERE;
    hm_fbox rounded = fbox_none();
    if (HM_LIKELY(!aabb_is_none(shape->box) && pose_has_area(pose))) {
        hm_aabb box = pose_box(pose, shape->box);
        hm_vec size = aabb_size(box);
        bool solid = shape->kind == HM_KIND_RECT && pose->b == 0 && pose->c == 0 &&
                     min_of(size.x, size.y) > LEAST_SOLID_SIDE;
        form = solid ? TAG_SOLID : 0;
        rounded = fbox_around(box);
    }
    world->cores[slot].pose = *pose;
    world->boxes[slot] = rounded;
    hm_body_tag *tag = &world->tags[slot];
    tag->flags = (uint16_t)((tag->flags & ~(uint32_t)(TAG_SOLID | TAG_NOWHERE)) | form);
    mark_changed(world, slot);
}

void hm_place_body(hm_world *world, uint32_t slot, const hm_pose *pose) {
    place_in_slot(world, slot, pose);
}

static bool report_bad_entry(const hm_world *world, const hm_id *ids, const hm_pose *poses,
                             size_t entry, hm_error *error) {
    if (!id_is_live(world, ids[entry])) {
        return hm_fail(error, HM_ERROR_STALE_ID,
                       "ids[%zu] is %llu, which is no body in this world, or was removed", entry,
                       (unsigned long long)ids[entry]);
    }
    hm_error name;
    hm_report(&name, HM_OK, "poses[%zu]", entry);
    return hm_check_pose(&poses[entry], name.message, error);
}

static bool check_moves(const hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                        hm_error *error) {
    if (!hm_check_given(world, "world", error) ||
        (count > 0 && !hm_check_given(ids, "ids", error))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (HM_UNLIKELY(!id_is_live(world, ids[i]) || (poses && !pose_in_range(&poses[i])))) {
            return report_bad_entry(world, ids, poses, i, error);
        }
    }
    return true;
}

bool hm_world_move(hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                   hm_error *error) {
    if (!check_moves(world, ids, poses, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        place_in_slot(world, slot_of_id(ids[i]), poses ? &poses[i] : &identity_pose);
    }
    return true;
}

bool hm_world_teleport(hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                       hm_error *error) {
    if (!hm_world_move(world, ids, poses, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        hm_trail *trail = trail_in_slot(world, slot_of_id(ids[i]));
        if (trail) {
            trail->swept_from = world->cores[trail->slot].pose;
            trail->teleports++;
            trail->floor = 0;
        }
    }
    return true;
}
