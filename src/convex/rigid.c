#include "convex/rigid.h"

#include "convex/facing.h"
#include "convex/pair.h"

typedef struct {
    const hm_convex *convex;
    const hm_pose *pose;
} rigid_convex;

/* A world vector, in the shape's own axes. */
HM_ALWAYS_INLINE hm_vec into_rigid(rigid_convex rigid, hm_vec v) {
    return rigid_unrotated(rigid.pose, v);
}

HM_ALWAYS_INLINE hm_vec between_origins(rigid_convex from, rigid_convex to) {
    return vec_sub(pose_origin(to.pose), pose_origin(from.pose));
}

/* For each face. Most polygons have four, and loops over a constant number of them unroll. */
typedef struct {
    double of[HM_CONVEX_CORNERS];
    double highest;
} face_heights;

HM_ALWAYS_INLINE void set_face_height(face_heights *heights, int32_t face, double height) {
    heights->of[face] = height;
    heights->highest = face ? max_of(heights->highest, height) : height;
}

/* Found without branches, which could not be predicted. */
HM_ALWAYS_INLINE int32_t highest_face(const face_heights *heights, int32_t faces) {
    uint32_t highest = 0;
    for (int32_t i = faces - 1; i >= 0; i--) {
        highest = 2 * highest + (heights->of[i] >= heights->highest);
    }
    return lowest_bit(highest);
}

/* ---- A circle and a polygon, segment or capsule ---- */

/* From the nearest point of the other shape's edges to the circle's centre, in that shape's axes.
 */
typedef struct {
    hm_vec outward;
    double distance; /* negative inside */
} centre_place;

HM_ALWAYS_INLINE hm_vec centre_within(rigid_convex other, rigid_convex circle) {
    hm_vec between = between_origins(other, circle);
    if (!is_centred(circle.convex)) {
        between = vec_add(between, pose_vector(circle.pose, circle.convex->corners[0]));
    }
    return into_rigid(other, between);
}

/* A point on the edge itself has no direction from it, and is declined. */
HM_ALWAYS_INLINE fast_answer place_beside(hm_vec from_nearest, centre_place *place) {
    double distance = vec_length(from_nearest);
    if (HM_UNLIKELY(distance < HM_TOUCH)) {
        return FAST_DECLINED;
    }
    *place = (centre_place){{from_nearest.x / distance, from_nearest.y / distance}, distance};
    return FAST_YES;
}

/* FAST_YES if the centre is placed, and FAST_NO if it is further than `radii` beyond a face. */
HM_ALWAYS_INLINE fast_answer place_centre(hm_vec centre, const hm_convex *other, double radii,
                                          centre_place *place) {
    const hm_vec *corners = other->corners;
    const hm_vec *normals = other->normals;
    int32_t faces = other->count;
    face_heights heights = {.highest = 0};
    for (int32_t i = 0; i < faces; i++) {
        set_face_height(&heights, i, vec_dot(vec_sub(centre, corners[i]), normals[i]));
    }
    if (heights.highest > radii) {
        return FAST_NO;
    }
    int32_t face = highest_face(&heights, faces);
    int32_t next = ring_next(face, faces);
    double before = -vec_cross(normals[face], vec_sub(centre, corners[face]));
    double after = vec_cross(normals[face], vec_sub(centre, corners[next]));
    if (max_of(before, after) <= 0) {
        *place = (centre_place){normals[face], heights.highest};
        return FAST_YES;
    }
    bool past_end = after > 0;
    hm_vec from_corner = vec_sub(centre, corners[past_end ? next : face]);
    hm_vec neighbour = normals[past_end ? next : ring_previous(face, faces)];
    /* Of faces nearly in line, rounding may pick one that the centre is not beside. */
    bool faces_corner =
        vec_cross(normals[face], from_corner) * vec_cross(neighbour, from_corner) <= 0 &&
        heights.highest > -HM_TOUCH / 100;
    return faces_corner ? place_beside(from_corner, place) : FAST_DECLINED;
}

/* As hm_convex_from_box makes them. */
HM_ALWAYS_INLINE bool is_axis_aligned_box(const hm_convex *convex) {
    const hm_vec *normals = convex->normals;
    return convex->count == 4 && normals[0].y < 0 && normals[1].x > 0 &&
           fabs(normals[0].x) + fabs(normals[1].y) + fabs(normals[2].x) + fabs(normals[3].y) == 0;
}

/* (0, 0) inside it. */
HM_ALWAYS_INLINE hm_vec from_axis_aligned_box(const hm_convex *box, hm_vec point) {
    hm_vec low = box->corners[0];
    hm_vec high = box->corners[2];
    return vec_sub(point, vec(clamp_to(point.x, low.x, high.x), clamp_to(point.y, low.y, high.y)));
}

HM_ALWAYS_INLINE fast_answer circle_meets(rigid_convex circle, rigid_convex other, double limit) {
    double radii = circle.convex->radius + other.convex->radius;
    hm_vec centre = centre_within(other, circle);
    if (is_axis_aligned_box(other.convex) && radii > 2 * HM_TOUCH) {
        return judge_gap(vec_length(from_axis_aligned_box(other.convex, centre)) - radii, limit);
    }
    centre_place place;
    fast_answer near = place_centre(centre, other.convex, radii + 2 * HM_TOUCH, &place);
    return near == FAST_YES ? judge_gap(place.distance - radii, limit) : near;
}

HM_ALWAYS_INLINE fast_answer place_overlapping_centre(hm_vec centre, const hm_convex *other,
                                                      double radii, centre_place *place) {
    if (is_axis_aligned_box(other)) {
        hm_vec outside = from_axis_aligned_box(other, centre);
        double square = vec_dot(outside, outside);
        if (square > radii * radii) {
            return FAST_NO;
        }
        if (square > 0) {
            return place_beside(outside, place);
        }
    }
    return place_centre(centre, other, radii, place);
}

HM_ALWAYS_INLINE fast_answer circle_push(rigid_convex circle, rigid_convex other, bool circle_is_a,
                                         hm_push_result *result) {
    double radii = circle.convex->radius + other.convex->radius;
    centre_place place;
    fast_answer overlaps =
        place_overlapping_centre(centre_within(other, circle), other.convex, radii, &place);
    overlaps = overlaps == FAST_YES ? judge_gap(place.distance - radii, -HM_TOUCH) : overlaps;
    if (overlaps != FAST_YES) {
        return overlaps;
    }
    double depth = radii - place.distance;
    hm_vec normal = pose_vector(other.pose, place.outward);
    hm_vec centre = rigid_centre(circle.convex, circle.pose);
    hm_vec contact = vec_along(centre, normal, (circle_is_a ? depth : 0) - circle.convex->radius);
    return write_push(result, circle_is_a ? normal : vec_negate(normal), depth, contact, contact,
                      1);
}

/* ---- Two polygons ---- */

/* How far above each face of `owner` the lowest corner of `other` is. */
HM_ALWAYS_INLINE void measure_faces(rigid_convex owner, int32_t faces, rigid_convex other,
                                    int32_t corners, face_heights *heights) {
    hm_pose pose = rigid_pose_within(owner.pose, other.pose);
    hm_vec placed[HM_CONVEX_CORNERS];
    placed[0] = vec(0, 0);
    for (int32_t j = 0; j < corners; j++) {
        placed[j] = pose_point(&pose, other.convex->corners[j]);
    }
    heights->highest = 0;
    for (int32_t i = 0; i < faces; i++) {
        hm_vec normal = owner.convex->normals[i];
        double lowest = vec_dot(placed[0], normal);
        for (int32_t j = 1; j < corners; j++) {
            lowest = min_of(lowest, vec_dot(placed[j], normal));
        }
        set_face_height(heights, i, lowest - vec_dot(owner.convex->corners[i], normal));
    }
}

/* False if a face of b alone parts them by more than touching. */
HM_ALWAYS_INLINE bool measure_both(rigid_convex a, int32_t a_faces, rigid_convex b, int32_t b_faces,
                                   face_heights heights[2]) {
    measure_faces(b, b_faces, a, a_faces, &heights[0]);
    if (heights[0].highest > 2 * HM_TOUCH) {
        return false;
    }
    measure_faces(a, a_faces, b, b_faces, &heights[1]);
    return true;
}

HM_ALWAYS_INLINE fast_answer polygons_meet(rigid_convex a, int32_t a_faces, rigid_convex b,
                                           int32_t b_faces, double limit) {
    face_heights heights[2];
    if (!measure_both(a, a_faces, b, b_faces, heights)) {
        return FAST_NO;
    }
    double gap = max_of(heights[0].highest, heights[1].highest);
    /* Past a sharp corner, a gap is wider than any face shows. */
    return limit > 0 && fabs(gap - HM_TOUCH) < HM_TOUCH ? FAST_DECLINED : judge_gap(gap, limit);
}

/* Points as (along, above) a face, from its first corner. */
typedef struct {
    hm_vec low, high;
    double miss; /* how far the edge lies to one side of the face, if it does */
} sunk_stretch;

/* The part of an edge of `other` that lies across from a face of `owner`. */
HM_ALWAYS_INLINE sunk_stretch stretch_under_face(rigid_convex owner, int32_t face,
                                                 rigid_convex other, int32_t edges) {
    const hm_convex *own = owner.convex;
    const hm_convex *sunk = other.convex;
    hm_pose pose = rigid_pose_within(owner.pose, other.pose);
    hm_vec normal = own->normals[face];
    hm_vec up = vec(vec_dot(normal, vec(pose.a, pose.b)), vec_dot(normal, vec(pose.c, pose.d)));
    face_heights facing = {.highest = 0};
    for (int32_t i = 0; i < edges; i++) {
        set_face_height(&facing, i, -vec_dot(up, sunk->normals[i]));
    }
    int32_t edge = highest_face(&facing, edges);
    hm_vec origin = vec_sub(pose_origin(&pose), own->corners[face]);
    hm_pose to_face = {-up.y, up.x, up.x, up.y, vec_cross(normal, origin), vec_dot(normal, origin)};
    const hm_vec ends[2] = {pose_point(&to_face, sunk->corners[edge]),
                            pose_point(&to_face, sunk->corners[ring_next(edge, edges)])};
    bool second_is_lower = ends[1].y < ends[0].y;
    hm_vec low = ends[second_is_lower];
    hm_vec high = ends[!second_is_lower];
    double length =
        vec_cross(normal, vec_sub(own->corners[ring_next(face, own->count)], own->corners[face]));
    /* A steep edge faces nothing. */
    if (facing.highest < 0.5) {
        return (sunk_stretch){low, low, max_of(-low.x, low.x - length)};
    }
    double slope = vec_cross(up, sunk->normals[edge]) / facing.highest;
    double from = clamp_to(low.x, 0, length);
    double to = clamp_to(high.x, 0, length);
    return (sunk_stretch){{from, low.y + (from - low.x) * slope},
                          {to, low.y + (to - low.x) * slope},
                          max_of(-max_of(low.x, high.x), min_of(low.x, high.x) - length)};
}

HM_ALWAYS_INLINE fast_answer polygons_push(rigid_convex a, int32_t a_faces, rigid_convex b,
                                           int32_t b_faces, hm_push_result *result) {
    face_heights heights[2];
    if (!measure_both(a, a_faces, b, b_faces, heights)) {
        return FAST_NO;
    }
    double gap = max_of(heights[0].highest, heights[1].highest);
    fast_answer overlaps = judge_gap(gap, -HM_TOUCH);
    if (overlaps != FAST_YES) {
        return overlaps;
    }
    bool of_a = heights[1].highest > heights[0].highest;
    const rigid_convex pair[2] = {b, a};
    rigid_convex owner = pair[of_a];
    int32_t face = highest_face(&heights[of_a], of_a ? a_faces : b_faces);
    sunk_stretch stretch = stretch_under_face(owner, face, pair[!of_a], of_a ? b_faces : a_faces);
    /* Of faces nearly in line, rounding may pick one that the other shape is not under. */
    if (max_of(fabs(stretch.low.y - gap), stretch.miss) > HM_TOUCH / 10) {
        return FAST_DECLINED;
    }
    hm_vec normal = pose_vector(owner.pose, owner.convex->normals[face]);
    hm_vec start = pose_point(owner.pose, owner.convex->corners[face]);
    /* Contacts lie on b: on the face if that is b's, and else on the sunk edge. */
    hm_vec lift = vec_scale(normal, of_a);
    const hm_vec contacts[2] = {
        vec_along(vec_along(start, vec_turn_left(normal), stretch.low.x), lift, stretch.low.y),
        vec_along(vec_along(start, vec_turn_left(normal), stretch.high.x), lift, stretch.high.y)};
    bool both = (stretch.high.y < -HM_FACING_ROUNDING) &
                (fabs(stretch.high.x - stretch.low.x) > 10 * HM_TOUCH);
    return write_push(result, vec_scale(normal, 1 - 2 * of_a), -gap, contacts[0], contacts[both],
                      1 + both);
}

/* ---- Choosing ---- */

/* Each `ask` pushes if it has a `result`, and else says whether the gap is under `limit`. */

HM_ALWAYS_INLINE fast_answer ask_polygons(rigid_convex a, int32_t a_faces, rigid_convex b,
                                          int32_t b_faces, double limit, hm_push_result *result) {
    return result ? polygons_push(a, a_faces, b, b_faces, result)
                  : polygons_meet(a, a_faces, b, b_faces, limit);
}

HM_NOINLINE static fast_answer ask_any_polygons(rigid_convex a, rigid_convex b, double limit,
                                                hm_push_result *result) {
    if (a.convex->count == 4 && b.convex->count == 4) {
        return ask_polygons(a, 4, b, 4, limit, result);
    }
    return ask_polygons(a, a.convex->count, b, b.convex->count, limit, result);
}

/* For any two shapes, by their Minkowski difference in b's axes. */
HM_NOINLINE static fast_answer ask_difference(rigid_convex a, rigid_convex b, double limit,
                                              hm_push_result *result) {
    hm_pose within = rigid_pose_within(b.pose, a.pose);
    hm_convex placed;
    place_rigid(a.convex, &within, &placed);
    if (!result) {
        return judge_gap(hm_convex_gap_near(&placed, b.convex, 2 * HM_TOUCH), limit);
    }
    hm_manifold contact;
    fast_answer overlaps = judge_gap(hm_convex_contact(&placed, b.convex, &contact), -HM_TOUCH);
    return overlaps != FAST_YES ? overlaps
                                : write_push(result, pose_vector(b.pose, contact.normal),
                                             contact.depth, pose_point(b.pose, contact.points[0]),
                                             pose_point(b.pose, contact.points[1]), contact.count);
}

HM_ALWAYS_INLINE fast_answer ask_by_kinds(rigid_convex a, rigid_convex b, double limit,
                                          hm_push_result *result) {
    int32_t fewest = min_int(a.convex->count, b.convex->count);
    if (fewest > 2) {
        return ask_any_polygons(a, b, limit, result);
    }
    if (fewest == 2 || a.convex->stretched || b.convex->stretched) {
        return FAST_DECLINED;
    }
    if (a.convex->count == b.convex->count) {
        return result ? rigid_circles_push(a.convex, a.pose, b.convex, b.pose, result)
                      : rigid_circles_meet(a.convex, a.pose, b.convex, b.pose, limit);
    }
    bool circle_is_a = a.convex->count == 1;
    rigid_convex circle = circle_is_a ? a : b;
    rigid_convex other = circle_is_a ? b : a;
    return result ? circle_push(circle, other, circle_is_a, result)
                  : circle_meets(circle, other, limit);
}

HM_ALWAYS_INLINE fast_answer ask_rigid(rigid_convex a, rigid_convex b, double limit,
                                       hm_push_result *result) {
    fast_answer answer = ask_by_kinds(a, b, limit, result);
    return answer == FAST_DECLINED ? ask_difference(a, b, limit, result) : answer;
}

/* Scales, skews and rotates each shape, which leaves its pose only a move. */
HM_NOINLINE static fast_answer ask_placed_copies(rigid_convex a, rigid_convex b, double limit,
                                                 hm_push_result *result) {
    const rigid_convex pair[2] = {a, b};
    hm_convex copies[2];
    hm_pose moves[2];
    for (int i = 0; i < 2; i++) {
        const hm_pose *pose = pair[i].pose;
        if (!pose_in_range(pose) || !pose_has_area(pose)) {
            return FAST_DECLINED;
        }
        hm_convex_place(pair[i].convex, &(hm_pose){pose->a, pose->b, pose->c, pose->d, 0, 0},
                        &copies[i]);
        moves[i] = pose_moved(&identity_pose, pose_origin(pose));
    }
    if (!poses_are_rigid(&moves[0], &moves[1])) {
        return FAST_DECLINED;
    }
    return result ? hm_convex_pair_push(&copies[0], &moves[0], &copies[1], &moves[1], result)
                  : hm_convex_pair_meets(&copies[0], &moves[0], &copies[1], &moves[1], limit);
}

fast_answer hm_convex_pair_meets(const hm_convex *a, const hm_pose *at_a, const hm_convex *b,
                                 const hm_pose *at_b, double limit) {
    rigid_convex first = {a, at_a};
    rigid_convex second = {b, at_b};
    return poses_are_rigid(at_a, at_b) ? ask_rigid(first, second, limit, NULL)
                                       : ask_placed_copies(first, second, limit, NULL);
}

fast_answer hm_convex_pair_push(const hm_convex *a, const hm_pose *at_a, const hm_convex *b,
                                const hm_pose *at_b, hm_push_result *result) {
    rigid_convex first = {a, at_a};
    rigid_convex second = {b, at_b};
    return poses_are_rigid(at_a, at_b) ? ask_rigid(first, second, 0, result)
                                       : ask_placed_copies(first, second, 0, result);
}
