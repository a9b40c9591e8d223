/* What a level needs beyond its shapes: classes, properties, cells of every orientation, warnings.
 */
#include "support.h"

#include <stdio.h>

#define LEVELS FIXTURES "levels/"

static const hm_map *load(const char *path) {
    const hm_map *map = hm_assets_map(assets, path, NULL);
    assert_non_null(map);
    return map;
}

static void assert_warned(const char *phrase) {
    for (int32_t i = 0; i < hm_assets_warning_count(assets); i++) {
        if (strstr(hm_assets_warning(assets, i), phrase)) {
            return;
        }
    }
    fail_msg("no warning says \"%s\"", phrase);
}

TEST(a_tile_object_inherits_what_it_does_not_override) {
    const char *paths[] = {LEVELS "platformer.tmx", LEVELS "platformer.tmj",
                           LEVELS "platformer-lua-table.json"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        const hm_layer *things = hm_map_find_layer(load(paths[i]), "things", NULL);
        const hm_object *trap = hm_layer_object(things, 0);
        const hm_object *blunt = hm_layer_object(things, 1);
        assert_string_equal(hm_map_tile_class(things->map, 3 | HM_TILE_FLIP_X), "Spike");
        assert_string_equal(hm_map_tile_class(things->map, 1), "");
        assert_string_equal(trap->class_name, "Spike");
        assert_string_equal(blunt->class_name, "Prop");
        assert_near(hm_properties_get(trap->properties, "damage")->number, 3, 0);
        assert_near(hm_properties_get(blunt->properties, "damage")->number, 1, 0);
        assert_int_equal(blunt->properties.count, 2);
        assert_int_equal(hm_properties_get(trap->properties, "opens")->kind, HM_PROPERTY_OBJECT);
        assert_near(hm_properties_get(trap->properties, "opens")->number, 3, 0);
        assert_int_equal(hm_layer_object(things, 3)->point_count, 3);
        assert_near(hm_layer_object(things, 3)->points[2].y, 4, 0);
        assert_int_equal(hm_layer_object(things, 5)->kind, HM_OBJECT_POINT);
    }
}

TEST(classes_and_lists_have_members) {
    const char *paths[] = {LEVELS "properties.tmx", LEVELS "properties.tmj"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        const hm_map *map = load(paths[i]);
        const hm_property *boss = hm_properties_get(hm_map_properties(map), "boss");
        const hm_property *loot = hm_properties_get(hm_map_properties(map), "loot");
        assert_string_equal(hm_map_class(map), "Cave");
        assert_string_equal(boss->type_name, "Enemy");
        assert_int_equal(hm_properties_get(boss->members, "speed")->kind, HM_PROPERTY_FLOAT);
        assert_int_equal(loot->kind, HM_PROPERTY_LIST);
        assert_string_equal(loot->text, "");
        assert_string_equal(loot->members.items[0]->text, "key");
    }
}

TEST(a_lua_map_finds_its_tileset_file) {
    add_text(LEVELS "lua",
             "{\"luaversion\":\"5.1\",\"tilewidth\":8,\"tileheight\":8,\"layers\":[],\"tilesets\":["
             "{\"firstgid\":1,\"filename\":\"tiles.tsx\"},{\"firstgid\":9,\"filename\":\"gone."
             "tsx\",\"exportfilename\":\"t.lua\"}]}");
    add_text(LEVELS "t.lua", "{\"tilewidth\":8,\"tiles\":[{\"id\":0,\"class\":\"Gem\"}]}");
    assert_string_equal(hm_map_tile_class(load(LEVELS "lua"), 2), "Slope");
    assert_string_equal(hm_map_tile_class(load(LEVELS "lua"), 9), "Gem");
}

TEST(options_of_the_first_release_choose_nothing) {
    const char *spike = "Spike";
    hm_layer_options options = {.classes = &spike, .class_count = 1};
    const hm_map *map = load(LEVELS "platformer.tmx");
    assert_extent(hm_map_shape(map, "ground", &options, NULL), (hm_box){0, 0, 32, 16}, 7 * 64);
    options.size = sizeof options;
    assert_extent(hm_map_shape(map, "ground", &options, NULL), (hm_box){16, 0, 8, 8}, 64);
    options.classes = NULL;
    hm_error error;
    assert_null(hm_map_shape(map, "ground", &options, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "options.classes is NULL");
}

TEST(a_property_chooses_by_old_text_or_by_any_item_of_its_list) {
    add_text("chosen",
             "{\"tilewidth\":1,\"tileheight\":1,\"layers\":[{\"type\":\"objectgroup\",\"objects\":["
             "{\"x\":0,\"width\":1,\"height\":1,\"properties\":{\"a\":\"false\"}},"
             "{\"x\":1,\"width\":1,\"height\":1,\"properties\":{\"a\":\"true\"}},"
             "{\"x\":2,\"width\":1,\"height\":1,\"properties\":{\"a\":[\"mud\",\"ice\"]}}]}]}");
    const hm_layer *layer = hm_map_layer(load("chosen"), 0);
    hm_layer_options options = {.size = sizeof options, .property = "a"};
    assert_extent(hm_layer_shape(layer, &options, NULL), (hm_box){1, 0, 2, 1}, 2);
    options.value = "ice";
    assert_extent(hm_layer_shape(layer, &options, NULL), (hm_box){2, 0, 1, 1}, 1);
}

TEST(a_whole_oblong_cell_is_not_turned_with_its_tile) {
    add_text(LEVELS "oblong",
             "<map tilewidth='8' tileheight='4'><tileset firstgid='1' source='tiles.tsx'/><layer "
             "width='1' height='1'><data encoding='csv'>536870913</data></layer></map>");
    const hm_layer *layer = hm_map_layer(load(LEVELS "oblong"), 0);
    hm_shape *shape =
        hm_layer_shape(layer, &(hm_layer_options){.solid = HM_SOLID_SHAPES_OR_TILES}, NULL);
    hm_cell cell;
    assert_true(hm_layer_trace(layer, shape, 0, (hm_vec){0, 0}, &cell, NULL));
    assert_int_equal(cell.flips, HM_TILE_FLIP_DIAGONAL);
    assert_extent(shape, (hm_box){0, 0, 8, 4}, 32);
}

TEST(a_png_read_by_rows_still_refuses_a_key_with_alpha) {
    hm_error error;
    hm_mask_options options = {.use_key = true, .key = 0xFFFF00FF};
    assert_null(hm_mask_load(LEVELS "tiles.png", &options, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "beyond 0xRRGGBB");
}

/* The middle of each cell's box is in that cell and no other, and the cells do not overlap. */
static void assert_cells_traced(const hm_map *map, double cell_area) {
    const hm_layer *layer = hm_map_layer(map, 0);
    hm_shape *shape = hm_layer_shape(layer, NULL, NULL);
    double area = 0;
    assert_true(hm_shape_area(shape, NULL, &area, NULL));
    assert_near(area, 9 * cell_area, 1e-6);
    for (int32_t i = 0; i < 9; i++) {
        int32_t column = layer->cells.x + i % 3;
        int32_t row = layer->cells.y + i / 3;
        hm_box box = hm_map_cell_box(map, column, row);
        hm_shape *dot = hm_circle(box.x + box.width / 2, box.y + box.height / 2, 1, NULL);
        hm_cell cell;
        hm_distance_result nearest;
        assert_int_equal(hm_layer_overlapping(layer, shape, dot, NULL, &cell, 1, NULL), 1);
        assert_int_equal(cell.tile, i + 1);
        assert_true(hm_distance(dot, NULL, shape, NULL, HM_NO_LIMIT, &nearest, NULL));
        assert_true(hm_layer_trace(layer, shape, nearest.member_b, nearest.on_b, &cell, NULL));
        assert_int_equal(cell.column, column);
        assert_int_equal(cell.row, row);
        hm_shape_release(dot);
    }
    hm_shape_release(shape);
}

TEST(hits_are_traced_to_cells_in_every_orientation) {
    static const char *const orientations[] = {"isometric", "staggered", "hexagonal"};
    for (int i = 0; i < 3 * 2 * 2 * 4; i++) {
        int orientation = i % 3;
        bool along_x = i / 3 % 2;
        char path[16];
        char text[512];
        (void)snprintf(path, sizeof path, "%d", i);
        (void)snprintf(
            text, sizeof text,
            "<map orientation='%s' staggeraxis='%s' staggerindex='%s' hexsidelength='4' height='5' "
            "tilewidth='16' tileheight='12' infinite='1'><layer><data encoding='csv'><chunk x='%d' "
            "y='%d' width='3' height='3'>1,2,3,4,5,6,7,8,9</chunk></data></layer></map>",
            orientations[orientation], along_x ? "x" : "y", i / 6 % 2 ? "even" : "odd",
            i / 12 % 2 - 2, i / 24 - 4);
        add_text(path, text);
        assert_int_equal(hm_map_orientation(load(path)), HM_MAP_ISOMETRIC + orientation);
        assert_cells_traced(load(path), orientation < 2 ? 96 : along_x ? 120 : 128);
    }
}

TEST(hexagons_of_odd_sizes_meet_without_gaps_or_overlaps) {
    for (int i = 0; i < 2 * 2 * 2; i++) {
        bool along_x = i % 2;
        int size = 14 + i / 2 % 2;
        int side = 4 + i / 4;
        char path[16];
        char text[512];
        (void)snprintf(path, sizeof path, "%d", i);
        (void)snprintf(text, sizeof text,
                       "<map orientation='hexagonal' staggeraxis='%s' hexsidelength='%d' "
                       "tilewidth='%d' tileheight='%d'><layer width='3' height='3'><data "
                       "encoding='csv'>1,2,3,4,5,6,7,8,9</data></layer></map>",
                       along_x ? "x" : "y", side, size, size);
        add_text(path, text);
        int slope = (size - side) / 2;
        hm_box next = hm_map_cell_box(load(path), along_x, !along_x);
        assert_near(along_x ? next.x : next.y, slope + side, 0);
        assert_near(along_x ? next.width : next.height, 2 * slope + side, 0);
        assert_cells_traced(load(path), 14.0 * (slope + side));
    }
}

TEST(the_last_of_a_repeated_key_counts_in_an_object_of_any_length) {
    for (int count = 3; count < 200; count += 97) {
        char text[4096] = "{\"tilewidth\":1,\"tileheight\":1,\"layers\":[],\"properties\":{";
        for (int i = 0; i < count; i++) {
            (void)snprintf(text + strlen(text), 16, "\"k%d\":1,", i);
        }
        (void)snprintf(text + strlen(text), 64, "\"k1\":2,\"z\":3,\"z\":4,\"k1\":5}}");
        close_cache(NULL);
        open_cache(NULL);
        add_text("repeats", text);
        hm_properties properties = hm_map_properties(load("repeats"));
        assert_int_equal(properties.count, count + 1);
        assert_near(hm_properties_get(properties, "k1")->number, 5, 0);
        assert_near(hm_properties_get(properties, "z")->number, 4, 0);
        assert_warned("the key \"k1\" is repeated");
    }
}

TEST(a_property_called_data_is_no_list_of_cells) {
    add_text("data", "{\"tilewidth\":1,\"tileheight\":1,\"layers\":[{\"type\":\"group\","
                     "\"properties\":{\"data\":[1, -2.5]}}],\"properties\":{\"data\":[]}}");
    const hm_property *data = hm_map_layer(load("data"), 0)->properties.items[0];
    assert_int_equal(data->members.count, 2);
    assert_near(data->members.items[1]->number, -2.5, 0);
    assert_int_equal(hm_map_properties(load("data")).items[0]->kind, HM_PROPERTY_LIST);
}

TEST(a_property_too_large_for_a_double_is_no_number) {
    add_text("huge", "<map tilewidth='1' tileheight='1'><properties><property name='a' "
                     "type='float' value='1e999'/></properties></map>");
    assert_near(hm_map_properties(load("huge")).items[0]->number, 0, 0);
    assert_warned("\"a\" is no number");
}

static bool is_inside_by_crossings(const hm_vec *ring, int count, hm_vec at) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        hm_vec a = ring[i];
        hm_vec b = ring[(i + 1) % count];
        inside ^=
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y);
    }
    return inside;
}

TEST(a_polygon_is_filled_as_a_count_of_crossings_says) {
    uint32_t seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        hm_vec ring[12];
        int count = 4 + trial % 9;
        char text[512] = "<map tilewidth='1' tileheight='1'><objectgroup><object><polygon points='";
        for (int i = 0; i < count; i++) {
            seed = seed * 1664525U + 1013904223U;
            ring[i] = (hm_vec){seed >> 29, seed >> 20 & 7};
            (void)snprintf(text + strlen(text), 16, "%d,%d ", (int)ring[i].x, (int)ring[i].y);
        }
        (void)snprintf(text + strlen(text), 64, "'/></object></objectgroup></map>");
        char path[16];
        (void)snprintf(path, sizeof path, "%d", trial);
        add_text(path, text);
        hm_shape *shape = hm_layer_shape(hm_map_layer(load(path), 0), NULL, NULL);
        assert_non_null(shape);
        for (int i = 0; i < 196; i++) {
            int row = i / 14;
            hm_vec at = {i % 14 * 0.5 + 0.1234, row * 0.5 + 0.3179};
            hm_shape *point = hm_point(at.x, at.y, NULL);
            assert_int_equal(hm_intersects(shape, NULL, point, NULL),
                             is_inside_by_crossings(ring, count, at));
            hm_shape_release(point);
        }
        hm_shape_release(shape);
    }
}

TEST(what_is_skipped_is_warned_of_once) {
    add_text(LEVELS "odd",
             "{\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[\n{\"firstgid\":1,"
             "\"objectalignment\":\"middle\"}],\"layers\":[\n{\"type\":\"fog\"},\n{\"type\":"
             "\"tilelayer\",\"name\":\"a\",\"width\":1,\"height\":1,\"data\":[1]}]}");
    for (int i = 0; i < 2; i++) {
        hm_layer_options art = {.solid = HM_SOLID_PIXELS};
        assert_extent(hm_map_shape(load(LEVELS "odd"), "a", &art, NULL), (hm_box){0}, 0);
    }
    assert_warned("odd:2: the unknown objectalignment \"middle\"");
    assert_warned("odd:3: a layer of the unknown type \"fog\"");
    assert_warned("odd:4: tile 0 is skipped: it has no image");
    assert_int_equal(hm_assets_warning_count(assets), 3);
    assert_null(hm_assets_warning(assets, 3));
}

TEST(what_is_assumed_is_warned_of) {
    add_text(LEVELS "sky", "<map tilewidth='8' tileheight='8'><imagelayer name='a' "
                           "repeatx='1'><image source='tiles.png'/></imagelayer></map>");
    assert_extent(hm_map_shape(load(LEVELS "sky"), "a", NULL, NULL), (hm_box){0, 0, 32, 8}, 256);
    assert_warned("sky:1: the image repeats");
    add_text(LEVELS "half",
             "<TextureAtlas imagePath='tiles.png'><SubTexture name='a' x='0.5' y='0' w='1' h='1' "
             "frameX='1' frameWidth='1' frameHeight='1'/></TextureAtlas>");
    assert_non_null(hm_assets_atlas(assets, LEVELS "half", NULL));
    assert_warned("half: positions and sizes are rounded");
    assert_warned("half:1: frame \"a\" loses what lies left");
}

#define FRAME(name) "\"" name "\":{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}"
#define TAG(name, from, to) "{\"name\":\"" name "\",\"from\":" #from ",\"to\":" #to "}"
#define TAGGED(frames, tags)                                                                       \
    "{\"frames\":{" frames "},\"meta\":{\"image\":\"tiles.png\",\"frameTags\":[" tags "]}}"

TEST(a_tag_never_takes_another_animations_frames_in_silence) {
    static const struct {
        const char *text;
        const char *first_of_b; /* NULL: it has no frames */
        const char *warning;
    } cases[] = {
        {TAGGED(FRAME("a 0") "," FRAME("b 0"), TAG("a", 0, 0) "," TAG("b", 1, 1)), "b 0", NULL},
        {TAGGED(FRAME("hero 0") "," FRAME("hero 1"), TAG("a", 0, 1) "," TAG("b", 0, 0)), "hero 0",
         NULL},
        {TAGGED(FRAME("cat 0") "," FRAME("dog 0"), TAG("a", 0, 0) "," TAG("b", 0, 0)), "dog 0",
         "going by the names"},
        {TAGGED(FRAME("cat 0") "," FRAME("dog 0"), TAG("b", 0, 0)), "cat 0", "several sprites"},
        {TAGGED(FRAME("hero #b 0"), TAG("a", 0, 0) "," TAG("b", 1, 1)), "hero #b 0",
         "tag \"a\" was not exported"},
        {TAGGED(FRAME("a 0"), TAG("b", 0, 0) "," TAG("a", 1, 1)), NULL, "is of tag \"a\""},
        {TAGGED(FRAME("hero 0"), TAG("b", 0, 0) "," TAG("a", 1, 1)), "hero 0",
         "may have the wrong frames"},
        {TAGGED(FRAME("hero 0") "," FRAME("hero 2") "," FRAME("hero 3"), TAG("b", 2, 2)), "hero 3",
         "lacks some of its sprite's"},
        {TAGGED(FRAME("rock.ase") "," FRAME("dog 0.ase") "," FRAME("dog 1.ase"), TAG("b", 0, 1)),
         "rock.ase", "several sprites"},
        {TAGGED(FRAME("cat #b 0") "," FRAME("dog #b 0"), TAG("b", 0, 0) "," TAG("b", 0, 0)),
         "cat #b 0", "is repeated"},
        {TAGGED(FRAME("cat 0") "," FRAME("dog 0"), TAG("b", 0, 0) "],\"slices\":[{}"), "cat 0",
         "slices may be on the wrong frames"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        close_cache(NULL);
        open_cache(NULL);
        add_text(LEVELS "tags", cases[i].text);
        const hm_animation *b =
            hm_atlas_find_animation(hm_assets_atlas(assets, LEVELS "tags", NULL), "b", NULL);
        assert_string_equal(b ? b->frames[0]->name : "none",
                            cases[i].first_of_b ? cases[i].first_of_b : "none");
        if (cases[i].warning) {
            assert_warned(cases[i].warning);
        } else {
            assert_int_equal(hm_assets_warning_count(assets), 0);
        }
    }
}

TEST(plain_durations_play_as_frames_do) {
    const double durations_ms[] = {10, 20, 30};
    assert_int_equal(hm_animation_index_at(durations_ms, 3, 0, false, 75), 1);
    assert_int_equal(hm_animation_index_at(durations_ms, 3, 0, true, 65), 1);
    assert_int_equal(hm_animation_index_at(durations_ms, 3, 2, true, 999), 0);
    assert_int_equal(hm_animation_index_at(durations_ms, 0, 0, false, 0), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cache_test(a_tile_object_inherits_what_it_does_not_override),
        cache_test(classes_and_lists_have_members),
        cache_test(a_lua_map_finds_its_tileset_file),
        cache_test(options_of_the_first_release_choose_nothing),
        cache_test(a_property_chooses_by_old_text_or_by_any_item_of_its_list),
        cache_test(a_whole_oblong_cell_is_not_turned_with_its_tile),
        cache_test(a_png_read_by_rows_still_refuses_a_key_with_alpha),
        cache_test(hits_are_traced_to_cells_in_every_orientation),
        cache_test(hexagons_of_odd_sizes_meet_without_gaps_or_overlaps),
        cache_test(the_last_of_a_repeated_key_counts_in_an_object_of_any_length),
        cache_test(a_property_called_data_is_no_list_of_cells),
        cache_test(a_property_too_large_for_a_double_is_no_number),
        cache_test(a_polygon_is_filled_as_a_count_of_crossings_says),
        cache_test(what_is_skipped_is_warned_of_once),
        cache_test(what_is_assumed_is_warned_of),
        cache_test(a_tag_never_takes_another_animations_frames_in_silence),
        cache_test(plain_durations_play_as_frames_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
