/* In the sprite's pixels each box of the level is a range of rows and columns, and it is the box
 * that moves. Touching needs no special care: it only decides where a range ends. */
#include "narrowphase/sprite_parallel.h"

#include "mask/impact.h"
#include "narrowphase/grid_view.h"

/* A box's motion along one axis, in pixels. */
typedef struct {
    double speed, per_pixel; /* per_pixel is the time to cross one; 0 if it stays put */
    double gap;              /* that counts as meeting where they stand */
    double depth;            /* that blocks a sweep */
    double corner_band;
} parallel_axis;

typedef struct {
    const hm_bitmap *bitmap;
    hm_aabb solid;
    parallel_axis x, y;
    hm_aabb swept;   /* added to a box, it gives all that the box may meet */
    hm_aabb culling; /* the same for a box round parts of the level */
    /* The best impact. */
    double rank;
    hm_pixel pixel;
    hm_aabb box;
    bool on_x;
} parallel_solver;

HM_ALWAYS_INLINE hm_aabb parallel_box(const hm_pose *map, const hm_aabb *box) {
    hm_vec corner = pose_point(map, box->min);
    return aabb_with((hm_aabb){corner, corner}, pose_point(map, box->max));
}

/* The sprite's pixels that share area with box + extra. */
HM_ALWAYS_INLINE hm_grid_range parallel_pixels_in(const parallel_solver *solver, hm_aabb box,
                                                  hm_aabb extra) {
    hm_vec low = vec_add(box.min, extra.min);
    hm_vec high = vec_add(box.max, extra.max);
    hm_aabb solid = solver->solid;
    /* Counting back from the largest side lets truncation round up. */
    return (hm_grid_range){
        (int32_t)clamp_to(low.x, solid.min.x, solid.max.x),
        (int32_t)clamp_to(low.y, solid.min.y, solid.max.y),
        HM_MAX_SIDE - (int32_t)(HM_MAX_SIDE - clamp_to(high.x, solid.min.x, solid.max.x)),
        HM_MAX_SIDE - (int32_t)(HM_MAX_SIDE - clamp_to(high.y, solid.min.y, solid.max.y))};
}

HM_ALWAYS_INLINE bool parallel_any_solid(const hm_bitmap *bitmap, hm_grid_range range) {
    if ((range.left >= range.right) | (range.top >= range.bottom)) {
        return false;
    }
    uint64_t found = 0;
    for (int32_t strip = range.left >> 6; strip <= (range.right - 1) >> 6; strip++) {
        const uint64_t *rows = bitmap_strip(bitmap, strip);
        uint64_t any = 0;
        HM_VECTOR_LOOP
        for (int32_t y = range.top; y < range.bottom; y++) {
            any |= rows[y];
        }
        found |= any & range_strip_bits(range, strip);
    }
    return found != 0;
}

/* The first solid column of row y in the range, from the left or from the right; or -1. */
HM_ALWAYS_INLINE int32_t parallel_first_solid(const hm_bitmap *bitmap, hm_grid_range range,
                                              int32_t y, bool from_right) {
    int32_t first = range.left >> 6;
    int32_t last = range.left < range.right ? (range.right - 1) >> 6 : -1;
    for (int32_t i = first; i <= last; i++) {
        int32_t strip = from_right ? first + last - i : i;
        uint64_t bits = bitmap_strip(bitmap, strip)[y] & range_strip_bits(range, strip);
        if (bits) {
            return 64 * strip + (from_right ? highest_bit(bits) : lowest_bit(bits));
        }
    }
    return -1;
}

/* In the sprite's pixels: the middle of what a pixel shares with a box that touches it. */
static hm_vec parallel_shared_point(hm_aabb box, hm_pixel pixel) {
    return aabb_centre((hm_aabb){{max_of(box.min.x, pixel.x), max_of(box.min.y, pixel.y)},
                                 {min_of(box.max.x, pixel.x + 1), min_of(box.max.y, pixel.y + 1)}});
}

static hm_aabb parallel_standing(const parallel_solver *solver) {
    return (hm_aabb){{-solver->x.gap, -solver->y.gap}, {solver->x.gap, solver->y.gap}};
}

/* What a box gains from time `from` to time `to`, less the depth that does not block. */
HM_ALWAYS_INLINE hm_aabb parallel_swept(const parallel_solver *solver, double from, double to) {
    hm_vec speed = {solver->x.speed, solver->y.speed};
    hm_vec depth = {solver->x.depth, solver->y.depth};
    hm_vec start = vec_scale(speed, from);
    hm_aabb path = aabb_with((hm_aabb){start, start}, vec_scale(speed, to));
    return (hm_aabb){vec_add(path.min, depth), vec_sub(path.max, depth)};
}

/* A point or segment may be inside the sprite along a seam, where it shares no area with a pixel.
 */
static void parallel_set_culling(const sprite_query *query, parallel_solver *solver) {
    double margin =
        query->level.shape->has_thin ? max_of(solver->x.corner_band, solver->y.corner_band) : 0;
    solver->culling = aabb_grown(solver->swept, margin);
}

/* How far the leading side of a box from `low` to `high` is short of a pixel. */
static inline double parallel_ahead(const parallel_axis *axis, double low, double high,
                                    int32_t pixel) {
    return axis->speed > 0 ? pixel - high : axis->speed < 0 ? low - (pixel + 1) : -HM_FAR;
}

/* The box is known to sink into this pixel. */
static void parallel_offer(sprite_query *query, hm_aabb box, hm_pixel pixel, int32_t member) {
    parallel_solver *solver = query->solver;
    const parallel_axis *x = &solver->x;
    const parallel_axis *y = &solver->y;
    double ahead_x = parallel_ahead(x, box.min.x, box.max.x, pixel.x);
    double ahead_y = parallel_ahead(y, box.min.y, box.max.y, pixel.y);
    double time = max_of(ahead_x > 0 ? ahead_x / fabs(x->speed) : 0,
                         ahead_y > 0 ? ahead_y / fabs(y->speed) : 0);
    bool on_x = ahead_x - time * fabs(x->speed) >= -x->corner_band;
    bool on_y = ahead_y - time * fabs(y->speed) >= -y->corner_band;
    double rank = impact_rank(time * query->length, on_x && on_y);
    if (rank >= solver->rank) {
        return;
    }
    solver->rank = rank;
    query->search.limit = min_of(query->search.limit, rank);
    solver->pixel = pixel;
    /* At a corner, see impact_normal. */
    solver->on_x = on_x && (!on_y || fabs(x->speed) / x->depth < fabs(y->speed) / y->depth);
    query->contact.time = time;
    query->contact.at_corner = on_x && on_y;
    solver->box = box;
    query->contact.member = member;
    if (rank == 0) {
        solver->swept = parallel_standing(solver);
        parallel_set_culling(query, solver);
    }
}

/* The pixels on the box's way while it is level with a row that is `ahead` of it. */
static hm_grid_range parallel_pixels_passed(const parallel_solver *solver, hm_aabb box,
                                            double ahead) {
    const parallel_axis *y = &solver->y;
    double across = box.max.y - box.min.y + 1;
    double enters = max_of((ahead + y->depth) * y->per_pixel, 0);
    double leaves = min_of((ahead + across - y->depth) * y->per_pixel, 1);
    return parallel_pixels_in(solver, box, parallel_swept(solver, enters, leaves));
}

/* The first pixel of a row that stops the box, or -1. One that both leading sides have passed
 * starts within touching and goes no deeper, but it must not hide those behind it. */
static int32_t parallel_first_blocking(const parallel_solver *solver, hm_aabb box,
                                       hm_grid_range range, int32_t row) {
    const parallel_axis *x = &solver->x;
    bool row_is_passed =
        parallel_ahead(&solver->y, box.min.y, box.max.y, row) < -solver->y.corner_band;
    for (;;) {
        int32_t column = parallel_first_solid(solver->bitmap, range, row, x->speed < 0);
        if (column < 0 || !row_is_passed ||
            parallel_ahead(x, box.min.x, box.max.x, column) >= -x->corner_band) {
            return column;
        }
        if (x->speed < 0) {
            range.right = column;
        } else {
            range.left = column + 1;
        }
    }
}

/* Rows are taken in the order that the box comes to them. */
static void parallel_sweep_box(sprite_query *query, hm_aabb box, hm_grid_range range,
                               int32_t member) {
    const parallel_solver *solver = query->solver;
    const parallel_axis *y = &solver->y;
    bool leftward = solver->x.speed < 0;
    double best = HM_FAR;
    for (int32_t i = range.top; i < range.bottom; i++) {
        int32_t row = y->speed < 0 ? range.top + range.bottom - 1 - i : i;
        int32_t column = parallel_first_blocking(solver, box, range, row);
        if (column >= 0 && y->speed != 0) {
            double ahead = parallel_ahead(y, box.min.y, box.max.y, row);
            if (ahead * y->per_pixel * query->length > solver->rank) {
                return;
            }
            if (solver->x.speed != 0) {
                column = parallel_first_blocking(solver, box,
                                                 parallel_pixels_passed(solver, box, ahead), row);
            }
        }
        /* A later row can only do better with a column that is no further. */
        double along = leftward ? -column : column;
        if (column >= 0 && (along < best || (along == best && query->contact.at_corner))) {
            best = along;
            parallel_offer(query, box, (hm_pixel){column, row}, member);
            if (solver->rank == 0) {
                return;
            }
        }
    }
}

static void parallel_note_meeting(sprite_query *query, hm_aabb box, hm_grid_range range,
                                  int32_t member) {
    const parallel_solver *solver = query->solver;
    hm_pixel pixel = {-1, range.top - 1};
    while (pixel.x < 0) {
        pixel.x = parallel_first_solid(solver->bitmap, range, ++pixel.y, false);
    }
    sprite_query_meets(query, pose_point(query->sprite.pose, parallel_shared_point(box, pixel)),
                       member);
}

/* A list's boxes along one of the sprite's axes: box i is from start + low[i] × step, up to
 * end + high[i] × step. */
typedef struct {
    const int32_t *low, *high;
    double start, end, step;
} parallel_spans;

/* `by` is what the level's x and y each add to this axis. One of them is all but 0. */
HM_ALWAYS_INLINE parallel_spans parallel_spans_of(const box_list *list, hm_vec by, double offset) {
    bool by_x = fabs(by.x) > fabs(by.y);
    double step = by_x ? by.x * list->step.x : by.y * list->step.y;
    const int32_t *low = by_x ? list->left : list->top;
    const int32_t *high = by_x ? list->right : list->bottom;
    double start = vec_dot(by, vec_add(list->origin, list->spill.min)) + offset;
    double end = vec_dot(by, vec_add(list->origin, list->spill.max)) + offset;
    return by.x + by.y > 0 ? (parallel_spans){low, high, start, end, step}
                           : (parallel_spans){high, low, end, start, step};
}

HM_ALWAYS_INLINE hm_aabb parallel_box_at(const parallel_spans *x, const parallel_spans *y,
                                         int32_t i) {
    return (hm_aabb){{x->start + x->low[i] * x->step, y->start + y->low[i] * y->step},
                     {x->end + x->high[i] * x->step, y->end + y->high[i] * y->step}};
}

static void parallel_visit(box_search *search, const box_list *boxes, int32_t member) {
    sprite_query *query = (sprite_query *)search;
    const parallel_solver *solver = query->solver;
    const hm_pose *map = &query->to_sprite;
    parallel_spans x = parallel_spans_of(boxes, vec(map->a, map->c), map->x);
    parallel_spans y = parallel_spans_of(boxes, vec(map->b, map->d), map->y);
    hm_aabb bounds = parallel_box_at(&x, &y, boxes->count);
    if (boxes->count > 2 &&
        !parallel_any_solid(solver->bitmap, parallel_pixels_in(solver, bounds, solver->swept))) {
        return;
    }
    for (int32_t i = 0; i < boxes->count; i++) {
        hm_aabb box = parallel_box_at(&x, &y, i);
        hm_grid_range swept = parallel_pixels_in(solver, box, solver->swept);
        if (!parallel_any_solid(solver->bitmap, swept)) {
            continue;
        }
        hm_grid_range standing = parallel_pixels_in(solver, box, parallel_standing(solver));
        if (parallel_any_solid(solver->bitmap, standing)) {
            parallel_note_meeting(query, box, standing, member);
            return;
        }
        parallel_sweep_box(query, box, swept, member);
    }
}

static void parallel_bound(box_search *search, const box_list *boxes, double *bounds) {
    const sprite_query *query = (const sprite_query *)search;
    const parallel_solver *solver = query->solver;
    const hm_pose *map = &query->to_sprite;
    parallel_spans x = parallel_spans_of(boxes, vec(map->a, map->c), map->x);
    parallel_spans y = parallel_spans_of(boxes, vec(map->b, map->d), map->y);
    for (int32_t i = 0; i < boxes->count; i++) {
        hm_grid_range range =
            parallel_pixels_in(solver, parallel_box_at(&x, &y, i), solver->culling);
        bounds[i] = HM_FAR * !parallel_any_solid(solver->bitmap, range);
    }
}

/* `normal` is that of the pixels' sides, as long as there are pixels to a unit of the world. */
static parallel_axis parallel_axis_of(const sprite_query *query, hm_vec normal) {
    double pixels = vec_length(normal);
    double speed = -vec_dot(normal, query->move);
    bool moves = fabs(speed) > IMPACT_LEAST_RISE;
    return (parallel_axis){moves ? speed : 0, moves ? 1 / fabs(speed) : 0, query->gap * pixels,
                           IMPACT_BLOCKING_DEPTH * pixels, IMPACT_CORNER_BAND * pixels};
}

void hm_sprite_solve_parallel(sprite_query *query) {
    const hm_mask *mask = &query->sprite.shape->as.mask;
    const hm_pose *pose = query->sprite.pose;
    double per_area = 1 / pose_determinant(pose);
    hm_vec normal_x = vec_scale(vec(pose->d, -pose->c), per_area);
    hm_vec normal_y = vec_scale(vec(-pose->b, pose->a), per_area);
    parallel_solver solver = {.bitmap = &mask->bitmap,
                              .solid = mask_solid_box(mask),
                              .x = parallel_axis_of(query, normal_x),
                              .y = parallel_axis_of(query, normal_y),
                              .rank = HM_FAR};
    solver.swept = query->only_meets ? parallel_standing(&solver) : parallel_swept(&solver, 0, 1);
    parallel_set_culling(query, &solver);
    hm_pose to_level = pose_relative(pose, query->level.pose);
    hm_aabb window = {vec_sub(solver.solid.min, solver.culling.max),
                      vec_sub(solver.solid.max, solver.culling.min)};
    query->solver = &solver;
    query->search.bound = parallel_bound;
    query->search.visit_patch = parallel_visit;
    hm_search_boxes(&query->search, &query->level, parallel_box(&to_level, &window));
    query->solver = NULL;
    if (query->meets || solver.rank == HM_FAR) {
        return;
    }
    sprite_contact *contact = &query->contact;
    hm_vec shift = vec_scale(vec(solver.x.speed, solver.y.speed), contact->time);
    hm_aabb box = {vec_add(solver.box.min, shift), vec_add(solver.box.max, shift)};
    hm_vec normal = vec_unit(solver.on_x ? normal_x : normal_y);
    contact->score = contact->time * query->length;
    contact->normal = vec_dot(normal, query->move) < 0 ? normal : vec_negate(normal);
    contact->point = vec_along(pose_point(pose, parallel_shared_point(box, solver.pixel)),
                               query->move, contact->time);
}
