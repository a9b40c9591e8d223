/* Tiled maps, as they are kept once read. */
#ifndef HM_FORMATS_MAP_H
#define HM_FORMATS_MAP_H

#include "loader.h"

/* An image that is read only when a shape needs it. */
typedef struct {
    hm_entry *source; /* NULL if there is none */
    hm_place place;
    int32_t width, height; /* as the file states them; else 0 */
    bool keyed;
    uint32_t key;
} hm_image_link;

/* A tile that its tileset says something about. */
typedef struct {
    int32_t id;
    int32_t order; /* in the file */
    hm_image_link image;
    hm_region region; /* of that image; a size of 0 is the image's */
    const struct hm_map_object *shapes;
    int32_t shape_count;
    const char *class_name;
    hm_properties properties;
} hm_tile_notes;

typedef struct {
    hm_place place;
    uint32_t serial;     /* from 1, within the map */
    const char *absence; /* why its file could not be read, or NULL */
    hm_image_link image; /* none for a collection of images */
    int32_t tile_width, tile_height, margin, spacing, columns;
    hm_vec offset;
    hm_vec alignment; /* the point of a tile object at its position, as a fraction of its size */
    double isometric_height; /* of the grid that its collision shapes are drawn on, if isometric */
    bool fits_cell, keeps_aspect;
    const hm_tile_notes *notes; /* sorted by id */
    int32_t note_count;
} hm_tileset;

typedef struct {
    uint32_t first_gid;
    const hm_tileset *tileset;
} hm_tileset_use;

/* The tilesets of a map or a template, sorted by first_gid. */
typedef struct {
    hm_tileset_use *uses;
    int32_t count;
} hm_tilesets;

typedef struct {
    const hm_tileset *tileset; /* NULL if no tileset has it */
    int32_t id;                /* within the tileset */
} hm_tile_ref;

typedef struct hm_map_object {
    hm_object about; /* first, so that these can be searched by name */
    hm_place place;
    hm_pose projection; /* slants a rectangle, ellipse or capsule about its position */
    bool is_lost;       /* its template is not there, and it has no outline of its own */
    const char *damage; /* the error of its template, which could not be parsed; or NULL */
    hm_tile_ref tile;
    uint32_t flips;
} hm_map_object;

/* A rectangle of cells: a finite layer, a chunk, or chunks that lie close together. */
typedef struct {
    hm_region region;
    uint32_t *cells;
} hm_block;

typedef struct {
    hm_layer about; /* first, so that these can be searched by name */
    hm_place place;
    hm_list blocks;
    hm_map_object *objects;
    hm_image_link image;
    bool repeats; /* its image does */
    int32_t end;  /* the index after its last descendant */
} hm_layer_data;

/* Where a map's cells lie. The top left of a cell's box is origin + (u, v) × step, where u and v
 * are whole numbers. They are the column and row of an orthogonal map. On the others, every second
 * (u, v) is a cell, as the black squares of a chessboard are. */
typedef struct {
    int32_t orientation;
    hm_vec origin, step;
    hm_vec box;    /* a cell's size */
    hm_vec corner; /* how far in from the box's corners a cell's outline starts */
    bool staggers_x, staggers_even;
} hm_layout;

struct hm_map {
    hm_reader *reader;
    const char *path;
    const char *class_name;
    hm_layout layout;
    hm_vec cell_size;
    hm_tilesets tilesets;
    hm_layer_data *layers;
    int32_t layer_count;
    hm_properties properties;
};

#define TILE_FLIPS (HM_TILE_FLIP_X | HM_TILE_FLIP_Y | HM_TILE_FLIP_DIAGONAL)

static inline const hm_layer_data *layer_data(const hm_layer *layer) {
    return &layer->map->layers[layer->index];
}

hm_tile_ref hm_tilesets_find(const hm_tilesets *tilesets, uint32_t gid);
/* NULL where the tileset says nothing about the tile. */
const hm_tile_notes *hm_tile_notes_of(hm_tile_ref tile);

/* A layer's name after those of its groups, as "/group/name". NULL on failure. */
const char *hm_layer_path(const hm_layer *layer, hm_arena *arena, hm_error *error);
/* Whether a property is there, and is neither false, 0 nor empty. */
bool hm_property_is_set(const hm_property *property);
/* Whether a property, or an item of a list, has the value that a text spells. */
bool hm_property_equals(const hm_property *property, const char *value);

/* ---- Layout ---- */

extern const char *const hm_orientation_names[HM_MAP_HEXAGONAL + 1];

hm_layout hm_read_layout(hm_loader *loader, const hm_node *root, hm_vec cell_size);
/* From the coordinates in which an isometric map of this many rows stores objects, to pixels. */
hm_pose hm_isometric_projection(hm_vec cell_size, int32_t rows);

/* A block is one tile grid. If the map is not orthogonal it is two: the even v's and the odd. */
static inline int32_t grids_per_block(const hm_map *map) {
    return map->layout.orientation == HM_MAP_ORTHOGONAL ? 1 : 2;
}

/* The cells that each of a block's grids spans, in the grid's own numbering. */
hm_region hm_grid_region(const hm_layout *layout, hm_region block);
/* The top left of that region's first cell, and the size of each. */
hm_box hm_grid_first_cell(const hm_layout *layout, hm_region region, int32_t grid);
/* The map's cell that a grid has at (x, y); its tile is left 0. */
hm_cell hm_cell_in_grid(const hm_layout *layout, int32_t grid, int32_t x, int32_t y);
/* A cell's diamond or hexagon, in its box. */
hm_shape *hm_cell_outline(const hm_layout *layout, hm_error *error);

/* ---- Reading ---- */

typedef struct {
    hm_loader *loader;
    hm_map *map;
    hm_names tileset_files;
    hm_names damaged_templates; /* the error of each, by path, so that it is parsed once */
    bool is_infinite;
    bool is_lua;         /* it is Tiled's Lua export */
    hm_pose projection;  /* of the map's objects */
    size_t packed_count; /* blocks of compressed cells so far */
    uint32_t tileset_count;
    size_t link_depth; /* of the tilesets that are being read */
    size_t cell_count; /* in all layers so far */
    size_t item_count; /* properties and templates' points so far, which templates multiply */
} hm_map_reader;

bool hm_is_map(const hm_node *root);
bool hm_is_tileset(const hm_node *root);
const hm_map *hm_read_map(hm_loader *loader, const hm_node *root);

hm_tileset_use hm_read_tileset_use(hm_map_reader *reader, const hm_node *node);
hm_tilesets hm_read_tilesets(hm_map_reader *reader, const hm_node *map);
/* The image of a tileset, a tile or an image layer. */
hm_image_link hm_read_image_link(hm_loader *loader, const hm_node *holder);
hm_properties hm_read_properties(hm_map_reader *reader, const hm_node *holder);
/* From an object of plain values, with an optional one of their types' names. */
hm_properties hm_read_plain_properties(hm_map_reader *reader, const hm_node *values,
                                       const hm_node *types);
/* `own`, and then those of `inherited` that it does not override. */
hm_properties hm_inherit_properties(hm_map_reader *reader, hm_place place, hm_properties own,
                                    hm_properties inherited);
/* Tiled 1.9 alone wrote "class" for the "type" of a tile or an object. */
const char *hm_read_class(hm_loader *loader, const hm_node *node);
/* The objects of a layer or of a tile, which `to_pixels` places. */
hm_map_object *hm_read_objects(hm_map_reader *reader, const hm_node *group, hm_pose to_pixels,
                               int32_t *count);
void hm_read_tile_layer(hm_map_reader *reader, const hm_node *node, hm_layer_data *layer);

typedef struct {
    const char *encoding, *compression;
} hm_cell_coding;

/* Decodes exactly the cells of `size` from a <data> or <chunk> element, or from JSON's "data". */
bool hm_decode_cells(hm_map_reader *reader, const hm_node *data, hm_cell_coding coding,
                     uint32_t *cells, hm_region size);

#endif
