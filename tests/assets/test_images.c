#include "support.h"

static const char *const steps[] = {
    FIXTURES "images/step.png",
    FIXTURES "images/step.bmp",
    FIXTURES "images/step.gif",
    FIXTURES "images/step.tga",
    FIXTURES "images/step-rle.tga",
    FIXTURES "images/step-v3.bmp",
    FIXTURES "images/step-from-right.tga",
};

/* The same picture without alpha, on magenta. */
static const char *const keyed_steps[] = {
    FIXTURES "images/keyed-os2.bmp",    FIXTURES "images/keyed-gap.bmp",
    FIXTURES "images/keyed-rle8.bmp",   FIXTURES "images/keyed-rle4.bmp",
    FIXTURES "images/keyed-padded.tga",
};

static void assert_refused(const void *bytes, size_t count, int32_t code, const char *cause) {
    hm_error error;
    assert_null(hm_image_decode(bytes, count, "hero.png", &error));
    assert_error(error, code, "hero.png: ");
    assert_error(error, code, cause);
}

TEST(each_format_gives_the_same_mask) {
    for (size_t i = 0; i < COUNT(steps); i++) {
        assert_mask(hm_mask_load(steps[i], NULL, NULL), "#../##.");
        assert_mask(hm_mask_load(steps[i], &(hm_mask_options){.threshold = 255}, NULL), ".../...");
        hm_pixels *image = hm_image_load(steps[i], NULL);
        assert_memory_equal(image->data, "\x14\x28\x3C\xFF", 4);
        hm_image_free(image);
    }
}

TEST(formats_without_alpha_take_a_key) {
    for (size_t i = 0; i < COUNT(keyed_steps); i++) {
        hm_mask_options magenta = {.use_key = true, .key = 0xFF00FF};
        assert_mask(hm_mask_load(keyed_steps[i], &magenta, NULL), "#../##.");
        assert_mask(hm_mask_load(keyed_steps[i], NULL, NULL), "###/###");
    }
}

TEST(every_cut_off_file_is_refused) {
    for (size_t i = 0; i < COUNT(steps) + COUNT(keyed_steps); i++) {
        size_t count;
        char *bytes =
            read_whole(i < COUNT(steps) ? steps[i] : keyed_steps[i - COUNT(steps)], &count);
        for (size_t cut = 1; cut < count; cut++) {
            char *start = memcpy(malloc(cut), bytes, cut);
            assert_refused(start, cut, HM_ERROR_FORMAT, cut < 8 ? "" : "cut off");
            free(start);
        }
        free(bytes);
    }
}

TEST(every_damaged_byte_of_a_png_is_noticed) {
    size_t count;
    char *bytes = read_whole(steps[0], &count);
    const size_t last_checksum = 4; /* is of a chunk that holds nothing */
    for (size_t i = 0; i < count - last_checksum; i++) {
        bytes[i] ^= 4;
        assert_refused(bytes, count, HM_ERROR_FORMAT, "");
        bytes[i] ^= 4;
    }
    free(bytes);
}

TEST(a_claimed_size_is_checked_before_allocating) {
    uint8_t tga[18] = {0, 0, 10, [12] = 0, 0x40, 1, 0x40, 32};
    assert_refused(tga, sizeof tga, HM_ERROR_LIMIT, "16384 x 16385 pixels is over the limit");
    tga[14] = 0;
    assert_refused(tga, sizeof tga, HM_ERROR_FORMAT, "cut off");
}

TEST(other_files_are_named_for_what_they_are) {
    assert_refused("", 0, HM_ERROR_FORMAT, "empty");
    assert_refused("\xFF\xD8\xFF\xE0", 4, HM_ERROR_FORMAT, "JPEG is not supported");
    assert_refused("version https://git-lfs.github.com", 34, HM_ERROR_FORMAT, "Git LFS");
    assert_refused("\x80\1\0\0\xE0\xA5", 6, HM_ERROR_FORMAT, "Aseprite's own format is not");
    assert_refused("hello there", 11, HM_ERROR_FORMAT, "not a PNG, BMP, GIF or TGA");
    hm_error error;
    assert_null(hm_mask_load("no/such.png", NULL, &error));
    assert_error(error, HM_ERROR_FILE, "no/such.png: cannot be opened");
    assert_null(hm_image_load(FIXTURES "images", &error));
    assert_error(error, HM_ERROR_FILE, "images: cannot be read");
    assert_null(hm_image_load(NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "path is NULL");
}

TEST(a_long_path_leaves_room_for_the_cause) {
    char path[600];
    memset(path, '/', sizeof path);
    memcpy(path + sizeof path - sizeof "gone.png", "gone.png", sizeof "gone.png");
    hm_error error;
    assert_null(hm_image_load(path, &error));
    assert_error(error, HM_ERROR_FILE, "/gone.png: cannot be opened");
}

TEST(paths_may_be_written_as_on_windows) {
    assert_mask(hm_mask_load(FIXTURES "images\\step.PNG", NULL, NULL), "#../##.");
}

TEST(accents_may_be_spelled_as_on_macos) {
    hm_pixels *image = hm_image_load(FIXTURES "atlases/second page e\xCC\x81.png", NULL);
    assert_non_null(image);
    hm_image_free(image);
}

typedef struct {
    int reads, releases;
} pack;

static const void *read_packed(void *user, const char *path, size_t *count) {
    ((pack *)user)->reads++;
    return strcmp(path, "../art/step") == 0 ? read_whole(steps[0], count) : NULL;
}

static void release_packed(void *user, const void *bytes) {
    ((pack *)user)->releases++;
    free((void *)bytes);
}

TEST(the_cache_reads_a_file_once_however_it_is_spelled) {
    pack calls = {0};
    hm_assets_options options = {sizeof options, read_packed, release_packed, &calls, 0, 0};
    assets = hm_assets_new(&options, NULL);
    const hm_pixels *image = hm_assets_image(assets, "..\\art\\step", NULL);
    assert_non_null(image);
    assert_ptr_equal(hm_assets_image(assets, "./a/b/../../../art//step", NULL), image);
    assert_int_equal(calls.reads, 1);
    assert_int_equal(calls.releases, 1);
    hm_error error;
    assert_null(hm_assets_image(assets, steps[0], &error));
    assert_error(error, HM_ERROR_FILE, "step.png: cannot be opened");
    hm_assets_free(assets);
}

TEST(files_can_be_added_from_memory) {
    size_t count;
    char *bytes = read_whole(steps[2], &count);
    assets = hm_assets_new(NULL, NULL);
    assert_true(hm_assets_add(assets, "step", bytes, count, NULL));
    hm_error error;
    assert_false(hm_assets_add(assets, "./step", bytes, count, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "already holds");
    free(bytes);
    assert_int_equal(hm_assets_image(assets, "step", NULL)->width, 3);
    hm_assets_free(assets);
}

TEST(the_pixel_limit_can_be_lowered) {
    assets = hm_assets_new(&(hm_assets_options){.max_pixels = 5}, NULL);
    for (size_t i = 0; i < COUNT(steps); i++) {
        hm_error error;
        assert_null(hm_assets_image(assets, steps[i], &error));
        assert_error(error, HM_ERROR_LIMIT, "3 x 2 pixels is over the limit");
    }
    hm_assets_free(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_the_same_mask),
        cmocka_unit_test(formats_without_alpha_take_a_key),
        cmocka_unit_test(every_cut_off_file_is_refused),
        cmocka_unit_test(every_damaged_byte_of_a_png_is_noticed),
        cmocka_unit_test(a_claimed_size_is_checked_before_allocating),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
        cmocka_unit_test(a_long_path_leaves_room_for_the_cause),
        cmocka_unit_test(paths_may_be_written_as_on_windows),
        cmocka_unit_test(accents_may_be_spelled_as_on_macos),
        cmocka_unit_test(the_cache_reads_a_file_once_however_it_is_spelled),
        cmocka_unit_test(files_can_be_added_from_memory),
        cmocka_unit_test(the_pixel_limit_can_be_lowered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
