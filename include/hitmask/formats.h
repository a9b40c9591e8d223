/* hitmask-assets: texture atlases and Tiled maps, once they are loaded.
 * SPDX-License-Identifier: MIT
 *
 * A C program includes assets.h, which loads them and has the conventions. */
#ifndef HITMASK_FORMATS_H
#define HITMASK_FORMATS_H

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

/* ==== Atlases ================================================================================= */

/* TexturePacker JSON, Aseprite JSON, Starling or Sparrow XML, or libGDX text, with its pages. */
typedef struct hm_atlas hm_atlas;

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
/* The same for plain durations, one for each frame of a pass. Gives an index, or -1 for none. */
HM_API int32_t hm_animation_index_at(const double *durations_ms, int32_t count, int32_t passes,
                                     bool ping_pong, double time_ms);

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

/* A Tiled map, with its tilesets and templates. Its images are read only when a shape needs them.
 * Every coordinate is in the pixels in which Tiled draws the map, unless it is said to be in cells.
 */
typedef struct hm_map hm_map;

enum {
    HM_MAP_ORTHOGONAL = 1,
    HM_MAP_ISOMETRIC = 2,
    HM_MAP_STAGGERED = 3,
    HM_MAP_HEXAGONAL = 4
};

/* An HM_MAP value; 0 for NULL. */
HM_API int32_t hm_map_orientation(const hm_map *map);
HM_API const char *hm_map_class(const hm_map *map);
HM_API hm_vec hm_map_cell_size(const hm_map *map);
/* The upright box round a cell, before any layer's offset. */
HM_API hm_box hm_map_cell_box(const hm_map *map, int32_t column, int32_t row);

enum {
    HM_PROPERTY_STRING = 1,
    HM_PROPERTY_INT = 2,
    HM_PROPERTY_FLOAT = 3,
    HM_PROPERTY_BOOL = 4,
    HM_PROPERTY_COLOR = 5,
    HM_PROPERTY_FILE = 6,
    HM_PROPERTY_OBJECT = 7, /* its number is an object's id */
    HM_PROPERTY_CLASS = 8,
    HM_PROPERTY_LIST = 9
};

typedef struct {
    const struct hm_property *const *items;
    int32_t count;
} hm_properties;

typedef struct hm_property {
    const char *name;      /* "" in a list */
    const char *text;      /* of a string, colour or file; else "" */
    double number;         /* of an int, float, object or bool (0 or 1); else 0 */
    int32_t kind;          /* an HM_PROPERTY value */
    const char *type_name; /* of its class or enum, where the file has it; else "" */
    hm_properties members; /* of a class or a list */
} hm_property;

/* NULL if there is none of that name. */
HM_API const hm_property *hm_properties_get(hm_properties properties, const char *name);
HM_API hm_properties hm_map_properties(const hm_map *map);
/* A tile id is Tiled's global one. Its flip flags are ignored. */
HM_API hm_properties hm_map_tile_properties(const hm_map *map, uint32_t tile);
HM_API const char *hm_map_tile_class(const hm_map *map, uint32_t tile);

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
    HM_SOLID_TILES = 0,          /* whole cells, and objects as they are outlined */
    HM_SOLID_PIXELS = 1,         /* the art of tiles and tile objects */
    HM_SOLID_SHAPES = 2,         /* tiles' collision shapes, and the objects that are no tiles */
    HM_SOLID_SHAPES_OR_TILES = 3 /* the same, but a tile that has no shapes is whole */
};

typedef struct {
    uint32_t size;
    int32_t solid;     /* an HM_SOLID value */
    uint8_t threshold; /* these three as in hm_mask_options; a tileset's own key applies too */
    bool use_key;
    uint32_t key;
    const char *one_way_property; /* tiles on which this bool property is true are one-way */
    /* These choose tiles and objects. One is chosen when it passes each test that is given. */
    const char *const *classes; /* its class is one of these */
    size_t class_count;
    const char *property; /* it has this property, and not as false, 0 or "" */
    const char *value;    /* or else with this value, such as "ice", "3" or "false" */
    bool invert;          /* takes those that are not chosen instead */
} hm_layer_options;

/* A layer as one seamless shape. A tile layer is a tile grid, or a group of them where its chunks
 * lie far apart or the map is not orthogonal. An object layer is a group whose member i is object
 * i, and a group layer is a group of its layers. */
HM_API hm_shape *hm_layer_shape(const hm_layer *layer, const hm_layer_options *options,
                                hm_error *error);
/* The same, by the layer's name. */
HM_API hm_shape *hm_map_shape(const hm_map *map, const char *layer, const hm_layer_options *options,
                              hm_error *error);

/* On a hexagonal map, HM_TILE_FLIP_DIAGONAL turns a tile by 60 degrees, and this by 120. */
#define HM_TILE_TURN_120 0x10000000U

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

/* An object, with its template applied. A tile object inherits its tile's class and properties. */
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
    const hm_vec *points; /* of a polygon or polyline: from the position, before the turn */
    int32_t point_count;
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
