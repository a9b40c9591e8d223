/* Every colour type and depth, against the table that comes with the shared copy of PngSuite. */
#include "support.h"

#include <stdio.h>

#define SUITE SHARED_DATA "pngsuite/"

static long next_column(void) {
    return strtol(strtok(NULL, "\t\n"), NULL, 10);
}

TEST(each_image_has_the_listed_size_and_solid_pixels) {
    size_t count;
    char *table = read_whole(SUITE "expected.tsv", &count);
    int images = 0;
    for (char *name = strtok(strchr(table, '\n'), "\t\n"); name; name = strtok(NULL, "\t\n")) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s%s", SUITE, name);
        hm_shape *any = hm_mask_load(path, NULL, NULL);
        hm_shape *most = hm_mask_load(path, &(hm_mask_options){.threshold = 127}, NULL);
        assert_int_equal(hm_mask_width(any), next_column());
        assert_int_equal(hm_mask_height(any), next_column());
        assert_int_equal(hm_mask_count(any), next_column());
        assert_int_equal(hm_mask_count(most), next_column());
        hm_shape_release(any);
        hm_shape_release(most);
        images++;
    }
    free(table);
    assert_int_equal(images, 161);
}

int main(void) {
    FILE *table = fopen(SUITE "expected.tsv", "rb");
    if (!table) {
        puts("Skipped: " SUITE " is absent.");
        return 77;
    }
    (void)fclose(table);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_image_has_the_listed_size_and_solid_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
