/* Maps written out here: a tileset's rarer settings, and every kind of damage. */
#include "support.h"

#include <stdio.h>

#define MAPS FIXTURES "maps/"
#define MAP(content) "<map tilewidth='6' tileheight='12'>\n" content "</map>"
#define LAYER(data) "<layer name='a' width='2' height='1'>" data "</layer>"
#define CSV(cells) LAYER("<data encoding='csv'>" cells "</data>")
#define PACKED(how, text) LAYER("<data encoding='base64' compression='" how "'>" text "</data>")
#define OBJECT(object) "<objectgroup name='a'>" object "</objectgroup>"
#define SHEET(settings, image)                                                                     \
    "<tileset firstgid='1' tilewidth='3' tileheight='3' margin='1' spacing='1' " settings          \
    "><tileoffset x='1'/><image source='" image "'/></tileset>\n"

static hm_shape *shape_of(const char *text, int32_t solid, hm_error *error) {
    close_cache(NULL);
    open_cache(NULL);
    add_text(MAPS "written", text);
    const hm_map *map = hm_assets_map(assets, MAPS "written", NULL);
    assert_non_null(map);
    return hm_map_shape(map, "a", &(hm_layer_options){.solid = solid}, error);
}

static hm_shape *art_of(const char *text) {
    return shape_of(text, HM_SOLID_PIXELS, NULL);
}

TEST(a_tile_can_be_scaled_to_its_cell) {
    assert_extent(art_of(MAP(SHEET("", "parts/sheet.png") CSV("1,0"))), (hm_box){1, 9, 3, 3}, 9);
    assert_extent(art_of(MAP(SHEET("tilerendersize='grid'", "parts\\sheet.png") CSV("1,0"))),
                  (hm_box){2, 0, 6, 12}, 72);
    assert_extent(art_of(MAP(SHEET("tilerendersize='grid' fillmode='preserve-aspect-fit'",
                                   "parts/sheet.png") CSV("1.0,0"))),
                  (hm_box){2, 3, 6, 6}, 36);
}

TEST(a_tileset_can_align_its_objects) {
    assert_extent(art_of(MAP(SHEET("objectalignment='center'", "parts/sheet.png")
                                 OBJECT("<object gid='1' x='10' y='10'/>"))),
                  (hm_box){9.5, 8.5, 3, 3}, 9);
}

TEST(a_tile_without_a_stated_size_takes_its_images) {
    const char *text = MAP("<tileset firstgid='1'><tile id='0'><image source='parts/post.png'/>"
                           "<objectgroup><object width='1' height='1'/></objectgroup></tile>"
                           "</tileset>" CSV("1,0"));
    assert_extent(shape_of(text, HM_SOLID_SHAPES, NULL), (hm_box){0, 8, 1, 1}, 1);
}

TEST(whole_cells_need_no_art) {
    assert_extent(shape_of(MAP(SHEET("", "gone.png") CSV("0,9")), HM_SOLID_TILES, NULL),
                  (hm_box){6, 0, 6, 12}, 72);
}

TEST(an_image_may_be_embedded) {
    const hm_map *map = hm_assets_map(assets, MAPS "embedded.tmx", NULL);
    hm_layer_options art = {.solid = HM_SOLID_PIXELS};
    assert_drawn(hm_map_shape(map, "a", &art, NULL), 0, 0, "#....#/##..##");
    assert_int_equal(hm_assets_path_count(assets), 1);
}

TEST(the_cache_lists_the_paths_that_a_map_names) {
    add_text("maps/a", MAP(SHEET("", "../art/unread.png") CSV("1,0")));
    assert_non_null(hm_assets_map(assets, "maps/a", NULL));
    assert_int_equal(hm_assets_path_count(assets), 2);
    assert_string_equal(hm_assets_path(assets, 0), "maps/a");
    assert_string_equal(hm_assets_path(assets, 1), "art/unread.png");
    assert_null(hm_assets_path(assets, 2));
}

TEST(a_leading_slash_finds_the_layer_in_no_group) {
    add_text("twins", MAP("<group name='g'>" CSV("1,0") "</group>" CSV("0,1")));
    const hm_map *map = hm_assets_map(assets, "twins", NULL);
    assert_int_equal(hm_map_find_layer(map, "a", NULL)->index, 1);
    assert_int_equal(hm_map_find_layer(map, "/g/a", NULL)->index, 1);
    assert_int_equal(hm_map_find_layer(map, "/a", NULL)->index, 2);
    assert_null(hm_map_find_layer(map, "h/a", NULL));
}

TEST(a_shape_that_cannot_be_made_says_where_and_why) {
    static const struct {
        const char *text;
        int32_t solid, code;
        const char *message;
    } cases[] = {
        {MAP(SHEET("", "gone.png") CSV("1,0")), HM_SOLID_PIXELS, HM_ERROR_FILE, "written:2: "},
        {MAP(SHEET("", "gone.png") CSV("1,0")), HM_SOLID_PIXELS, HM_ERROR_FILE, "gone.png: cannot"},
        {MAP(SHEET("", "data:image/png;base64,AA") CSV("1,0")), HM_SOLID_PIXELS, HM_ERROR_FORMAT,
         "written:2: embedded image "},
        {MAP(CSV("1,0")), HM_SOLID_PIXELS, HM_ERROR_FORMAT, "no tileset has tile 1"},
        {MAP("<tileset firstgid='1' source='gone.tsx'/>" CSV("1,0")), HM_SOLID_SHAPES,
         HM_ERROR_FILE, "gone.tsx: cannot be opened"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        hm_error error;
        assert_null(shape_of(cases[i].text, cases[i].solid, &error));
        assert_error(error, cases[i].code, cases[i].message);
    }
}

TEST(a_damaged_map_is_refused_by_file_line_and_cause) {
    static const char *const cases[][2] = {
        {"<map orientation='oblique' tilewidth='1' tileheight='1'/>",
         "bad:1: the orientation must"},
        {"<map tilewidth='0' tileheight='1'/>", "\"tilewidth\" must be at least 1"},
        {"<map tilewidth='1.5' tileheight='1'/>", "must be a whole number"},
        {MAP(CSV("1")), "bad:2: the data has 1 cells, but its size needs 2"},
        {MAP(CSV("1,2,3")), "more than the 2 cells"},
        {MAP(CSV("\n1,\n-2")), "bad:4: cell 2 is not a whole number"},
        {MAP(LAYER("")), "\"data\" is missing"},
        {MAP(LAYER("<data encoding='hex'>00</data>")), "must be csv or base64"},
        {MAP(PACKED("", "AQ?A")), "not base64"},
        {MAP(PACKED("", "AQAAAAEAAAAB")), "more than the 2 cells"},
        {MAP(PACKED("lzma", "AQAA")), "must be zlib, gzip or zstd"},
        {MAP(PACKED("zlib", "eJxjZGBgYARiAAAU")), "cut off"},
        {MAP(PACKED("zlib", "eJxjYKAMAAAAQAAB")), "more than the 2 cells"},
        {MAP(PACKED("zstd", "AQAAAAEAAAA=")), "cannot be read as zstd"},
        {MAP(OBJECT("<object><polygon points='0,0 1'/></object>")), "point 2 of the polygon"},
        {MAP(OBJECT("<object gid='-1'/>")), "\"gid\" must be"},
        {MAP(OBJECT("<object template='parts/sheet.tsx'/>")), "sheet.tsx is not a template"},
        {MAP("<tileset firstgid='1' source='level.tmj'/>"), "level.tmj is not a tileset"},
        {MAP("<imagelayer><image source='a' trans='pink'/></imagelayer>"), "must be a colour"},
        {"{\"tilewidth\":1,\"tileheight\":1,\"layers\":[{\"type\":\"tilelayer\",\"width\":1,"
         "\"height\":1,\"data\":[\n\n0.5]}]}",
         "bad:3: cell 1 is not a whole number"},
        {"{\"tilewidth\":1,\"tileheight\":1,\"layers\":[{\"type\":\"tilelayer\",\"width\":1,"
         "\"height\":1,\"data\":[true]}]}",
         "\"data\" must hold whole numbers"},
        {"{\"properties\":{\n\"data\":[1,,3]}}", "bad:2: cannot be read as JSON"},
        {"{\"properties\":{\"data\":[1 2]}}", "lacks a number or a comma"},
        {"{\"data\" : [1,\n2],\n?", "bad:3: cannot be read as JSON"},
        {"{\"data\":[1,2", "the file is cut off"},
        {"<tileset/>", "is a Tiled tileset or template; load the map"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_text_refused("maps", cases[i][0], HM_ERROR_FORMAT, cases[i][1]);
    }
    add_text(MAPS "empty.tsx", "\n");
    assert_text_refused("maps", MAP("<tileset firstgid='1' source='empty.tsx'/>"), HM_ERROR_FORMAT,
                        "empty.tsx: the file is empty");
}

TEST(cycles_of_references_are_refused) {
    add_text(MAPS "self.tsx", "<tileset source='./self.tsx'/>");
    add_text(MAPS "a.tx", "<template><object template='b.tj'/></template>");
    add_text(MAPS "b.tj", "{\"object\":{\"template\":\"a.tx\"}}");
    add_text(MAPS "c.tsx",
             "<tileset><tile id='0'>" OBJECT("<object template='c.tx'/>") "</tile></tileset>");
    add_text(MAPS "c.tx",
             "<template><tileset firstgid='1' source='c.tsx'/><object gid='1'/></template>");
    const char *maps[] = {MAP("<tileset firstgid='1' source='self.tsx'/>"),
                          MAP(OBJECT("<object template='a.tx'/>")),
                          MAP("<tileset firstgid='1' source='c.tsx'/>")};
    for (size_t i = 0; i < COUNT(maps); i++) {
        assert_text_refused("maps", maps[i], HM_ERROR_FORMAT, ":1: a cycle of references");
    }
}

TEST(a_chain_of_files_has_a_limit) {
    for (int i = 0; i <= HM_MAX_FILE_NESTING; i++) {
        char path[4096];
        char text[96];
        (void)snprintf(path, sizeof path, "%s%d", MAPS, i);
        (void)snprintf(text, sizeof text, "<tileset source='%d'><object template='%d'/></tileset>",
                       i + 1, i + 1);
        add_text(path, text);
    }
    assert_text_refused("maps", MAP("<tileset firstgid='1' source='0'/>"), HM_ERROR_LIMIT, "of 64");
    assert_text_refused("maps", MAP(OBJECT("<object template='0'/>")), HM_ERROR_LIMIT, "of 64");
}

TEST(a_claimed_size_is_checked_before_allocating) {
    assert_text_refused("maps", MAP("<layer width='9000' height='9000'><data/></layer>"),
                        HM_ERROR_LIMIT, "bad:2: 9000 x 9000 cells takes the map over the limit");
    assert_text_refused("maps", MAP("<layer width='40000' height='1'><data/></layer>"),
                        HM_ERROR_LIMIT, "32768 a side");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cache_test(a_tile_can_be_scaled_to_its_cell),
        cache_test(a_tileset_can_align_its_objects),
        cache_test(a_tile_without_a_stated_size_takes_its_images),
        cache_test(whole_cells_need_no_art),
        cache_test(an_image_may_be_embedded),
        cache_test(the_cache_lists_the_paths_that_a_map_names),
        cache_test(a_leading_slash_finds_the_layer_in_no_group),
        cache_test(a_shape_that_cannot_be_made_says_where_and_why),
        cache_test(a_damaged_map_is_refused_by_file_line_and_cause),
        cache_test(cycles_of_references_are_refused),
        cache_test(a_chain_of_files_has_a_limit),
        cache_test(a_claimed_size_is_checked_before_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
