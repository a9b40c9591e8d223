#include "narrowphase/box_search.h"

#include "narrowphase/grid_view.h"

enum {
    BOX_QUEUE_CAPACITY = 64,
    /* The search starts at the lowest level of the pyramid where the window is no wider. */
    BOX_WINDOW_CELLS = 40
};

/* A mask, a mask that is a tile, or a tile grid. */
typedef struct {
    box_search *search;
    const hm_bitmap *bitmap;
    const hm_tile_grid *grid; /* NULL for a mask */
    bool skip_one_way;
    int32_t member;
    hm_vec across, down; /* the sides of a pixel or cell, in the searched shape's space */
    hm_aabb first;       /* holds what the one at (0, 0) can hold */
    hm_aabb first_solid; /* is the one at (0, 0), were it solid */
    hm_aabb window;      /* in the searched shape's space */
    int32_t left, top, right, bottom; /* the pixels or cells in the window, inclusive */
} box_source;

/* One cell of the pyramid, or a rectangle of solid cells. */
typedef struct {
    double bound;
    int16_t x, y;
    uint8_t width, height, level;
    bool solid;
} box_node;

typedef struct {
    box_node nodes[BOX_QUEUE_CAPACITY];
    int32_t count;
} box_queue;

static void box_search_level(const box_source *source, int32_t level, hm_region cells);
static void box_search_mask(box_source *source);

/* `cells` counts pixels, or a grid's cells. */
HM_ALWAYS_INLINE hm_aabb box_round_cells(const box_source *source, hm_region cells, bool solid) {
    hm_vec first = vec_along(vec_scale(source->across, cells.x), source->down, cells.y);
    hm_vec last = vec_along(vec_scale(source->across, cells.x + cells.width - 1), source->down,
                            cells.y + cells.height - 1);
    hm_aabb box = aabb_with((hm_aabb){first, first}, last);
    const hm_aabb *one = solid ? &source->first_solid : &source->first;
    return (hm_aabb){vec_add(box.min, one->min), vec_add(box.max, one->max)};
}

HM_ALWAYS_INLINE hm_aabb box_of_node(const box_source *source, box_node node) {
    int32_t shift = 3 * node.level;
    return box_round_cells(
        source,
        (hm_region){node.x << shift, node.y << shift, node.width << shift, node.height << shift},
        node.solid);
}

/* Of a block's bits. */
static inline uint64_t box_bits_of_region(hm_region region) {
    uint64_t row = (uint64_t)0xFF >> (8 - region.width) << region.x;
    return row * 0x0101010101010101U >> (64 - 8 * region.height) << (8 * region.y);
}

/* Removes a block's first run of bits, with as many rows below as hold all of that run. */
static inline hm_region box_take_rectangle(uint64_t *bits) {
    int32_t first = lowest_bit(*bits);
    hm_region taken = {first & 7, first >> 3, 0, 0};
    uint64_t rest = *bits >> first;
    taken.width = lowest_bit(~(rest & 0xFFU >> taken.x));
    uint64_t run = ((uint64_t)0xFF >> (8 - taken.width)) * 0x0101010101010101U;
    uint64_t missing = run & ~rest;
    taken.height = missing ? lowest_bit(missing) >> 3 : 8;
    *bits ^= run >> (64 - 8 * taken.height) << first;
    return taken;
}

static void box_visit_one(const box_source *source, hm_aabb box, int32_t member) {
    box_patch patch;
    patch.bounds = patch.boxes[0] = box;
    patch.member = member;
    patch.count = 1;
    source->search->visit_patch(source->search, &patch);
}

static void box_visit_pixels(const box_source *source, box_node node) {
    box_patch patch;
    patch.bounds = aabb_none();
    patch.member = source->member;
    patch.count = 0;
    for (uint64_t bits = hm_bitmap_block(source->bitmap, 0, node.x, node.y).any; bits;) {
        hm_region pixels = box_take_rectangle(&bits);
        pixels.x += 8 * node.x;
        pixels.y += 8 * node.y;
        hm_aabb box = box_round_cells(source, pixels, true);
        patch.boxes[patch.count++] = box;
        patch.bounds = aabb_union(patch.bounds, box);
    }
    source->search->visit_patch(source->search, &patch);
}

/* A tile's pose only flips and moves it, so its pixels and its box stay axis-aligned. */
static void box_visit_tile(const box_source *source, box_node node) {
    box_search *search = source->search;
    const hm_tile_variant *variant = tile_variant_at(source->grid, node.x, node.y);
    if (variant->one_way && source->skip_one_way) {
        return;
    }
    const hm_shape *tile = variant->shape;
    hm_vec corner = tile_cell_corner(source->grid, node.x, node.y);
    hm_pose pose = pose_moved(&variant->pose, corner);
    int32_t member = node.y * source->bitmap->width + node.x;
    hm_aabb box = {vec_add(corner, variant->box.min), vec_add(corner, variant->box.max)};
    hm_vec size = aabb_size(box);
    if (tile->form == FORM_MASK && search->least_side <= 1) {
        hm_vec origin = pose_origin(&pose);
        box_search_mask(&(box_source){
            .search = search,
            .bitmap = &tile->as.mask.bitmap,
            .member = member,
            .across = {pose.a, pose.b},
            .down = {pose.c, pose.d},
            .first = aabb_with((hm_aabb){origin, origin}, pose_point(&pose, vec(1, 1))),
            .window = source->window});
    } else if (tile->kind == HM_KIND_RECT && min_of(size.x, size.y) >= search->least_side) {
        box_visit_one(source, box, member);
    } else if (search->bound(search, &box) <= search->limit) {
        search->visit_tile(search, tile, &pose, member);
    }
}

static void box_open(const box_source *source, box_node node) {
    if (node.solid) {
        box_visit_one(source, box_of_node(source, node), source->member);
    } else if (node.level == 0) {
        box_visit_tile(source, node);
    } else if (node.level == 1 && !source->grid) {
        box_visit_pixels(source, node);
    } else {
        box_search_level(source, node.level - 1, (hm_region){8 * node.x, 8 * node.y, 8, 8});
    }
}

/* Opens the nodes in the order of their bounds, dropping those that the limit has passed. */
static void box_drain(const box_source *source, box_queue *queue) {
    while (queue->count) {
        double limit = source->search->limit;
        double least = HM_FAR;
        int32_t best = 0;
        int32_t kept = 0;
        for (int32_t i = 0; i < queue->count; i++) {
            box_node node = queue->nodes[i];
            queue->nodes[kept] = node;
            best = node.bound < least ? kept : best;
            least = min_of(node.bound, least);
            kept += node.bound <= limit;
        }
        queue->count = kept;
        if (kept) {
            box_node node = queue->nodes[best];
            queue->nodes[best] = queue->nodes[--queue->count];
            box_open(source, node);
        }
    }
}

HM_ALWAYS_INLINE void box_offer(const box_source *source, box_queue *queue, box_node node) {
    box_search *search = source->search;
    hm_aabb box = box_of_node(source, node);
    node.bound = search->bound(search, &box);
    if (node.bound == 0) {
        box_open(source, node);
        return;
    }
    queue->nodes[queue->count] = node;
    queue->count += node.bound <= search->limit;
    if (queue->count == BOX_QUEUE_CAPACITY) {
        box_drain(source, queue);
    }
}

/* `wanted` picks cells of the block. */
static void box_offer_block(const box_source *source, box_queue *queue, int32_t level,
                            hm_pixel block, uint64_t wanted) {
    hm_block cells = hm_bitmap_block(source->bitmap, level, block.x, block.y);
    if (source->grid) {
        const hm_bitmap *whole = tile_whole_cells(source->grid, source->skip_one_way);
        cells.full = source->grid->tile_count ? hm_bitmap_block(whole, level, block.x, block.y).full
                                              : cells.full;
    }
    uint64_t solid = cells.full & wanted;
    uint64_t others = cells.any & wanted & ~solid;
    while ((solid | others) && source->search->limit >= 0) {
        box_node node = {.level = (uint8_t)level, .solid = solid != 0};
        hm_region taken = {0, 0, 1, 1};
        if (solid) {
            taken = box_take_rectangle(&solid);
        } else {
            taken.x = lowest_bit(others) & 7;
            taken.y = lowest_bit(others) >> 3;
            others &= others - 1;
        }
        node.x = (int16_t)(8 * block.x + taken.x);
        node.y = (int16_t)(8 * block.y + taken.y);
        node.width = (uint8_t)taken.width;
        node.height = (uint8_t)taken.height;
        box_offer(source, queue, node);
    }
}

/* Searches those of a level's `cells` that are in the window. */
static void box_search_level(const box_source *source, int32_t level, hm_region cells) {
    int32_t left = max_int(cells.x, source->left >> 3 * level);
    int32_t top = max_int(cells.y, source->top >> 3 * level);
    int32_t right = min_int(cells.x + cells.width, (source->right >> 3 * level) + 1);
    int32_t bottom = min_int(cells.y + cells.height, (source->bottom >> 3 * level) + 1);
    box_queue queue;
    queue.count = 0;
    for (int32_t y = top; y < bottom; y = (y | 7) + 1) {
        for (int32_t x = left; x < right; x = (x | 7) + 1) {
            hm_region wanted = {x & 7, y & 7, min_int(right, (x | 7) + 1) - x,
                                min_int(bottom, (y | 7) + 1) - y};
            box_offer_block(source, &queue, level, (hm_pixel){x >> 3, y >> 3},
                            box_bits_of_region(wanted));
        }
    }
    box_drain(source, &queue);
}

/* `window` counts pixels, or a grid's cells. */
static void box_search_window(box_source *source, hm_aabb window, int32_t level) {
    const hm_bitmap *bitmap = source->bitmap;
    if (!aabb_meets(window, (hm_aabb){{0, 0}, {bitmap->width, bitmap->height}})) {
        return;
    }
    source->left = (int32_t)clamp_to(window.min.x, 0, bitmap->width - 1);
    source->top = (int32_t)clamp_to(window.min.y, 0, bitmap->height - 1);
    source->right = (int32_t)min_of(window.max.x, bitmap->width - 1);
    source->bottom = (int32_t)min_of(window.max.y, bitmap->height - 1);
    int32_t side = max_int(source->right - source->left, source->bottom - source->top);
    while (side >> 3 * level > BOX_WINDOW_CELLS) {
        level++;
    }
    box_search_level(source, level, (hm_region){0, 0, bitmap->width, bitmap->height});
}

static void box_search_mask(box_source *source) {
    source->first_solid = source->first;
    hm_vec centre = aabb_centre(source->first);
    hm_vec low = vec_sub(source->window.min, centre);
    hm_vec high = vec_sub(source->window.max, centre);
    low = vec(vec_dot(low, source->across) + 0.5, vec_dot(low, source->down) + 0.5);
    high = vec(vec_dot(high, source->across) + 0.5, vec_dot(high, source->down) + 0.5);
    box_search_window(source, aabb_with((hm_aabb){low, low}, high), 1);
}

void hm_search_boxes(box_search *search, const hm_placed *shape, hm_aabb window) {
    box_source source = {.search = search, .member = HM_NO_MEMBER, .window = window};
    if (aabb_is_none(shape->shape->box)) {
        return;
    }
    if (shape->shape->form == FORM_MASK) {
        source.bitmap = &shape->shape->as.mask.bitmap;
        source.across.x = source.down.y = 1;
        source.first.max = source.first_solid.max = vec(1, 1);
        box_search_window(&source, window, 1);
        return;
    }
    const hm_tile_grid *grid = source.grid = &shape->shape->as.tiles;
    hm_vec size = grid->cell_size;
    source.bitmap = &grid->occupied;
    source.skip_one_way = shape->skip_one_way;
    source.across.x = size.x;
    source.down.y = size.y;
    source.first = (hm_aabb){vec_add(grid->origin, grid->tile_bounds.min),
                             vec_add(grid->origin, grid->tile_bounds.max)};
    source.first_solid = (hm_aabb){grid->origin, vec_add(grid->origin, size)};
    window.min = vec_sub(window.min, vec_sub(grid->tile_bounds.max, size));
    window.max = vec_sub(window.max, grid->tile_bounds.min);
    box_search_window(&source, box_in_cells(grid, window), 0);
}
