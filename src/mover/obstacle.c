#include "mover/obstacle.h"

#include "convex/ellipse_gap.h"
#include "convex/support_gap.h"

/* Normals whose cross product is smaller are one face. */
#define SAME_FACE_SINE 1e-13
/* Halvings of the angle at a corner that is rounded by an ellipse and something else. The angle
 * that is left, times the radius of the flattest curve, must be under a touch. */
#define ARC_BISECTIONS 48

static const hm_vec obstacle_box_normals[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* Rises with the angle of a unit vector, from 0 to 4. */
static double pseudo_angle(hm_vec v) {
    double part = v.x / (fabs(v.x) + fabs(v.y));
    return v.y >= 0 ? 1 - part : 3 + part;
}

/* Inserts a face in order of angle, unless it is there already. */
static void insert_obstacle_face(hm_obstacle_shape *shape, double *angles, hm_vec normal) {
    for (int32_t i = 0; i < shape->count; i++) {
        if (fabs(vec_cross(shape->normals[i], normal)) < SAME_FACE_SINE &&
            vec_dot(shape->normals[i], normal) > 0) {
            return;
        }
    }
    double angle = pseudo_angle(normal);
    int32_t at = shape->count++;
    for (; at > 0 && angles[at - 1] > angle; at--) {
        angles[at] = angles[at - 1];
        shape->normals[at] = shape->normals[at - 1];
    }
    angles[at] = angle;
    shape->normals[at] = normal;
}

void hm_obstacle_from_pair(hm_obstacle_shape *shape, const hm_convex *ground,
                           const hm_convex *own) {
    double angles[OBSTACLE_CORNERS];
    shape->count = shape->ellipse_count = 0;
    shape->radius = ground->radius + own->radius;
    for (int side = 0; side < 2; side++) {
        const hm_convex *piece = side ? own : ground;
        for (int32_t i = 0; piece->count > 1 && i < piece->count; i++) {
            insert_obstacle_face(shape, angles, vec_scale(piece->normals[i], side ? -1 : 1));
        }
        if (piece->stretched) {
            shape->ellipses[shape->ellipse_count][0] = piece->axes[0];
            shape->ellipses[shape->ellipse_count++][1] = piece->axes[1];
        }
    }
    /* Faces of no length keep every corner under half a turn. */
    if (shape->count < 3) {
        for (int i = 0; i < 4; i++) {
            insert_obstacle_face(shape, angles, obstacle_box_normals[i]);
        }
    }
    for (int32_t i = 0; i < shape->count; i++) {
        hm_vec between = vec_add(shape->normals[ring_previous(i, shape->count)], shape->normals[i]);
        shape->corners[i] = vec_sub(furthest_corner(ground->corners, ground->count, between),
                                    furthest_corner(own->corners, own->count, vec_negate(between)));
    }
}

void hm_obstacle_from_box(hm_obstacle_shape *shape, hm_aabb core, double radius) {
    shape->count = 4;
    shape->ellipse_count = 0;
    shape->radius = radius;
    shape->corners[0] = core.min;
    shape->corners[1] = vec(core.max.x, core.min.y);
    shape->corners[2] = core.max;
    shape->corners[3] = vec(core.min.x, core.max.y);
    for (int i = 0; i < 4; i++) {
        shape->normals[i] = obstacle_box_normals[i];
    }
}

static inline hm_vec rounded_corner(const hm_obstacle_shape *shape, hm_vec corner, hm_vec normal) {
    hm_vec point = vec_along(corner, normal, shape->radius);
    for (int32_t i = 0; i < shape->ellipse_count; i++) {
        point = vec_add(point, ellipse_support(shape->ellipses[i], normal));
    }
    return point;
}

static bool obstacle_is_round(const hm_obstacle_shape *shape) {
    return shape->radius > 0 || shape->ellipse_count > 0;
}

hm_vec hm_obstacle_support(const hm_obstacle_shape *shape, hm_vec direction) {
    return rounded_corner(shape, furthest_corner(shape->corners, shape->count, direction),
                          direction);
}

static bool is_rounded_by_one_ellipse(const hm_obstacle_shape *shape) {
    return shape->ellipse_count == 1 && shape->radius == 0;
}

/* The normal where an ellipse takes a point of the unit circle. */
static hm_vec normal_of_ellipse(const hm_vec axes[2], hm_vec on_circle) {
    return vec_unit(
        vec_turn_right(vec_along(vec_scale(axes[1], on_circle.x), axes[0], -on_circle.y)));
}

/* Whether the surface point with this normal comes before `point`, as seen from their corner. The
 * normals themselves cannot tell, since round a long ellipse they cross. */
static bool arc_is_before(const hm_obstacle_shape *shape, hm_vec corner, hm_vec normal,
                          hm_vec point) {
    hm_vec outward = shape->ellipse_count > 0 ? rounded_corner(shape, vec(0, 0), normal) : normal;
    return vec_cross(outward, vec_sub(point, corner)) > 0;
}

/* The normal of an arc, between `low` and `high`, where the line from its corner to a point crosses
 * it. With an ellipse that is the nearest place only near the surface, where it matters. */
static hm_vec arc_normal_toward(const hm_obstacle_shape *shape, hm_vec corner, hm_vec low,
                                hm_vec high, hm_vec point) {
    hm_vec offset = vec_sub(point, corner);
    if (shape->ellipse_count == 0) {
        return vec_unit(offset);
    }
    if (is_rounded_by_one_ellipse(shape)) {
        const hm_vec *axes = shape->ellipses[0];
        hm_vec normal =
            normal_of_ellipse(axes, vec(vec_cross(offset, axes[1]), vec_cross(axes[0], offset)));
        return vec_cross(low, normal) < 0 ? low : vec_cross(normal, high) < 0 ? high : normal;
    }
    for (int step = 0; step < ARC_BISECTIONS; step++) {
        hm_vec middle = vec_unit(vec_add(low, high));
        *(arc_is_before(shape, corner, middle, point) ? &low : &high) = middle;
    }
    return high;
}

static hm_vec support_of_obstacle(const void *shape, hm_vec direction) {
    return hm_obstacle_support(shape, direction);
}

/* Further inside than an ellipse's tightest curve, an arc may have several normals through the
 * point, and the one that was found need not be the nearest. */
static double raise_deep_separation(const hm_obstacle_shape *shape, hm_vec point, double found,
                                    hm_vec *normal) {
    hm_vec radii = ellipse_radii(shape->ellipses[0]);
    if (found >= -radii.x * radii.x / radii.y) {
        return found;
    }
    hm_vec nearest;
    double gap = hm_support_gap(support_of_obstacle, shape, point, &nearest);
    *normal = gap > found ? nearest : *normal;
    return max_of(gap, found);
}

double hm_obstacle_separation(const hm_obstacle_shape *shape, hm_vec point, hm_vec *normal) {
    double best = -HM_FAR;
    for (int32_t i = 0; i < shape->count; i++) {
        hm_vec corner = shape->corners[i];
        hm_vec low = shape->normals[ring_previous(i, shape->count)];
        hm_vec high = shape->normals[i];
        hm_vec tried[2] = {high, high};
        if (arc_is_before(shape, corner, low, point) &&
            !arc_is_before(shape, corner, high, point)) {
            tried[1] = arc_normal_toward(shape, corner, low, high, point);
        }
        for (int k = 0; k < 2; k++) {
            double gap = vec_dot(vec_sub(point, rounded_corner(shape, corner, tried[k])), tried[k]);
            if (gap > best) {
                best = gap;
                *normal = tried[k];
            }
        }
    }
    return shape->ellipse_count > 0 ? raise_deep_separation(shape, point, best, normal) : best;
}

/* The normal where a line crosses the near side of the arc at corner i. */
static hm_vec arc_normal_on_line(const hm_obstacle_shape *shape, int32_t i, hm_vec from,
                                 hm_vec direction) {
    hm_vec corner = vec_sub(shape->corners[i], from);
    hm_vec side = vec_turn_right(direction);
    if (shape->ellipse_count == 0) {
        double sine = clamp_to(-vec_dot(corner, side) / shape->radius, -1, 1);
        return vec_along(vec_scale(side, sine), direction, -sqrt(1 - sine * sine));
    }
    if (is_rounded_by_one_ellipse(shape)) {
        const hm_vec *axes = shape->ellipses[0];
        hm_vec across = {vec_dot(axes[0], side), vec_dot(axes[1], side)};
        double sine = clamp_to(-vec_dot(corner, side) / vec_length(across), -1, 1);
        return normal_of_ellipse(axes, vec_along(vec_scale(across, sine), vec_turn_right(across),
                                                 sqrt(1 - sine * sine)));
    }
    hm_vec low = shape->normals[ring_previous(i, shape->count)];
    hm_vec high = shape->normals[i];
    low = vec_dot(low, direction) < 0 ? low : vec_negate(side);
    high = vec_dot(high, direction) < 0 ? high : side;
    for (int step = 0; step < ARC_BISECTIONS; step++) {
        hm_vec middle = vec_unit(vec_add(low, high));
        *(vec_dot(rounded_corner(shape, corner, middle), side) < 0 ? &low : &high) = middle;
    }
    return high;
}

static void note_nearer_corner(hm_obstacle_hit *hit, hm_vec to_start, hm_vec to_end,
                               hm_vec previous_normal, hm_vec next_normal) {
    hm_vec along = vec_turn_left(hit->normal);
    double back = -vec_dot(to_start, along);
    double ahead = vec_dot(to_end, along);
    hit->corner_distance = min_of(back, ahead);
    hit->to_corner = vec_scale(along, back < ahead ? -back : ahead);
    hit->next_normal = back < ahead ? previous_normal : next_normal;
}

/* Follows the faces that look toward the ray, from one side of it to the other. */
static void line_enters_obstacle(const hm_obstacle_shape *shape, hm_vec from, hm_vec direction,
                                 hm_obstacle_hit *hit) {
    hm_vec side = vec_turn_right(direction);
    int32_t count = shape->count;
    int32_t i = 0;
    for (int32_t k = 0; k < count; k++) {
        if (vec_dot(shape->normals[k], direction) < 0 &&
            vec_dot(shape->normals[ring_previous(k, count)], direction) >= 0) {
            i = k;
        }
    }
    bool round = obstacle_is_round(shape);
    hit->corner_distance = HM_FAR;
    for (int32_t k = 0; k < count && vec_dot(shape->normals[i], direction) < 0; k++) {
        hm_vec normal = shape->normals[i];
        hm_vec offset = rounded_corner(shape, vec_negate(from), normal);
        hm_vec start = vec_add(shape->corners[i], offset);
        if (round && vec_dot(start, side) > 0) {
            break;
        }
        int32_t next = ring_next(i, count);
        hm_vec end = vec_add(shape->corners[next], offset);
        if (vec_dot(end, side) >= 0) {
            hit->normal = normal;
            hit->distance = vec_dot(start, normal) / vec_dot(direction, normal);
            if (!round) {
                hm_vec travel = vec_scale(direction, -max_of(hit->distance, 0));
                note_nearer_corner(hit, vec_add(start, travel), vec_add(end, travel),
                                   shape->normals[ring_previous(i, count)], shape->normals[next]);
            }
            return;
        }
        i = next;
    }
    hit->normal = round ? arc_normal_on_line(shape, i, from, direction) : vec_negate(direction);
    hit->distance =
        vec_dot(rounded_corner(shape, vec_sub(shape->corners[i], from), hit->normal), direction);
}

bool hm_obstacle_ray(const hm_obstacle_shape *shape, hm_vec from, hm_vec direction, double length,
                     double touch, hm_obstacle_hit *hit) {
    hm_vec side = vec_turn_left(direction);
    double low = HM_FAR;
    double high = -HM_FAR;
    for (int32_t i = 0; i < shape->count; i++) {
        double across = vec_dot(vec_sub(shape->corners[i], from), side);
        low = min_of(low, across);
        high = max_of(high, across);
    }
    double rounding = vec_dot(rounded_corner(shape, vec(0, 0), side), side);
    if (low - rounding > -touch || high + rounding < touch) {
        return false;
    }
    line_enters_obstacle(shape, from, direction, hit);
    double closing = -vec_dot(hit->normal, direction);
    if (hit->distance >= 0) {
        return (length - hit->distance) * closing > touch;
    }
    /* The line came in behind the start, which may still be on the surface. */
    hm_vec nearest = hit->normal;
    double gap = hit->distance >= -touch ? hit->distance * closing
                                         : hm_obstacle_separation(shape, from, &nearest);
    if (!vec_equal(nearest, hit->normal)) {
        hit->normal = nearest;
        hit->corner_distance = HM_FAR;
        closing = -vec_dot(nearest, direction);
    }
    hit->distance = 0;
    return fabs(gap) <= 2 * touch && closing > NO_CLOSING_SINE && length * closing - gap > touch;
}

bool hm_obstacle_box_ray(hm_aabb box, hm_vec from, hm_vec direction, double length, double touch,
                         hm_obstacle_hit *hit) {
    /* Mirror the box so that the ray runs toward +x and +y. */
    hm_vec sign = {direction.x < 0 ? -1 : 1, direction.y < 0 ? -1 : 1};
    hm_vec pace = {fabs(direction.x), fabs(direction.y)};
    hm_vec low = vec_sub(box.min, from);
    hm_vec high = vec_sub(box.max, from);
    hm_vec entry = {sign.x > 0 ? low.x : -high.x, sign.y > 0 ? low.y : -high.y};
    hm_vec leave = {sign.x > 0 ? high.x : -low.x, sign.y > 0 ? high.y : -low.y};
    if (leave.x <= touch || leave.y <= touch || entry.x + touch >= length * pace.x ||
        entry.y + touch >= length * pace.y || max_of(entry.x, entry.y) < -2 * touch ||
        leave.x * pace.y - entry.y * pace.x < touch ||
        leave.y * pace.x - entry.x * pace.y < touch) {
        return false;
    }
    bool through_side =
        entry.y < -2 * touch || (entry.x >= -2 * touch && entry.x * pace.y > entry.y * pace.x);
    double closing = through_side ? pace.x : pace.y;
    if (closing <= NO_CLOSING_SINE) {
        return false;
    }
    hit->distance = max_of((through_side ? entry.x : entry.y) / closing, 0);
    hit->normal = through_side ? vec(-sign.x, 0) : vec(0, -sign.y);
    hm_vec along = through_side ? vec(0, sign.y) : vec(sign.x, 0);
    double travel = hit->distance * (through_side ? pace.y : pace.x);
    double back = travel - (through_side ? entry.y : entry.x);
    double ahead = (through_side ? leave.y : leave.x) - travel;
    hit->corner_distance = min_of(back, ahead);
    hit->to_corner = vec_scale(along, back < ahead ? -back : ahead);
    hit->next_normal = back < ahead ? vec_negate(along) : along;
    return true;
}

bool hm_obstacle_rounded_box_ray(hm_aabb core, double radius, hm_vec from, hm_vec direction,
                                 double length, double touch, hm_obstacle_hit *hit) {
    hm_vec sign = {direction.x < 0 ? -1 : 1, direction.y < 0 ? -1 : 1};
    hm_vec pace = {fabs(direction.x), fabs(direction.y)};
    hm_vec low = vec_sub(core.min, from);
    hm_vec high = vec_sub(core.max, from);
    hm_vec entry = {sign.x > 0 ? low.x : -high.x, sign.y > 0 ? low.y : -high.y};
    hm_vec leave = {sign.x > 0 ? high.x : -low.x, sign.y > 0 ? high.y : -low.y};
    hm_vec nearest = {clamp_to(0, entry.x, leave.x), clamp_to(0, entry.y, leave.y)};
    if (vec_dot(nearest, nearest) > (radius + length) * (radius + length)) {
        return false;
    }
    /* How far the three corners that face the ray lie to one side of it. */
    double first = vec_cross(pace, vec(leave.x, entry.y));
    double middle = vec_cross(pace, entry);
    double last = vec_cross(pace, vec(entry.x, leave.y));
    if (first - radius > -touch || last + radius < touch) {
        return false;
    }
    double gap = vec_length(nearest) - radius;
    hm_vec normal;
    if (gap <= 0) {
        hit->distance = 0;
        normal = vec_negate(vec_unit(nearest));
    } else if (first > radius * pace.x || last < -radius * pace.y ||
               (middle < radius * pace.x && middle > -radius * pace.y)) {
        hm_vec corner = first > radius * pace.x   ? vec(leave.x, entry.y)
                        : last < -radius * pace.y ? vec(entry.x, leave.y)
                                                  : entry;
        double sine = vec_cross(pace, corner) / radius;
        double cosine = sqrt(max_of(1 - sine * sine, 0));
        hit->distance = vec_dot(corner, pace) - radius * cosine;
        normal = vec_along(vec_scale(pace, -cosine), vec_turn_right(pace), sine);
    } else if (middle >= radius * pace.x) {
        hit->distance = (entry.y - radius) / pace.y;
        normal = vec(0, -1);
    } else {
        hit->distance = (entry.x - radius) / pace.x;
        normal = vec(-1, 0);
    }
    double closing = -vec_dot(normal, pace);
    if (gap < -2 * touch || hit->distance < -touch || closing <= NO_CLOSING_SINE ||
        (length - hit->distance) * closing - min_of(gap, 0) <= touch) {
        return false;
    }
    hit->distance = max_of(hit->distance, 0);
    hit->normal = vec(normal.x * sign.x, normal.y * sign.y);
    hit->corner_distance = HM_FAR;
    return true;
}
