#include "narrowphase/graze.h"

/* The piece's extreme height over the line on one side. */
static double height_over_line(const hm_convex *convex, hm_line line, hm_vec outward) {
    return vec_dot(vec_sub(hm_convex_support(convex, outward), line.through), outward);
}

/* For a piece that lies wholly to one side. */
static bool whole_piece_grazes(const hm_piece *piece, hm_line line, hm_graze *graze) {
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

/* The stretch over which a face that is nearly along the line stays within touching of it. */
static bool face_grazes(const hm_piece *piece, int32_t face, hm_line line, hm_graze *graze) {
    const hm_convex *convex = &piece->convex;
    hm_vec normal = convex->normals[face];
    double slope = vec_dot(normal, line.direction);
    if (fabs(slope) > GRAZE_SLOPE || slope == 0) {
        return false;
    }
    hm_vec shift = vec_sub(hm_convex_rounding(convex, normal), line.through);
    hm_vec first = vec_add(convex->corners[face], shift);
    hm_vec second = vec_add(convex->corners[ring_next(face, convex->count)], shift);
    double ends[2] = {vec_dot(first, line.direction), vec_dot(second, line.direction)};
    double crossing = vec_dot(first, normal) / slope;
    double half_length = HM_TOUCH / fabs(slope);
    *graze = (hm_graze){vec_cross(line.direction, normal) < 0 ? 1 : -1,
                        max_of(min_of(ends[0], ends[1]), crossing - half_length),
                        min_of(max_of(ends[0], ends[1]), crossing + half_length),
                        vec_negate(line.direction), piece->origin.member};
    return graze->from <= graze->to;
}

bool hm_piece_grazes(const hm_piece *piece, hm_line line, hm_graze *graze) {
    const hm_convex *convex = &piece->convex;
    bool found = whole_piece_grazes(piece, line, graze);
    for (int32_t i = 0; convex->count > 1 && !convex_is_thin(convex) && i < convex->count; i++) {
        hm_graze face;
        if (!face_grazes(piece, i, line, &face)) {
            continue;
        }
        if (!found) {
            *graze = face;
            found = true;
        } else if (face.side == graze->side) {
            graze->from = min_of(graze->from, face.from);
            graze->to = max_of(graze->to, face.to);
        }
    }
    return found;
}

static void take_if_grazing(hm_traversal *traversal, const hm_piece *query, const hm_piece *piece) {
    hm_graze_search *search = (hm_graze_search *)traversal;
    hm_graze graze;
    (void)query;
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
    search->traversal = (hm_traversal){hm_score_gap, take_if_grazing, 2 * HM_TOUCH};
    search->line = line;
    hm_traverse_with_piece(&search->traversal, &stretch, shape);
}
