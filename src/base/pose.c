#include "base/pose.h"

#include "base/trig.h"

hm_pose hm_pose_at(double x, double y) {
    return (hm_pose){1, 0, 0, 1, x, y};
}

hm_pose hm_pose_make(double x, double y, double angle, double scale_x, double scale_y,
                     double pivot_x, double pivot_y) {
    hm_vec turn = hm_direction(angle);
    hm_pose pose = {
        turn.x * scale_x, turn.y * scale_x, 0 - turn.y * scale_y, turn.x * scale_y, x, y};
    return pose_moved(&pose, vec_negate(pose_vector(&pose, vec(pivot_x, pivot_y))));
}

hm_pose hm_pose_compose(const hm_pose *outer, const hm_pose *inner) {
    return pose_compose(pose_or_identity(outer), pose_or_identity(inner));
}

bool hm_pose_invert(const hm_pose *pose, hm_pose *inverse) {
    pose = pose_or_identity(pose);
    if (!inverse || !pose_has_area(pose)) {
        return false;
    }
    double area = pose_determinant(pose);
    hm_pose linear = {pose->d / area, -pose->b / area, -pose->c / area, pose->a / area, 0, 0};
    *inverse = pose_moved(&linear, vec_negate(pose_vector(&linear, pose_origin(pose))));
    return true;
}

hm_vec hm_pose_apply(const hm_pose *pose, hm_vec point) {
    return pose_point(pose_or_identity(pose), point);
}

double hm_radians(double degrees) {
    return degrees / 180 * HM_PI;
}

hm_motion hm_motion_between(const hm_pose *from, const hm_pose *to, hm_vec pivot) {
    from = pose_or_identity(from);
    to = pose_or_identity(to);
    hm_vec before = vec(from->a, from->b);
    hm_vec after = vec(to->a, to->b);
    return (hm_motion){vec_sub(pose_point(to, pivot), pose_point(from, pivot)),
                       hm_angle_of(vec(vec_dot(before, after), vec_cross(before, after))), pivot};
}

hm_pose hm_pose_during(const hm_pose *start, const hm_motion *motion, double time) {
    start = pose_or_identity(start);
    if (!motion) {
        return *start;
    }
    hm_vec arm = pose_vector(start, motion->pivot);
    hm_pose turn = hm_pose_make(arm.x, arm.y, motion->turn * time, 1, 1, arm.x, arm.y);
    hm_pose linear = {start->a, start->b, start->c, start->d, 0, 0};
    hm_pose turned = pose_compose(&turn, &linear);
    return pose_moved(&turned, vec_along(pose_origin(start), motion->move, time));
}
