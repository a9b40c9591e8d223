#include "support/agreement.h"

#include "narrowphase/area.h"
#include "narrowphase/containment.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/sweep.h"

/* Between these, a gap or overlap may count as touching or not. */
#define BAND_LOW 1e-7
#define BAND_HIGH 1e-5
/* A few roundings of a coordinate near 1e8. */
#define FAR_ROUNDING 5e-8

void check_agrees(const char *disagreement, uint64_t seed, const char *file, int line) {
    if (disagreement) {
        print_error("seed %llu: %s\n", (unsigned long long)seed, disagreement);
        _fail(file, line);
    }
}

static bool is_in_touching_band(hm_placed a, hm_placed b) {
    hm_local_pair pair;
    hm_witness found;
    hm_pair_order(&pair, a, b);
    if (hm_find_overlap(pair.a, pair.b, BAND_LOW, &found)) {
        return found.gap < -BAND_LOW && !hm_find_overlap(pair.a, pair.b, BAND_HIGH, &found);
    }
    return hm_find_nearest(pair.a, pair.b, BAND_HIGH, &found) && found.gap > BAND_LOW;
}

/* A fast path measures a corner's depth along its own axes, so its edge of the band may differ. */
static bool rounding_decides_overlap(hm_placed a, hm_placed b) {
    int overlaps = 0;
    hm_vec nudge = {FAR_ROUNDING, 0};
    for (int i = 0; i < 4; i++, nudge = vec_turn_left(nudge)) {
        hm_pose pose;
        overlaps += hm_pair_overlaps(placed_moved(a, nudge, &pose), b);
    }
    return overlaps > 0 && overlaps < 4;
}

bool is_at_touching_depth(hm_placed a, hm_placed b) {
    hm_local_pair pair;
    hm_witness found;
    hm_pair_order(&pair, a, b);
    return !hm_find_overlap(pair.a, pair.b, HM_TOUCH + FAR_ROUNDING, &found) &&
           (hm_find_overlap(pair.a, pair.b, HM_TOUCH - FAR_ROUNDING, &found) ||
            rounding_decides_overlap(pair.a, pair.b));
}

bool surely_overlaps(hm_placed a, hm_placed b) {
    hm_local_pair pair;
    hm_witness found;
    hm_pair_order(&pair, a, b);
    return hm_find_overlap(pair.a, pair.b, BAND_HIGH, &found);
}

/* Whether the point is on the named member, or on the shape if it has no members. */
static bool is_on_member(hm_vec point, hm_placed shape, int32_t member, double tolerance) {
    hm_pose pose = pose_moved(shape.pose, vec_negate(point));
    if ((member != HM_NO_MEMBER) != (shape.shape->form >= FORM_GROUP)) {
        return false;
    }
    if (member != HM_NO_MEMBER) {
        hm_pose within;
        shape.shape = hm_shape_member(shape.shape, member, &within, NULL);
        pose = pose_compose(&pose, &within);
    }
    hm_witness found;
    shape.pose = &pose;
    return shape.shape && hm_find_near(&(hm_convex){.count = 1}, shape, tolerance, &found);
}

const char *meet_disagreement(hm_placed a, hm_placed b) {
    REQUIRE(hm_pair_overlaps(a, b) == hm_pair_overlaps(b, a));
    REQUIRE(hm_pair_intersects(a, b) == hm_pair_intersects(b, a));
    REQUIRE(hm_pair_overlaps(a, b) == hm_general_overlaps(a, b) || is_in_touching_band(a, b));
    REQUIRE(hm_pair_intersects(a, b) == hm_general_intersects(a, b) || is_in_touching_band(a, b));
    return NULL;
}

const char *cover_disagreement(hm_placed a, hm_placed b) {
    bool meet = hm_general_intersects(a, b);
    REQUIRE(hm_pair_contains(a, b) == (meet && hm_general_covers(a, b, 0)));
    REQUIRE(hm_pair_encloses(a, b) == (meet && hm_general_covers(a, b, HM_CLEARANCE)));
    return NULL;
}

const char *shared_disagreement(hm_placed a, hm_placed b) {
    hm_shared_result got = {0};
    hm_shared_result want = {0};
    bool found = hm_pair_shared(a, b, &got);
    if (found != hm_general_shared(a, b, &want)) {
        REQUIRE(is_in_touching_band(a, b));
        return NULL;
    }
    REQUIRE(fabs(got.area - want.area) <= 1e-3 * want.area + 2e-3);
    REQUIRE(fabs(got.bounds.x - want.bounds.x) <= 1e-3);
    REQUIRE(fabs(got.bounds.y - want.bounds.y) <= 1e-3);
    REQUIRE(fabs(got.bounds.width - want.bounds.width) <= 2e-3);
    REQUIRE(fabs(got.bounds.height - want.bounds.height) <= 2e-3);
    return NULL;
}

const char *distance_disagreement(hm_placed a, hm_placed b, double limit) {
    hm_distance_result got;
    hm_distance_result want;
    bool found = hm_pair_distance(a, b, limit, &got);
    if (!hm_general_distance(a, b, HM_FAR, &want)) {
        REQUIRE(!found);
        return NULL;
    }
    REQUIRE(found == (want.distance <= limit) || fabs(want.distance - limit) < BAND_HIGH);
    if (found) {
        REQUIRE(fabs(got.distance - want.distance) < BAND_HIGH);
        REQUIRE(fabs(vec_length(vec_sub(got.on_a, got.on_b)) - got.distance) < 1e-4);
        REQUIRE(is_on_member(got.on_a, a, got.member_a, 1e-3));
        REQUIRE(is_on_member(got.on_b, b, got.member_b, 1e-3));
    }
    return NULL;
}

/* Where two faces are hit at once, a path a little to one side meets each of them. */
static bool is_normal_of_nearby_path(hm_placed a, hm_vec move, hm_placed b, hm_vec normal) {
    const double asides[] = {0, 1e-4, -1e-4};
    for (size_t i = 0; i < COUNT(asides); i++) {
        hm_pose pose;
        hm_hit hit;
        hm_vec aside = vec_scale(vec_turn_left(vec_unit(move)), asides[i]);
        hm_vec back = vec_scale(vec_unit(move), i ? -1e-2 : 0);
        if (hm_general_sweep(placed_moved(a, vec_add(aside, back), &pose), vec_sub(move, back), b,
                             &hit) &&
            vec_length(vec_sub(hit.normal, normal)) < 2e-3) {
            return true;
        }
    }
    return false;
}

/* A group without its members that are far from the point, which may hide one of those faces from
 * the paths to either side. The caller releases it. */
static hm_shape *members_at(hm_placed shape, hm_vec point) {
    const hm_shape *members[8];
    hm_pose poses[8];
    size_t count = 0;
    if (shape.shape->form != FORM_GROUP) {
        return hm_shape_retain(shape.shape);
    }
    for (int32_t i = 0; i < shape.shape->as.group.count && count < COUNT(members); i++) {
        members[count] = hm_shape_member(shape.shape, i, &poses[count], NULL);
        count += is_on_member(point, shape, i, 1e-2);
    }
    return hm_group(members, poses, count, NULL);
}

static bool holds_point(hm_placed shape, hm_vec point) {
    hm_pose pose;
    hm_witness found;
    return hm_find_near(&(hm_convex){.count = 1}, placed_moved(shape, vec_negate(point), &pose),
                        BAND_LOW, &found);
}

/* Whether the shape has a face with this normal that runs from the point along `side`. */
static bool has_face(hm_placed shape, hm_vec point, hm_vec normal, hm_vec side) {
    point = vec_along(point, side, 1e-3);
    return holds_point(shape, vec_along(point, normal, -BAND_HIGH)) &&
           !holds_point(shape, vec_along(point, normal, BAND_HIGH));
}

/* Whether the shape has nothing just in front of the line across the normal. */
static bool has_tip(hm_placed shape, hm_vec point, hm_vec normal) {
    bool in_front = false;
    for (int degrees = 2; degrees < 180; degrees += 8) {
        hm_vec round = vec_along(vec_scale(normal, sin(hm_radians(degrees))), vec_turn_left(normal),
                                 cos(hm_radians(degrees)));
        in_front |= holds_point(shape, vec_along(point, round, 1e-3));
    }
    return !in_front;
}

/* Two faces that meet side on, or corner to corner. Among pixels, the paths to either side may
 * catch on others first. */
static bool is_normal_of_both_faces(hm_placed a, hm_vec move, hm_placed b, const hm_hit *hit) {
    hm_vec on_a = vec_along(hit->point, move, -hit->time);
    hm_vec ahead = vec_turn_left(hit->normal);
    ahead = vec_dot(ahead, move) < 0 ? vec_negate(ahead) : ahead;
    hm_vec behind = vec_negate(ahead);
    bool a_ahead = has_face(a, on_a, vec_negate(hit->normal), ahead);
    bool a_behind = has_face(a, on_a, vec_negate(hit->normal), behind);
    bool b_ahead = has_face(b, hit->point, hit->normal, ahead);
    bool b_behind = has_face(b, hit->point, hit->normal, behind);
    int segment_sides = holds_point(a, vec_along(on_a, ahead, 1e-3)) +
                        holds_point(a, vec_along(on_a, behind, 1e-3));
    bool on_segment =
        a.shape->has_thin &&
        (segment_sides == 2 || (segment_sides == 1 && has_tip(b, hit->point, hit->normal)));
    /* A corner of a can hit the middle of a face, and a point or segment any part of one. */
    return vec_dot(hit->normal, move) < 0 &&
           (((a_ahead || a_behind) && b_ahead) || (a_behind && b_behind) || (b_ahead && b_behind) ||
            (a.shape->has_thin && (b_ahead || b_behind)) ||
            (b.shape->has_thin && (a_ahead || a_behind)) || on_segment);
}

/* Whether the shape slopes away from a face that runs from the point along `side`. */
static bool slopes_away(hm_placed shape, hm_vec point, hm_vec normal, hm_vec side) {
    hm_vec further = vec_along(point, side, 1e-3);
    bool behind = holds_point(shape, vec_along(further, normal, -2e-2)) ||
                  holds_point(shape, vec_along(further, normal, -5e-4));
    return (behind && !holds_point(shape, vec_along(further, normal, BAND_HIGH))) ||
           has_tip(shape, point, normal);
}

/* A face of one shape that a corner of the other meets, perhaps at its very end. */
static bool is_normal_of_one_face(hm_placed a, hm_vec move, hm_placed b, const hm_hit *hit) {
    hm_vec on_a = vec_along(hit->point, move, -hit->time);
    hm_vec out_of_a = vec_negate(hit->normal);
    hm_vec side = vec_turn_left(hit->normal);
    bool found = false;
    for (int i = 0; i < 2; i++, side = vec_negate(side)) {
        found |= has_face(a, on_a, out_of_a, side) && slopes_away(b, hit->point, hit->normal, side);
        found |= has_face(b, hit->point, hit->normal, side) && slopes_away(a, on_a, out_of_a, side);
    }
    return found && vec_dot(hit->normal, move) < 0;
}

static bool is_normal_at_hit(hm_placed a, hm_vec move, hm_placed b, const hm_hit *hit) {
    hm_shape *of_a = members_at(a, vec_along(hit->point, move, -hit->time));
    hm_shape *of_b = members_at(b, hit->point);
    bool found = is_normal_of_nearby_path(a, move, b, hit->normal) ||
                 is_normal_of_nearby_path((hm_placed){of_a, a.pose, a.skip_one_way}, move,
                                          (hm_placed){of_b, b.pose, b.skip_one_way}, hit->normal);
    hm_shape_release(of_a);
    hm_shape_release(of_b);
    return found;
}

bool hit_has_true_normal(hm_placed a, hm_vec move, hm_placed b, const hm_hit *hit) {
    return is_normal_at_hit(a, move, b, hit) || is_normal_of_both_faces(a, move, b, hit) ||
           is_normal_of_one_face(a, move, b, hit);
}

/* Whether the path is within the touching band of missing what it hits at `time`. */
static bool only_grazes(hm_placed a, hm_vec move, hm_placed b, double time) {
    hm_pose pose;
    hm_vec direction = vec_unit(move);
    hm_vec reached = vec_scale(move, time);
    /* The band may be anywhere from a corner's short chord to the middle of a round side's. */
    for (int doublings = 0; doublings < 15; doublings++) {
        double further = ldexp(3 * BAND_LOW, doublings);
        if (is_in_touching_band(placed_moved(a, vec_along(reached, direction, further), &pose),
                                b)) {
            return !hm_general_overlaps(
                placed_moved(a, vec_along(reached, direction, max_of(further, 1e-3)), &pose), b);
        }
    }
    return false;
}

const char *sweep_disagreement(hm_placed a, hm_vec move, hm_placed b) {
    hm_hit got = {.time = 1};
    hm_hit want = {.time = 1};
    bool found = hm_pair_sweep(a, move, b, &got);
    bool wanted = hm_general_sweep(a, move, b, &want);
    if (is_in_touching_band(a, b) ||
        (got.time != want.time && only_grazes(a, move, b, min_of(got.time, want.time)))) {
        return NULL;
    }
    REQUIRE(got.starts_overlapping == want.starts_overlapping);
    REQUIRE(fabs(got.time - want.time) * vec_length(move) <= 3e-3);
    hm_pose pose;
    REQUIRE(found == wanted || is_in_touching_band(placed_moved(a, move, &pose), b));
    if (found && wanted) {
        /* A point stops where a seam begins, a little short of where its sides meet. */
        double tolerance = a.shape->has_thin || b.shape->has_thin ? 1e-2 : 1e-3;
        REQUIRE(is_on_member(vec_along(got.point, move, -got.time), a, got.member_a, tolerance));
        REQUIRE(is_on_member(got.point, b, got.member_b, tolerance));
        /* One may take a face that a point or segment meets a touch after another. */
        double lag = fabs(got.time - want.time) * vec_length(move);
        REQUIRE(hit_has_true_normal(a, move, b, &got) ||
                ((a.shape->has_thin || b.shape->has_thin) && lag > HM_TOUCH && lag < BAND_HIGH));
    }
    return NULL;
}
