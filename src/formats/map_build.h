/* Making shapes of a map's layers, objects and tiles. */
#ifndef HM_FORMATS_MAP_BUILD_H
#define HM_FORMATS_MAP_BUILD_H

#include "map.h"

/* What is solid of one tile, measured from its top left. */
typedef struct {
    uint64_t key;    /* its tileset's serial and its id; 0 in a free slot */
    hm_shape *shape; /* NULL if nothing is */
    hm_vec size;
} hm_tile_art;

/* One call that makes a shape. The first error sticks. */
typedef struct {
    const hm_map *map;
    hm_layer_options options;
    hm_arena scratch;
    hm_tile_art *art; /* a hash table, so that each distinct tile is made once */
    size_t art_count, art_capacity;
    hm_shape *cell_outline; /* of a map that is not orthogonal, once it is needed */
    size_t fill_steps;      /* spent on polygons that cross themselves */
    hm_error error;
} hm_builder;

static inline bool build_ok(const hm_builder *builder) {
    return builder->error.code == HM_OK;
}

#define warn_building(builder, ...)                                                                \
    ((void)(build_ok(builder) &&                                                                   \
            hm_warn_at((builder)->map->reader, &(builder)->error, __VA_ARGS__)))

static inline bool chooses_some(const hm_layer_options *options) {
    return options->class_count > 0 || options->property || options->invert;
}

/* Whether the options take a tile or an object. */
bool hm_is_chosen(const hm_layer_options *options, const char *class_name,
                  hm_properties properties);

/* For errors of the core's, which know no file. */
static inline hm_shape *blame_if_null(hm_builder *builder, hm_shape *shape, hm_place place) {
    if (!shape) {
        hm_blame(&builder->error, place);
    }
    return shape;
}

/* hm_layer_shape and hm_object_shape, within a call of the reader's. `object` is optional. */
hm_shape *hm_build_map_shape(const hm_layer *layer, const hm_object *object,
                             const hm_layer_options *options, hm_error *error);

/* The members of a group that is being made. All 0 is none. */
typedef struct {
    hm_list shapes, poses;
} hm_members_list;

/* Takes over the shape. It is NULL, and is left out, if making it failed. */
void hm_members_add(hm_builder *builder, hm_members_list *members, hm_shape *shape, hm_pose pose);
/* Makes the group, and releases the members whether or not that works. */
hm_shape *hm_members_group(hm_builder *builder, hm_members_list *members);
/* The same, but a lone member that is not moved stands for itself. */
hm_shape *hm_members_union(hm_builder *builder, hm_members_list *members);
/* Takes over a shape, and gives it with a pose built in. */
hm_shape *hm_placed_shape(hm_builder *builder, hm_shape *shape, hm_pose pose);

/* Fails for an object whose template is damaged. */
static inline bool check_template(hm_builder *builder, const hm_map_object *object) {
    return !object->damage ||
           fail_at(&builder->error, HM_ERROR_FORMAT, whole_file(NULL), "%s", object->damage);
}

/* An object that is no tile, and the pose that turns it. */
hm_shape *hm_outline_shape(hm_builder *builder, const hm_map_object *object, hm_pose *pose);

/* What the even-odd rule fills of a ring that crosses itself, as a group of trapezoids. */
hm_shape *hm_even_odd_shape(hm_builder *builder, const hm_vec *corners, size_t count);

/* Adds the tile grids of one of a layer's blocks. */
void hm_add_block_grids(hm_builder *builder, const hm_layer_data *layer, const hm_block *block,
                        hm_members_list *members);

/* Fails for a tile whose tileset is unknown, or is not there. */
bool hm_check_tileset(hm_builder *builder, hm_tile_ref tile, hm_place user);
/* Whether the options make the whole of a tile's cell or box solid. */
bool hm_is_whole_tile(const hm_builder *builder, hm_tile_ref tile);
/* A tile as the builder's options ask. Its shape is borrowed. `user` is where the map has it. */
bool hm_build_tile(hm_builder *builder, hm_tile_ref tile, hm_place user, hm_tile_art *art);
void hm_release_tiles(hm_builder *builder);
/* The pose that draws a tile in a box at (0, 0), and what then becomes of its tileset's offset. */
hm_pose hm_fit_tile(const hm_tileset *tileset, hm_vec size, hm_vec box, hm_vec *offset);

/* The whole image of an image layer: its pixels or its rectangle. */
hm_shape *hm_build_image(hm_builder *builder, const hm_image_link *link);

#endif
