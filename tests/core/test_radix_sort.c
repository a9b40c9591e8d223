#include "base/radix_sort.h"
#include "support/check.h"

static int by_value(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Keys of few or many bits, spread evenly or over every order of magnitude. */
TEST(keys_come_out_as_qsort_leaves_them) {
    enum {
        MOST = 5000
    };
    static uint64_t keys[MOST];
    static uint64_t spare[MOST];
    static uint64_t wanted[MOST];
    dice d = {1};
    for (int round = 0; round < 400; round++) {
        uint32_t count = (uint32_t)roll_int(&d, 0, round % 4 ? 300 : MOST);
        int32_t dropped = roll_int(&d, 0, 63);
        for (uint32_t i = 0; i < count; i++) {
            int32_t shift = round % 3 ? dropped : roll_int(&d, dropped, 63);
            wanted[i] = keys[i] = roll_bits(&d) >> shift;
        }
        qsort(wanted, count, sizeof *wanted, by_value);
        assert_memory_equal(hm_radix_sort(keys, spare, count), wanted, count * sizeof *wanted);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_come_out_as_qsort_leaves_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
