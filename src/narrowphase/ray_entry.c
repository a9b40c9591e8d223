/* A tile grid is crossed a row at a time: one word says which cells on the ray have a tile. */
#include "narrowphase/ray_entry.h"

#include "narrowphase/grid_space.h"
#include "narrowphase/grid_view.h"

/* A tile with more parts or members is left to the general routine, which uses their BVH. */
#define RAY_MOST_PARTS 16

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
        *entry = (hm_ray_entry){time, enter > span->start, HM_NO_MEMBER, {first, second}};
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
    for (int i = 0; answer == FAST_YES && i < 2; i++) {
        entry->side[i] = pose_point(pose, entry->side[i]);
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
    set_entry_side(ray->entry, cell, &ray->x, &ray->y, time_x > time_y);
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
        int32_t bit = ray->x.forward ? lowest_bit(bits) : highest_bit(bits);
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

/* The cell at a place that is near the grid, or the nearest one up to `last`. */
HM_ALWAYS_INLINE int32_t nearest_cell(double place, int32_t last) {
    return min_int(max_int((int32_t)place, 0), last);
}

/* A cell's tile may be hit from the cells that it sticks out into, which `before` and `after`
 * count. */
HM_ALWAYS_INLINE void ray_through_rows(cell_ray *ray, bool spills, hm_pixel before,
                                       hm_pixel after) {
    const hm_bitmap occupied = ray->grid->occupied;
    const ray_axis x = ray->x;
    const ray_axis y = ray->y;
    double start = ray->span.start;
    double end = ray->span.end;
    ray_clip(&x, -before.x, occupied.width + after.x, &start, &end);
    ray_clip(&y, -before.y, occupied.height + after.y, &start, &end);
    if (start >= end || !occupied.width || !occupied.height) {
        return;
    }
    int32_t step = 2 * y.forward - 1;
    int32_t behind = y.forward ? -after.y : before.y;
    int32_t ahead = y.forward ? before.y : -after.y;
    int32_t row = nearest_cell(ray_place_at(&y, start) + behind, occupied.height - 1);
    int32_t stop = nearest_cell(ray_place_at(&y, end) + ahead, occupied.height - 1) + step;
    double from = ray_place_at(&x, start);
    for (; row != stop; row += step) {
        double leave = min_of(ray_time_at(&y, row + y.forward - behind), end);
        double to = ray_place_at(&x, spills ? max_of(leave, start) : leave);
        if (spills) {
            double enter = max_of(ray_time_at(&y, row + 1 - y.forward - ahead), start);
            if (enter > ray->span.end) {
                return;
            }
            from = ray_place_at(&x, min_of(enter, end));
        }
        int32_t first = nearest_cell(min_of(from, to) - after.x, occupied.width - 1);
        int32_t last = nearest_cell(max_of(from, to) + before.x, occupied.width - 1);
        from = to;
        uint64_t bits = bitmap_strip(&occupied, first >> 6)[row] &
                        (((uint64_t)2 << (last & 63)) - ((uint64_t)1 << (first & 63)));
        bool goes_on = HM_LIKELY((first ^ last) < 64)
                           ? !bits || ray_through_word(ray, first >> 6, row, bits)
                           : ray_through_strips(ray, row, first, last);
        if (!goes_on) {
            return;
        }
    }
}

HM_NOINLINE static fast_answer ray_enters_tiles(const hm_tile_grid *grid, bool skip_one_way,
                                                const hm_ray_span *span, hm_ray_entry *entry) {
    hm_vec from = box_in_cells(grid, (hm_aabb){span->from, span->from}).min;
    cell_ray ray = {grid,
                    skip_one_way,
                    ray_axis_of(from.x, span->move.x * grid->cells_per_unit.x),
                    ray_axis_of(from.y, span->move.y * grid->cells_per_unit.y),
                    *span,
                    entry,
                    FAST_NO};
    if (grid->spills) {
        ray_through_rows(&ray, true, grid->spill_before, grid->spill_after);
    } else {
        ray_through_rows(&ray, false, (hm_pixel){0, 0}, (hm_pixel){0, 0});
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
