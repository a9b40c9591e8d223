#include "base/alloc.h"
#include "base/error.h"
#include "shape/shape.h"

static bool add_group_member(hm_shape *group, const hm_shape *member, const hm_pose *pose,
                             hm_aabb *box, hm_error *error) {
    /* Room for a shape of the largest size at the furthest place. */
    const double furthest = 4 * HM_MAX_COORDINATE;
    int32_t index = group->as.group.count;
    hm_error cause;
    if (!member) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "members[%d] is NULL", index);
    }
    if (!hm_check_pose(pose, "pose", &cause)) {
        return hm_fail(error, cause.code, "members[%d]: %s", index, cause.message);
    }
    *box = aabb_none();
    if (!aabb_is_none(member->box) && pose_has_area(pose)) {
        *box = pose_box(pose, member->box);
        if (max_of(max_of(-box->min.x, -box->min.y), max_of(box->max.x, box->max.y)) > furthest) {
            return hm_fail(error, HM_ERROR_RANGE, "members[%d] is out of range: it reaches past %g",
                           index, furthest);
        }
    }
    if (!hm_shape_inherit(group, member, error)) {
        return false;
    }
    group->as.group.members[group->as.group.count++] = (hm_member){hm_shape_retain(member), *pose};
    return true;
}

static bool fill_group(hm_shape *group, const hm_shape *const *members, const hm_pose *poses,
                       size_t count, hm_error *error) {
    hm_members *list = &group->as.group;
    list->members = hm_alloc_array(count, sizeof *list->members, error);
    hm_aabb *boxes = list->members ? hm_alloc_array(count, sizeof *boxes, error) : NULL;
    bool good = boxes != NULL;
    for (size_t i = 0; good && i < count; i++) {
        good = add_group_member(group, members[i], poses ? &poses[i] : &identity_pose, &boxes[i],
                                error);
    }
    list->tree = good ? hm_bvh_build(boxes, count, error) : NULL;
    hm_free(boxes);
    return list->tree != NULL;
}

hm_shape *hm_group(const hm_shape *const *members, const hm_pose *poses, size_t count,
                   hm_error *error) {
    if (count && !hm_check_given(members, "members", error)) {
        return NULL;
    }
    if (count >= HM_BVH_LIMIT) {
        hm_report(error, HM_ERROR_LIMIT, "count is %zu, past the limit of %d members", count,
                  HM_BVH_LIMIT - 1);
        return NULL;
    }
    hm_shape *group = hm_shape_new(FORM_GROUP, HM_KIND_GROUP, error);
    if (!group || !fill_group(group, members, poses, count, error)) {
        hm_shape_release(group);
        return NULL;
    }
    group->box = group->as.group.tree->box;
    group->self_overlaps |= count > 1;
    group->nesting = (uint8_t)max_int(group->nesting, 1);
    return group;
}
