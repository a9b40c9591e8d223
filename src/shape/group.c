#include "shape/group.h"

#include "base/alloc.h"
#include "base/error.h"
#include "mask/aligned.h"

hm_shape *hm_group_begin(size_t capacity, hm_error *error) {
    if (capacity >= HM_BVH_LIMIT) {
        hm_report(error, HM_ERROR_LIMIT, "count is %zu, past the limit of %d members", capacity,
                  HM_BVH_LIMIT - 1);
        return NULL;
    }
    hm_shape *group = hm_shape_new(FORM_GROUP, HM_KIND_GROUP, error);
    hm_member *members = group ? hm_alloc_array(capacity, sizeof *members, error) : NULL;
    if (!members) {
        hm_shape_release(group);
        return NULL;
    }
    group->nesting = 1;
    group->as.group.members = members;
    return group;
}

static hm_aabb box_of_group_member(const hm_shape *member, const hm_pose *pose) {
    return !aabb_is_none(member->box) && pose_has_area(pose) ? pose_box(pose, member->box)
                                                             : aabb_none();
}

bool hm_group_add(hm_shape *group, const hm_shape *member, const hm_pose *pose, hm_error *error) {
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
    hm_aabb box = box_of_group_member(member, pose);
    if (max_of(max_of(-box.min.x, -box.min.y), max_of(box.max.x, box.max.y)) > furthest) {
        return hm_fail(error, HM_ERROR_RANGE, "members[%d] is out of range: it reaches past %g",
                       index, furthest);
    }
    if (!hm_shape_inherit(group, member, error)) {
        return false;
    }
    group->as.group.members[group->as.group.count++] = (hm_member){hm_shape_retain(member), *pose};
    return true;
}

bool hm_group_finish(hm_shape *group, hm_error *error) {
    hm_members *list = &group->as.group;
    hm_aabb *boxes = hm_alloc_array((size_t)list->count, sizeof *boxes, error);
    for (int32_t i = 0; boxes && i < list->count; i++) {
        boxes[i] = box_of_group_member(list->members[i].shape, &list->members[i].pose);
    }
    list->tree = boxes ? hm_bvh_build(boxes, (size_t)list->count, error) : NULL;
    hm_free(boxes);
    if (list->tree) {
        group->box = list->tree->box;
    }
    return list->tree != NULL;
}

static bool is_fixed_mask_only_moved(const hm_member *member) {
    return member->shape->form == FORM_MASK && !member->shape->editable &&
           pose_only_moves(&member->pose);
}

/* For two whose boxes share area. Masks that line up are judged by their pixels, so that a mask's
 * pieces are still known to be apart once they are grouped again, or read from bytes. */
static bool members_may_overlap(const hm_member *a, const hm_member *b) {
    hm_vec offset = vec_sub(pose_origin(&b->pose), pose_origin(&a->pose));
    if (!is_fixed_mask_only_moved(a) || !is_fixed_mask_only_moved(b) ||
        offset.x != floor(offset.x) || offset.y != floor(offset.y)) {
        return true;
    }
    int32_t x = (int32_t)offset.x;
    int32_t y = (int32_t)offset.y;
    return hm_aligned_pixels_meet(&a->shape->as.mask, &b->shape->as.mask, (hm_offsets){x, y, x, y});
}

/* Whether a member under one node may share area with a member under another. */
static bool bvh_nodes_overlap(const hm_members *list, int32_t a, int32_t b) {
    const hm_bvh_node *tree = list->tree;
    hm_aabb of_a = tree[a].box;
    hm_aabb of_b = tree[b].box;
    if (of_a.min.x >= of_b.max.x || of_b.min.x >= of_a.max.x || of_a.min.y >= of_b.max.y ||
        of_b.min.y >= of_a.max.y) {
        return false;
    }
    if (!tree[a].second_child && !tree[b].second_child) {
        return members_may_overlap(&list->members[tree[a].item], &list->members[tree[b].item]);
    }
    int32_t branch = tree[a].second_child ? a : b;
    int32_t other = a + b - branch;
    return bvh_nodes_overlap(list, other, branch + 1) ||
           bvh_nodes_overlap(list, other, tree[branch].second_child);
}

static bool bvh_leaves_overlap(const hm_members *list, int32_t node) {
    int32_t second = list->tree[node].second_child;
    return second && (bvh_nodes_overlap(list, node + 1, second) ||
                      bvh_leaves_overlap(list, node + 1) || bvh_leaves_overlap(list, second));
}

hm_shape *hm_group(const hm_shape *const *members, const hm_pose *poses, size_t count,
                   hm_error *error) {
    if (count && !hm_check_given(members, "members", error)) {
        return NULL;
    }
    hm_shape *group = hm_group_begin(count, error);
    bool good = group != NULL;
    for (size_t i = 0; good && i < count; i++) {
        good = hm_group_add(group, members[i], poses ? &poses[i] : &identity_pose, error);
    }
    if (!good || !hm_group_finish(group, error)) {
        hm_shape_release(group);
        return NULL;
    }
    group->self_overlaps = group->self_overlaps || bvh_leaves_overlap(&group->as.group, 0);
    return group;
}
