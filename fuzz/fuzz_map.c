/* Any bytes as a map, with its tilesets and templates. */
#include "support/fuzz.h"

static void use_layer(const hm_layer *layer, int32_t solid) {
    hm_layer_options options = {
        .size = sizeof options, .solid = solid, .one_way_property = "ledge"};
    hm_error error = {0};
    hm_shape *shape = hm_layer_shape(layer, &options, &error);
    if (!shape) {
        require_reason(&error);
        return;
    }
    hm_shape *probe = hm_rect(-4, -4, 9, 9, NULL);
    hm_cell cell;
    if (hm_layer_overlapping(layer, shape, probe, NULL, &cell, 1, NULL)) {
        REQUIRE(cell.tile != 0 && hm_layer_get(layer, cell.column, cell.row) != 0);
    }
    hm_shape_release(probe);
    hm_shape_release(shape);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hm_assets *assets = fuzz_assets(data, size);
    hm_error error = {0};
    const hm_map *map = hm_assets_map(assets, "0", &error);
    if (!map) {
        require_reason(&error);
    }
    for (int32_t i = 0; i < hm_map_layer_count(map); i++) {
        const hm_layer *layer = hm_map_layer(map, i);
        REQUIRE(hm_map_find_layer(map, layer->name, NULL));
        for (int32_t solid = HM_SOLID_TILES; solid <= HM_SOLID_SHAPES_OR_TILES; solid++) {
            use_layer(layer, solid);
        }
    }
    hm_assets_free(assets);
    return 0;
}
