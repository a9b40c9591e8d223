#include "narrowphase/grid_view.h"

#include <string.h>

static bool has_partial_cells(const hm_tile_grid *grid, hm_grid_range cells) {
    uint64_t found = 0;
    for (int32_t strip = cells.left >> 6; 64 * strip < cells.right; strip++) {
        const uint64_t *occupied = bitmap_strip(&grid->occupied, strip);
        const uint64_t *whole = bitmap_strip(&grid->whole, strip);
        uint64_t partial = 0;
        for (int32_t row = cells.top; row < cells.bottom; row++) {
            partial |= occupied[row] ^ whole[row];
        }
        found |= partial & range_strip_bits(cells, strip);
    }
    return found != 0;
}

void hm_grid_view_init(hm_grid_view *view, const hm_shape *shape, bool skip_one_way, hm_aabb box) {
    if (shape->form == FORM_MASK) {
        hm_region solid = shape->as.mask.solid;
        hm_grid_range limits = {solid.x, solid.y, solid.x + solid.width, solid.y + solid.height};
        *view = (hm_grid_view){&shape->as.mask.bitmap,   NULL, false, {0, 0}, {1, 1},
                               range_of_box(box, limits)};
        return;
    }
    const hm_tile_grid *grid = &shape->as.tiles;
    view->bitmap = tile_whole_cells(grid, skip_one_way);
    view->skip_one_way = skip_one_way;
    view->origin = grid->origin;
    if (!grid->has_art || !has_partial_cells(grid, cells_near_box(grid, box))) {
        view->art = NULL;
        view->size = grid->cell_size;
        view->range = range_of_box(box_in_cells(grid, box), range_of_bitmap(view->bitmap));
        return;
    }
    /* No art tile sticks out of the grid by as much. */
    const int32_t margin = 1 << 13;
    hm_grid_range limits = {-margin, -margin, view->bitmap->width * grid->cell_pixels.x + margin,
                            view->bitmap->height * grid->cell_pixels.y + margin};
    view->art = grid;
    view->size = vec(grid->pixel_size, grid->pixel_size);
    view->range = range_of_box(box_in_pixels(grid, box, grid->origin), limits);
}

/* Adds to `rows` the part within `range` of a strip of words whose top left is (x, y). */
HM_ALWAYS_INLINE void add_strip_to_rows(const uint64_t *words, int32_t x, int32_t y, int32_t height,
                                        hm_grid_range range, uint64_t *restrict rows) {
    if (x >= range.right || x + 64 <= range.left) {
        return;
    }
    uint64_t columns = UINT64_MAX >> (64 - (range.right - range.left));
    int32_t up = max_int(x - range.left, 0);
    int32_t down = max_int(range.left - x, 0);
    int32_t end = min_int(y + height, range.bottom);
    for (int32_t row = max_int(y, range.top); row < end; row++) {
        rows[row - range.top] |= words[row - y] >> down << up & columns;
    }
}

static void add_tile_to_rows(const hm_grid_view *view, int32_t column, int32_t row,
                             hm_grid_range range, uint64_t *rows) {
    const hm_tile_variant *tile = tile_variant_at(view->art, column, row);
    if (tile->kind != TILE_ART || (tile->one_way && view->skip_one_way)) {
        return;
    }
    hm_region pixels = tile->pixels;
    int32_t x = column * view->art->cell_pixels.x + pixels.x;
    int32_t y = row * view->art->cell_pixels.y + pixels.y;
    const uint64_t *words = tile->words;
    for (int32_t across = 0; across < pixels.width; across += 64, words += pixels.height) {
        add_strip_to_rows(words, x + across, y, pixels.height, range, rows);
    }
}

static void read_level_pixels(const hm_grid_view *view, hm_grid_range range, uint64_t *rows) {
    const hm_tile_grid *grid = view->art;
    int32_t width = grid->cell_pixels.x;
    int32_t height = grid->cell_pixels.y;
    hm_aabb centres = {
        vec_along(grid->origin, vec(range.left + 0.5, range.top + 0.5), grid->pixel_size),
        vec_along(grid->origin, vec(range.right - 0.5, range.bottom - 0.5), grid->pixel_size)};
    hm_grid_range cells = cells_near_box(grid, centres);
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        uint64_t filled = 0;
        for (int32_t column = cells.left; column < cells.right; column++) {
            if (bitmap_get(view->bitmap, column, row)) {
                int32_t from = max_int(column * width - range.left, 0);
                int32_t to = min_int(column * width + width, range.right) - range.left;
                filled |= from < to ? UINT64_MAX >> (64 - (to - from)) << from : 0;
            } else if (bitmap_get(&grid->occupied, column, row)) {
                add_tile_to_rows(view, column, row, range, rows);
            }
        }
        int32_t end = filled ? min_int(row * height + height, range.bottom) : range.top;
        for (int32_t y = max_int(row * height, range.top); y < end; y++) {
            rows[y - range.top] |= filled;
        }
    }
}

void hm_grid_view_read(const hm_grid_view *view, hm_grid_range range, uint64_t *rows) {
    memset(rows, 0, (size_t)(range.bottom - range.top) * sizeof *rows);
    if (view->art) {
        read_level_pixels(view, range, rows);
        return;
    }
    const hm_bitmap *bitmap = view->bitmap;
    int32_t end = min_int(range.right, bitmap->width);
    for (int32_t x = max_int(range.left, 0) & ~63; x < end; x += 64) {
        add_strip_to_rows(bitmap_strip(bitmap, x >> 6), x, 0, bitmap->height, range, rows);
    }
}

static bool tile_has_point(const hm_tile_grid *grid, const hm_tile_variant *tile, hm_vec point) {
    hm_aabb box = tile->box;
    if (tile->kind == TILE_OTHER || !aabb_meets(box, (hm_aabb){point, point})) {
        return false;
    }
    if (tile->kind == TILE_WHOLE) {
        return true;
    }
    int32_t x =
        min_int((int32_t)((point.x - box.min.x) / grid->pixel_size), tile->pixels.width - 1);
    int32_t y =
        min_int((int32_t)((point.y - box.min.y) / grid->pixel_size), tile->pixels.height - 1);
    return tile->words[(x >> 6) * tile->pixels.height + y] >> (x & 63) & 1;
}

static int32_t member_with_point(const hm_tile_grid *grid, bool skip_one_way, hm_vec point) {
    hm_grid_range cells = cells_near_box(grid, (hm_aabb){point, point});
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        for (int32_t column = cells.left; column < cells.right; column++) {
            const hm_tile_variant *tile = tile_variant_at(grid, column, row);
            if (!(tile->one_way && skip_one_way) &&
                tile_has_point(grid, tile, vec_sub(point, tile_cell_corner(grid, column, row)))) {
                return row * grid->occupied.width + column;
            }
        }
    }
    return HM_NO_MEMBER;
}

int32_t hm_grid_member_at(const hm_shape *shape, bool skip_one_way, hm_vec point) {
    if (shape->form == FORM_MASK) {
        return HM_NO_MEMBER;
    }
    const hm_tile_grid *grid = &shape->as.tiles;
    int32_t member = member_with_point(grid, skip_one_way, point);
    /* A point on an edge is tried a little to each side, in shares of a cell that grow. The last
     * spans the touching band of the smallest cells that a fast path takes. */
    static const double nudges[] = {1e-9, 1e-6, 1e-3, 5e-2};
    for (int i = 0; member == HM_NO_MEMBER && i < 16; i++) {
        hm_vec nudge = vec_scale(grid->cell_size, nudges[i / 4]);
        nudge = vec(i & 1 ? nudge.x : -nudge.x, i & 2 ? nudge.y : -nudge.y);
        member = member_with_point(grid, skip_one_way, vec_add(point, nudge));
    }
    return member;
}
