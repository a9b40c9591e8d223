#include "base/sort.h"
#include "base/trig.h"
#include "support/check.h"

TEST(trigonometry_matches_the_c_library) {
    dice d = {1};
    for (int i = 0; i < 20000; i++) {
        double angle = roll(&d, -1, 1) * (i % 2 ? 3.14 : 1e5);
        hm_vec direction = hm_direction(angle);
        assert_near(direction.x, cos(angle), 1e-15 + fabs(angle) * 4e-16);
        assert_near(direction.y, sin(angle), 1e-15 + fabs(angle) * 4e-16);
        assert_near(hm_angle_of(direction), atan2(direction.y, direction.x), 2e-15);
    }
    assert_near(vec_length(hm_direction(1e300)), 1, 1e-15);
    assert_true(isnan(hm_direction(INFINITY).x));
}

TEST(quarter_turns_are_exact) {
    for (int quarters = -400; quarters <= 400; quarters++) {
        hm_pose pose = hm_pose_make(8, 8, hm_radians(90.0 * quarters), 1, 1, 8, 8);
        assert_true(fabs(pose.a) + fabs(pose.b) == 1 && pose.a * pose.b == 0);
        assert_true(pose.x == 0 || pose.x == 16);
    }
}

TEST(a_pose_is_undone_by_its_inverse) {
    hm_pose pose = hm_pose_make(3, 4, 0.7, -2, 0.5, 1, 6);
    hm_pose inverse;
    assert_true(hm_pose_invert(&pose, &inverse));
    hm_vec pivot = hm_pose_apply(&inverse, (hm_vec){3, 4});
    assert_near(pivot.x, 1, 1e-12);
    assert_near(pivot.y, 6, 1e-12);
    assert_false(hm_pose_invert(&(hm_pose){1, 2, 2, 4, 0, 0}, &inverse));
}

static bool first_byte_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const uint8_t *)a < *(const uint8_t *)b;
}

/* Settles values only as the sort compares them, in the way that is worst for a quicksort. */
typedef struct {
    int values[2000];
    int settled, candidate;
    long comparisons;
} adversary;

static bool adversary_answers(const void *a, const void *b, const void *context) {
    adversary *foe = (adversary *)context;
    int first = *(const int *)a;
    int second = *(const int *)b;
    foe->comparisons++;
    if (!foe->values[first] && !foe->values[second]) {
        foe->values[first == foe->candidate ? first : second] = --foe->settled;
    }
    foe->candidate = !foe->values[first] ? first : !foe->values[second] ? second : foe->candidate;
    return -foe->values[first] - (foe->values[first] ? 1e6 : 0) <
           -foe->values[second] - (foe->values[second] ? 1e6 : 0);
}

TEST(sorting_keeps_items_whole_and_stays_quick) {
    uint8_t items[500][5];
    dice d = {3};
    for (size_t count = 0; count <= COUNT(items); count += 1 + count / 4) {
        int sum = 0;
        for (size_t i = 0; i < count; i++) {
            memset(items[i], roll_int(&d, 0, 40), sizeof items[i]);
            sum += items[i][0];
        }
        hm_sort(items, count, sizeof items[0], first_byte_is_lower, NULL);
        for (size_t i = 0; i < count; i++) {
            assert_true(items[i][4] == items[i][0] && (i == 0 || items[i - 1][0] <= items[i][0]));
            sum -= items[i][0];
        }
        assert_int_equal(sum, 0);
    }
    static adversary foe;
    int order[COUNT(foe.values)];
    for (size_t i = 0; i < COUNT(order); i++) {
        order[i] = (int)i;
    }
    hm_sort(order, COUNT(order), sizeof *order, adversary_answers, &foe);
    assert_true(foe.comparisons < 150000);
    for (size_t i = 1; i < COUNT(order); i++) {
        assert_false(adversary_answers(&order[i], &order[i - 1], &foe));
    }
}

TEST(option_structs_may_be_older_or_newer) {
    struct {
        hm_world_options known;
        uint64_t future;
    } options;
    hm_error error;
    memset(&options, 0, sizeof options);
    options.known.size = sizeof options;
    hm_world *world = hm_world_new(&options.known, NULL);
    assert_non_null(world);
    hm_world_free(world);
    options.future = 1;
    assert_null(hm_world_new(&options.known, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "lacks");
    options.known.size = 1;
    assert_null(hm_world_new(&options.known, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "options.size");
}

TEST(an_unknown_instruction_set_is_refused) {
    hm_error error;
    assert_true(hm_set_simd("plain", NULL));
    assert_false(hm_set_simd("mmx", &error));
    assert_error(error, HM_ERROR_ARGUMENT, "mmx");
    assert_string_equal(hm_simd(), "plain");
}

TEST(a_group_survives_each_allocation_failing) {
    heap_watch watch = {0};
    watch_heap(&watch);
    const hm_shape *members[] = {hm_point(0, 0, NULL), hm_circle(3, 0, 1, NULL)};
    hm_shape *group = NULL;
    hm_error error;
    for (watch.refuse_call = 1; !group; watch.refuse_call++) {
        watch.calls = 0;
        group = hm_group(members, NULL, 2, &error);
        assert_true(group || (error.code == HM_ERROR_MEMORY && watch.live_blocks == 2));
    }
    hm_shape_release((hm_shape *)members[0]);
    hm_shape_release((hm_shape *)members[1]);
    assert_true(hm_contains(group, NULL, members[1], NULL));
    hm_shape_release(group);
    watch_heap(NULL);
    assert_int_equal(watch.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_matches_the_c_library),
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(a_pose_is_undone_by_its_inverse),
        cmocka_unit_test(sorting_keeps_items_whole_and_stays_quick),
        cmocka_unit_test(option_structs_may_be_older_or_newer),
        cmocka_unit_test(an_unknown_instruction_set_is_refused),
        cmocka_unit_test(a_group_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
