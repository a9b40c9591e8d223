#include "narrowphase/bounds.h"

#include "base/error.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/traversal.h"

/* Past these many corners or words, or members, a search of the tree beats a loop over them all. */
#define BOUNDS_MOST_STEPS 1024
#define BOUNDS_MOST_MEMBERS 32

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

static hm_aabb bounds_by_search(hm_placed shape) {
    hm_aabb box = aabb_none();
    hm_vec axis = {1, 0};
    hm_vec point;
    for (int i = 0; i < 4 && hm_furthest_point(shape, axis, &point); i++) {
        box = aabb_with(box, point);
        axis = vec_turn_left(axis);
    }
    return box;
}

/* Only the ends of a row can be extreme. */
static hm_aabb bounds_of_rows(const hm_mask *mask, const hm_pose *pose) {
    hm_region solid = mask->solid;
    hm_aabb box = aabb_none();
    for (int32_t strip = solid.x >> 6; 64 * strip < solid.x + solid.width; strip++) {
        const uint64_t *rows = bitmap_strip(&mask->bitmap, strip);
        for (int32_t y = solid.y; y < solid.y + solid.height; y++) {
            if (rows[y]) {
                box = aabb_with(box, pose_point(pose, vec(64 * strip + lowest_bit(rows[y]), y)));
                box = aabb_with(box, pose_point(pose, vec(64 * strip + highest_bit(rows[y]), y)));
            }
        }
    }
    /* Those were each pixel's first corner. */
    hm_vec low = {min_of(pose->a, 0) + min_of(pose->c, 0), min_of(pose->b, 0) + min_of(pose->d, 0)};
    hm_vec high = {max_of(pose->a, 0) + max_of(pose->c, 0),
                   max_of(pose->b, 0) + max_of(pose->d, 0)};
    return aabb_is_none(box) ? box : (hm_aabb){vec_add(box.min, low), vec_add(box.max, high)};
}

static hm_aabb bounds_of_outline(const hm_parts *parts, const hm_pose *pose) {
    hm_aabb box = aabb_none();
    for (size_t i = 0; i < parts->ring_sizes[0]; i++) {
        box = aabb_with(box, pose_point(pose, parts->corners[i]));
    }
    return box;
}

static hm_aabb bounds_of_members(hm_placed group) {
    hm_aabb box = aabb_none();
    for (int32_t i = 0; i < group.shape->as.group.count; i++) {
        const hm_member *member = &group.shape->as.group.members[i];
        hm_pose pose = pose_compose(group.pose, &member->pose);
        box =
            aabb_union(box, hm_tight_bounds((hm_placed){member->shape, &pose, group.skip_one_way}));
    }
    return box;
}

/* A group's box allows for its members' boxes, and an editable shape's for any edit. */
static bool own_box_is_tight(hm_placed shape) {
    const hm_shape *own = shape.shape;
    return !own->may_change && own->nesting == (own->form == FORM_TILES ? 1 : 0) &&
           !(shape.skip_one_way && own->has_one_way);
}

hm_aabb hm_tight_bounds(hm_placed shape) {
    const hm_shape *own = shape.shape;
    const hm_pose *pose = shape.pose;
    if (aabb_is_none(own->box) || !pose_has_area(pose)) {
        return aabb_none();
    }
    bool keeps_axes = (pose->b == 0 && pose->c == 0) || (pose->a == 0 && pose->d == 0);
    if (keeps_axes && own_box_is_tight(shape)) {
        hm_vec corner = pose_point(pose, own->box.min);
        return aabb_with((hm_aabb){corner, corner}, pose_point(pose, own->box.max));
    }
    if (own->form == FORM_CONVEX) {
        hm_convex convex;
        hm_convex_place(&own->as.convex, pose, &convex);
        return hm_convex_bounds(&convex);
    }
    if (own->form == FORM_PARTS && own->as.parts.ring_sizes[0] <= BOUNDS_MOST_STEPS) {
        return bounds_of_outline(&own->as.parts, pose);
    }
    if (own->form == FORM_MASK &&
        own->as.mask.solid.height * own->as.mask.bitmap.strip_count <= BOUNDS_MOST_STEPS) {
        return bounds_of_rows(&own->as.mask, pose);
    }
    bool few_leaves =
        own->form == FORM_GROUP && own->nesting <= 2 && own->as.group.count <= BOUNDS_MOST_MEMBERS;
    return few_leaves ? bounds_of_members(shape) : bounds_by_search(shape);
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
