#include "mask/impact.h"

/* The sine of the angle within which two edges count as parallel. */
#define IMPACT_PARALLEL 1e-11

void hm_impact_init(first_impact_search *search, const pixel_octagon *octagon, hm_vec move) {
    *search = (first_impact_search){
        .direction = vec_unit(move), .length = vec_length(move), .rank = HM_FAR};
    for (int i = 0; i < 4; i++) {
        double rise = vec_dot(octagon->edges[i].normal, search->direction);
        search->per_rise[i] = fabs(rise) > IMPACT_LEAST_RISE ? 1 / rise : 1 / IMPACT_LEAST_RISE;
    }
}

static bool impact_edges_are_parallel(const octagon_edge *a, const octagon_edge *b) {
    return fabs(vec_cross(a->normal, b->normal)) <= IMPACT_PARALLEL;
}

/* Corner to corner between parallel sides, a face is a seam only if the neighbour behind it is hit
 * side on at the same moment, or is grazed too shallowly to block. The face that is approached more
 * slowly is the one that is grazed, so it is never a seam when the corner ranks first. */
static hm_vec impact_normal(const octagon_edge *edges, hm_vec offset, hm_vec direction) {
    bool straight = impact_edges_are_parallel(edges, edges + 2) &&
                    impact_edges_are_parallel(edges + 1, edges + 3);
    bool crossed = impact_edges_are_parallel(edges, edges + 3) &&
                   impact_edges_are_parallel(edges + 1, edges + 2);
    hm_vec normal = {0, 0};
    double slowest = HM_FAR;
    for (int i = 0; (straight || crossed) && i < 2; i++) {
        hm_vec facing = octagon_edge_facing(edges + i, offset);
        double closing = -vec_dot(facing, direction);
        if (octagon_edge_gap(edges + i, offset) >= -IMPACT_CORNER_BAND && closing > 0 &&
            closing < slowest) {
            slowest = closing;
            normal = facing;
        }
    }
    return normal;
}

bool hm_impact_offer(first_impact_search *search, const pixel_octagon *octagon, hm_vec offset) {
    const octagon_edge *edges = octagon->edges;
    double touch = 0;
    double enter = 0;
    double leave = search->length;
    for (int i = 0; i < 4; i++) {
        double middle = -vec_dot(edges[i].normal, offset) * search->per_rise[i];
        double deep = (edges[i].height - IMPACT_BLOCKING_DEPTH) * fabs(search->per_rise[i]);
        touch = max_of(touch, middle - edges[i].height * fabs(search->per_rise[i]));
        enter = max_of(enter, middle - deep);
        leave = min_of(leave, middle + deep);
    }
    if (enter >= leave || touch >= search->rank) {
        return false;
    }
    offset = vec_along(offset, search->direction, touch);
    const octagon_edge *met = edges;
    for (int i = 1; i < 4; i++) {
        met = octagon_edge_gap(edges + i, offset) > octagon_edge_gap(met, offset) ? edges + i : met;
    }
    hm_vec normal = octagon_edge_facing(met, offset);
    double along = vec_cross(normal, offset) - met->middle;
    bool at_corner = fabs(along) > met->half_length - IMPACT_CORNER_BAND;
    if (impact_rank(touch, at_corner) >= search->rank) {
        return false;
    }
    search->rank = impact_rank(touch, at_corner);
    search->travel = touch;
    search->offset = offset;
    search->at_corner = at_corner;
    search->normal = at_corner ? impact_normal(edges, offset, search->direction) : normal;
    return true;
}
