/* Circles and axis-aligned rectangles passed by value, with the thresholds of the general routines.
 */
#include "narrowphase/containment.h"

static bool disc_is_good(hm_disc disc) {
    return fabs(disc.x) <= HM_MAX_COORDINATE && fabs(disc.y) <= HM_MAX_COORDINATE &&
           disc.radius >= 0 && disc.radius <= HM_MAX_COORDINATE;
}

/* NaN for bad numbers, which makes every comparison false. */
static double between_discs(hm_disc a, hm_disc b) {
    return disc_is_good(a) && disc_is_good(b) ? vec_length(vec(a.x - b.x, a.y - b.y)) : (double)NAN;
}

bool hm_disc_intersects(hm_disc a, hm_disc b) {
    return between_discs(a, b) - (a.radius + b.radius) <= HM_TOUCH;
}

bool hm_disc_overlaps(hm_disc a, hm_disc b) {
    return between_discs(a, b) - (a.radius + b.radius) < -HM_TOUCH;
}

bool hm_disc_contains(hm_disc a, hm_disc b) {
    return between_discs(a, b) - a.radius + b.radius <= HM_COVER_MARGIN;
}

bool hm_disc_encloses(hm_disc a, hm_disc b) {
    return between_discs(a, b) - a.radius + b.radius + HM_CLEARANCE <= 0;
}

static bool read_box(hm_box box, hm_aabb *corners) {
    *corners = aabb_with((hm_aabb){{box.x, box.y}, {box.x, box.y}},
                         vec(box.x + box.width, box.y + box.height));
    return fabs(box.x) <= HM_MAX_COORDINATE && fabs(box.y) <= HM_MAX_COORDINATE &&
           fabs(box.width) <= HM_MAX_COORDINATE && fabs(box.height) <= HM_MAX_COORDINATE;
}

/* The signed distance, or NaN for bad numbers. */
static double gap_between_boxes(hm_box box_a, hm_box box_b) {
    hm_aabb a;
    hm_aabb b;
    if (!read_box(box_a, &a) || !read_box(box_b, &b)) {
        return (double)NAN;
    }
    hm_vec gaps = {max_of(a.min.x - b.max.x, b.min.x - a.max.x),
                   max_of(a.min.y - b.max.y, b.min.y - a.max.y)};
    return gaps.x > 0 && gaps.y > 0 ? vec_length(gaps) : max_of(gaps.x, gaps.y);
}

/* How far b sticks out of a, or NaN for bad numbers. */
static double box_overhang(hm_box box_a, hm_box box_b) {
    hm_aabb a;
    hm_aabb b;
    if (!read_box(box_a, &a) || !read_box(box_b, &b)) {
        return (double)NAN;
    }
    return max_of(max_of(a.min.x - b.min.x, b.max.x - a.max.x),
                  max_of(a.min.y - b.min.y, b.max.y - a.max.y));
}

bool hm_box_intersects(hm_box a, hm_box b) {
    return gap_between_boxes(a, b) <= HM_TOUCH;
}

bool hm_box_overlaps(hm_box a, hm_box b) {
    return gap_between_boxes(a, b) < -HM_TOUCH;
}

bool hm_box_contains(hm_box a, hm_box b) {
    return box_overhang(a, b) <= HM_COVER_MARGIN;
}

bool hm_box_encloses(hm_box a, hm_box b) {
    return box_overhang(a, b) + HM_CLEARANCE <= 0;
}
