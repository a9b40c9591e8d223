/* A box of the level is bounded by the circles of all the chains at once. In a patch that may
 * matter, the nearest chains' pixels are bounded against each box, and the few pairs that are left
 * are solved exactly. */
#include "narrowphase/sprite_chains.h"

#include "base/simd.h"
#include "mask/boundary_scan.h"
#include "narrowphase/sprite_exact.h"
#include "narrowphase/sprite_frame.h"

enum {
    /* A longer boundary is searched a batch at a time, each in a window of its own. */
    CHAINS_IN_BATCH = 96,
    /* In the sprite's pixels: the first window's margin, when a distance has no smaller limit. */
    CHAINS_FIRST_MARGIN = 20
};

typedef struct {
    sprite_query *query;
    const hm_mask *mask;
    sprite_frame frame;
    sprite_exact exact;
    int32_t member; /* whose patch is being visited */
    /* The batch. */
    const hm_circles *circles;
    const hm_chain *chains; /* NULL if the circles were scanned */
    int32_t chain_count, lane_count;
    float xs[CHAINS_IN_BATCH], ys[CHAINS_IN_BATCH], radii[CHAINS_IN_BATCH];
} chain_solver;

/* ---- Bounds ---- */

/* A list's boxes in the frame, and where their centres are in the sprite's bitmap. */
typedef struct {
    float x[BOX_LIST_CAPACITY], y[BOX_LIST_CAPACITY];
    float half_x[BOX_LIST_CAPACITY], half_y[BOX_LIST_CAPACITY];
    int32_t word[BOX_LIST_CAPACITY], bit[BOX_LIST_CAPACITY]; /* the bit is 64 if it is outside */
} chain_boxes;

/* Places are counted from the first box, to keep the floats small. */
HM_ALWAYS_INLINE void chains_place_boxes(const chain_solver *restrict solver,
                                         const box_list *restrict list, int32_t count,
                                         chain_boxes *restrict boxes) {
    int32_t first_x = list->left[0];
    int32_t first_y = list->top[0];
    hm_vec first = vec_add(vec_sub(list->origin, solver->frame.origin), aabb_centre(list->spill));
    float start_x = (float)((first.x + first_x * list->step.x) * solver->frame.scale.x);
    float start_y = (float)((first.y + first_y * list->step.y) * solver->frame.scale.y);
    float step_x = (float)(0.5 * list->step.x * solver->frame.scale.x);
    float step_y = (float)(0.5 * list->step.y * solver->frame.scale.y);
    float spill_x = (float)(0.5 * aabb_size(list->spill).x * solver->frame.sizes.x);
    float spill_y = (float)(0.5 * aabb_size(list->spill).y * solver->frame.sizes.y);
    float slack = FRAME_ROUNDING * (fabsf(start_x) + fabsf(start_y)) + solver->frame.slack;
    const float *back = solver->frame.to_pixels;
    hm_region solid = solver->mask->solid;
    int32_t strip_rows = solver->mask->bitmap.strip_rows;
    HM_VECTOR_LOOP
    for (int32_t i = 0; i < ((count + 7) & ~7); i++) {
        float x = start_x + (float)(list->left[i] + list->right[i] - 2 * first_x) * step_x;
        float y = start_y + (float)(list->top[i] + list->bottom[i] - 2 * first_y) * step_y;
        float half_x = spill_x + (float)(list->right[i] - list->left[i]) * fabsf(step_x);
        float half_y = spill_y + (float)(list->bottom[i] - list->top[i]) * fabsf(step_y);
        float extra = FRAME_ROUNDING * (fabsf(x) + fabsf(y) + half_x + half_y) + slack;
        boxes->x[i] = x;
        boxes->y[i] = y;
        boxes->half_x[i] = half_x + extra;
        boxes->half_y[i] = half_y + extra;
        /* One more than the pixel's column and row, so that truncation rounds down. */
        int32_t column = whole_part(back[0] * x + back[2] * y + 1.5F) - 1;
        int32_t row = whole_part(back[1] * x + back[3] * y + 1.5F) - 1;
        int32_t inside = -(((uint32_t)column < (uint32_t)solid.width) &
                           ((uint32_t)row < (uint32_t)solid.height));
        column = (column + solid.x) & inside;
        boxes->word[i] = ((column >> 6) * strip_rows + row + solid.y) & inside;
        boxes->bit[i] = (column & 63) | (64 & ~inside);
    }
}

HM_ALWAYS_INLINE float_box chains_box_at(const chain_boxes *boxes, int32_t i) {
    return (float_box){boxes->x[i], boxes->y[i], boxes->half_x[i], boxes->half_y[i]};
}

/* A box that the boundary does not meet is wholly inside the sprite or wholly outside. */
HM_ALWAYS_INLINE bool chains_hold_centre(const chain_solver *solver, const chain_boxes *boxes,
                                         int32_t i) {
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): every box was placed */
    return solver->mask->bitmap.words[boxes->word[i]] >> (boxes->bit[i] & 63) &
           (boxes->bit[i] < 64);
}

HM_ALWAYS_INLINE int32_t chains_key(float_box box, const float_move *move, float x, float y,
                                    float radius) {
    return move ? travel_key(box, *move, x, y, radius) : distance_key(box, x, y, radius);
}

HM_ALWAYS_INLINE double chains_score(const chain_solver *solver, uint32_t key) {
    return key >= KEY_NEVER
               ? HM_FAR
               : bound_of_key((int32_t)key) * solver->frame.shortest + solver->frame.skipped;
}

/* `move` is NULL unless this is a sweep. */
HM_ALWAYS_INLINE void chains_bound_with(const chain_solver *solver, const float_move *move,
                                        const box_list *list, double *bounds) {
    chain_boxes boxes;
    chains_place_boxes(solver, list, list->count, &boxes);
    for (int32_t box = 0; box < list->count; box++) {
        float_box target = chains_box_at(&boxes, box);
        int32_t least = KEY_NEVER;
        HM_VECTOR_LOOP
        for (int32_t i = 0; i < (solver->lane_count & ~7); i++) {
            least = min_int(
                least, chains_key(target, move, solver->xs[i], solver->ys[i], solver->radii[i]));
        }
        least &= (int32_t)chains_hold_centre(solver, &boxes, box) - 1;
        bounds[box] = bound_of_key(least) * solver->frame.shortest + solver->frame.skipped;
    }
}

HM_ALWAYS_INLINE void chains_visit_chain(chain_solver *solver, const float_move *move,
                                         const box_list *patch, const chain_boxes *boxes,
                                         const hm_chain *chain, hm_pixel centre) {
    int32_t offsets[8];
    for (int i = 0; i < 8; i++) {
        offsets[i] = chain->offsets[i];
    }
    float xs[8];
    float ys[8];
    HM_VECTOR_LOOP
    for (int i = 0; i < 8; i++) {
        float x = (float)(centre.x - 8 + (offsets[i] & 15));
        float y = (float)(centre.y - 8 + (offsets[i] >> 4));
        xs[i] = solver->frame.a * x + solver->frame.c * y;
        ys[i] = solver->frame.b * x + solver->frame.d * y;
    }
    float radius = HM_PIXEL_RADIUS * solver->frame.stretch;
    int32_t keys[8 * BOX_PATCH_CAPACITY];
    for (int32_t box = 0; box < patch->count; box++) {
        float_box target = chains_box_at(boxes, box);
        int32_t *row = keys + (size_t)box * 8;
        HM_VECTOR_LOOP
        for (int32_t i = 0; i < 8; i++) {
            int32_t key = chains_key(target, move, xs[i], ys[i], radius);
            row[i] = (key & ~KEY_INDEX_BITS) | (8 * box + i);
        }
    }
    for (uint32_t key = next_key(keys, 8 * patch->count, 0);
         chains_score(solver, key) <= solver->query->search.limit;
         key = next_key(keys, 8 * patch->count, key + 1)) {
        int32_t i = (int32_t)(key & 7);
        hm_pixel pixel = {solver->mask->solid.x + centre.x + chain_offset_x(chain, i),
                          solver->mask->solid.y + centre.y + chain_offset_y(chain, i)};
        if (i == 0 || chain->offsets[i] != chain->offsets[i - 1]) {
            hm_aabb box = box_list_at(patch, (int32_t)(key & KEY_INDEX_BITS) >> 3);
            hm_sprite_exact_solve(&solver->exact, solver->query, pixel, &box, solver->member);
        }
    }
}

HM_ALWAYS_INLINE void chains_visit_with(chain_solver *solver, const float_move *move,
                                        const box_list *patch) {
    sprite_query *query = solver->query;
    chain_boxes boxes;
    chains_place_boxes(solver, patch, patch->count + 1, &boxes);
    for (int32_t i = 0; i < patch->count; i++) {
        if (chains_hold_centre(solver, &boxes, i)) {
            hm_vec centre = aabb_centre(box_list_at(patch, i));
            sprite_query_meets(query, pose_point(query->level.pose, centre), solver->member);
            return;
        }
    }
    int32_t keys[CHAINS_IN_BATCH];
    float_box bounds = chains_box_at(&boxes, patch->count);
    int32_t lane_count = solver->lane_count & ~7;
    HM_VECTOR_LOOP
    for (int32_t i = 0; i < lane_count; i++) {
        int32_t key = chains_key(bounds, move, solver->xs[i], solver->ys[i], solver->radii[i]);
        keys[i] = (key & ~KEY_INDEX_BITS) | i;
    }
    for (uint32_t key = next_key(keys, lane_count, 0);
         chains_score(solver, key) <= query->search.limit;
         key = next_key(keys, lane_count, key + 1)) {
        int32_t index = (int32_t)(key & KEY_INDEX_BITS);
        if (index >= solver->chain_count) {
            continue;
        }
        hm_pixel centre = circle_centre(solver->circles, index);
        hm_chain scanned[8];
        const hm_chain *chains = solver->chains ? solver->chains + index : scanned;
        int32_t count = solver->chains ? 1 : hm_boundary_scan_chains(solver->mask, centre, scanned);
        for (int32_t i = 0; i < count; i++) {
            chains_visit_chain(solver, move, patch, &boxes, chains + i, centre);
        }
    }
}

HM_ALWAYS_INLINE void chains_bound(box_search *search, const box_list *boxes, double *bounds) {
    const sprite_query *query = (const sprite_query *)search;
    const chain_solver *solver = query->solver;
    float_move move = solver->frame.move;
    if (query->length > 0) {
        chains_bound_with(solver, &move, boxes, bounds);
    } else {
        chains_bound_with(solver, NULL, boxes, bounds);
    }
}

HM_ALWAYS_INLINE void chains_visit(box_search *search, const box_list *patch, int32_t member) {
    const sprite_query *query = (const sprite_query *)search;
    chain_solver *solver = query->solver;
    float_move move = solver->frame.move;
    solver->member = member;
    if (query->length > 0) {
        chains_visit_with(solver, &move, patch);
    } else {
        chains_visit_with(solver, NULL, patch);
    }
}

static void chains_bound_plain(box_search *search, const box_list *boxes, double *bounds) {
    chains_bound(search, boxes, bounds);
}

static void chains_visit_plain(box_search *search, const box_list *patch, int32_t member) {
    chains_visit(search, patch, member);
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static void chains_bound_avx2(box_search *search, const box_list *boxes, double *bounds) {
    chains_bound(search, boxes, bounds);
}

HM_AVX2 static void chains_visit_avx2(box_search *search, const box_list *patch, int32_t member) {
    chains_visit(search, patch, member);
}
#endif

/* ---- Batches ---- */

static void chains_place_batch(chain_solver *solver) {
    solver->lane_count = (solver->chain_count + 7) & ~7;
    for (int32_t first = 0; first < solver->lane_count; first += 8) {
        const hm_circles *group = solver->circles + (first >> 3);
        HM_VECTOR_LOOP
        for (int32_t i = 0; i < 8; i++) {
            float x = group->x[i];
            float y = group->y[i];
            solver->xs[first + i] = solver->frame.a * x + solver->frame.c * y;
            solver->ys[first + i] = solver->frame.b * x + solver->frame.d * y;
            solver->radii[first + i] =
                (float)group->radius[i] * (HM_BOUNDARY_RADIUS_UNIT * solver->frame.stretch);
        }
    }
}

/* In the level's space. */
static hm_aabb chains_batch_box(const chain_solver *solver) {
    hm_aabb box = aabb_none();
    for (int32_t i = 0; i < solver->chain_count; i++) {
        hm_vec centre = {solver->xs[i], solver->ys[i]};
        box = aabb_union(box, aabb_grown((hm_aabb){centre, centre}, solver->radii[i]));
    }
    hm_pose to_level = {
        1 / solver->frame.scale.x, 0, 0, 1 / solver->frame.scale.y, solver->frame.origin.x,
        solver->frame.origin.y};
    return pose_box(&to_level, box);
}

/* The first batch searches all that the sprite covers, to find what lies wholly inside it. */
static void chains_search_batch(chain_solver *solver, const hm_aabb *whole) {
    chains_place_batch(solver);
    hm_search_boxes(&solver->query->search, &solver->query->level,
                    hm_sprite_frame_window(&solver->frame, solver->query,
                                           whole ? *whole : chains_batch_box(solver)));
}

static void chains_search_stored(chain_solver *solver, const hm_aabb *whole) {
    const hm_boundary *boundary = &solver->mask->boundary;
    for (int32_t first = 0; first < boundary->chain_count && !solver->query->meets;
         first += CHAINS_IN_BATCH) {
        solver->circles = boundary_level(boundary, 0) + (first >> 3);
        solver->chains = boundary->chains + first;
        solver->chain_count = min_int(boundary->chain_count - first, CHAINS_IN_BATCH);
        chains_search_batch(solver, first ? NULL : whole);
    }
}

/* For a mask that stores no boundary, such as an editable one. */
static void chains_search_scanned(chain_solver *solver, const hm_aabb *whole) {
    hm_circles circles[CHAINS_IN_BATCH / 8];
    hm_boundary_scan scan = {.mask = solver->mask};
    solver->circles = circles;
    solver->chains = NULL;
    for (; !solver->query->meets; whole = NULL) {
        solver->chain_count = hm_boundary_scan_circles(&scan, circles, CHAINS_IN_BATCH);
        if (!solver->chain_count) {
            break;
        }
        chains_search_batch(solver, whole);
    }
    solver->circles = NULL;
}

static void chains_search(chain_solver *solver, const hm_aabb *whole) {
    if (solver->mask->boundary.circles) {
        chains_search_stored(solver, whole);
    } else {
        chains_search_scanned(solver, whole);
    }
}

void hm_sprite_solve_chains(sprite_query *query) {
    chain_solver solver;
    solver.query = query;
    solver.mask = &query->sprite.shape->as.mask;
    if (solver.mask->solid.width == 0 || solver.mask->solid.height == 0) {
        return;
    }
    solver.exact.has_octagon = solver.exact.found = false;
    hm_aabb whole = hm_sprite_frame_init(&solver.frame, query);
    query->solver = &solver;
    query->search.bound = chains_bound_plain;
    query->search.visit_patch = chains_visit_plain;
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        query->search.bound = chains_bound_avx2;
        query->search.visit_patch = chains_visit_avx2;
    }
#endif
    /* Most distances that matter are short, and a small window is far quicker to search. */
    double limit = query->search.limit;
    double first_limit = CHAINS_FIRST_MARGIN * (double)solver.frame.stretch;
    bool searched = false;
    if (query->length == 0 && first_limit < limit) {
        query->search.limit = first_limit;
        chains_search(&solver, &whole);
        searched = query->search.limit < first_limit;
        query->search.limit = searched ? query->search.limit : limit;
    }
    if (!searched) {
        chains_search(&solver, &whole);
    }
    query->solver = NULL;
    if (solver.exact.found && !query->meets) {
        hm_sprite_exact_finish(&solver.exact, query);
    }
}
