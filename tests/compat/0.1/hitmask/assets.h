/* hitmask-assets: shapes from images, texture atlases and Tiled maps.
 * SPDX-License-Identifier: MIT
 *
 * The conventions of hitmask.h hold, and these:
 * - A file is known by its content, never by its extension. Paths are UTF-8.
 * - An error names the file, the line where there is one, and the cause.
 * - A const pointer is borrowed from the cache, and lasts until hm_assets_free. A shape is yours to
 *   release, and outlives the cache.
 * - The structs that the library lends may gain fields at their end, so pass back the pointer that
 *   it gave, not a copy. Their strings are never NULL. An index past the end gives NULL.
 * - A cache, with its atlases and maps, serves one thread at a time. */
#ifndef HITMASK_ASSETS_H
#define HITMASK_ASSETS_H

#include <hitmask/hitmask.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Limits ================================================================================== */

/* Each is checked before the memory that it guards is allocated. HM_MAX_SIDE holds too. */
#define HM_MAX_IMAGE_PIXELS 268435456 /* in one image or frame: 16,384 × 16,384 */
#define HM_MAX_FILE_BYTES 1207959552  /* in an image file: 1,152 MB */
#define HM_MAX_TEXT_BYTES 134217728   /* in an atlas, map, tileset or template: 128 MB */
#define HM_MAX_MAP_CELLS 67108864     /* in all of a map's layers */
#define HM_MAX_FILE_ITEMS 2097152     /* elements, attributes or values in a file, cells aside */
#define HM_MAX_FILE_NESTING 64        /* elements or values inside one another; linked files */

/* ==== Images ================================================================================== */

/* The mask of a PNG, BMP, GIF or TGA file, in one call. */
HM_API hm_shape *hm_mask_load(const char *path, const hm_mask_options *options, hm_error *error);

/* These give packed HM_PIXELS_RGBA rows, ready for hm_mask_from_pixels and hm_mask_from_sheet. */
HM_API hm_pixels *hm_image_load(const char *path, hm_error *error);
/* From a file's bytes. `name` (optional) is what errors call it. */
HM_API hm_pixels *hm_image_decode(const void *bytes, size_t byte_count, const char *name,
                                  hm_error *error);
HM_API void hm_image_free(hm_pixels *image);

/* ==== The cache =============================================================================== */

/* Loads each file once, and finds it again by its path. */
typedef struct hm_assets hm_assets;

typedef struct {
    uint32_t size;
    /* Stands in for the file system: gives a file's bytes, or NULL if there is no such file.
     * The path has forward slashes, and its "." and ".." are resolved as far as they can be. */
    const void *(*read)(void *user, const char *path, size_t *byte_count);
    void (*release)(void *user, const void *bytes); /* optional: called once for each read */
    void *user;
    size_t max_pixels; /* lowers HM_MAX_IMAGE_PIXELS, for files that are not trusted */
    size_t max_cells;  /* lowers HM_MAX_MAP_CELLS */
} hm_assets_options;

HM_API hm_assets *hm_assets_new(const hm_assets_options *options, hm_error *error);
HM_API void hm_assets_free(hm_assets *assets);

/* Copies a file from memory into the cache, under a path that it does not hold yet. */
HM_API bool hm_assets_add(hm_assets *assets, const char *path, const void *bytes, size_t byte_count,
                          hm_error *error);

HM_API const hm_pixels *hm_assets_image(hm_assets *assets, const char *path, hm_error *error);

enum {
    HM_FILE_IMAGE = 1,
    HM_FILE_ATLAS = 2,
    HM_FILE_MAP = 3
};

/* Loads a file as whichever it is, and gives that HM_FILE value; 0 on failure. */
HM_API int32_t hm_assets_load(hm_assets *assets, const char *path, hm_error *error);

/* Every path that the cache was given, or that a file names, whether or not it has been read. After
 * loading a level, these are the files to pack with it or to watch for changes. */
HM_API int32_t hm_assets_path_count(const hm_assets *assets);
HM_API const char *hm_assets_path(const hm_assets *assets, int32_t index);

/* ==== Atlases ================================================================================= */

/* TexturePacker JSON, Aseprite JSON, Starling or Sparrow XML, or libGDX text, with its pages. */
typedef struct hm_atlas hm_atlas;

HM_API const hm_atlas *hm_assets_atlas(hm_assets *assets, const char *path, hm_error *error);

/* A frame's canvas is the untrimmed sprite, upright, with (0, 0) at its top left. */
typedef struct {
    const char *name;      /* verbatim; an indexed libGDX region is "name_index" */
    int32_t index;         /* in file order */
    int32_t width, height; /* of the canvas */
    hm_vec pivot;          /* on the canvas, for hm_pose_make; (0, 0) without one */
    bool has_pivot;
    double duration_ms;    /* 100 where the file has none */
    const char *page_path; /* the image that it is packed in */
    const hm_pixels *page;
    hm_region region;           /* its pixels, as they lie on the page */
    int32_t stored;             /* an HM_STORED value */
    int32_t offset_x, offset_y; /* where those pixels start on the canvas */
    const hm_vec *triangles;    /* on the canvas, 3 corners each: the part that is this frame's */
    int32_t triangle_count;     /* 0 unless it is packed as a polygon */
} hm_frame;

HM_API int32_t hm_atlas_frame_count(const hm_atlas *atlas);
HM_API const hm_frame *hm_atlas_frame(const hm_atlas *atlas, int32_t index);
/* Each "find" gives the first of that name, or HM_ERROR_NOT_FOUND with the nearest name. */
HM_API const hm_frame *hm_atlas_find_frame(const hm_atlas *atlas, const char *name,
                                           hm_error *error);

/* A mask of the frame's canvas. Of the options, only the threshold and the key count. */
HM_API hm_shape *hm_frame_mask(const hm_frame *frame, const hm_mask_options *options,
                               hm_error *error);
/* The same, by the frame's name. */
HM_API hm_shape *hm_atlas_mask(const hm_atlas *atlas, const char *name,
                               const hm_mask_options *options, hm_error *error);

/* An Aseprite tag, a PixiJS animation, or else the frames whose names differ only by a number. */
typedef struct {
    const char *name;
    const hm_frame *const *frames; /* one pass, in the order of play */
    int32_t frame_count;           /* 0 if the atlas lacks one; "find" then says which */
    int32_t passes;                /* how many it plays before it stops; 0: it never does */
    bool ping_pong;                /* every second pass runs backwards */
} hm_animation;

HM_API int32_t hm_atlas_animation_count(const hm_atlas *atlas);
HM_API const hm_animation *hm_atlas_animation(const hm_atlas *atlas, int32_t index);
HM_API const hm_animation *hm_atlas_find_animation(const hm_atlas *atlas, const char *name,
                                                   hm_error *error);
/* The frame on show at a time: the first before the start, and the last after the end. */
HM_API const hm_frame *hm_animation_frame_at(const hm_animation *animation, double time_ms);

typedef struct {
    int32_t frame; /* the key holds from this frame until the next key */
    hm_box box;    /* on the canvas; of width 0 where the slice is hidden */
    hm_vec pivot;  /* on the canvas; the box's top left without one */
} hm_slice_key;

/* An Aseprite slice: a named hit box that may change from frame to frame. */
typedef struct {
    const char *name;
    const hm_slice_key *const *keys;
    int32_t key_count;
} hm_slice;

HM_API int32_t hm_atlas_slice_count(const hm_atlas *atlas);
HM_API const hm_slice *hm_atlas_slice(const hm_atlas *atlas, int32_t index);
HM_API const hm_slice *hm_atlas_find_slice(const hm_atlas *atlas, const char *name,
                                           hm_error *error);
/* The key that holds on the frame of this index. NULL where the slice is hidden. */
HM_API const hm_slice_key *hm_slice_at(const hm_slice *slice, int32_t frame);

/* ==== Tiled maps ============================================================================== */

/* An orthogonal .tmx or .tmj map, with its tilesets and templates. Its images are read only when a
 * shape needs them. Every coordinate is in map pixels unless it is said to be in cells. */
typedef struct hm_map hm_map;

HM_API const hm_map *hm_assets_map(hm_assets *assets, const char *path, hm_error *error);
HM_API hm_vec hm_map_cell_size(const hm_map *map);

typedef struct {
    const char *name;
    const char *text; /* of a string, colour or file; else "" */
    double number;    /* of an int, float, object or bool (0 or 1); else 0 */
} hm_property;

typedef struct {
    const hm_property *const *items;
    int32_t count;
} hm_properties;

/* NULL if there is none of that name. */
HM_API const hm_property *hm_properties_get(hm_properties properties, const char *name);
HM_API hm_properties hm_map_properties(const hm_map *map);
/* A tile id is Tiled's global one. Its flip flags are ignored. */
HM_API hm_properties hm_map_tile_properties(const hm_map *map, uint32_t tile);

enum {
    HM_LAYER_TILES = 1,
    HM_LAYER_OBJECTS = 2,
    HM_LAYER_IMAGE = 3,
    HM_LAYER_GROUP = 4
};

typedef struct hm_layer {
    const char *name;
    const char *class_name;
    const hm_map *map;
    const struct hm_layer *parent; /* the group that it is in, or NULL */
    int32_t index;                 /* in file order: a group comes before its layers */
    int32_t kind;                  /* an HM_LAYER value */
    bool visible;                  /* it and all its groups are; shapes ignore this */
    hm_vec offset;                 /* its own and all its groups' */
    hm_region cells;               /* in cells: holds all of a tile layer's tiles */
    int32_t tile_count;            /* cells that are not empty */
    int32_t object_count;
    hm_properties properties;
} hm_layer;

HM_API int32_t hm_map_layer_count(const hm_map *map);
HM_API const hm_layer *hm_map_layer(const hm_map *map, int32_t index);
/* The first layer of that name. "group/layer" and "/layer", in no group, tell namesakes apart. */
HM_API const hm_layer *hm_map_find_layer(const hm_map *map, const char *name, hm_error *error);

enum {
    HM_SOLID_TILES = 0,  /* whole cells, and objects as they are outlined */
    HM_SOLID_PIXELS = 1, /* the art of tiles and tile objects */
    HM_SOLID_SHAPES = 2  /* tiles' collision shapes, and the objects that are no tiles */
};

typedef struct {
    uint32_t size;
    int32_t solid;     /* an HM_SOLID value */
    uint8_t threshold; /* these three as in hm_mask_options; a tileset's own key applies too */
    bool use_key;
    uint32_t key;
    const char *one_way_property; /* tiles on which this bool property is true are one-way */
} hm_layer_options;

/* A layer as one seamless shape. A tile layer is a tile grid, or a group of them where its chunks
 * lie far apart. An object layer is a group whose member i is object i, and a group layer is a
 * group of its layers. */
HM_API hm_shape *hm_layer_shape(const hm_layer *layer, const hm_layer_options *options,
                                hm_error *error);
/* The same, by the layer's name. */
HM_API hm_shape *hm_map_shape(const hm_map *map, const char *layer, const hm_layer_options *options,
                              hm_error *error);

typedef struct {
    int32_t column, row; /* as Tiled numbers them, so possibly negative */
    uint32_t tile;       /* the global tile id */
    uint32_t flips;      /* HM_TILE_FLIP bits */
} hm_cell;

/* What the file has in a cell: a tile id with its HM_TILE_FLIP bits, or 0. */
HM_API uint32_t hm_layer_get(const hm_layer *layer, int32_t column, int32_t row);
/* Traces a hit on `shape`, made from this tile layer, to its cell. `member` and `point` are those
 * of the hit, push or distance. None for HM_NO_MEMBER. */
HM_API bool hm_layer_trace(const hm_layer *layer, const hm_shape *shape, int32_t member,
                           hm_vec point, hm_cell *cell, hm_error *error);
/* Lists the cells of `shape`, made from this tile layer, whose tiles overlap b. */
HM_API size_t hm_layer_overlapping(const hm_layer *layer, const hm_shape *shape, const hm_shape *b,
                                   const hm_pose *at_b, hm_cell *cells, size_t capacity,
                                   hm_error *error);

enum {
    HM_OBJECT_RECT = 1,
    HM_OBJECT_ELLIPSE = 2,
    HM_OBJECT_CAPSULE = 3,
    HM_OBJECT_POINT = 4,
    HM_OBJECT_POLYGON = 5,
    HM_OBJECT_POLYLINE = 6,
    HM_OBJECT_TILE = 7,
    HM_OBJECT_TEXT = 8 /* its shape is empty */
};

/* An object, with its template applied. */
typedef struct {
    const char *name;
    const char *class_name;
    const hm_layer *layer;
    int32_t index; /* within its layer */
    int32_t id;    /* Tiled's */
    int32_t kind;  /* an HM_OBJECT value */
    bool visible;
    hm_vec position;      /* with the layer's offset */
    double width, height; /* 0 for a tile object that takes its tile's */
    double angle;         /* about the position */
    uint32_t tile;        /* with its flip flags; 0 if it is no tile of the map's own tilesets */
    hm_properties properties;
} hm_object;

HM_API const hm_object *hm_layer_object(const hm_layer *layer, int32_t index);
HM_API const hm_object *hm_layer_find_object(const hm_layer *layer, const char *name,
                                             hm_error *error);
/* One object, where it lies in the map. */
HM_API hm_shape *hm_object_shape(const hm_object *object, const hm_layer_options *options,
                                 hm_error *error);

#ifdef __cplusplus
}
#endif

#endif
