#include "convex/intersection.h"

/* A round piece that leaves out less than this part of a polygon holds all of it. */
#define INTERSECTION_ROUNDING 1e-12
/* A circle that sticks out of another by less is inside it. */
#define INTERSECTION_LEAST_OVERHANG 1e-9

void hm_intersection_from_box(hm_intersection *intersection, hm_aabb box) {
    hm_vec *corners = intersection->clip.corners;
    intersection->round_count = 0;
    intersection->clip.count = 4;
    corners[0] = box.min;
    corners[1] = vec(box.max.x, box.min.y);
    corners[2] = box.max;
    corners[3] = vec(box.min.x, box.max.y);
}

bool hm_intersection_cut_to_box(hm_intersection *intersection, hm_aabb box) {
    hm_clip *clip = &intersection->clip;
    hm_clip_cut(clip, box.min, vec(-1, 0), NULL);
    hm_clip_cut(clip, box.min, vec(0, -1), NULL);
    hm_clip_cut(clip, box.max, vec(1, 0), NULL);
    hm_clip_cut(clip, box.max, vec(0, 1), NULL);
    return clip->count > 2;
}

bool hm_intersection_add(hm_intersection *intersection, const hm_convex *piece) {
    hm_clip *clip = &intersection->clip;
    if (!convex_is_round(piece)) {
        hm_clip_to_convex(clip, piece);
        return hm_clip_area(clip) > 0;
    }
    hm_clip_measure shared = empty_clip_measure(HM_FAR);
    hm_clip_add_measure(&shared, clip, piece, NULL);
    if (shared.area <= 0 || aabb_is_none(shared.bounds)) {
        return false;
    }
    if (shared.area >= hm_clip_area(clip) * (1 - INTERSECTION_ROUNDING)) {
        return true;
    }
    intersection->rounds[intersection->round_count++] = piece;
    return hm_intersection_cut_to_box(intersection, aabb_grown(shared.bounds, HM_TOUCH));
}

/* Each circle is the limit where it has the greatest power, which is on one side of its radical
 * axis with each of the others. */
static double area_in_circles(const hm_clip *clip, const hm_disc *circles, int32_t count) {
    hm_clip_measure sum = empty_clip_measure(HM_FAR);
    for (int32_t i = 0; i < count; i++) {
        hm_disc own = circles[i];
        hm_convex circle = {.count = 1, .radius = own.radius, .corners = {{own.x, own.y}}};
        hm_clip part = *clip;
        for (int32_t j = 0; j < count && part.count; j++) {
            hm_vec between = {circles[j].x - own.x, circles[j].y - own.y};
            double apart = vec_length(between);
            double larger_by = own.radius - circles[j].radius;
            if (apart > fabs(larger_by) + INTERSECTION_LEAST_OVERHANG) {
                double to_axis = (apart + larger_by * (own.radius + circles[j].radius) / apart) / 2;
                hm_vec axis = vec_scale(between, 1 / apart);
                hm_clip_cut(&part, vec_along(circle.corners[0], axis, to_axis), vec_negate(axis),
                            NULL);
            } else if (larger_by > 0 || (larger_by == 0 && j < i)) {
                part.count = 0;
            }
        }
        hm_clip_add_measure(&sum, &part, &circle, NULL);
    }
    return sum.area;
}

/* Lists the round pieces from `next` on as circles. A capsule is a strip between two half discs. */
static double area_in_rounds(const hm_intersection *all, int32_t next, const hm_clip *clip,
                             hm_disc *circles, int32_t count) {
    if (clip->count < 3) {
        return 0;
    }
    if (next == all->round_count) {
        return count ? area_in_circles(clip, circles, count) : hm_clip_area(clip);
    }
    const hm_convex *round = all->rounds[next];
    hm_clip strip = *clip;
    double area = 0;
    for (int32_t end = 0; end < round->count; end++) {
        hm_vec centre = round->corners[end];
        hm_clip cap = strip;
        if (round->count == 2) {
            hm_vec side = round->normals[end];
            hm_clip_cut(&strip, centre, vec_turn_right(side), &cap);
        }
        circles[count] = (hm_disc){centre.x, centre.y, round->radius};
        area += area_in_rounds(all, next + 1, &cap, circles, count + 1);
    }
    if (round->count == 1) {
        return area;
    }
    for (int32_t end = 0; end < 2; end++) {
        hm_vec side = round->normals[end];
        hm_clip_cut(&strip, vec_along(round->corners[end], side, round->radius), side, NULL);
    }
    return area + area_in_rounds(all, next + 1, &strip, circles, count);
}

bool hm_intersection_area(const hm_intersection *intersection, double *area) {
    int32_t count = intersection->round_count;
    if (count <= 2) {
        hm_clip_measure sum = empty_clip_measure(HM_FAR);
        hm_clip_add_measure(&sum, &intersection->clip, count > 0 ? intersection->rounds[0] : NULL,
                            count > 1 ? intersection->rounds[1] : NULL);
        *area = sum.area;
        return true;
    }
    for (int32_t i = 0; i < count; i++) {
        if (intersection->rounds[i]->stretched) {
            return false;
        }
    }
    hm_disc circles[HM_INTERSECTION_ROUNDS];
    *area = area_in_rounds(intersection, 0, &intersection->clip, circles, 0);
    return true;
}
