/* Every fixture packs one sprite, "#../##.", at (1, 2) on a canvas of 5 x 5. */
#include "support.h"

#define ATLASES FIXTURES "atlases/"

static const char sprite[] = "...../...../.#.../.##../.....";

static const hm_atlas *load(const char *path) {
    hm_error error = {0};
    const hm_atlas *atlas = hm_assets_atlas(assets, path, &error);
    assert_string_equal(error.message, "");
    return atlas;
}

TEST(every_format_unpacks_upright_and_in_place) {
    const char *paths[] = {ATLASES "hash.json",    ATLASES "array.json", ATLASES "multi.json",
                           ATLASES "starling.xml", ATLASES "old.atlas",  ATLASES "new.atlas"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        const hm_atlas *atlas = load(paths[i]);
        assert_ptr_equal(load(paths[i]), atlas);
        assert_mask(hm_atlas_mask(atlas, "walk_9", NULL, NULL), sprite);
        assert_mask(hm_frame_mask(hm_atlas_frame(atlas, 0), NULL, NULL), sprite);
        const hm_animation *walk = hm_atlas_find_animation(atlas, "walk", NULL);
        assert_int_equal(walk->frame_count, 2);
        assert_string_equal(hm_animation_frame_at(walk, 99)->name, "walk_9");
        assert_string_equal(hm_animation_frame_at(walk, 100)->name, "walk_10");
    }
}

TEST(frames_may_be_on_other_pages) {
    const char *paths[] = {ATLASES "hash.json", ATLASES "multi.json", ATLASES "old.atlas",
                           ATLASES "new.atlas"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        const hm_atlas *atlas = load(paths[i]);
        assert_int_equal(hm_atlas_frame_count(atlas), 3);
        assert_null(hm_atlas_frame(atlas, 3));
        assert_mask(hm_atlas_mask(atlas, "bar", NULL, NULL), "##");
    }
}

TEST(the_threshold_and_the_key_apply) {
    hm_mask_options options = {.threshold = 100, .use_key = true, .key = 0x00FF00};
    assert_mask(hm_atlas_mask(load(ATLASES "old.atlas"), "walk_10", &options, NULL),
                "...../...../.#.../...../.....");
}

TEST(pivots_are_in_canvas_pixels) {
    const char *paths[] = {ATLASES "array.json", ATLASES "starling.xml"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        for (int32_t index = 0; index < 2; index++) {
            const hm_frame *frame = hm_atlas_frame(load(paths[i]), index);
            assert_true(frame->has_pivot);
            assert_near(frame->pivot.x, 2.5, 0);
            assert_near(frame->pivot.y, 5, 0);
        }
    }
    assert_false(hm_atlas_find_frame(load(paths[1]), "blank", NULL)->has_pivot);
}

TEST(odd_starling_frames_keep_their_pixels) {
    const hm_atlas *atlas = load(ATLASES "starling.xml");
    assert_mask(hm_atlas_mask(atlas, "untrimmed", NULL, NULL), "#../##.");
    assert_mask(hm_atlas_mask(atlas, "blank", NULL, NULL), "..");
    assert_mask(hm_atlas_mask(atlas, "sticks out", NULL, NULL), "../#.");
}

TEST(a_mask_starts_at_its_canvas_however_the_frame_is_stored) {
    add_text(ATLASES "cut", "page.png\n"
                            "a\nbounds:0,0,3,2\n"
                            "b\nbounds:7,0,3,2\nrotate:90\n"
                            "c\nbounds:10,0,3,2\nrotate:180\n"
                            "d\nbounds:4,0,3,2\nrotate:270\n");
    for (int32_t i = 0; i < 4; i++) {
        hm_frame frame = *hm_atlas_frame(load(ATLASES "cut"), i);
        frame.offset_x = -1;
        assert_mask(hm_frame_mask(&frame, NULL, NULL), ".../#..");
        frame.offset_x = 0;
        frame.offset_y = -1;
        assert_mask(hm_frame_mask(&frame, NULL, NULL), "##./...");
    }
}

TEST(aseprites_inner_padding_does_not_move_the_sprite) {
    add_text(ATLASES "page.padded",
             "{\"frames\":{\"a\":{\"frame\":{\"x\":0,\"y\":0,\"w\":4,\"h\":3},\"duration\":9,"
             "\"spriteSourceSize\":{\"x\":0,\"y\":0,\"w\":2,\"h\":1}}}}");
    assert_mask(hm_atlas_mask(load(ATLASES "page.padded"), "a", NULL, NULL), "#.");
}

/* `shown` has the one-letter name of the frame at 0 ms, 10 ms and so on. */
static void assert_plays(const char *name, const char *shown) {
    const hm_animation *animation = hm_atlas_find_animation(load(ATLASES "page.json"), name, NULL);
    char got[32] = "";
    for (int i = 0; shown[i]; i++) {
        got[i] = hm_animation_frame_at(animation, 10.0 * i)->name[0];
    }
    assert_string_equal(got, shown);
    assert_int_equal(hm_animation_frame_at(animation, -25)->name[0], shown[0]);
    assert_int_equal(hm_animation_frame_at(animation, NAN)->name[0], shown[0]);
}

TEST(aseprite_tags_play_in_file_order) {
    assert_plays("forward", "caabbbcaabbbc");
    assert_plays("reverse", "bbbaabbbaaaaaa");
    assert_plays("bounce", "caabbbaacaabbbaac");
    assert_plays("back and forth", "bbbaacaabbbbbbbbb");
    assert_plays("thrice", "caabbbaacaabbbbbbbbb");
    const hm_atlas *atlas = load(ATLASES "page.json");
    assert_int_equal(hm_atlas_animation_count(atlas), 5);
    assert_string_equal(hm_atlas_animation(atlas, 4)->name, "thrice");
}

TEST(a_slice_holds_from_key_to_key) {
    const hm_atlas *atlas = load(ATLASES "page.json");
    const hm_slice *sword = hm_atlas_find_slice(atlas, "sword", NULL);
    assert_int_equal(hm_atlas_slice_count(atlas), 1);
    assert_ptr_equal(hm_atlas_slice(atlas, 0), sword);
    assert_null(hm_slice_at(sword, 0));
    assert_near(hm_slice_at(sword, 1)->box.width, 2, 0);
    assert_near(hm_slice_at(sword, 1)->pivot.x, 2, 0);
    assert_null(hm_slice_at(sword, 2));
}

TEST(an_unknown_name_gets_the_nearest) {
    const hm_atlas *atlas = load(ATLASES "starling.xml");
    hm_error error;
    assert_null(hm_atlas_mask(atlas, "Untrimed", NULL, &error));
    assert_error(error, HM_ERROR_NOT_FOUND,
                 "starling.xml: no frame is named \"Untrimed\"; did you mean \"untrimmed\"?");
    assert_null(hm_atlas_find_frame(atlas, "sti", &error));
    assert_error(error, HM_ERROR_NOT_FOUND, "\"sticks out\"?");
    assert_null(hm_atlas_find_slice(atlas, "sword", &error));
    assert_error(error, HM_ERROR_NOT_FOUND, "no slice is named \"sword\"");
    assert_null(hm_atlas_mask(NULL, "walk_9", NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "atlas is NULL");
}

#define JSON(frames, meta) "{\"meta\":{\"image\":\"page.png\"" meta "},\n\"frames\":{" frames "}}"
#define FRAME(x, rest) "\"a\":{\"frame\":{\"x\":" #x ",\"y\":0,\"w\":3,\"h\":2}" rest "}"
#define XML(fields) "<TextureAtlas imagePath='page.png'>\n<SubTexture " fields "/></TextureAtlas>"

TEST(frames_that_share_a_name_are_all_kept) {
    add_text(ATLASES "twins",
             JSON(FRAME(0, "") "," FRAME(4, ""), ",\"frameTags\":[{\"from\":1,\"to\":1}]"));
    const hm_atlas *atlas = load(ATLASES "twins");
    assert_int_equal(hm_atlas_find_frame(atlas, "a", NULL)->region.x, 0);
    assert_int_equal(hm_atlas_animation(atlas, 0)->frames[0]->region.x, 4);
    assert_string_equal(hm_atlas_frame(atlas, 1)->name, "a");
}

TEST(an_animation_that_lacks_a_frame_fails_alone) {
    add_text(ATLASES "part",
             JSON(FRAME(0, ""), ",\"frameTags\":[{\"name\":\"run\",\"from\":0,\"to\":1}]"));
    hm_error error;
    assert_null(hm_atlas_find_animation(load(ATLASES "part"), "run", &error));
    assert_error(error, HM_ERROR_FORMAT, "part:1: tag \"run\" runs from frame 0 to 1");
    assert_null(hm_animation_frame_at(hm_atlas_animation(load(ATLASES "part"), 0), 0));
    assert_null(hm_atlas_find_animation(load(ATLASES "mesh.json"), "broken", &error));
    assert_error(error, HM_ERROR_FORMAT, "has the unknown frame \"gone\"");
    assert_non_null(hm_atlas_find_animation(load(ATLASES "mesh.json"), "whole", NULL));
}

TEST(a_frame_packed_as_a_polygon_leaves_out_its_neighbours) {
    assert_mask(hm_atlas_mask(load(ATLASES "mesh.json"), "upright", NULL, NULL), "#../#..");
    assert_mask(hm_atlas_mask(load(ATLASES "mesh.json"), "turned", NULL, NULL), ".../..#/..#");
}

TEST(a_file_may_misstate_its_encoding_and_its_pages_folder) {
    add_text(ATLASES "moved",
             "<?xml version='1.0' encoding='UTF-16'?>"
             "<TextureAtlas imagePath='C:\\Art\\page.png'><SubTexture name='\xC3\xA9' "
             "x='0' y='0' width='3' height='2'/></TextureAtlas>");
    assert_mask(hm_atlas_mask(load(ATLASES "moved"), "\xC3\xA9", NULL, NULL), "#../##.");
}

TEST(a_damaged_atlas_is_refused_by_file_line_and_cause) {
    static const struct {
        const char *text;
        int32_t code;
        const char *message;
    } cases[] = {
        {JSON(FRAME(11, ""), ""), HM_ERROR_FORMAT,
         "bad:2: frame \"a\" (3 x 2 at 11, 0) lies outside its page of 13 x 3"},
        {JSON(FRAME(-1, ""), ""), HM_ERROR_FORMAT, "outside its page"},
        {JSON(FRAME(10, ",\"rotated\":\"maybe\""), ""), HM_ERROR_FORMAT, "must be true or false"},
        {JSON(FRAME(0, ",\"verticesUV\":[[0,0]],\"triangles\":[[0,0,1]]"), ""), HM_ERROR_FORMAT,
         "bad:2: each of \"triangles\" must be 3 indexes below 1"},
        {JSON(FRAME(0, ",\"verticesUV\":[[0]],\"triangles\":[[0,0,0]]"), ""), HM_ERROR_FORMAT,
         "\"verticesUV\" must hold"},
        {JSON("\"\xE9\":{}", ""), HM_ERROR_FORMAT, "save it as UTF-8"},
        {XML("name='\xE9'"), HM_ERROR_FORMAT, "save it as UTF-8"},
        {"<plist/>", HM_ERROR_FORMAT, ".plist atlas is not supported"},
        {"{\"frames\":[],\"meta\":{\"image\":\"D:/art/gone.png\"}}", HM_ERROR_FILE,
         "D:/art/gone.png: cannot be opened"},
        {JSON(FRAME(0, ",\"sourceSize\":{\"w\":40000,\"h\":2}"), ""), HM_ERROR_LIMIT, "40000 x 2"},
        {JSON(FRAME(0, ",\"sourceSize\":{\"w\":-4,\"h\":2}"), ""), HM_ERROR_FORMAT, "negative"},
        {JSON(FRAME(1e30, ""), ""), HM_ERROR_LIMIT, "\"x\" is 1e+30"},
        {JSON("\"a\":{}", ""), HM_ERROR_FORMAT, "bad:2: \"frame\" is missing from a"},
        {"{\"frames\":7,\"meta\":{\"image\":\"page.png\"}}", HM_ERROR_FORMAT, "must be a list"},
        {"{\"frames\":[],\n\"meta\":{\"image\":\"gone.png\"}}", HM_ERROR_FILE, "bad:2: "},
        {"\n\n{\"frames\":[\n", HM_ERROR_FORMAT, "bad:4: cannot be read as JSON: the file is cut"},
        {XML("name='a' x='one'"), HM_ERROR_FORMAT, "bad:2: \"x\" must be a number, not \"one\""},
        {XML("name='a' x='0' y='0' width='1'"), HM_ERROR_FORMAT, "\"height\" is missing"},
        {"<TextureAtlas><sprite n='a'/></TextureAtlas>", HM_ERROR_FORMAT, "generic XML"},
        {"<TextureAtlas>\n<Sub", HM_ERROR_FORMAT, "bad:2: cannot be read as XML: the file is cut"},
        {"page.png\na\nbounds:0,0,3\n4", HM_ERROR_FORMAT, "bad:3: expected 4 whole numbers"},
        {"page.png\na\nsize:1,1\nrotate:45", HM_ERROR_FORMAT, "bad:4: a rotation of 45"},
        {"page.png\na\nbounds:0,2,3,2", HM_ERROR_FORMAT, "bad:2: frame \"a\""},
        {"gone.png\nsize:1,1", HM_ERROR_FILE, "gone.png: cannot be opened"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_text_refused("atlases", cases[i].text, cases[i].code, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cache_test(every_format_unpacks_upright_and_in_place),
        cache_test(frames_may_be_on_other_pages),
        cache_test(the_threshold_and_the_key_apply),
        cache_test(pivots_are_in_canvas_pixels),
        cache_test(odd_starling_frames_keep_their_pixels),
        cache_test(a_mask_starts_at_its_canvas_however_the_frame_is_stored),
        cache_test(aseprites_inner_padding_does_not_move_the_sprite),
        cache_test(aseprite_tags_play_in_file_order),
        cache_test(a_slice_holds_from_key_to_key),
        cache_test(an_unknown_name_gets_the_nearest),
        cache_test(frames_that_share_a_name_are_all_kept),
        cache_test(an_animation_that_lacks_a_frame_fails_alone),
        cache_test(a_frame_packed_as_a_polygon_leaves_out_its_neighbours),
        cache_test(a_file_may_misstate_its_encoding_and_its_pages_folder),
        cache_test(a_damaged_atlas_is_refused_by_file_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
