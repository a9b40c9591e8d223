#include "base/alloc.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/orient.h"
#include "base/sort.h"
#include "base/thread_pool.h"
#include "base/top_k.h"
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

TEST(the_first_few_of_a_list_are_kept_in_order) {
    dice d = {4};
    for (int round = 0; round < 300; round++) {
        uint8_t all[40];
        uint8_t kept[20];
        size_t count = (size_t)roll_int(&d, 0, (int32_t)COUNT(all));
        size_t capacity = (size_t)roll_int(&d, 0, (int32_t)COUNT(kept));
        hm_top_k list = {kept, capacity, 1, first_byte_is_lower, 0};
        for (size_t i = 0; i < count; i++) {
            all[i] = (uint8_t)roll_int(&d, 0, 60);
            hm_top_k_offer(&list, &all[i]);
        }
        assert_int_equal(hm_top_k_finish(&list), count);
        hm_sort(all, count, 1, first_byte_is_lower, NULL);
        assert_memory_equal(kept, all, count < capacity ? count : capacity);
    }
}

/* The two edges are neighbouring Fibonacci pairs, so their cross product is 1 or -1 however long
 * they grow. */
TEST(orientation_is_exact_where_products_round) {
    dice d = {5};
    hm_vec edge = {1, 1};
    for (int sign = -1; edge.x < 1e15; sign = -sign) {
        hm_vec next = {edge.x + edge.y, edge.x};
        hm_vec start = {roll_int(&d, -1000000, 1000000), roll_int(&d, -1000000, 1000000)};
        hm_vec end = vec_add(start, edge);
        assert_int_equal(orientation(start, end, vec_add(start, next)), sign);
        assert_int_equal(orientation(start, end, vec_add(end, edge)), 0);
        edge = next;
    }
}

TEST(messages_show_numbers_and_stay_in_their_buffer) {
    hm_error error;
    hm_report(&error, HM_ERROR_RANGE, "%g %g %g %g %g %d %zu %llu%%", -0.05, 2.9999999, 1.5e-7,
              9.99999999e20, -(double)INFINITY, INT32_MIN, (size_t)7, 1ULL << 63);
    assert_string_equal(error.message,
                        "-0.05 3 1.5e-7 1e21 -infinity -2147483648 7 9223372036854775808%");
    char text[2 * sizeof error.message] = {0};
    memset(text, 'x', sizeof text - 1);
    hm_report(&error, HM_ERROR_RANGE, "%s", text);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
}

TEST(an_array_that_cannot_grow_is_left_as_it_was) {
    hm_error error;
    int32_t *items = NULL;
    size_t capacity = 0;
    assert_true(hm_reserve(&items, &capacity, 100, sizeof *items, NULL));
    items[99] = 7;
    const size_t wraps_to_nothing = SIZE_MAX / sizeof *items + 1;
    assert_false(hm_reserve(&items, &capacity, wraps_to_nothing, sizeof *items, &error));
    assert_error(error, HM_ERROR_MEMORY, "cannot fit");
    assert_false(hm_resize(&items, 0, wraps_to_nothing, sizeof *items, NULL));
    assert_int_equal(capacity, 100);
    assert_true(hm_reserve(&items, &capacity, 101, sizeof *items, NULL));
    assert_int_equal(items[99], 7);
    items[99] = 8;
    assert_true(hm_resize(&items, 100, 100, sizeof *items, NULL));
    assert_int_equal(items[99], 8);
    hm_free(items);
}

static void count_visits(void *context, uint32_t from, uint32_t to) {
    for (uint32_t i = from; i < to; i++) {
        ((uint8_t *)context)[i]++;
    }
}

TEST(a_pool_does_each_iteration_once) {
    hm_thread_pool *pool;
    assert_true(hm_pool_start(&pool, 3, NULL));
    for (uint32_t count = 0; count < 60; count++) {
        uint8_t visits[70] = {0};
        hm_pool_run(pool, count_visits, visits, count, 7);
        for (uint32_t i = 0; i < COUNT(visits); i++) {
            assert_int_equal(visits[i], i < count);
        }
    }
    hm_pool_stop(pool);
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
        cmocka_unit_test(the_first_few_of_a_list_are_kept_in_order),
        cmocka_unit_test(orientation_is_exact_where_products_round),
        cmocka_unit_test(messages_show_numbers_and_stay_in_their_buffer),
        cmocka_unit_test(an_array_that_cannot_grow_is_left_as_it_was),
        cmocka_unit_test(a_pool_does_each_iteration_once),
        cmocka_unit_test(option_structs_may_be_older_or_newer),
        cmocka_unit_test(an_unknown_instruction_set_is_refused),
        cmocka_unit_test(a_group_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
