/* A tile grid: its cells, and the tables that let a query read them directly. */
#ifndef HM_SHAPE_TILE_GRID_H
#define HM_SHAPE_TILE_GRID_H

#include "base/pose.h"
#include "mask/mask.h"

/* The most cells that a tile is recorded as sticking out of its own. */
#define HM_MAX_SPILL (1 << 20)

typedef enum {
    TILE_EMPTY,
    TILE_WHOLE, /* exactly its cell: a rectangle, or a mask with no clear pixel there */
    TILE_ART,   /* a fixed mask, bare or in a group of one, whose pixels are the grid's */
    TILE_OTHER
} tile_kind;

/* One tile under one set of flips. Places are from its cell's top left. */
typedef struct {
    uint8_t kind;
    bool one_way;
    hm_region pixels;      /* of an art tile: the region round its solid pixels, */
    const uint64_t *words; /* and those pixels, flipped, in strips of `pixels.height` words */
    const hm_shape *shape; /* NULL if the cell has no tile */
    hm_pose pose;
    hm_aabb box;
} hm_tile_variant;

/* An entry of a hash table with linear probing. A free one has the id 0. */
typedef struct {
    uint32_t id;
    uint32_t first_variant;
} hm_tile_id_entry;

/* The variants before those of the listed tiles. */
enum {
    VARIANT_OF_NO_TILE,
    VARIANT_OF_UNLISTED_ID,
    FIRST_LISTED_VARIANT
};

typedef struct {
    hm_bitmap occupied;      /* one bit a cell; gives the columns and rows */
    hm_bitmap whole;         /* the cells of TILE_WHOLE */
    hm_bitmap whole_two_way; /* those that are not one-way; has no words if no tile is */
    uint32_t *cells;
    hm_vec origin, cell_size, cells_per_unit;
    hm_aabb tile_bounds; /* holds every tile that a cell can have, from its top left */
    hm_pixel spill_before, spill_after; /* the cells that this covers left and up, right and down */
    bool spills;                        /* any of those is not 0 */
    bool has_art, has_other;            /* a cell may have a tile of that kind */
    double pixel_size;                  /* of every art tile */
    hm_pixel cell_pixels;               /* a cell's size in those; 0 if that is not whole */
    hm_tile *tiles;                     /* sorted by id; each holds a reference to a shape */
    size_t tile_count;
    hm_shape *whole_cell; /* for ids that are not listed; NULL if those are empty */
    hm_tile_variant *variants;
    uint32_t flip_count; /* variants of a listed tile: 8, or 1 if no cell can be flipped */
    hm_tile_id_entry *id_table;
    int32_t id_table_bits;
    uint64_t *art_words;
} hm_tile_grid;

/* The one way to change a cell of an editable grid. It keeps every table right. */
void hm_tile_grid_write(hm_tile_grid *grid, int32_t column, int32_t row, uint32_t cell);
/* Builds the variants and the id table from the listed tiles. */
bool hm_tile_variants_build(hm_tile_grid *grid, bool with_flips, hm_error *error);
/* The tile in a cell, with its pose in the grid; NULL if the cell is empty. */
const hm_shape *hm_tile_at(const hm_tile_grid *grid, int32_t column, int32_t row, hm_pose *pose,
                           bool *one_way);

static inline size_t tile_variant_count(const hm_tile_grid *grid) {
    return FIRST_LISTED_VARIANT + grid->tile_count * grid->flip_count;
}

/* The entry that has the id, or else the free one where it would go. */
static inline hm_tile_id_entry *tile_id_entry(const hm_tile_grid *grid, uint32_t id) {
    uint32_t slot = id * 0x9E3779B1U >> (32 - grid->id_table_bits);
    while (grid->id_table[slot].id != id && grid->id_table[slot].id != 0) {
        slot = (slot + 1) & ((1U << grid->id_table_bits) - 1);
    }
    return &grid->id_table[slot];
}

/* What a cell's value stands for. */
static inline const hm_tile_variant *tile_variant(const hm_tile_grid *grid, uint32_t cell) {
    uint32_t id = cell & HM_TILE_ID_BITS;
    const hm_tile_id_entry *entry = tile_id_entry(grid, id);
    uint32_t unlisted = id ? VARIANT_OF_UNLISTED_ID : VARIANT_OF_NO_TILE;
    uint32_t listed = entry->first_variant + cell / HM_TILE_FLIP_DIAGONAL;
    return &grid->variants[entry->id ? listed : unlisted];
}

static inline const hm_tile_variant *tile_variant_at(const hm_tile_grid *grid, int32_t column,
                                                     int32_t row) {
    return tile_variant(grid, grid->cells[row * grid->occupied.width + column]);
}

static inline const hm_bitmap *tile_whole_cells(const hm_tile_grid *grid, bool skip_one_way) {
    return skip_one_way && grid->whole_two_way.words ? &grid->whole_two_way : &grid->whole;
}

static inline hm_vec tile_cell_corner(const hm_tile_grid *grid, int32_t column, int32_t row) {
    return vec_add(grid->origin, vec(column * grid->cell_size.x, row * grid->cell_size.y));
}

#endif
