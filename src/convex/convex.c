#include "convex/convex.h"

#include "convex/rigid_pose.h"

void hm_convex_from_corners(hm_convex *convex, const hm_vec *corners, int32_t count) {
    convex->count = count;
    convex->stretched = false;
    convex->radius = 0;
    for (int32_t i = 0; i < count; i++) {
        convex->corners[i] = corners[i];
        hm_vec edge = vec_sub(corners[ring_next(i, count)], corners[i]);
        convex->normals[i] = vec_unit(vec_turn_right(edge));
    }
}

void hm_convex_from_segment(hm_convex *convex, hm_vec from, hm_vec to) {
    hm_vec edge = vec_sub(to, from);
    hm_convex_from_corners(convex, (hm_vec[]){from, to}, vec_dot(edge, edge) > 1e-200 ? 2 : 1);
}

void hm_convex_from_box(hm_convex *convex, hm_aabb box) {
    hm_vec size = aabb_size(box);
    if (size.x < 1e-100 || size.y < 1e-100) {
        hm_convex_from_segment(convex, box.min, box.max);
        return;
    }
    hm_vec corners[4] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    hm_convex_from_corners(convex, corners, 4);
}

/* A flat ellipse's axes are parallel, so their squares add up to that of its major radius. */
static void widen_flat_ellipse(hm_vec axes[2]) {
    double squares[2] = {vec_dot(axes[0], axes[0]), vec_dot(axes[1], axes[1])};
    double major = sqrt(squares[0] + squares[1]);
    double minor = ellipse_least_minor(major);
    if (HM_UNLIKELY(vec_cross(axes[0], axes[1]) < minor * major)) {
        hm_vec along = vec_unit(axes[squares[1] > squares[0]]);
        axes[0] = vec_scale(along, major);
        axes[1] = vec_scale(vec_turn_left(along), minor);
    }
}

/* An ellipse that is a circle to within rounding takes the quicker paths of one. */
static void place_rounding(const hm_convex *convex, const hm_pose *pose, double side,
                           hm_convex *placed) {
    placed->stretched = false;
    placed->radius = 0;
    if (!convex_is_round(convex)) {
        return;
    }
    hm_vec across = convex->stretched ? convex->axes[0] : vec(convex->radius, 0);
    hm_vec down = convex->stretched ? convex->axes[1] : vec(0, convex->radius);
    across = pose_vector(pose, across);
    down = vec_scale(pose_vector(pose, down), side);
    double radius = vec_length(across);
    hm_vec unevenness = vec_sub(down, vec_turn_left(across));
    if (fabs(unevenness.x) + fabs(unevenness.y) <= radius * 1e-15 + 1e-12) {
        placed->radius = radius;
    } else {
        placed->stretched = true;
        placed->axes[0] = across;
        placed->axes[1] = down;
        widen_flat_ellipse(placed->axes);
    }
}

void hm_convex_place(const hm_convex *convex, const hm_pose *pose, hm_convex *placed) {
    if (pose_only_rotates(pose)) {
        place_rigid(convex, pose, placed);
        return;
    }
    int32_t count = placed->count = convex->count;
    hm_pose map = *pose;
    bool flips = pose_determinant(&map) < 0;
    double side = flips ? -1 : 1;
    hm_pose cofactors = {side * map.d, -side * map.c, -side * map.b, side * map.a, 0, 0};
    /* An even scale lengthens every normal alike. */
    bool is_even = cofactors.a == map.a && cofactors.b == map.b;
    if (is_even) {
        double scale = vec_length(vec(map.a, map.b));
        hm_vec across = {map.a / scale, map.b / scale};
        cofactors = (hm_pose){across.x, across.y, -side * across.y, side * across.x, 0, 0};
    }
    place_rounding(convex, &map, side, placed);
    /* A flip reverses the order, which puts each edge before its corner instead of after it. */
    for (int32_t i = 0; i < count; i++) {
        int32_t corner = flips ? count - 1 - i : i;
        hm_vec normal = pose_vector(&cofactors, convex->normals[i]);
        placed->corners[corner] = pose_point(&map, convex->corners[i]);
        placed->normals[flips ? ring_previous(corner, count) : corner] =
            is_even ? normal : vec_unit(normal);
    }
}

void hm_convex_move(hm_convex *convex, hm_vec by) {
    for (int32_t i = 0; i < convex->count; i++) {
        convex->corners[i] = vec_add(convex->corners[i], by);
    }
}

hm_vec hm_convex_rounding(const hm_convex *convex, hm_vec direction) {
    return convex->stretched ? ellipse_support(convex->axes, direction)
                             : vec_scale(direction, convex->radius);
}

hm_vec hm_convex_support(const hm_convex *convex, hm_vec direction) {
    return vec_add(furthest_corner(convex->corners, convex->count, direction),
                   hm_convex_rounding(convex, direction));
}

hm_aabb hm_convex_bounds(const hm_convex *convex) {
    hm_aabb box = aabb_none();
    for (int32_t i = 0; i < convex->count; i++) {
        box = aabb_with(box, convex->corners[i]);
    }
    const hm_vec *axes = convex->axes;
    hm_vec extent = convex->stretched ? vec(vec_length(vec(axes[0].x, axes[1].x)),
                                            vec_length(vec(axes[0].y, axes[1].y)))
                                      : vec(convex->radius, convex->radius);
    return (hm_aabb){vec_sub(box.min, extent), vec_add(box.max, extent)};
}

double hm_convex_area(const hm_convex *convex) {
    const hm_vec *corners = convex->corners;
    double area = HM_PI * (convex->stretched ? vec_cross(convex->axes[0], convex->axes[1])
                                             : convex->radius * convex->radius);
    if (convex->count == 2) {
        hm_vec normal = convex->normals[0];
        double half_width = vec_dot(hm_convex_rounding(convex, normal), normal);
        area += 2 * half_width * vec_length(vec_sub(corners[1], corners[0]));
    }
    for (int32_t i = 2; i < convex->count; i++) {
        area += vec_cross(vec_sub(corners[i - 1], corners[0]), vec_sub(corners[i], corners[0])) / 2;
    }
    return area;
}
