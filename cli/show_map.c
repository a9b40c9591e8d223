/* What `hitmask show` finds out about a Tiled map, and its picture. */
#include "show.h"

#include "formats/map.h"
#include "output.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const frame_list *file;
    const hm_layer *only; /* the layer or group that --layer names, or NULL */
    hm_figure *layers;
    size_t count;
    stage set;
} map_survey;

static bool is_wanted(const map_survey *survey, const hm_layer *layer) {
    /* A backdrop would hide the map, so an image layer shows only when it is asked for. */
    bool has_shapes =
        layer->kind == HM_LAYER_IMAGE ? survey->only != NULL : layer->kind != HM_LAYER_GROUP;
    while (layer && layer != survey->only) {
        layer = layer->parent;
    }
    return has_shapes && layer == survey->only;
}

static int32_t count_on(const hm_layer *layer) {
    return layer->tile_count + layer->object_count + (layer->kind == HM_LAYER_IMAGE);
}

/* A layer's name after those of its groups, as --layer takes it. */
static json_t *path_json(const hm_layer *layer) {
    if (!layer->parent) {
        return text_json(layer->name);
    }
    json_t *group = path_json(layer->parent);
    json_t *path = group ? json_sprintf("%s/%s", json_string_value(group), layer->name) : NULL;
    json_decref(group);
    return path;
}

static bool warn_empty(const map_survey *survey, const hm_layer *layer, json_t *report,
                       hm_failure *why) {
    const hm_node *source = survey->file->source;
    const char *solid = text_of(hm_node_get(source, "solid"));
    const char *cause = "nothing on it has a solid part";
    if (count_on(layer) == 0) {
        cause = "nothing is placed on it";
    } else if (hm_node_get(source, "class") || hm_node_get(source, "property")) {
        cause = "nothing solid on it is chosen";
    } else if (solid && strcmp(solid, "shapes") == 0) {
        cause = "its tiles have no collision shapes; try --solid pixels or shapes_or_tiles";
    }
    hm_failure note = {0};
    hm_reject(&note, "%s, layer %s: the layer is empty, since %s", survey->file->path, layer->name,
              cause);
    return append(json_object_get(report, "warnings"), text_json(note.text), why);
}

static bool survey_layer(map_survey *survey, const hm_layer *layer, json_t *report,
                         hm_failure *why) {
    hm_node by_index = {
        .type = HM_NODE_INTEGER, .name = "layer", .text = "", .number = layer->index};
    hm_node shape = with_field(survey->file->source, &by_index);
    hm_figure placed;
    if (!hm_figure_read(&survey->file->files->reader, &shape, &placed, why)) {
        return false;
    }
    stage_include_figure(&survey->set, &placed);
    stage_label(&survey->set, colour_of(survey->count), layer->name);
    survey->layers[survey->count++] = placed;
    const char *const counted[] = {
        [HM_LAYER_TILES] = "tiles", [HM_LAYER_OBJECTS] = "objects", [HM_LAYER_IMAGE] = "images"};
    json_t *entry = json_pack("{sosiso}", "name", text_json(layer->name), counted[layer->kind],
                              count_on(layer), "bounds", bounds_json(placed.shape, NULL));
    return append(json_object_get(report, "layers"), entry, why) &&
           (!layer->parent || put(entry, "path", path_json(layer), why)) &&
           (!json_is_null(json_object_get(entry, "bounds")) ||
            warn_empty(survey, layer, report, why));
}

static bool draw_layers(map_survey *survey, const arguments *given, hm_failure *why) {
    bool drawn = stage_open(&survey->set, given->options, NULL, why);
    for (size_t i = 0; drawn && i < survey->count; i++) {
        drawn = paint_figure(&survey->set.brush, &survey->layers[i], colour_of(i), why);
    }
    return stage_close(&survey->set, drawn, option_text(given, "picture"), why);
}

static bool read_choices(map_survey *survey, const hm_map *map, const hm_node *source,
                         hm_failure *why) {
    if (!hm_check_keys(source, "map " MAP_FLAGS "threshold key", why)) {
        return hm_reject_in(why, "%s is a map", survey->file->path);
    }
    bool has_layer = hm_node_get(source, "layer") != NULL;
    survey->only = has_layer ? hm_layer_read(map, source, why) : NULL;
    return !has_layer || survey->only;
}

bool inspect_map(const frame_list *list, const arguments *given, json_t *report, hm_failure *why) {
    const hm_map *map = hm_assets_map(list->files, list->path, NULL);
    map_survey survey = {.file = list,
                         .layers = calloc((size_t)hm_map_layer_count(map) + 1, sizeof(hm_figure))};
    if (!survey.layers) {
        return hm_reject_memory(why);
    }
    bool ok = read_choices(&survey, map, list->source, why) &&
              put(report, "orientation", json_string(hm_orientation_names[hm_map_orientation(map)]),
                  why) &&
              put(report, "cell", vec_json(hm_map_cell_size(map)), why) &&
              put(report, "layers", json_array(), why);
    for (int32_t i = 0; ok && i < hm_map_layer_count(map); i++) {
        const hm_layer *layer = hm_map_layer(map, i);
        ok = !is_wanted(&survey, layer) || survey_layer(&survey, layer, report, why);
    }
    ok = ok && (!option_text(given, "picture") || draw_layers(&survey, given, why));
    for (size_t i = 0; i < survey.count; i++) {
        hm_shape_release(survey.layers[i].shape);
    }
    free(survey.layers);
    return ok;
}
