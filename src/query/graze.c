#include "query/graze.h"

/* The piece's extreme height over the line on one side. */
static double height_over_line(const hm_convex *convex, hm_line line, hm_vec outward) {
    return vec_dot(vec_sub(hm_convex_support(convex, outward), line.through), outward);
}

bool hm_piece_grazes(const hm_piece *piece, hm_line line, hm_graze *graze) {
    const hm_convex *convex = &piece->convex;
    hm_vec left = vec_turn_left(line.direction);
    double on_left = height_over_line(convex, line, left);
    double on_right = height_over_line(convex, line, vec_negate(left));
    double nearer = min_of(on_left, on_right);
    if (fabs(nearer) > HM_TOUCH) {
        return false;
    }
    hm_vec toward_line = on_left > on_right ? vec_negate(left) : left;
    hm_vec rounding = hm_convex_rounding(convex, toward_line);
    *graze = (hm_graze){(on_left > HM_TOUCH) - (on_right > HM_TOUCH), HM_FAR, -HM_FAR,
                        vec_negate(line.direction), piece->origin.member};
    int32_t first = 0;
    for (int32_t i = 0; i < convex->count; i++) {
        hm_vec offset = vec_sub(vec_add(convex->corners[i], rounding), line.through);
        if (vec_dot(offset, toward_line) >= nearer - 2 * HM_TOUCH) {
            double along = vec_dot(offset, line.direction);
            first = along < graze->from ? i : first;
            graze->from = min_of(graze->from, along);
            graze->to = max_of(graze->to, along);
        }
    }
    if (convex->count > 1 && !convex_is_round(convex) && graze->side) {
        hm_vec before = convex->normals[ring_previous(first, convex->count)];
        hm_vec after = convex->normals[first];
        graze->front = vec_dot(vec_sub(before, after), line.direction) < 0 ? before : after;
    }
    return true;
}

static void take_if_grazing(hm_walk *walk, const hm_piece *probe, const hm_piece *piece) {
    hm_graze_search *search = (hm_graze_search *)walk;
    hm_graze graze;
    (void)probe;
    if (hm_piece_grazes(piece, search->line, &graze)) {
        search->take(search, &graze);
    }
}

void hm_find_grazes(hm_graze_search *search, hm_placed shape, hm_line line, double from,
                    double to) {
    hm_convex stretch = {.count = 2};
    stretch.corners[0] = vec_along(line.through, line.direction, from);
    stretch.corners[1] = vec_along(line.through, line.direction, to);
    stretch.normals[0] = vec_turn_right(line.direction);
    stretch.normals[1] = vec_turn_left(line.direction);
    search->walk = (hm_walk){hm_score_gap, take_if_grazing, 2 * HM_TOUCH};
    search->line = line;
    hm_walk_probe(&search->walk, &stretch, shape);
}
