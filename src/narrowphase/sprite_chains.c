/* A box of the level is bounded by the circles of all the chains at once. In a patch that may
 * matter, the nearest chains' pixels are bounded against each box, and the few pairs that are left
 * are solved exactly.
 *
 * The floats work in a frame that has the level's axes, the world's lengths along them, and its
 * origin on the sprite. */
#include "narrowphase/sprite_chains.h"

#include "base/simd.h"
#include "mask/chain_bounds.h"
#include "mask/impact.h"

#include <float.h>

enum {
    /* A longer boundary is searched a batch at a time, each in a window of its own. */
    CHAINS_IN_BATCH = 96,
    /* In the sprite's pixels: the first window's margin, when a distance has no smaller limit. */
    CHAINS_FIRST_MARGIN = 20
};

/* Of a float's rounding, relative to the coordinates that went into it. */
#define CHAINS_ROUNDING 2e-6F

typedef struct {
    sprite_query *query;
    const hm_mask *mask;
    /* The frame. */
    hm_vec origin, scale; /* a point of the level is at (point - origin) × scale */
    hm_vec sizes;         /* the scale without its signs */
    hm_vec path;          /* the sweep, in the level's space */
    float a, b, c, d;     /* from a pixel of the sprite's solid region to its centre */
    float stretch;        /* for radii */
    float to_pixels[4];   /* the inverse of a, b, c and d */
    float slack;
    float_move move;
    double skipped;  /* the travel before the frame's origin */
    double shortest; /* the least that a unit of the bounds is worth in score */
    /* The batch. */
    const hm_circles *circles;
    const hm_chain *chains;
    int32_t chain_count, lane_count;
    float xs[CHAINS_IN_BATCH], ys[CHAINS_IN_BATCH], radii[CHAINS_IN_BATCH];
    /* The exact part, which is set up when it is first needed. */
    int32_t member; /* whose patch is being visited */
    bool has_octagon, found;
    box_octagon octagon;
    first_impact_search impact;
    hm_vec offset; /* of the best pair, */
    hm_aabb box;   /* and its box */
} chain_solver;

/* ---- A pixel and a box, exactly ---- */

static void chains_solve_pair(chain_solver *solver, hm_pixel pixel, const box_list *patch,
                              int32_t index) {
    sprite_query *query = solver->query;
    const pixel_octagon *octagon = &solver->octagon.fitted;
    if (!solver->has_octagon) {
        solver->has_octagon = true;
        hm_box_octagon_init(&solver->octagon, query->sprite.pose, query->level.pose);
        if (query->length > 0) {
            hm_impact_init(&solver->impact, octagon, query->move);
        }
    }
    hm_aabb box = box_list_at(patch, index);
    box_octagon_fit(&solver->octagon, &box);
    hm_vec offset = octagon_offset(octagon, (pixel_pair){pixel, {0, 0}});
    double gap = octagon_gap(octagon, offset);
    if (gap < query->gap) {
        hm_vec point = query->only_meets
                           ? offset
                           : hm_octagon_point_in_both(octagon, (hm_pixel){0, 0}, offset);
        sprite_query_meets(query, point, solver->member);
        return;
    }
    sprite_contact *contact = &query->contact;
    if (query->length > 0) {
        if (!hm_impact_offer(&solver->impact, octagon, offset)) {
            return;
        }
        query->search.limit = min_of(query->search.limit, solver->impact.rank);
    } else {
        if (query->only_meets || gap > query->search.limit) {
            return;
        }
        pixel_gap apart = hm_octagon_distance(octagon, offset);
        if (apart.gap > query->search.limit) {
            return;
        }
        query->search.limit = contact->score = apart.gap;
        contact->normal = apart.normal;
        solver->offset = offset;
    }
    solver->found = true;
    solver->box = box;
    contact->member = solver->member;
}

static void chains_finish_contact(chain_solver *solver) {
    sprite_contact *contact = &solver->query->contact;
    const first_impact_search *impact = &solver->impact;
    if (solver->query->length > 0) {
        contact->score = impact->travel;
        contact->time = impact->travel / impact->length;
        contact->normal = impact->normal;
        contact->at_corner = impact->at_corner;
        solver->offset = impact->offset;
    }
    box_octagon_fit(&solver->octagon, &solver->box);
    contact->point = hm_octagon_contact(&solver->octagon.fitted, (hm_pixel){0, 0}, solver->offset,
                                        contact->normal);
}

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
    hm_vec first = vec_add(vec_sub(list->origin, solver->origin), aabb_centre(list->spill));
    float start_x = (float)((first.x + first_x * list->step.x) * solver->scale.x);
    float start_y = (float)((first.y + first_y * list->step.y) * solver->scale.y);
    float step_x = (float)(0.5 * list->step.x * solver->scale.x);
    float step_y = (float)(0.5 * list->step.y * solver->scale.y);
    float spill_x = (float)(0.5 * aabb_size(list->spill).x * solver->sizes.x);
    float spill_y = (float)(0.5 * aabb_size(list->spill).y * solver->sizes.y);
    float slack = CHAINS_ROUNDING * (fabsf(start_x) + fabsf(start_y)) + solver->slack;
    const float *back = solver->to_pixels;
    hm_region solid = solver->mask->solid;
    int32_t strip_rows = solver->mask->bitmap.strip_rows;
    HM_VECTOR_LOOP
    for (int32_t i = 0; i < ((count + 7) & ~7); i++) {
        float x = start_x + (float)(list->left[i] + list->right[i] - 2 * first_x) * step_x;
        float y = start_y + (float)(list->top[i] + list->bottom[i] - 2 * first_y) * step_y;
        float half_x = spill_x + (float)(list->right[i] - list->left[i]) * fabsf(step_x);
        float half_y = spill_y + (float)(list->bottom[i] - list->top[i]) * fabsf(step_y);
        float extra = CHAINS_ROUNDING * (fabsf(x) + fabsf(y) + half_x + half_y) + slack;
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
    return solver->mask->bitmap.words[boxes->word[i]] >> (boxes->bit[i] & 63) &
           (boxes->bit[i] < 64);
}

HM_ALWAYS_INLINE int32_t chains_key(float_box box, const float_move *move, float x, float y,
                                    float radius) {
    return move ? travel_key(box, *move, x, y, radius) : distance_key(box, x, y, radius);
}

HM_ALWAYS_INLINE double chains_score(const chain_solver *solver, uint32_t key) {
    return key >= KEY_NEVER ? HM_FAR
                            : bound_of_key((int32_t)key) * solver->shortest + solver->skipped;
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
        bounds[box] = bound_of_key(least) * solver->shortest + solver->skipped;
    }
}

HM_ALWAYS_INLINE void chains_visit_chain(chain_solver *solver, const float_move *move,
                                         const box_list *patch, const chain_boxes *boxes,
                                         int32_t index) {
    const hm_chain *chain = solver->chains + index;
    hm_pixel centre = circle_centre(solver->circles, index);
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
        xs[i] = solver->a * x + solver->c * y;
        ys[i] = solver->b * x + solver->d * y;
    }
    float radius = HM_PIXEL_RADIUS * solver->stretch;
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
            chains_solve_pair(solver, pixel, patch, (int32_t)(key & KEY_INDEX_BITS) >> 3);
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
        if (index < solver->chain_count) {
            chains_visit_chain(solver, move, patch, &boxes, index);
        }
    }
}

HM_ALWAYS_INLINE void chains_bound(box_search *search, const box_list *boxes, double *bounds) {
    const sprite_query *query = (const sprite_query *)search;
    const chain_solver *solver = query->solver;
    float_move move = solver->move;
    if (query->length > 0) {
        chains_bound_with(solver, &move, boxes, bounds);
    } else {
        chains_bound_with(solver, NULL, boxes, bounds);
    }
}

HM_ALWAYS_INLINE void chains_visit(box_search *search, const box_list *patch, int32_t member) {
    const sprite_query *query = (const sprite_query *)search;
    chain_solver *solver = query->solver;
    float_move move = solver->move;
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
            solver->xs[first + i] = solver->a * x + solver->c * y;
            solver->ys[first + i] = solver->b * x + solver->d * y;
            solver->radii[first + i] =
                (float)group->radius[i] * (HM_BOUNDARY_RADIUS_UNIT * solver->stretch);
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
    hm_pose to_level = {1 / solver->scale.x, 0, 0, 1 / solver->scale.y, solver->origin.x,
                        solver->origin.y};
    return pose_box(&to_level, box);
}

/* The first batch searches all that the sprite covers, to find what lies wholly inside it. */
static void chains_search_batch(chain_solver *solver, const hm_aabb *whole) {
    sprite_query *query = solver->query;
    chains_place_batch(solver);
    hm_aabb window = whole ? *whole : chains_batch_box(solver);
    double margin = 2 * (double)solver->slack;
    if (query->length > 0) {
        window = aabb_union(window, (hm_aabb){vec_add(window.min, solver->path),
                                              vec_add(window.max, solver->path)});
    } else {
        margin += min_of(query->search.limit, HM_MAX_COORDINATE) / solver->shortest;
    }
    hm_vec grown = {margin / solver->sizes.x, margin / solver->sizes.y};
    hm_search_boxes(&query->search, &query->level,
                    (hm_aabb){vec_sub(window.min, grown), vec_add(window.max, grown)});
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
    hm_chain chains[CHAINS_IN_BATCH];
    hm_boundary_scan scan = {.bitmap = &solver->mask->bitmap, .solid = solver->mask->solid};
    solver->circles = circles;
    solver->chains = chains;
    while (!solver->query->meets &&
           (solver->chain_count = hm_boundary_scan_next(&scan, circles, chains, CHAINS_IN_BATCH))) {
        chains_search_batch(solver, whole);
        whole = NULL;
    }
    solver->circles = NULL;
    solver->chains = NULL;
}

static void chains_search(chain_solver *solver, const hm_aabb *whole) {
    if (solver->mask->boundary.circles) {
        chains_search_stored(solver, whole);
    } else {
        chains_search_scanned(solver, whole);
    }
}

/* ---- The frame ---- */

/* Leaves out the stretch of a sweep before the sprite's box, `whole`, nears the level's. Moves that
 * box to where the rest begins. */
static void chains_set_move(chain_solver *solver, hm_aabb *whole) {
    const sprite_query *query = solver->query;
    const hm_pose *pose = query->level.pose;
    hm_vec path = vec_scale(vec(vec_cross(query->move, vec(pose->c, pose->d)),
                                vec_cross(vec(pose->a, pose->b), query->move)),
                            1 / pose_determinant(pose));
    hm_vec size = aabb_size(*whole);
    hm_aabb level = aabb_grown(query->level.shape->box, size.x + size.y);
    double ahead_x = path.x > 0 ? level.min.x - whole->max.x : whole->min.x - level.max.x;
    double ahead_y = path.y > 0 ? level.min.y - whole->max.y : whole->min.y - level.max.y;
    double time = clamp_to(max_of(ahead_x / max_of(fabs(path.x), IMPACT_LEAST_RISE),
                                  ahead_y / max_of(fabs(path.y), IMPACT_LEAST_RISE)),
                           0, 1);
    *whole = (hm_aabb){vec_along(whole->min, path, time), vec_along(whole->max, path, time)};
    solver->origin = vec_along(solver->origin, path, time);
    solver->skipped = time * query->length;
    solver->path = vec_scale(path, 1 - time);
    solver->scale.x *= path.x < 0 ? -1 : 1;
    solver->scale.y *= path.y < 0 ? -1 : 1;
    solver->shortest = 1;
    hm_vec rise =
        vec_scale(vec(path.x * solver->scale.x, path.y * solver->scale.y), 1 / query->length);
    double per_unit = 1 / vec_length(rise);
    const double least_rise = 1e-12; /* keeps the floats finite */
    solver->move = (float_move){(float)(rise.x * per_unit), (float)(rise.y * per_unit),
                                (float)(1 / max_of(rise.x, least_rise)),
                                (float)(1 / max_of(rise.y, least_rise)), (float)per_unit};
}

/* Returns the sprite's box in the level's space. */
static hm_aabb chains_set_frame(chain_solver *solver) {
    const sprite_query *query = solver->query;
    const hm_pose *level = query->level.pose;
    hm_vec across = {level->a, level->b};
    hm_vec down = {level->c, level->d};
    hm_pose to_level = pose_relative(query->sprite.pose, level);
    hm_aabb solid = mask_solid_box(solver->mask);
    hm_aabb whole = pose_box(&to_level, solid);
    solver->scale = solver->sizes = vec(vec_length(across), vec_length(down));
    solver->origin = pose_point(&to_level, vec_add(solid.min, vec(0.5, 0.5)));
    solver->skipped = 0;
    solver->move = (float_move){0};
    if (query->length > 0) {
        chains_set_move(solver, &whole);
    } else {
        /* A skewed level's lengths are shorter in the world than in the frame. */
        double cosine = fabs(vec_dot(across, down)) / (solver->sizes.x * solver->sizes.y);
        solver->shortest = sqrt(1 - cosine);
    }
    hm_pose map = pose_compose(&(hm_pose){solver->scale.x, 0, 0, solver->scale.y, 0, 0}, &to_level);
    solver->a = (float)map.a;
    solver->b = (float)map.b;
    solver->c = (float)map.c;
    solver->d = (float)map.d;
    double per_area = 1 / pose_determinant(&map);
    solver->to_pixels[0] = (float)(map.d * per_area);
    solver->to_pixels[1] = (float)(-map.b * per_area);
    solver->to_pixels[2] = (float)(-map.c * per_area);
    solver->to_pixels[3] = (float)(map.a * per_area);
    solver->stretch = (float)sqrt(pose_stretch_squared(&map));
    hm_vec size = aabb_size(solid);
    solver->slack = CHAINS_ROUNDING * solver->stretch * (float)(size.x + size.y) +
                    (float)(8 * HM_TOUCH + DBL_EPSILON * 4 * solver->skipped);
    return whole;
}

void hm_sprite_solve_chains(sprite_query *query) {
    chain_solver solver;
    solver.query = query;
    solver.mask = &query->sprite.shape->as.mask;
    if (solver.mask->solid.width == 0 || solver.mask->solid.height == 0) {
        return;
    }
    solver.has_octagon = solver.found = false;
    hm_aabb whole = chains_set_frame(&solver);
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
    double first_limit = CHAINS_FIRST_MARGIN * (double)solver.stretch;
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
    if (solver.found && !query->meets) {
        chains_finish_contact(&solver);
    }
}
