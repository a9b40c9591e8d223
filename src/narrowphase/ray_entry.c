/* A tile grid is crossed a row at a time: one word says which cells on the ray have a tile. */
#include "narrowphase/ray_entry.h"

#include "narrowphase/grid_space.h"
#include "narrowphase/grid_view.h"

/* A tile with more parts or members is left to the general routine, which uses their BVH. */
#define RAY_MOST_PARTS 16
/* This leaves room for four times the widest grid. */
#define RAY_FRACTION_BITS 46

/* Clips the ray by each side. */
static bool ray_enters_polygon(const hm_convex *polygon, const hm_ray_span *span,
                               hm_ray_entry *entry) {
    double enter = -HM_FAR;
    double leave = span->end;
    int32_t side = 0;
    for (int32_t i = 0; i < polygon->count; i++) {
        double gap = vec_dot(polygon->normals[i], vec_sub(span->from, polygon->corners[i]));
        double closing = -vec_dot(polygon->normals[i], span->move);
        double time = gap / (fabs(closing) > 1e-100 ? closing : -1e-100);
        if (closing <= 1e-100) {
            leave = min_of(leave, time);
        } else if (time > enter) {
            enter = time;
            side = i;
        }
    }
    hm_vec first = polygon->corners[side];
    hm_vec second = polygon->corners[ring_next(side, polygon->count)];
    double time = max_of(enter, span->start);
    bool enters = polygon->count > 2
                      ? time < leave
                      : enter >= span->start && enter < span->end &&
                            vec_cross(span->move, vec_sub(first, span->from)) *
                                    vec_cross(span->move, vec_sub(second, span->from)) <
                                0;
    if (enters) {
        *entry = (hm_ray_entry){time,
                                enter > span->start,
                                HM_NO_MEMBER,
                                {first, second},
                                vec_add(polygon->normals[side], vec(0, 0))};
    }
    return enters;
}

static bool ray_meets_box(const hm_ray_span *span, hm_aabb box) {
    ray_axis x = ray_axis_of(span->from.x, span->move.x);
    ray_axis y = ray_axis_of(span->from.y, span->move.y);
    double start = span->start;
    double end = span->end;
    ray_clip(&x, box.min.x, box.max.x, &start, &end);
    ray_clip(&y, box.min.y, box.max.y, &start, &end);
    return start <= end;
}

static fast_answer ray_enters_member(const hm_shape *member, const hm_pose *pose, bool skip_one_way,
                                     const hm_ray_span *span, hm_ray_entry *entry) {
    if (aabb_is_none(member->box) || !pose_has_area(pose)) {
        return FAST_NO;
    }
    hm_ray_span within = {vector_into_grid(pose, vec_sub(span->from, pose_origin(pose))),
                          vector_into_grid(pose, span->move), span->start, span->end};
    fast_answer answer = pose_is_tame(pose)
                             ? hm_ray_entry_into(member, skip_one_way, &within, entry)
                             : FAST_DECLINED;
    if (answer == FAST_YES) {
        entry->side[0] = pose_point(pose, entry->side[0]);
        entry->side[1] = pose_point(pose, entry->side[1]);
        entry->normal =
            pose_only_moves(pose) ? entry->normal : normal_into_world(pose, entry->normal);
    }
    return answer;
}

/* For a tile that is convex, a concave polygon or a group. */
HM_NOINLINE static fast_answer ray_enters_parts(const hm_shape *shape, bool skip_one_way,
                                                hm_ray_span span, hm_ray_entry *entry) {
    if (shape->form == FORM_CONVEX && !convex_is_round(&shape->as.convex)) {
        return (fast_answer)ray_enters_polygon(&shape->as.convex, &span, entry);
    }
    if (!ray_meets_box(&span, shape->box)) {
        return FAST_NO;
    }
    bool is_group = shape->form == FORM_GROUP;
    size_t count = is_group ? (size_t)shape->as.group.count : shape->as.parts.part_count;
    if (shape->form == FORM_CONVEX || count > RAY_MOST_PARTS) {
        return FAST_DECLINED;
    }
    fast_answer found = FAST_NO;
    for (size_t i = 0; i < count && found != FAST_DECLINED; i++) {
        const hm_member *members = shape->as.group.members;
        fast_answer answer =
            is_group
                ? ray_enters_member(members[i].shape, &members[i].pose, skip_one_way, &span, entry)
                : (fast_answer)ray_enters_polygon(&shape->as.parts.parts[i], &span, entry);
        found = answer == FAST_NO ? found : answer;
        span.end = answer == FAST_YES ? entry->time : span.end;
    }
    return found;
}

typedef struct {
    const hm_tile_grid *grid;
    bool skip_one_way;
    ray_axis x, y;    /* in cells */
    hm_ray_span span; /* ends at the first entry yet */
    hm_ray_entry *entry;
    fast_answer found;
} cell_ray;

HM_ALWAYS_INLINE fast_answer ray_enters_whole_cell(const cell_ray *ray, int32_t column,
                                                   int32_t row) {
    double time_x = ray_time_at(&ray->x, column + 1 - ray->x.forward);
    double time_y = ray_time_at(&ray->y, row + 1 - ray->y.forward);
    double enter = max_of(time_x, time_y);
    double time = max_of(enter, ray->span.start);
    /* Where tiles stick out of their cells, cells beside the ray come here too. */
    if (ray->grid->spills && time >= min_of(min_of(ray_time_at(&ray->x, column + ray->x.forward),
                                                   ray_time_at(&ray->y, row + ray->y.forward)),
                                            ray->span.end)) {
        return FAST_NO;
    }
    hm_aabb cell = {tile_cell_corner(ray->grid, column, row),
                    tile_cell_corner(ray->grid, column + 1, row + 1)};
    ray->entry->time = time;
    ray->entry->crossed = enter > ray->span.start;
    set_entry_side(ray->entry, cell, &ray->x, &ray->y, time_x - time_y > 0);
    return FAST_YES;
}

static fast_answer ray_enters_tile(const hm_tile_grid *grid, hm_pixel cell, bool skip_one_way,
                                   hm_ray_span span, hm_ray_entry *entry) {
    const hm_tile_variant *tile = tile_variant_at(grid, cell.x, cell.y);
    hm_pose pose = pose_moved(&tile->pose, tile_cell_corner(grid, cell.x, cell.y));
    return tile->one_way && skip_one_way
               ? FAST_NO
               : ray_enters_member(tile->shape, &pose, skip_one_way, &span, entry);
}

/* Tries the cells of one word in the ray's order. False once no other cell can come first. */
HM_NOINLINE static bool ray_through_word(cell_ray *ray, int32_t strip, int32_t row, uint64_t bits) {
    const hm_tile_grid *grid = ray->grid;
    while (bits) {
        const int32_t ends[2] = {highest_bit(bits), lowest_bit(bits)};
        int32_t bit = ends[ray->x.forward];
        int32_t column = 64 * strip + bit;
        bool is_whole =
            bitmap_strip(tile_whole_cells(grid, ray->skip_one_way), strip)[row] >> bit & 1;
        fast_answer answer = is_whole ? ray_enters_whole_cell(ray, column, row)
                                      : ray_enters_tile(grid, (hm_pixel){column, row},
                                                        ray->skip_one_way, ray->span, ray->entry);
        if (answer != FAST_NO) {
            ray->found = answer;
            if (answer == FAST_DECLINED) {
                return false;
            }
            ray->entry->member = row * grid->occupied.width + column;
            ray->span.end = ray->entry->time;
            if (!grid->spills) {
                return false;
            }
        }
        bits ^= (uint64_t)1 << bit;
    }
    return true;
}

HM_NOINLINE static bool ray_through_strips(cell_ray *ray, int32_t row, int32_t first,
                                           int32_t last) {
    hm_grid_range range = {first, row, last + 1, row + 1};
    for (int32_t i = first >> 6; i <= last >> 6; i++) {
        int32_t strip = ray->x.forward ? i : (first >> 6) + (last >> 6) - i;
        uint64_t bits = bitmap_strip(&ray->grid->occupied, strip)[row];
        if (!ray_through_word(ray, strip, row, bits & range_strip_bits(range, strip))) {
            return false;
        }
    }
    return true;
}

/* The bits of two columns of one strip, in either order, and those between them. */
HM_ALWAYS_INLINE uint64_t bits_between(int32_t from, int32_t to) {
    uint64_t first = (uint64_t)1 << (from & 63);
    uint64_t second = (uint64_t)1 << (to & 63);
    return ((first - 1) ^ (second - 1)) | first | second;
}

/* Tries two columns and those between them, and returns as ray_through_word does. */
HM_ALWAYS_INLINE bool ray_through_row(cell_ray *ray, int32_t row, int32_t from, int32_t to) {
    if (HM_UNLIKELY((from ^ to) >= 64)) {
        return ray_through_strips(ray, row, min_int(from, to), max_int(from, to));
    }
    uint64_t bits = bitmap_strip(&ray->grid->occupied, from >> 6)[row] & bits_between(from, to);
    return HM_LIKELY(!bits) || ray_through_word(ray, from >> 6, row, bits);
}

/* The cell at a place that is near the grid, or the nearest of the `count` that there are. */
HM_ALWAYS_INLINE int32_t nearest_cell(double place, int32_t count) {
    return min_int(max_int((int32_t)place, 0), count - 1);
}

/* For tiles that stick out of their cells, and so may be hit from other rows and columns. */
HM_NOINLINE static void ray_near_rows(cell_ray *ray, double start, double end) {
    const hm_tile_grid *grid = ray->grid;
    const ray_axis *x = &ray->x;
    const ray_axis *y = &ray->y;
    int32_t step = 2 * y->forward - 1;
    int32_t behind = y->forward ? -grid->spill_after.y : grid->spill_before.y;
    int32_t ahead = y->forward ? grid->spill_before.y : -grid->spill_after.y;
    int32_t row = nearest_cell(ray_place_at(y, start) + behind, grid->occupied.height);
    int32_t stop = nearest_cell(ray_place_at(y, end) + ahead, grid->occupied.height) + step;
    for (; row != stop; row += step) {
        double enter = clamp_to(ray_time_at(y, row + 1 - y->forward - ahead), start, end);
        double leave = clamp_to(ray_time_at(y, row + y->forward - behind), start, end);
        double from = ray_place_at(x, enter);
        double to = ray_place_at(x, leave);
        if (enter > ray->span.end ||
            !ray_through_row(
                ray, row,
                nearest_cell(min_of(from, to) - grid->spill_after.x, grid->occupied.width),
                nearest_cell(max_of(from, to) + grid->spill_before.x, grid->occupied.width))) {
            return;
        }
    }
}

/* The ray's x where it leaves each row is kept in fixed point, so that a row costs one addition. */
HM_ALWAYS_INLINE void ray_through_rows(cell_ray *ray, double start, double end) {
    const hm_bitmap *occupied = &ray->grid->occupied;
    const double one = (double)((int64_t)1 << RAY_FRACTION_BITS);
    int32_t step = 2 * ray->y.forward - 1;
    int32_t row = nearest_cell(ray_place_at(&ray->y, start), occupied->height);
    int32_t last_row = nearest_cell(ray_place_at(&ray->y, end), occupied->height);
    int32_t from = nearest_cell(ray_place_at(&ray->x, start), occupied->width);
    double leaves = clamp_to(ray_time_at(&ray->y, row + ray->y.forward), start, end);
    double slope = min_of(fabs(ray->x.move * ray->y.per_unit), HM_MAX_SIDE);
    int64_t x_step = (int64_t)(copysign(slope, ray->x.move) * one);
    const uint64_t *words = bitmap_strip(occupied, from >> 6);
    for (int64_t x = (int64_t)(ray_place_at(&ray->x, leaves) * one); row != last_row;
         row += step, x += x_step) {
        int32_t to = (int32_t)((uint64_t)x >> RAY_FRACTION_BITS);
        /* Within a strip it needs no clamping, since the bits past the grid's width are 0. */
        if (HM_LIKELY((from ^ to) < 64)) {
            uint64_t bits = words[row] & bits_between(from, to);
            if (HM_UNLIKELY(bits) && !ray_through_word(ray, from >> 6, row, bits)) {
                return;
            }
        } else {
            to = x < 0 ? 0 : min_int(to, occupied->width - 1);
            if (!ray_through_strips(ray, row, min_int(from, to), max_int(from, to))) {
                return;
            }
            words = bitmap_strip(occupied, to >> 6);
        }
        from = to;
    }
    ray_through_row(ray, row, from, nearest_cell(ray_place_at(&ray->x, end), occupied->width));
}

HM_NOINLINE static fast_answer ray_enters_tiles(const hm_tile_grid *grid, bool skip_one_way,
                                                const hm_ray_span *span, hm_ray_entry *entry) {
    hm_vec from = box_in_cells(grid, (hm_aabb){span->from, span->from}).min;
    double start = span->start;
    double end = span->end;
    cell_ray ray = {grid,
                    skip_one_way,
                    ray_axis_of(from.x, span->move.x * grid->cells_per_unit.x),
                    ray_axis_of(from.y, span->move.y * grid->cells_per_unit.y),
                    {span->from, span->move, start, end},
                    entry,
                    FAST_NO};
    hm_vec first = {ray_place_at(&ray.x, start), ray_place_at(&ray.y, start)};
    hm_vec last = {ray_place_at(&ray.x, end), ray_place_at(&ray.y, end)};
    hm_vec size = {grid->occupied.width, grid->occupied.height};
    if (!(min_of(min_of(first.x, last.x), min_of(first.y, last.y)) >= 0 &&
          max_of(max_of(first.x, last.x) - size.x, max_of(first.y, last.y) - size.y) < 0)) {
        ray_clip(&ray.x, -grid->spill_before.x, size.x + grid->spill_after.x, &start, &end);
        ray_clip(&ray.y, -grid->spill_before.y, size.y + grid->spill_after.y, &start, &end);
    }
    if (start < end && grid->spills) {
        ray_near_rows(&ray, start, end);
    } else if (start < end) {
        ray_through_rows(&ray, start, end);
    }
    return ray.found;
}

fast_answer hm_ray_entry_into(const hm_shape *shape, bool skip_one_way, const hm_ray_span *span,
                              hm_ray_entry *entry) {
    if (shape->form == FORM_TILES) {
        return ray_enters_tiles(&shape->as.tiles, skip_one_way, span, entry);
    }
    return shape->form == FORM_MASK ? (fast_answer)hm_mask_ray_entry(&shape->as.mask, span, entry)
                                    : ray_enters_parts(shape, skip_one_way, *span, entry);
}
