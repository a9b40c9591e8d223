#include "narrowphase/bounds.h"

#include "base/error.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/traversal.h"

typedef struct {
    hm_traversal traversal;
    hm_vec direction;
    hm_vec furthest;
    bool found;
} support_search;

static double score_support(hm_traversal *traversal, const hm_obb *unused, const hm_obb *obb) {
    hm_vec direction = ((support_search *)traversal)->direction;
    (void)unused;
    return -vec_dot(obb->centre, direction) - obb_half_width(obb, direction);
}

static void keep_if_further(hm_traversal *traversal, const hm_piece *unused,
                            const hm_piece *piece) {
    support_search *search = (support_search *)traversal;
    hm_vec point = hm_convex_support(&piece->convex, search->direction);
    double score = -vec_dot(point, search->direction);
    (void)unused;
    if (score <= traversal->limit) {
        search->found = true;
        search->furthest = point;
        traversal->limit = score - 1e-11;
    }
}

bool hm_furthest_point(hm_placed shape, hm_vec direction, hm_vec *point) {
    support_search search = {{score_support, keep_if_further, HM_FAR}, direction, {0, 0}, false};
    hm_traverse_shape(&search.traversal, shape);
    *point = search.furthest;
    return search.found;
}

hm_aabb hm_tight_bounds(hm_placed shape) {
    if (!shape.shape->may_change && !shape.shape->nesting && pose_only_moves(shape.pose) &&
        !aabb_is_none(shape.shape->box)) {
        hm_vec offset = pose_origin(shape.pose);
        return (hm_aabb){vec_add(shape.shape->box.min, offset),
                         vec_add(shape.shape->box.max, offset)};
    }
    hm_aabb box = aabb_none();
    hm_vec axis = {1, 0};
    hm_vec point;
    for (int i = 0; i < 4 && hm_furthest_point(shape, axis, &point); i++) {
        box = aabb_with(box, point);
        axis = vec_turn_left(axis);
    }
    return box;
}

bool hm_shape_bounds(const hm_shape *shape, const hm_pose *pose, hm_box *bounds, hm_error *error) {
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error) ||
        !hm_check_given(bounds, "bounds", error)) {
        return false;
    }
    clear_error(error);
    hm_local_pair local;
    hm_pair_localise(&local, placed(shape, pose), placed(shape, pose));
    hm_aabb box = hm_tight_bounds(local.b);
    *bounds = aabb_is_none(box) ? (hm_box){0, 0, 0, 0} : box_of_aabb(box, local.origin);
    return !aabb_is_none(box);
}
