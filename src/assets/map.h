/* Tiled maps, as they are kept once read. */
#ifndef HM_ASSETS_MAP_H
#define HM_ASSETS_MAP_H

#include "document.h"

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
    hm_properties properties;
} hm_tile_notes;

typedef struct {
    hm_place place;
    uint32_t serial;     /* from 1, within the map */
    hm_image_link image; /* none for a collection of images */
    int32_t tile_width, tile_height, margin, spacing, columns;
    hm_vec offset;
    hm_vec alignment; /* the point of a tile object at its position, as a fraction of its size */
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
    const hm_vec *points; /* from the position */
    int32_t point_count;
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
    int32_t end; /* the index after its last descendant */
} hm_layer_data;

struct hm_map {
    hm_assets *assets;
    const char *path;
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

/* ---- Reading ---- */

typedef struct {
    hm_loader *loader;
    hm_map *map;
    hm_names tileset_files;
    bool is_infinite;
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
/* The properties of `count` nodes, of which the earlier override the later. */
hm_properties hm_read_properties(hm_map_reader *reader, const hm_node *const *holders,
                                 size_t count);
/* The objects of a layer or of a tile, moved by `offset`. */
hm_map_object *hm_read_objects(hm_map_reader *reader, const hm_node *group, hm_vec offset,
                               int32_t *count);
void hm_read_tile_layer(hm_map_reader *reader, const hm_node *node, hm_layer_data *layer);

typedef struct {
    const char *encoding, *compression;
} hm_cell_coding;

/* Decodes exactly `count` cells from a <data> or <chunk> element, or from JSON's "data". */
bool hm_decode_cells(hm_loader *loader, const hm_node *data, hm_cell_coding coding, uint32_t *cells,
                     size_t count);

#endif
