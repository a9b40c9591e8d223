#include "narrowphase/box_search.h"

#include "narrowphase/grid_view.h"

#include <string.h>

/* The search starts at the lowest level of the pyramid where the window is no wider in cells. */
#define BOX_WINDOW_CELLS 40
/* A sloped tile is bounded by this many strips, whose ends are rounded out to steps of its width.
 */
#define BOX_TILE_STRIPS 6
#define BOX_STRIP_STEPS 64
/* An edge that is nearer to an axis cuts too little off a strip. */
#define BOX_LEAST_SLOPE 0.01

/* A mask, a mask that is a tile, or a tile grid. Its squares are pixels, or a grid's cells. */
typedef struct {
    box_search *search;
    const hm_bitmap *bitmap;
    const hm_bitmap *whole;   /* the squares that are solid all over */
    const hm_tile_grid *grid; /* NULL for a mask */
    bool skip_one_way;
    bool transposed, flip_x, flip_y; /* as a tile may be, in that order */
    int32_t member;
    hm_vec origin, step;
    hm_aabb window;      /* in the searched shape's space */
    hm_grid_range range; /* the squares that may meet it */
} box_source;

/* Cells of one level of the pyramid. A solid box may span several. */
typedef struct {
    box_list boxes;
    hm_pixel cells[BOX_LIST_CAPACITY];
    uint64_t solid; /* a bit a box */
    int32_t level;
} box_queue;

static void box_search_level(const box_source *source, int32_t level, hm_grid_range cells);
static void box_search_window(box_source *source, hm_aabb squares);

/* ---- Lists ---- */

static inline void box_list_start(box_list *list, hm_vec origin, hm_vec step) {
    list->origin = origin;
    list->step = step;
    list->spill = (hm_aabb){{0, 0}, {0, 0}};
    list->count = 0;
}

static inline void box_list_put(box_list *list, int32_t i, hm_grid_range box) {
    list->left[i] = box.left;
    list->top[i] = box.top;
    list->right[i] = box.right;
    list->bottom[i] = box.bottom;
}

static inline void box_list_pad(box_list *list, int32_t from) {
    memset(list->left + from, 0, 8 * sizeof(int32_t));
    memset(list->top + from, 0, 8 * sizeof(int32_t));
    memset(list->right + from, 0, 8 * sizeof(int32_t));
    memset(list->bottom + from, 0, 8 * sizeof(int32_t));
}

/* From a source's squares to its lattice. */
HM_ALWAYS_INLINE hm_grid_range box_flipped(const box_source *source, hm_grid_range it) {
    if (source->transposed) {
        it = (hm_grid_range){it.top, it.left, it.bottom, it.right};
    }
    if (source->flip_x) {
        it = (hm_grid_range){-it.right, it.top, -it.left, it.bottom};
    }
    return source->flip_y ? (hm_grid_range){it.left, -it.bottom, it.right, -it.top} : it;
}

/* ---- Blocks of 8 × 8 bits ---- */

#define BOX_EVERY_ROW 0x0101010101010101U

static inline hm_grid_range box_range_moved(hm_grid_range range, int32_t x, int32_t y) {
    return (hm_grid_range){range.left + x, range.top + y, range.right + x, range.bottom + y};
}

/* The range must meet the block, and may run past it. */
static inline uint64_t box_bits_in_range(hm_grid_range range) {
    uint64_t row = (0xFFU << max_int(range.left, 0) & 0xFFU >> max_int(8 - range.right, 0));
    return row * BOX_EVERY_ROW << 8 * max_int(range.top, 0) &
           UINT64_MAX >> 8 * max_int(8 - range.bottom, 0);
}

static inline hm_grid_range box_range_of_bits(uint64_t bits) {
    uint64_t columns = bits | bits >> 32;
    columns |= columns >> 16;
    columns = (columns | columns >> 8) & 0xFF;
    return (hm_grid_range){lowest_bit(columns), lowest_bit(bits) >> 3, highest_bit(columns) + 1,
                           (highest_bit(bits) >> 3) + 1};
}

/* Removes the first run of bits, with as many rows below as hold all of that run. */
static inline hm_grid_range box_take_rectangle(uint64_t *bits) {
    int32_t first = lowest_bit(*bits);
    uint64_t rest = *bits >> first;
    int32_t width = lowest_bit(~(rest & 0xFFU >> (first & 7)));
    uint64_t run = ((uint64_t)0xFF >> (8 - width)) * BOX_EVERY_ROW;
    uint64_t missing = run & ~rest;
    int32_t height = missing ? lowest_bit(missing) >> 3 : 8;
    *bits ^= run >> (64 - 8 * height) << first;
    return box_range_moved((hm_grid_range){0, 0, width, height}, first & 7, first >> 3);
}

/* ---- Visits ---- */

/* The box becomes the one square of its own lattice. */
static void box_make_single(box_list *patch, hm_aabb box) {
    box_list_start(patch, box.min, aabb_size(box));
    box_list_pad(patch, 0);
    box_list_put(patch, patch->count++, (hm_grid_range){0, 0, 1, 1});
    box_list_put(patch, patch->count, (hm_grid_range){0, 0, 1, 1});
}

static void box_visit_solid(const box_source *source, const box_list *list, int32_t i) {
    box_list patch;
    hm_grid_range box = {list->left[i], list->top[i], list->right[i], list->bottom[i]};
    box_list_start(&patch, source->origin, source->step);
    box_list_pad(&patch, 0);
    box_list_put(&patch, patch.count++, box);
    box_list_put(&patch, patch.count, box);
    source->search->visit_patch(source->search, &patch, source->member);
}

static void box_visit_pixels(const box_source *source, hm_pixel cell) {
    box_list patch;
    box_list_start(&patch, source->origin, source->step);
    uint64_t bits = hm_bitmap_block(source->bitmap, 0, cell.x, cell.y).any;
    hm_grid_range bounds = box_range_moved(box_range_of_bits(bits), 8 * cell.x, 8 * cell.y);
    while (bits) {
        hm_grid_range pixels = box_range_moved(box_take_rectangle(&bits), 8 * cell.x, 8 * cell.y);
        box_list_put(&patch, patch.count++, box_flipped(source, pixels));
    }
    box_list_pad(&patch, patch.count);
    box_list_put(&patch, patch.count, box_flipped(source, bounds));
    source->search->visit_patch(source->search, &patch, source->member);
}

/* A tile's pose only flips and moves it, so its pixels stay axis-aligned. */
static void box_visit_mask_tile(const box_source *grid, const hm_mask *mask, const hm_pose *pose,
                                int32_t member) {
    box_source source = {.search = grid->search,
                         .bitmap = &mask->bitmap,
                         .whole = &mask->bitmap,
                         .transposed = pose->a == 0,
                         .flip_x = pose->a + pose->c < 0,
                         .flip_y = pose->b + pose->d < 0,
                         .member = member,
                         .origin = pose_origin(pose),
                         .step = {1, 1}};
    hm_pose inverse = {pose->a, pose->c, pose->b, pose->d, 0, 0};
    hm_vec corner = pose_vector(&inverse, vec_sub(grid->window.min, source.origin));
    hm_vec opposite = pose_vector(&inverse, vec_sub(grid->window.max, source.origin));
    box_search_window(&source, aabb_with((hm_aabb){corner, corner}, opposite));
}

/* Replaces the box round a convex polygon by a stack of narrower ones, which hug a slope. */
static void box_cut_into_strips(box_list *list, const hm_convex *polygon, const hm_pose *pose) {
    list->step = vec(list->step.x / BOX_STRIP_STEPS, list->step.y / BOX_TILE_STRIPS);
    list->count = BOX_TILE_STRIPS;
    box_list_pad(list, list->count);
    for (int32_t i = 0; i < BOX_TILE_STRIPS; i++) {
        box_list_put(list, i, (hm_grid_range){0, i, BOX_STRIP_STEPS, i + 1});
    }
    for (int32_t edge = 0; edge < polygon->count; edge++) {
        hm_vec normal = pose_vector(pose, polygon->normals[edge]);
        if (min_of(fabs(normal.x), fabs(normal.y)) < BOX_LEAST_SLOPE) {
            continue;
        }
        hm_vec corner = vec_sub(pose_point(pose, polygon->corners[edge]), list->origin);
        double per_step = 1 / (normal.x * list->step.x);
        for (int32_t i = 0; i < BOX_TILE_STRIPS; i++) {
            /* Where the edge's line crosses the wider side of the strip. */
            double y = (i + (normal.y < 0)) * list->step.y;
            double x = (vec_dot(normal, corner) - normal.y * y) * per_step;
            int32_t before = (int32_t)clamp_to(x, 0, BOX_STRIP_STEPS - 1);
            list->left[i] = normal.x < 0 ? max_int(list->left[i], before) : list->left[i];
            list->right[i] = normal.x > 0 ? min_int(list->right[i], before + 1) : list->right[i];
        }
    }
}

static void box_visit_tile(const box_source *source, hm_pixel cell) {
    box_search *search = source->search;
    const hm_tile_variant *variant = tile_variant_at(source->grid, cell.x, cell.y);
    if (variant->one_way && source->skip_one_way) {
        return;
    }
    const hm_shape *tile = variant->shape;
    hm_vec corner = tile_cell_corner(source->grid, cell.x, cell.y);
    hm_pose pose = pose_moved(&variant->pose, corner);
    int32_t member = cell.y * source->bitmap->width + cell.x;
    if (tile->form == FORM_MASK && search->least_side <= 1) {
        box_visit_mask_tile(source, &tile->as.mask, &pose, member);
        return;
    }
    box_list patch;
    box_make_single(
        &patch, (hm_aabb){vec_add(corner, variant->box.min), vec_add(corner, variant->box.max)});
    if (tile->kind == HM_KIND_RECT && min_of(patch.step.x, patch.step.y) >= search->least_side) {
        search->visit_patch(search, &patch, member);
        return;
    }
    if (tile->form == FORM_CONVEX && tile->as.convex.count >= 3 &&
        patch.step.x >= search->least_side) {
        box_cut_into_strips(&patch, &tile->as.convex, &pose);
    }
    double bounds[BOX_TILE_STRIPS];
    search->bound(search, &patch, bounds);
    for (int32_t i = 0; i < patch.count; i++) {
        if (bounds[i] <= search->limit) {
            search->visit_tile(search, tile, &pose, member);
            return;
        }
    }
}

/* ---- The search ---- */

static void box_open(const box_source *source, const box_queue *queue, int32_t index) {
    hm_pixel cell = queue->cells[index];
    if (queue->solid >> index & 1) {
        box_visit_solid(source, &queue->boxes, index);
    } else if (queue->level == 0) {
        box_visit_tile(source, cell);
    } else if (queue->level == 1 && !source->grid) {
        box_visit_pixels(source, cell);
    } else {
        box_search_level(source, queue->level - 1,
                         box_range_moved((hm_grid_range){0, 0, 8, 8}, 8 * cell.x, 8 * cell.y));
    }
}

/* Opens the boxes in the order of their bounds, until the limit has passed the rest. */
static void box_drain(const box_source *source, box_queue *queue) {
    box_search *search = source->search;
    double bounds[BOX_LIST_CAPACITY];
    box_list_pad(&queue->boxes, queue->boxes.count);
    search->bound(search, &queue->boxes, bounds);
    for (uint64_t waiting = UINT64_MAX >> (64 - queue->boxes.count); waiting;) {
        double least = HM_FAR;
        int32_t best = 0;
        for (uint64_t rest = waiting; rest; rest &= rest - 1) {
            int32_t i = lowest_bit(rest);
            best = bounds[i] < least ? i : best;
            least = min_of(bounds[i], least);
            waiting ^= (uint64_t)(bounds[i] > search->limit) << i;
        }
        if (waiting) {
            waiting ^= (uint64_t)1 << best;
            box_open(source, queue, best);
        }
    }
    queue->boxes.count = 0;
    queue->solid = 0;
}

HM_ALWAYS_INLINE void box_offer(const box_source *source, box_queue *queue, hm_grid_range cells) {
    int32_t shift = 3 * queue->level;
    hm_grid_range squares = {cells.left << shift, cells.top << shift, cells.right << shift,
                             cells.bottom << shift};
    queue->cells[queue->boxes.count] = (hm_pixel){cells.left, cells.top};
    box_list_put(&queue->boxes, queue->boxes.count++, box_flipped(source, squares));
    if (queue->boxes.count == BOX_LIST_CAPACITY) {
        box_drain(source, queue);
    }
}

/* Offers those of `cells` that are in the block whose first cell is (x, y). */
static inline void box_offer_block(const box_source *source, box_queue *queue, int32_t x, int32_t y,
                                   hm_grid_range cells) {
    hm_block block = hm_bitmap_block(source->bitmap, queue->level, x >> 3, y >> 3);
    if (!block.any) {
        return;
    }
    if (source->whole != source->bitmap) {
        block.full = hm_bitmap_block(source->whole, queue->level, x >> 3, y >> 3).full;
    }
    uint64_t wanted = box_bits_in_range(box_range_moved(cells, -x, -y));
    for (uint64_t solid = block.full & wanted; solid;) {
        queue->solid |= (uint64_t)1 << queue->boxes.count;
        box_offer(source, queue, box_range_moved(box_take_rectangle(&solid), x, y));
    }
    for (uint64_t rest = block.any & ~block.full & wanted; rest; rest &= rest - 1) {
        int32_t bit = lowest_bit(rest);
        box_offer(source, queue,
                  box_range_moved((hm_grid_range){0, 0, 1, 1}, x + (bit & 7), y + (bit >> 3)));
    }
}

/* Searches those of a level's `cells` that are in the window. */
static void box_search_level(const box_source *source, int32_t level, hm_grid_range cells) {
    hm_grid_range range = source->range;
    cells.left = max_int(cells.left, range.left >> 3 * level);
    cells.top = max_int(cells.top, range.top >> 3 * level);
    cells.right = min_int(cells.right, ((range.right - 1) >> 3 * level) + 1);
    cells.bottom = min_int(cells.bottom, ((range.bottom - 1) >> 3 * level) + 1);
    box_queue queue;
    box_list_start(&queue.boxes, source->origin, source->step);
    if (source->grid) {
        hm_aabb tiles = source->grid->tile_bounds;
        queue.boxes.spill = (hm_aabb){tiles.min, vec_sub(tiles.max, source->step)};
    }
    queue.solid = 0;
    queue.level = level;
    for (int32_t y = cells.top & ~7; y < cells.bottom && source->search->limit >= 0; y += 8) {
        for (int32_t x = cells.left & ~7; x < cells.right; x += 8) {
            box_offer_block(source, &queue, x, y, cells);
        }
    }
    if (queue.boxes.count) {
        box_drain(source, &queue);
    }
}

static void box_search_window(box_source *source, hm_aabb squares) {
    hm_grid_range all = range_of_bitmap(source->bitmap);
    hm_grid_range range = source->range = range_of_box(squares, all);
    if (range_is_empty(range)) {
        return;
    }
    int32_t side = max_int(range.right - range.left, range.bottom - range.top);
    int32_t level = source->grid ? 0 : 1;
    while (side >> 3 * level > BOX_WINDOW_CELLS) {
        level++;
    }
    box_search_level(source, level, all);
}

void hm_search_boxes(box_search *search, const hm_placed *shape, hm_aabb window) {
    box_source source = {
        .search = search, .member = HM_NO_MEMBER, .step = {1, 1}, .window = window};
    if (aabb_is_none(shape->shape->box)) {
        return;
    }
    if (shape->shape->form == FORM_MASK) {
        source.bitmap = source.whole = &shape->shape->as.mask.bitmap;
        box_search_window(&source, window);
        return;
    }
    const hm_tile_grid *grid = source.grid = &shape->shape->as.tiles;
    source.bitmap = &grid->occupied;
    source.whole = grid->tile_count ? tile_whole_cells(grid, shape->skip_one_way) : source.bitmap;
    source.skip_one_way = shape->skip_one_way;
    source.origin = grid->origin;
    source.step = grid->cell_size;
    window.min = vec_sub(window.min, vec_sub(grid->tile_bounds.max, grid->cell_size));
    window.max = vec_sub(window.max, grid->tile_bounds.min);
    box_search_window(&source, box_in_cells(grid, window));
}
