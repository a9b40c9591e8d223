#include "convex/clip.h"

void hm_clip_around(hm_clip *clip, const hm_convex *convex, double padding) {
    if (!convex_is_round(convex) && padding == 0) {
        clip->count = convex->count;
        for (int32_t i = 0; i < convex->count; i++) {
            clip->corners[i] = convex->corners[i];
        }
        return;
    }
    hm_vec axis = convex->count > 1 ? convex->normals[0] : vec(1, 0);
    hm_vec anchor = convex->corners[0];
    hm_vec extents[4];
    for (int i = 0; i < 4; i++, axis = vec_turn_left(axis)) {
        double extent = vec_dot(vec_sub(hm_convex_support(convex, axis), anchor), axis);
        extents[i] = vec_scale(axis, extent + padding);
    }
    clip->count = 4;
    for (int i = 0; i < 4; i++) {
        clip->corners[i] = vec_add(anchor, vec_add(extents[i], extents[(i + 1) % 4]));
    }
}

/* Drops the corner that adds least area. Only a polygon that many cuts made round gets here. */
static void drop_flattest_corner(hm_clip *clip) {
    int32_t flattest = 0;
    double least = HM_FAR;
    for (int32_t i = 1; i + 1 < clip->count; i++) {
        double loss = fabs(vec_cross(vec_sub(clip->corners[i], clip->corners[i - 1]),
                                     vec_sub(clip->corners[i + 1], clip->corners[i])));
        if (loss < least) {
            least = loss;
            flattest = i;
        }
    }
    clip->count--;
    for (int32_t i = flattest; i < clip->count; i++) {
        clip->corners[i] = clip->corners[i + 1];
    }
}

static inline void append_corner(hm_clip *clip, hm_vec corner) {
    if (clip->count > 0 && vec_equal(clip->corners[clip->count - 1], corner)) {
        return;
    }
    if (clip->count == HM_CLIP_CORNERS) {
        drop_flattest_corner(clip);
    }
    clip->corners[clip->count++] = corner;
}

/* Where an edge crosses the line. It is found from the nearer end, which is more exact, and the
 * same both ways along a flat polygon. */
static hm_vec crossing_of(const hm_vec ends[2], const double heights[2], hm_vec point,
                          hm_vec normal) {
    int near = fabs(heights[0]) >= fabs(heights[1]);
    hm_vec crossing =
        vec_between(ends[near], ends[!near], heights[near] / (heights[near] - heights[!near]));
    /* An axis-aligned cut is exact, so that whole rectangles give whole areas. */
    return vec(normal.y == 0 ? point.x : crossing.x, normal.x == 0 ? point.y : crossing.y);
}

bool hm_clip_cut(hm_clip *clip, hm_vec point, hm_vec normal, hm_clip *beyond) {
    double heights[HM_CLIP_CORNERS + 1];
    hm_vec corners[HM_CLIP_CORNERS + 1];
    int32_t count = clip->count;
    int32_t count_beyond = 0;
    for (int32_t i = 0; i < count; i++) {
        corners[i] = clip->corners[i];
        heights[i] = vec_dot(vec_sub(corners[i], point), normal);
        count_beyond += heights[i] > 0;
    }
    if (beyond) {
        beyond->count = 0;
    }
    if (count_beyond == 0) {
        return false;
    }
    clip->count = 0;
    if (count_beyond == count && !beyond) {
        return true;
    }
    corners[count] = corners[0];
    heights[count] = heights[0];
    for (int32_t i = 0; i < count; i++) {
        hm_clip *side = heights[i] > 0 ? beyond : clip;
        if (side) {
            append_corner(side, corners[i]);
        }
        if ((heights[i] > 0) != (heights[i + 1] > 0)) {
            hm_vec crossing = crossing_of(&corners[i], &heights[i], point, normal);
            append_corner(clip, crossing);
            if (beyond) {
                append_corner(beyond, crossing);
            }
        }
    }
    return true;
}

void hm_clip_to_convex(hm_clip *clip, const hm_convex *polygon) {
    for (int32_t i = 0; i < polygon->count && clip->count; i++) {
        hm_clip_cut(clip, polygon->corners[i], polygon->normals[i], NULL);
    }
}

static double fan_area_twice(const hm_clip *clip, int32_t corner) {
    return vec_cross(vec_sub(clip->corners[corner - 1], clip->corners[0]),
                     vec_sub(clip->corners[corner], clip->corners[0]));
}

double hm_clip_area(const hm_clip *clip) {
    double twice = 0;
    for (int32_t i = 2; i < clip->count; i++) {
        twice += fan_area_twice(clip, i);
    }
    return twice / 2;
}

hm_aabb hm_clip_bounds(const hm_clip *clip) {
    hm_aabb box = aabb_none();
    for (int32_t i = 0; i < clip->count; i++) {
        box = aabb_with(box, clip->corners[i]);
    }
    return box;
}

hm_vec hm_clip_centre(const hm_clip *clip) {
    hm_vec first = clip->corners[0];
    hm_vec moment = {0, 0};
    double weight = 0;
    for (int32_t i = 2; i < clip->count; i++) {
        double share = fabs(fan_area_twice(clip, i));
        hm_vec sum =
            vec_add(vec_sub(clip->corners[i - 1], first), vec_sub(clip->corners[i], first));
        moment = vec_along(moment, sum, share);
        weight += 3 * share;
    }
    hm_aabb box = hm_clip_bounds(clip);
    hm_vec size = aabb_size(box);
    bool flat = weight <= vec_dot(size, size) * 1e-14 + 1e-200;
    return flat ? aabb_centre(box) : vec_along(first, moment, 1 / weight);
}

static bool give_clip(hm_clip_taker taker, const hm_splitter *splitter, const hm_clip *clip) {
    return !taker || !clip->count || taker(splitter->context, clip);
}

static bool cut_at_margin(hm_clip *clip, hm_vec point, hm_vec normal, const hm_splitter *splitter,
                          hm_clip *beyond) {
    return hm_clip_cut(clip, vec_along(point, normal, splitter->margin), normal, beyond);
}

static bool give_what_is_beyond(hm_clip *clip, hm_vec point, hm_vec normal,
                                const hm_splitter *splitter) {
    hm_clip beyond;
    return !cut_at_margin(clip, point, normal, splitter, &beyond) ||
           give_clip(splitter->outside, splitter, &beyond);
}

/* Cuts off what lies past the chord between two points of a round piece's edge, and splits that
 * at the arc's furthest point in turn, so that only arcs which cross the clip polygon get refined.
 */
static bool split_past_chord(hm_clip *clip, const hm_convex *round, hm_vec from, hm_vec to,
                             const hm_splitter *splitter, int depth) {
    hm_vec chord = vec_sub(to, from);
    hm_vec normal = vec_unit(vec_turn_right(chord));
    hm_clip beyond;
    if (vec_equal(from, to) || !cut_at_margin(clip, from, normal, splitter, &beyond)) {
        return true;
    }
    hm_vec apex = hm_convex_support(round, normal);
    bool focused = splitter->focus && vec_dot(vec_sub(*splitter->focus, from), normal) > 0;
    hm_vec lowest = furthest_corner(beyond.corners, beyond.count, vec_negate(normal));
    if (depth == 0 || vec_dot(vec_sub(apex, from), normal) <= splitter->flatness ||
        (!focused && vec_length(chord) < splitter->least_chord) ||
        vec_dot(vec_sub(lowest, apex), normal) > splitter->margin) {
        return give_clip(splitter->outside, splitter, &beyond);
    }
    return split_past_chord(&beyond, round, from, apex, splitter, depth - 1) &&
           split_past_chord(&beyond, round, apex, to, splitter, depth - 1) &&
           give_clip(splitter->inside, splitter, &beyond);
}

static bool split_by_round(hm_clip *clip, const hm_convex *round, const hm_splitter *splitter) {
    hm_vec extremes[4];
    hm_vec axis = {1, 0};
    for (int i = 0; i < 4; i++, axis = vec_turn_left(axis)) {
        extremes[i] = hm_convex_support(round, axis);
        if (!give_what_is_beyond(clip, extremes[i], axis, splitter)) {
            return false;
        }
    }
    for (int i = 0; i < 4; i++) {
        if (!split_past_chord(clip, round, extremes[i], extremes[(i + 1) % 4], splitter, 24)) {
            return false;
        }
    }
    return true;
}

static bool split_by_polygon(hm_clip *clip, const hm_convex *polygon, const hm_splitter *splitter) {
    int32_t count = polygon->count;
    for (int32_t i = 0; count > 1 && i < count; i++) {
        if (!give_what_is_beyond(clip, polygon->corners[i], polygon->normals[i], splitter)) {
            return false;
        }
    }
    /* A margin would draw a sharp corner out into a long spike. */
    for (int32_t i = 0; count > 1 && splitter->margin > 0 && i < count; i++) {
        hm_vec before = polygon->normals[ring_previous(i, count)];
        hm_vec after = polygon->normals[i];
        if (vec_dot(before, after) < -1e-9 &&
            !give_what_is_beyond(clip, polygon->corners[i],
                                 vec_unit(vec_turn_right(vec_sub(after, before))), splitter)) {
            return false;
        }
    }
    return true;
}

bool hm_clip_split(const hm_clip *clip, const hm_convex *convex, const hm_splitter *splitter) {
    hm_clip rest = *clip;
    bool goes_on = convex_is_round(convex) || convex->count == 1
                       ? split_by_round(&rest, convex, splitter)
                       : split_by_polygon(&rest, convex, splitter);
    return goes_on && give_clip(splitter->inside, splitter, &rest);
}
