#include "query/own_part.h"

#include "convex/obstacle.h"

typedef struct {
    hm_walk walk;
    const hm_ownership *ownership;
    const hm_cell *cell;
    double least_area; /* less is rounding left by an earlier cut */
    double shared_area;
    hm_convex rival;
} rival_search;

static bool add_until_enough_area(void *context, const hm_cell *cell) {
    rival_search *search = context;
    search->shared_area += hm_cell_area(cell);
    return search->shared_area <= search->least_area;
}

static void stop_at_rival(hm_walk *walk, const hm_piece *probe, const hm_piece *piece) {
    rival_search *search = (rival_search *)walk;
    (void)probe;
    if (piece->origin.key >= search->ownership->key || convex_is_thin(&piece->convex)) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        const hm_convex *within = search->ownership->only_within[i];
        hm_vec normal;
        if (within && hm_convex_gap(within, &piece->convex, &normal) >= 0) {
            return;
        }
    }
    hm_splitter splitter = {.inside = add_until_enough_area,
                            .context = search,
                            .flatness = search->ownership->flatness};
    search->shared_area = 0;
    if (!hm_cell_split(search->cell, &piece->convex, &splitter)) {
        search->rival = piece->convex;
        walk_stop(walk);
    }
}

static bool find_rival(const hm_ownership *ownership, const hm_cell *cell, hm_convex *rival) {
    hm_aabb box = hm_cell_bounds(cell);
    hm_vec size = aabb_size(box);
    double noise = 1e-10 + 1e-15 * (vec_length(box.min) + vec_length(box.max));
    rival_search search = {.walk = {hm_score_gap, stop_at_rival, -noise},
                           .ownership = ownership,
                           .cell = cell,
                           .least_area = noise * (size.x + size.y)};
    if (hm_cell_area(cell) <= search.least_area) {
        return false;
    }
    hm_convex probe;
    hm_convex_from_box(&probe, box);
    hm_walk_probe(&search.walk, &probe, ownership->shape);
    *rival = search.rival;
    return search.shared_area > search.least_area;
}

bool hm_take_own_parts(void *ownership, const hm_cell *cell) {
    const int deepest = 300;
    hm_ownership deeper = *(const hm_ownership *)ownership;
    hm_convex rival;
    if (!deeper.shape.shape->self_overlaps || ++deeper.depth > deepest ||
        !find_rival(&deeper, cell, &rival)) {
        return deeper.take(deeper.context, cell);
    }
    /* Halving now and then keeps the recursion shallow, whatever order the rivals come in. */
    if (deeper.depth % 4 == 0) {
        hm_aabb box = hm_cell_bounds(cell);
        hm_vec size = aabb_size(box);
        hm_cell halves[2] = {*cell, {0}};
        hm_cell_cut(&halves[0], aabb_centre(box), size.x > size.y ? vec(1, 0) : vec(0, 1),
                    &halves[1]);
        return hm_take_own_parts(&deeper, &halves[0]) && hm_take_own_parts(&deeper, &halves[1]);
    }
    hm_splitter splitter = {
        .outside = hm_take_own_parts, .context = &deeper, .flatness = deeper.flatness};
    return hm_cell_split(cell, &rival, &splitter);
}
