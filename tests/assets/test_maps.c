/* Each fixture is there as XML and as JSON, and the tests run on both. Cells are 3 x 3, and tile 2
 * is "##./#../..." once its colour key is applied. */
#include "shape/shape.h"
#include "support.h"

#include <stdio.h>

#define PI 3.14159265358979323846

static const char *extension;

static const hm_map *load(const char *name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%smaps/%s.%s", FIXTURES, name, extension);
    hm_error error = {0};
    const hm_map *map = hm_assets_map(assets, path, &error);
    assert_string_equal(error.message, "");
    return map;
}

static hm_shape *level_shape(const char *layer, int32_t solid) {
    return hm_map_shape(load("level"), layer, &(hm_layer_options){.solid = solid}, NULL);
}

static const hm_object *thing(const char *name) {
    return hm_layer_find_object(hm_map_find_layer(load("level"), "things", NULL), name, NULL);
}

static hm_shape *thing_shape(const char *name, int32_t solid) {
    return hm_object_shape(thing(name), &(hm_layer_options){.solid = solid}, NULL);
}

TEST(every_encoding_holds_the_eight_flips) {
    const char *layers[] = {"csv", "base64", "zlib", "gzip", "zstd"};
    for (size_t i = 0; i < COUNT(layers); i++) {
        assert_extent(level_shape(layers[i], HM_SOLID_TILES), (hm_box){0, 0, 12, 6}, 72);
        assert_drawn(level_shape(layers[i], HM_SOLID_PIXELS), 0, 0,
                     "##..##....../#....##....#/......##..##/"
                     "##..##....../#....##....#/......##..##");
        assert_drawn(level_shape(layers[i], HM_SOLID_SHAPES), 0, 0,
                     "##..##....../............/......##..##/"
                     "#....#....../#....##....#/......#....#");
    }
}

TEST(oversize_tiles_keep_the_bottom_left_corner) {
    assert_drawn(level_shape("mixed", HM_SOLID_PIXELS), 1, 0,
                 ".........###/..........#./.##........./"
                 ".#.......###/.#..####.###/.#..#....###");
    assert_drawn(level_shape("mixed", HM_SOLID_SHAPES), 1, 2, ".#..../.#..../....##/......");
    assert_extent(level_shape("mixed", HM_SOLID_TILES), (hm_box){1, 0, 12, 6}, 45);
}

TEST(the_callers_threshold_and_key_join_the_tilesets) {
    hm_layer_options options = {.solid = HM_SOLID_PIXELS, .threshold = 100};
    assert_drawn(hm_map_shape(load("level"), "mixed", &options, NULL), 10, 0, ".../.#.");
    options = (hm_layer_options){.solid = HM_SOLID_PIXELS, .use_key = true, .key = 0x14283C};
    assert_extent(hm_map_shape(load("level"), "csv", &options, NULL), (hm_box){0}, 0);
}

TEST(layers_are_listed_with_what_their_groups_add) {
    const hm_map *map = load("level");
    const hm_layer *mixed = hm_map_find_layer(map, "front/mixed", NULL);
    assert_int_equal(hm_map_layer_count(map), 9);
    assert_near(hm_map_cell_size(map).y, 3, 0);
    assert_ptr_equal(hm_map_layer(map, 6), mixed);
    assert_null(hm_map_layer(map, 9));
    assert_int_equal(mixed->parent->kind, HM_LAYER_GROUP);
    assert_string_equal(mixed->class_name, "solid");
    assert_false(mixed->visible);
    assert_int_equal(mixed->tile_count, 5);
    assert_extent(level_shape("front", HM_SOLID_TILES), (hm_box){1, 0, 12, 6}, 45);
    assert_drawn(level_shape("sky", HM_SOLID_PIXELS), -3, 0, ".##/.#.");
    assert_extent(level_shape("sky", HM_SOLID_TILES), (hm_box){-3, 0, 3, 4}, 12);
    hm_error error;
    assert_null(hm_map_shape(map, "Thing", NULL, &error));
    assert_error(error, HM_ERROR_NOT_FOUND,
                 "no layer is named \"Thing\"; did you mean \"things\"?");
    assert_null(hm_layer_shape(mixed, &(hm_layer_options){.solid = 4}, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "options.solid is 4");
}

TEST(drawn_objects_become_their_shapes) {
    assert_extent(thing_shape("door", HM_SOLID_TILES), (hm_box){11, 0, 1, 4}, 4);
    assert_extent(thing_shape("pond", HM_SOLID_TILES), (hm_box){10, 10, 4, 2}, 2 * PI);
    assert_extent(thing_shape("pill", HM_SOLID_SHAPES), (hm_box){10, 20, 2, 6}, 8 + PI);
    assert_extent(thing_shape("start", HM_SOLID_TILES), (hm_box){15, 5, 0, 0}, 0);
    assert_extent(thing_shape("ramp", HM_SOLID_TILES), (hm_box){10, 28, 4, 2}, 4);
    assert_extent(thing_shape("path", HM_SOLID_TILES), (hm_box){10, 40, 4, 2}, 0);
    assert_extent(thing_shape("label", HM_SOLID_TILES), (hm_box){0}, 0);
    assert_extent(thing_shape("door", HM_SOLID_PIXELS), (hm_box){0}, 0);
    assert_string_equal(thing("door")->class_name, "exit");
}

TEST(tile_objects_are_scaled_and_flipped_and_then_turned) {
    assert_drawn(thing_shape("post", HM_SOLID_PIXELS), 30, 0, ".##/.#./.#./.#.");
    assert_extent(thing_shape("post", HM_SOLID_TILES), (hm_box){31, 0, 2, 4}, 8);
    assert_drawn(thing_shape("big", HM_SOLID_PIXELS), 40, 1, "..../...#/...#/####/####/....");
    assert_extent(thing_shape("big", HM_SOLID_SHAPES), (hm_box){42, 4, 2, 2}, 4);
}

TEST(an_object_layers_members_are_its_objects) {
    hm_shape *shape = level_shape("things", HM_SOLID_PIXELS);
    hm_hit hit;
    assert_true(hm_ray((hm_vec){0, 1.5}, (hm_vec){99, 0}, shape, NULL, &hit, NULL));
    assert_ptr_equal(hm_layer_object(thing("post")->layer, hit.member_b), thing("post"));
    hm_shape_release(shape);
}

TEST(a_template_gives_what_its_object_does_not) {
    const hm_object *post = thing("post");
    assert_int_equal(post->id, 8);
    assert_int_equal(post->tile, 12);
    assert_string_equal(post->class_name, "scenery");
    assert_int_equal(post->properties.count, 2);
    assert_string_equal(hm_properties_get(post->properties, "wood")->text, "ash");
    assert_near(hm_properties_get(post->properties, "weight")->number, 1.5, 0);
    assert_null(hm_properties_get(post->properties, "age"));
    assert_string_equal(hm_properties_get(hm_map_properties(load("level")), "story")->text,
                        "One\nTwo");
}

static void assert_cell(hm_cell cell, hm_cell want) {
    assert_memory_equal(&cell, &want, sizeof cell);
}

/* The cell that a ray hits, going down the middle of a column from above a row. */
static hm_cell cell_under(const hm_layer *layer, const hm_shape *shape, int32_t column,
                          int32_t row) {
    hm_hit hit;
    hm_cell cell;
    hm_vec from = {3 * column + 1.5, 3 * row - 2};
    assert_true(hm_ray(from, (hm_vec){0, 9}, shape, NULL, &hit, NULL));
    assert_true(hm_layer_trace(layer, shape, hit.member_b, hit.point, &cell, NULL));
    return cell;
}

TEST(hits_are_traced_to_their_cells) {
    const char *names[] = {"near", "far"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const hm_layer *layer = hm_map_find_layer(load("infinite"), names[i], NULL);
        hm_shape *shape =
            hm_layer_shape(layer, &(hm_layer_options){.solid = HM_SOLID_PIXELS}, NULL);
        assert_int_equal(hm_shape_kind(shape), i == 0 ? HM_KIND_TILES : HM_KIND_GROUP);
        assert_cell(cell_under(layer, shape, -2, -1), (hm_cell){-2, -1, 1, 0});
        assert_cell(cell_under(layer, shape, 1, -1), (hm_cell){1, -1, 2, HM_TILE_FLIP_X});
        assert_int_equal(hm_layer_get(layer, 1, -1), 2 | HM_TILE_FLIP_X);
        assert_int_equal(hm_layer_get(layer, 1, 0), 0);

        hm_cell cells[3];
        hm_error error;
        assert_false(hm_layer_trace(layer, shape, HM_NO_MEMBER, (hm_vec){0, 0}, cells, &error));
        assert_int_equal(error.code, HM_OK);
        assert_false(hm_layer_trace(layer, shape, 4, (hm_vec){0, 0}, cells, &error));
        assert_error(error, HM_ERROR_RANGE, "member is 4");
        hm_shape *all = hm_rect(-9, -9, 1e7, 1e7, NULL);
        assert_int_equal(hm_layer_overlapping(layer, shape, all, NULL, cells, 3, NULL), 2 + 2 * i);
        assert_cell(cells[1], (hm_cell){1, -1, 2, HM_TILE_FLIP_X});
        assert_int_equal(hm_layer_overlapping(layer, all, all, NULL, cells, 3, &error), 0);
        assert_error(error, HM_ERROR_ARGUMENT, "shape was not made from");
        hm_shape_release(all);
        hm_shape_release(shape);
    }
}

TEST(far_chunks_do_not_cost_the_space_between) {
    hm_assets_free(assets);
    assets = hm_assets_new(&(hm_assets_options){.max_cells = 10}, NULL);
    const hm_layer *far = hm_map_find_layer(load("infinite"), "far", NULL);
    hm_shape *shape = hm_layer_shape(far, NULL, NULL);
    assert_cell(cell_under(far, shape, 1000001, 2000000), (hm_cell){1000001, 2000000, 1, 0});
    assert_extent(shape, (hm_box){-6, -3, 3000012, 6000006}, 36);
    assert_extent(hm_map_shape(load("infinite"), "blank", NULL, NULL), (hm_box){0}, 0);
}

TEST(a_property_makes_tiles_one_way) {
    assert_near(hm_properties_get(hm_map_tile_properties(load("level"), 2), "ledge")->number, 1, 0);
    hm_layer_options options = {.one_way_property = "ledge"};
    hm_shape *shape = hm_map_shape(load("level"), "csv", &options, NULL);
    assert_true(shape->as.tiles.tile_count == 1 && shape->as.tiles.tiles[0].one_way);
    assert_extent(shape, (hm_box){0, 0, 12, 6}, 72);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cache_test(every_encoding_holds_the_eight_flips),
        cache_test(oversize_tiles_keep_the_bottom_left_corner),
        cache_test(the_callers_threshold_and_key_join_the_tilesets),
        cache_test(layers_are_listed_with_what_their_groups_add),
        cache_test(drawn_objects_become_their_shapes),
        cache_test(tile_objects_are_scaled_and_flipped_and_then_turned),
        cache_test(an_object_layers_members_are_its_objects),
        cache_test(a_template_gives_what_its_object_does_not),
        cache_test(hits_are_traced_to_their_cells),
        cache_test(far_chunks_do_not_cost_the_space_between),
        cache_test(a_property_makes_tiles_one_way),
    };
    extension = "tmx";
    int failed = cmocka_run_group_tests_name("XML", tests, NULL, NULL);
    extension = "tmj";
    return failed + cmocka_run_group_tests_name("JSON", tests, NULL, NULL);
}
