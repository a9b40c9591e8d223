/* The shapes that are one convex piece. */
#include "base/error.h"
#include "shape/shape.h"

static bool check_position(double x, double y, hm_error *error) {
    return hm_check_coordinate(x, "x", error) && hm_check_coordinate(y, "y", error);
}

static bool check_ends(double x1, double y1, double x2, double y2, hm_error *error) {
    return hm_check_coordinate(x1, "x1", error) && hm_check_coordinate(y1, "y1", error) &&
           hm_check_coordinate(x2, "x2", error) && hm_check_coordinate(y2, "y2", error);
}

static hm_shape *simple_shape(const hm_convex *convex, int32_t kind, const double *arguments,
                              hm_error *error) {
    hm_shape *shape = hm_shape_from_convex(convex, kind, error);
    for (size_t i = 0; shape && i < argument_count_of_kind(kind); i++) {
        shape->as.arguments[i] = arguments[i];
    }
    return shape;
}

static hm_shape *rounded_segment(hm_vec from, hm_vec to, double radius, int32_t kind,
                                 const double *arguments, hm_error *error) {
    hm_convex convex = {0};
    hm_convex_from_segment(&convex, from, to);
    convex.radius = radius;
    return simple_shape(&convex, kind, arguments, error);
}

hm_shape *hm_point(double x, double y, hm_error *error) {
    if (!check_position(x, y, error)) {
        return NULL;
    }
    return rounded_segment(vec(x, y), vec(x, y), 0, HM_KIND_POINT, (double[]){x, y}, error);
}

hm_shape *hm_segment(double x1, double y1, double x2, double y2, hm_error *error) {
    if (!check_ends(x1, y1, x2, y2, error)) {
        return NULL;
    }
    return rounded_segment(vec(x1, y1), vec(x2, y2), 0, HM_KIND_SEGMENT, (double[]){x1, y1, x2, y2},
                           error);
}

hm_shape *hm_circle(double x, double y, double radius, hm_error *error) {
    if (!check_position(x, y, error) || !hm_check_length(radius, "radius", error)) {
        return NULL;
    }
    return rounded_segment(vec(x, y), vec(x, y), radius, HM_KIND_CIRCLE, (double[]){x, y, radius},
                           error);
}

hm_shape *hm_capsule(double x1, double y1, double x2, double y2, double radius, hm_error *error) {
    if (!check_ends(x1, y1, x2, y2, error) || !hm_check_length(radius, "radius", error)) {
        return NULL;
    }
    return rounded_segment(vec(x1, y1), vec(x2, y2), radius, HM_KIND_CAPSULE,
                           (double[]){x1, y1, x2, y2, radius}, error);
}

hm_shape *hm_ellipse(double x, double y, double radius_x, double radius_y, hm_error *error) {
    if (!check_position(x, y, error) || !hm_check_length(radius_x, "radius_x", error) ||
        !hm_check_length(radius_y, "radius_y", error)) {
        return NULL;
    }
    const double arguments[] = {x, y, radius_x, radius_y};
    hm_vec centre = {x, y};
    hm_vec radii = {radius_x, radius_y};
    if (radius_x == radius_y) {
        return rounded_segment(centre, centre, radius_x, HM_KIND_ELLIPSE, arguments, error);
    }
    if (min_of(radius_x, radius_y) < 1e-30) {
        return rounded_segment(vec_sub(centre, radii), vec_add(centre, radii), 0, HM_KIND_ELLIPSE,
                               arguments, error);
    }
    double least = ellipse_least_minor(max_of(radius_x, radius_y));
    hm_convex convex = {.count = 1,
                        .stretched = true,
                        .axes = {{max_of(radius_x, least), 0}, {0, max_of(radius_y, least)}}};
    convex.corners[0] = centre;
    return simple_shape(&convex, HM_KIND_ELLIPSE, arguments, error);
}

hm_shape *hm_rect(double x, double y, double width, double height, hm_error *error) {
    if (!check_position(x, y, error) || !hm_check_coordinate(width, "width", error) ||
        !hm_check_coordinate(height, "height", error)) {
        return NULL;
    }
    hm_convex convex = {0};
    hm_convex_from_box(&convex, aabb_with((hm_aabb){{x, y}, {x, y}}, vec(x + width, y + height)));
    return simple_shape(&convex, HM_KIND_RECT, (double[]){x, y, width, height}, error);
}
