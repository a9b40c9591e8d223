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

/* Whether a leaf's box under one node shares area with a leaf's box under another. */
static bool bvh_nodes_overlap(const hm_bvh_node *tree, int32_t a, int32_t b) {
    hm_aabb of_a = tree[a].box;
    hm_aabb of_b = tree[b].box;
    if (of_a.min.x >= of_b.max.x || of_b.min.x >= of_a.max.x || of_a.min.y >= of_b.max.y ||
        of_b.min.y >= of_a.max.y) {
        return false;
    }
    if (!tree[a].second_child && !tree[b].second_child) {
        return true;
    }
    int32_t branch = tree[a].second_child ? a : b;
    int32_t other = a + b - branch;
    return bvh_nodes_overlap(tree, other, branch + 1) ||
           bvh_nodes_overlap(tree, other, tree[branch].second_child);
}

static bool bvh_leaves_overlap(const hm_bvh_node *tree, int32_t node) {
    int32_t second = tree[node].second_child;
    return second && (bvh_nodes_overlap(tree, node + 1, second) ||
                      bvh_leaves_overlap(tree, node + 1) || bvh_leaves_overlap(tree, second));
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
    group->self_overlaps |= bvh_leaves_overlap(group->as.group.tree, 0);
    group->nesting = (uint8_t)max_int(group->nesting, 1);
    return group;
}
