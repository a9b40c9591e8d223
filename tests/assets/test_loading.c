/* What holds for every format: how files may be saved, and their limits. */
#include "support.h"

static const char *const text_files[] = {
    FIXTURES "atlases/hash.json",    FIXTURES "atlases/multi.json", FIXTURES "atlases/page.json",
    FIXTURES "atlases/starling.xml", FIXTURES "atlases/old.atlas",  FIXTURES "maps/level.tmx",
    FIXTURES "maps/level.tmj",       FIXTURES "maps/infinite.tmx",
};

typedef enum {
    WINDOWS_UTF8,
    UTF16_LITTLE,
    UTF16_BIG
} saved_as;

/* Puts a byte-order mark first and CR before each LF. The fixtures' characters are below 256. */
static size_t resave(const char *text, saved_as form, char *out) {
    const char *marks[] = {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    size_t count = strlen(marks[form]);
    memcpy(out, marks[form], count);
    for (bool had_return = false; *text;) {
        had_return = *text == '\n' && !had_return;
        int code = had_return ? '\r' : (unsigned char)*text++;
        if (form != WINDOWS_UTF8 && code >= 0xC0) {
            code = (code & 3) << 6 | (*text++ & 0x3F);
        }
        out[count + (form == UTF16_BIG)] = (char)code;
        count += form == WINDOWS_UTF8 ? 1 : 2;
    }
    return count;
}

TEST(a_file_reads_the_same_however_it_was_saved) {
    for (size_t i = 0; i < COUNT(text_files); i++) {
        size_t count;
        char *text = read_whole(text_files[i], &count);
        double want;
        assert_true(use_file(text_files[i], &want, NULL));
        for (saved_as form = WINDOWS_UTF8; form <= UTF16_BIG; form++) {
            char *saved = calloc(4 * count + 3, 1);
            close_cache(NULL);
            open_cache(NULL);
            assert_true(
                hm_assets_add(assets, text_files[i], saved, resave(text, form, saved), NULL));
            double got;
            assert_true(use_file(text_files[i], &got, NULL));
            assert_near(got, want, 0);
            free(saved);
        }
        free(text);
    }
}

TEST(files_are_known_by_content) {
    assert_int_equal(hm_assets_load(assets, FIXTURES "images/step.tga", NULL), HM_FILE_IMAGE);
    hm_error error;
    assert_null(hm_assets_atlas(assets, FIXTURES "maps/level.tmj", &error));
    assert_error(error, HM_ERROR_FORMAT, "level.tmj: is a Tiled map, not an atlas");
    assert_null(hm_assets_map(assets, FIXTURES "images/step.tga", &error));
    assert_error(error, HM_ERROR_FORMAT, "is an image, not a Tiled map");
    assert_text_refused("maps", "Dear diary", HM_ERROR_FORMAT, "is not an image, an atlas or a");
    assert_text_refused("maps", "// level 1\n{}", HM_ERROR_FORMAT, "bad:1: JSON cannot have");
    assert_text_refused("maps", " \n", HM_ERROR_FORMAT, "the file is empty");
    add_text(FIXTURES "maps/noted.tsj", "// grass\n{}");
    assert_text_refused(
        "maps",
        "<map tilewidth='1' tileheight='1'><tileset firstgid='1' source='noted.tsj'/></map>",
        HM_ERROR_FORMAT, "noted.tsj: JSON cannot have comments");
}

static void assert_repeats_refused(const char *start, const char *piece, size_t count,
                                   const char *message) {
    size_t length = strlen(start);
    size_t step = strlen(piece);
    char *text = malloc(length + count * step + 1);
    memcpy(text, start, length + 1);
    for (size_t i = 0; i < count; i++) {
        memcpy(text + length + i * step, piece, step + 1);
    }
    assert_text_refused("maps", text, HM_ERROR_LIMIT, message);
    free(text);
}

TEST(a_file_cannot_nest_or_grow_without_limit) {
    assert_repeats_refused("<map>", "<group>", HM_MAX_FILE_NESTING, "nesting is over the limit");
    assert_repeats_refused("{\"a\":", "[", HM_MAX_FILE_NESTING, "nesting is over the limit");
    assert_repeats_refused("{\"a\":[", "\"\",", HM_MAX_FILE_ITEMS, "limit of 2097152 items");
    assert_repeats_refused("{\"a\":[", "0,", HM_MAX_FILE_ITEMS, "limit of 2097152 items");
    assert_repeats_refused("<map", " a=''", HM_MAX_FILE_ITEMS + 1, "limit of 2097152 items");
    assert_repeats_refused("a.png\nsize:1,1\n", "a\n", HM_MAX_FILE_ITEMS, "limit of 2097152 items");
    assert_text_refused("maps", "<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", HM_ERROR_FORMAT,
                        "DOCTYPE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cache_test(a_file_reads_the_same_however_it_was_saved),
        cache_test(files_are_known_by_content),
        cache_test(a_file_cannot_nest_or_grow_without_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
