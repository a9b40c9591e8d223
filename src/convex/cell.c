#include "convex/cell.h"

void hm_cell_round_piece(hm_cell *cell, const hm_convex *convex, double padding) {
    if (!convex_is_round(convex) && padding == 0) {
        cell->count = convex->count;
        for (int32_t i = 0; i < convex->count; i++) {
            cell->corners[i] = convex->corners[i];
        }
        return;
    }
    hm_vec axis = convex->count > 1 ? convex->normals[0] : vec(1, 0);
    hm_vec anchor = convex->corners[0];
    hm_vec reaches[4];
    for (int i = 0; i < 4; i++, axis = vec_turn_left(axis)) {
        double reach = vec_dot(vec_sub(hm_convex_support(convex, axis), anchor), axis);
        reaches[i] = vec_scale(axis, reach + padding);
    }
    cell->count = 4;
    for (int i = 0; i < 4; i++) {
        cell->corners[i] = vec_add(anchor, vec_add(reaches[i], reaches[(i + 1) % 4]));
    }
}

/* Drops the corner whose loss changes the cell least. Only a cell worn nearly round gets here. */
static void drop_flattest_corner(hm_cell *cell) {
    int32_t flattest = 0;
    double least = HM_FAR;
    for (int32_t i = 1; i + 1 < cell->count; i++) {
        double loss = fabs(vec_cross(vec_sub(cell->corners[i], cell->corners[i - 1]),
                                     vec_sub(cell->corners[i + 1], cell->corners[i])));
        if (loss < least) {
            least = loss;
            flattest = i;
        }
    }
    cell->count--;
    for (int32_t i = flattest; i < cell->count; i++) {
        cell->corners[i] = cell->corners[i + 1];
    }
}

static void append_corner(hm_cell *cell, hm_vec corner) {
    if (cell->count > 0 && vec_equal(cell->corners[cell->count - 1], corner)) {
        return;
    }
    if (cell->count == HM_CELL_CORNERS) {
        drop_flattest_corner(cell);
    }
    cell->corners[cell->count++] = corner;
}

bool hm_cell_cut(hm_cell *cell, hm_vec point, hm_vec normal, hm_cell *beyond) {
    double heights[HM_CELL_CORNERS];
    hm_vec corners[HM_CELL_CORNERS];
    hm_cell unwanted;
    int32_t count = cell->count;
    bool any_beyond = false;
    beyond = beyond ? beyond : &unwanted;
    beyond->count = 0;
    for (int32_t i = 0; i < count; i++) {
        corners[i] = cell->corners[i];
        heights[i] = vec_dot(vec_sub(corners[i], point), normal);
        any_beyond |= heights[i] > 0;
    }
    if (!any_beyond) {
        return false;
    }
    cell->count = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t next = ring_next(i, count);
        append_corner(heights[i] > 0 ? beyond : cell, corners[i]);
        if ((heights[i] > 0) != (heights[next] > 0)) {
            /* From the nearer end: it is more exact, and the same both ways along a flat cell. */
            int32_t near = fabs(heights[i]) < fabs(heights[next]) ? i : next;
            int32_t far = i + next - near;
            hm_vec crossing = vec_between(corners[near], corners[far],
                                          heights[near] / (heights[near] - heights[far]));
            append_corner(cell, crossing);
            append_corner(beyond, crossing);
        }
    }
    return true;
}

void hm_cell_clip(hm_cell *cell, const hm_convex *polygon) {
    for (int32_t i = 0; i < polygon->count && cell->count; i++) {
        hm_cell_cut(cell, polygon->corners[i], polygon->normals[i], NULL);
    }
}

static double fan_area_twice(const hm_cell *cell, int32_t corner) {
    return vec_cross(vec_sub(cell->corners[corner - 1], cell->corners[0]),
                     vec_sub(cell->corners[corner], cell->corners[0]));
}

double hm_cell_area(const hm_cell *cell) {
    double twice = 0;
    for (int32_t i = 2; i < cell->count; i++) {
        twice += fan_area_twice(cell, i);
    }
    return twice / 2;
}

hm_aabb hm_cell_bounds(const hm_cell *cell) {
    hm_aabb box = aabb_none();
    for (int32_t i = 0; i < cell->count; i++) {
        box = aabb_with(box, cell->corners[i]);
    }
    return box;
}

hm_vec hm_cell_centre(const hm_cell *cell) {
    hm_vec first = cell->corners[0];
    hm_vec moment = {0, 0};
    double weight = 0;
    for (int32_t i = 2; i < cell->count; i++) {
        double share = fabs(fan_area_twice(cell, i));
        hm_vec sum =
            vec_add(vec_sub(cell->corners[i - 1], first), vec_sub(cell->corners[i], first));
        moment = vec_along(moment, sum, share);
        weight += 3 * share;
    }
    hm_aabb box = hm_cell_bounds(cell);
    hm_vec size = aabb_size(box);
    bool flat = weight <= vec_dot(size, size) * 1e-14 + 1e-200;
    return flat ? aabb_centre(box) : vec_along(first, moment, 1 / weight);
}

static bool give_cell(hm_cell_taker taker, const hm_splitter *splitter, const hm_cell *cell) {
    return !taker || !cell->count || taker(splitter->context, cell);
}

static bool cut_at_margin(hm_cell *cell, hm_vec point, hm_vec normal, const hm_splitter *splitter,
                          hm_cell *beyond) {
    return hm_cell_cut(cell, vec_along(point, normal, splitter->margin), normal, beyond);
}

static bool give_what_is_beyond(hm_cell *cell, hm_vec point, hm_vec normal,
                                const hm_splitter *splitter) {
    hm_cell beyond;
    return !cut_at_margin(cell, point, normal, splitter, &beyond) ||
           give_cell(splitter->outside, splitter, &beyond);
}

/* Cuts off what lies past the chord between two points of a round piece's edge, and splits that
 * at the arc's furthest point in turn, so that only arcs which cross the cell get refined. */
static bool split_past_chord(hm_cell *cell, const hm_convex *round, hm_vec from, hm_vec to,
                             const hm_splitter *splitter, int depth) {
    hm_vec chord = vec_sub(to, from);
    hm_vec normal = vec_unit(vec_turn_right(chord));
    hm_cell beyond;
    if (vec_equal(from, to) || !cut_at_margin(cell, from, normal, splitter, &beyond)) {
        return true;
    }
    hm_vec apex = hm_convex_support(round, normal);
    bool focused = splitter->focus && vec_dot(vec_sub(*splitter->focus, from), normal) > 0;
    hm_vec lowest = furthest_corner(beyond.corners, beyond.count, vec_negate(normal));
    if (depth == 0 || vec_dot(vec_sub(apex, from), normal) <= splitter->flatness ||
        (!focused && vec_length(chord) < splitter->least_chord) ||
        vec_dot(vec_sub(lowest, apex), normal) > splitter->margin) {
        return give_cell(splitter->outside, splitter, &beyond);
    }
    return split_past_chord(&beyond, round, from, apex, splitter, depth - 1) &&
           split_past_chord(&beyond, round, apex, to, splitter, depth - 1) &&
           give_cell(splitter->inside, splitter, &beyond);
}

static bool split_by_round(hm_cell *cell, const hm_convex *round, const hm_splitter *splitter) {
    hm_vec extremes[4];
    hm_vec axis = {1, 0};
    for (int i = 0; i < 4; i++, axis = vec_turn_left(axis)) {
        extremes[i] = hm_convex_support(round, axis);
        if (!give_what_is_beyond(cell, extremes[i], axis, splitter)) {
            return false;
        }
    }
    for (int i = 0; i < 4; i++) {
        if (!split_past_chord(cell, round, extremes[i], extremes[(i + 1) % 4], splitter, 24)) {
            return false;
        }
    }
    return true;
}

static bool split_by_polygon(hm_cell *cell, const hm_convex *polygon, const hm_splitter *splitter) {
    int32_t count = polygon->count;
    for (int32_t i = 0; count > 1 && i < count; i++) {
        if (!give_what_is_beyond(cell, polygon->corners[i], polygon->normals[i], splitter)) {
            return false;
        }
    }
    /* A margin would draw a sharp corner out into a long spike. */
    for (int32_t i = 0; count > 1 && splitter->margin > 0 && i < count; i++) {
        hm_vec before = polygon->normals[ring_previous(i, count)];
        hm_vec after = polygon->normals[i];
        if (vec_dot(before, after) < -1e-9 &&
            !give_what_is_beyond(cell, polygon->corners[i],
                                 vec_unit(vec_turn_right(vec_sub(after, before))), splitter)) {
            return false;
        }
    }
    return true;
}

bool hm_cell_split(const hm_cell *cell, const hm_convex *convex, const hm_splitter *splitter) {
    hm_cell rest = *cell;
    bool goes_on = convex_is_round(convex) || convex->count == 1
                       ? split_by_round(&rest, convex, splitter)
                       : split_by_polygon(&rest, convex, splitter);
    return goes_on && give_cell(splitter->inside, splitter, &rest);
}
