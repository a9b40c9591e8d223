/* Turns the Tiled map into bodies. */
#include "game.h"

#include <stdio.h>
#include <string.h>

enum {
    LAYER_WALLS = 1,
    LAYER_PLATFORMS = 2,
    LAYER_TRIGGERS = 4,
    LAYER_HERO = 8
};

/* Each kind's class in Tiled, and what it meets. Scenery meets only the hero and his fireball. */
static const struct {
    const char *class_name;
    uint32_t flags, layer, meets;
} kinds[BODY_KINDS] = {
    [GROUND] = {"Ground", HM_BODY_STILL, LAYER_WALLS, LAYER_HERO},
    [LADDERS] = {"Ladder", HM_BODY_STILL | HM_BODY_ONE_WAY, LAYER_PLATFORMS, LAYER_HERO},
    [PLANKS] = {"Plank", HM_BODY_STILL | HM_BODY_ONE_WAY, LAYER_PLATFORMS, LAYER_HERO},
    [SPIKES] = {"Spike", HM_BODY_STILL, LAYER_TRIGGERS, LAYER_HERO},
    [SAND] = {"Sand", HM_BODY_STILL, LAYER_WALLS, LAYER_HERO},
    [LIFT] = {"Lift", 0, LAYER_WALLS, LAYER_HERO},
    [CRUSHER] = {"Crusher", 0, LAYER_WALLS, LAYER_HERO},
    [COIN] = {"Coin", HM_BODY_STILL, LAYER_TRIGGERS, LAYER_HERO},
    [GOAL] = {"Goal", HM_BODY_STILL, LAYER_TRIGGERS, LAYER_HERO},
    [HERO] = {NULL, 0, LAYER_HERO, LAYER_WALLS | LAYER_PLATFORMS},
    [HURT_BOX] = {NULL, 0, LAYER_HERO, LAYER_TRIGGERS},
    [FIREBALL] = {NULL, HM_BODY_FAST, LAYER_HERO, LAYER_WALLS}};

hm_id add_body(game *self, body_kind kind, const hm_shape *shape, const hm_pose *pose) {
    hm_body_options options = {.size = sizeof options,
                               .flags = kinds[kind].flags,
                               .layers = kinds[kind].layer,
                               .ignores = ~kinds[kind].meets,
                               .user = kind};
    return hm_world_add(self->world, shape, pose, &options, &self->error);
}

const hm_pixels *load_image(game *self, const char *name) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", self->art_folder, name);
    return hm_assets_image(self->assets, path, &self->error);
}

/* The tiles of one class become one seamless body. */
static bool add_tiles(game *self, body_kind kind, int32_t solid) {
    hm_layer_options options = {.size = sizeof options,
                                .solid = solid,
                                .classes = &kinds[kind].class_name,
                                .class_count = 1};
    hm_shape *shape = hm_layer_shape(self->tiles, &options, &self->error);
    bool ok = shape && add_body(self, kind, shape, NULL);
    if (kind == LADDERS) {
        self->ladders = shape;
    }
    hm_shape_release(shape);
    return ok;
}

static double number_of(const hm_object *object, const char *name) {
    const hm_property *property = hm_properties_get(object->properties, name);
    return property ? property->number : 0;
}

static bool refuse(game *self, const hm_object *object, const char *cause) {
    snprintf(self->error.message, sizeof self->error.message, "object %d: %s", object->id, cause);
    return false;
}

static bool add_mover(game *self, const hm_object *object, hm_id id) {
    double period = number_of(object, "period");
    if (!(period >= 1 && period <= INT32_MAX)) {
        return refuse(self, object, "it needs a period, in steps");
    }
    if (self->mover_count == MAX_MOVERS) {
        return refuse(self, object, "there are too many lifts and crushers");
    }
    self->movers[self->mover_count++] =
        (mover){id, {number_of(object, "dx"), number_of(object, "dy")}, (int)period};
    return true;
}

/* An object's shape lies where it is in the map, so its body starts with no pose. */
static bool add_object(game *self, const hm_object *object, body_kind kind) {
    hm_shape *shape = hm_object_shape(object, NULL, &self->error);
    bool ok = shape != NULL;
    if (ok && kind == SAND) {
        ok = hm_mask_paint(self->sand, shape, NULL, NULL, &self->error);
    } else if (ok) {
        hm_id id = add_body(self, kind, shape, NULL);
        ok = id && ((kind != LIFT && kind != CRUSHER) || add_mover(self, object, id));
    }
    hm_shape_release(shape);
    return ok;
}

static bool add_objects(game *self, const hm_layer *layer) {
    for (int32_t i = 0; i < layer->object_count; i++) {
        const hm_object *object = hm_layer_object(layer, i);
        for (body_kind kind = SAND; kind <= GOAL; kind++) {
            if (strcmp(object->class_name, kinds[kind].class_name) == 0 &&
                !add_object(self, object, kind)) {
                return false;
            }
        }
    }
    const hm_object *start = hm_layer_find_object(layer, "start", &self->error);
    if (start) {
        self->now.feet = start->position;
    }
    return start != NULL;
}

/* Adds the sand, as yet with no pixels, and walls off the map's two ends. */
static bool add_sand_and_ends(game *self) {
    hm_vec cell = hm_map_cell_size(self->tiles->map);
    hm_region cells = self->tiles->cells;
    double width = (cells.x + cells.width) * cell.x, height = (cells.y + cells.height) * cell.y;
    self->sand = hm_mask_new((int32_t)width, (int32_t)height, &self->error);
    hm_shape *end = hm_rect(-cell.x, -height, cell.x, 2 * height, &self->error);
    hm_pose right = hm_pose_at(width + cell.x, 0);
    bool ok = self->sand && end && add_body(self, SAND, self->sand, NULL) &&
              add_body(self, GROUND, end, NULL) && add_body(self, GROUND, end, &right);
    hm_shape_release(end);
    return ok;
}

bool load_level(game *self) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/platformer/level.tmx", self->art_folder);
    const hm_map *map = hm_assets_map(self->assets, path, &self->error);
    self->tiles = map ? hm_map_find_layer(map, "tiles", &self->error) : NULL;
    const hm_layer *objects = self->tiles ? hm_map_find_layer(map, "objects", &self->error) : NULL;
    return objects && add_tiles(self, GROUND, HM_SOLID_SHAPES_OR_TILES) &&
           add_tiles(self, LADDERS, HM_SOLID_TILES) && add_tiles(self, PLANKS, HM_SOLID_SHAPES) &&
           add_tiles(self, SPIKES, HM_SOLID_PIXELS) && add_sand_and_ends(self) &&
           add_objects(self, objects);
}
