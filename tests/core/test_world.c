/* What a world promises, one case at a time. */
#include "support/check.h"
#include "world/world.h"

static hm_world *world;
static hm_shape *tile; /* 16 × 16 */
static hm_shape *bullet;
static hm_error error;

static int set_up(void **state) {
    (void)state;
    world = hm_world_new(NULL, NULL);
    tile = hm_rect(0, 0, 16, 16, NULL);
    bullet = hm_circle(0, 0, 1, NULL);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    hm_world_free(world);
    hm_shape_release(tile);
    hm_shape_release(bullet);
    return 0;
}

static hm_id add(const hm_shape *shape, double x, double y, uint32_t flags, uint64_t user) {
    hm_pose pose = hm_pose_at(x, y);
    hm_body_options options = {.size = sizeof options, .flags = flags, .user = user};
    hm_id id = hm_world_add(world, shape, &pose, &options, NULL);
    assert_true(id != 0 && id < (hm_id)1 << 53);
    return id;
}

static void move_to(hm_id id, hm_pose pose) {
    assert_true(hm_world_move(world, &id, &pose, 1, NULL));
}

static size_t event_count(int32_t kind) {
    size_t count;
    hm_world_events(world, kind, &count);
    return count;
}

static void update_and_expect(size_t pairs, size_t began, size_t ended) {
    assert_true(hm_world_update(world, NULL));
    size_t count;
    hm_world_pairs(world, &count);
    assert_int_equal(count, pairs);
    assert_int_equal(event_count(HM_EVENT_BEGAN), began);
    assert_int_equal(event_count(HM_EVENT_ENDED), ended);
}

TEST(an_empty_world_has_no_answers) {
    assert_int_equal(event_count(HM_EVENT_BEGAN), 0);
    error.code = HM_ERROR_FILE;
    assert_int_equal(hm_world_nearest(world, tile, NULL, HM_NO_LIMIT, NULL, NULL, &error), 0);
    assert_int_equal(error.code, HM_OK);
    update_and_expect(0, 0, 0);
    assert_int_equal(event_count(4) + event_count(-1), 0);
}

TEST(rectangles_pair_only_past_touching) {
    const double gaps[] = {1, 2e-5, 0, -5e-8, -2e-5, -1e-3, -1};
    for (int far = 0; far < 2; far++) {
        double x = far ? 1e8 : 0.1;
        add(tile, x, -x, 0, 0);
        hm_id other = add(tile, 0, 0, 0, 0);
        for (size_t i = 0; i < COUNT(gaps); i++) {
            move_to(other, hm_pose_at(x + 16 + gaps[i], 3 - x));
            update_and_expect((size_t)far + (i >= 4), i == 4, 0);
        }
    }
}

TEST(a_removed_body_ends_its_contacts_with_its_user_value) {
    hm_id a = add(tile, 0, 0, 0, 11);
    hm_id b = add(tile, 8, 8, 0, 22);
    update_and_expect(1, 1, 0);
    const hm_pair *pairs = hm_world_pairs(world, NULL);
    assert_true(hm_world_remove(world, b, NULL));
    for (int i = 0; i < 1000; i++) {
        add(tile, 100 + 20 * i, 0, 0, 33);
    }
    assert_true(pairs == hm_world_pairs(world, NULL) && pairs->a == a && pairs->b == b);
    update_and_expect(0, 0, 1);
    const hm_event *ended = hm_world_events(world, HM_EVENT_ENDED, NULL);
    assert_true(ended->a == a && ended->b == b && ended->user_a == 11 && ended->user_b == 22);
    update_and_expect(0, 0, 0);
}

TEST(a_stale_id_is_never_another_body) {
    hm_id old = add(tile, 0, 0, 0, 0);
    assert_true(hm_world_remove(world, old, NULL));
    hm_id fresh = add(tile, 0, 0, 0, 0);
    assert_int_equal(slot_of_id(fresh), slot_of_id(old));
    const hm_id bad[] = {0, old, fresh + 1, UINT64_MAX, fresh | (hm_id)1 << 60};
    for (size_t i = 0; i < COUNT(bad); i++) {
        hm_body body;
        assert_false(hm_world_remove(world, bad[i], &error));
        assert_error(error, HM_ERROR_STALE_ID, "is no body");
        assert_false(hm_world_body(world, bad[i], &body, NULL) ||
                     hm_world_set_shape(world, bad[i], tile, NULL) ||
                     hm_world_set_layers(world, bad[i], 1, 1, NULL) ||
                     hm_world_set_flags(world, bad[i], HM_BODY_FAST, true, NULL) ||
                     hm_world_set_user(world, bad[i], 1, NULL) ||
                     hm_world_teleport(world, &bad[i], NULL, 1, NULL));
    }
    assert_int_equal(hm_world_body_count(world), 1);
}

TEST(a_slot_that_runs_out_of_generations_is_retired) {
    uint32_t slot = slot_of_id(add(tile, 0, 0, 0, 0));
    world->state.tags[slot].generation = HM_LAST_GENERATION;
    assert_true(hm_world_remove(world, id_in_slot(&world->state, slot), NULL));
    update_and_expect(0, 0, 0);
    assert_int_not_equal(slot_of_id(add(tile, 0, 0, 0, 0)), slot);
}

static void check_bad_batches(void) {
    hm_id ids[] = {add(tile, 0, 0, 0, 0), add(tile, 50, 0, 0, 0), 12345};
    hm_pose poses[] = {hm_pose_at(7, 7), hm_pose_at(8, 8), hm_pose_at(9, 9)};
    assert_false(hm_world_move(world, ids, poses, 3, &error));
    assert_error(error, HM_ERROR_STALE_ID, "ids[2]");
    double *entries[] = {&poses[1].a, &poses[1].b, &poses[1].c,
                         &poses[1].d, &poses[1].x, &poses[1].y};
    for (size_t i = 0; i < COUNT(entries); i++) {
        *entries[i] = NAN;
        assert_false(hm_world_move(world, ids, poses, 2, &error));
        assert_error(error, HM_ERROR_ARGUMENT, "poses[1].");
        *entries[i] = -2e9;
        assert_false(hm_world_move(world, ids, poses, 2, &error));
        assert_error(error, HM_ERROR_RANGE, "poses[1].");
        *entries[i] = 1;
    }
    hm_body body;
    assert_true(hm_world_body(world, ids[0], &body, NULL) && body.pose.x == 0);
    assert_true(hm_world_move(world, &ids[1], NULL, 1, NULL));
    assert_true(hm_world_body(world, ids[1], &body, NULL) && body.pose.x == 0 && body.pose.a == 1);
}

TEST(a_bad_batch_moves_nothing_and_names_the_entry) {
    assert_true(hm_set_simd("plain", NULL));
    check_bad_batches();
    assert_true(hm_set_simd("auto", NULL));
    check_bad_batches();
    assert_true(hm_world_move(world, NULL, NULL, 0, NULL));
}

#define assert_refused(call, code, text)                                                           \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_error(error, code, text);                                                           \
    } while (0)

TEST(bad_changes_are_named) {
    const int32_t bad = HM_ERROR_ARGUMENT;
    hm_id id = add(tile, 0, 0, 0, 0);
    hm_pose lost = hm_pose_at(INFINITY, 0);
    assert_refused(hm_world_new(&(hm_world_options){.threads = -1}, &error), bad, "threads");
    assert_refused(hm_world_new(&(hm_world_options){.threads = 999}, &error), HM_ERROR_LIMIT,
                   "256");
    assert_refused(hm_world_new(&(hm_world_options){.size = 1}, &error), bad, "options.size");
    assert_refused(hm_world_add(NULL, tile, NULL, NULL, &error), bad, "world");
    assert_refused(hm_world_add(world, NULL, NULL, NULL, &error), bad, "shape");
    assert_refused(hm_world_add(world, tile, &lost, NULL, &error), bad, "pose.x");
    assert_refused(hm_world_add(world, tile, NULL, &(hm_body_options){.flags = 64}, &error), bad,
                   "options.flags");
    assert_refused(hm_world_set_flags(world, id, 256, true, &error), bad, "flags");
    assert_refused(hm_world_set_shape(world, id, NULL, &error), bad, "shape");
    assert_refused(hm_world_body(world, id, NULL, &error), bad, "body");
    assert_refused(hm_world_move(world, NULL, NULL, 1, &error), bad, "ids");
    assert_refused(hm_world_update(NULL, &error), bad, "world");
    assert_int_equal(hm_world_body_count(world), 1);
    size_t count = 1;
    assert_true(!hm_world_pairs(NULL, &count) && !hm_world_pair_users(NULL, NULL) && count == 0);
    hm_world_free(NULL);
}

TEST(bad_queries_are_named) {
    const int32_t bad = HM_ERROR_ARGUMENT;
    const hm_vec zero = {0, 0};
    const hm_vec lost = {0, NAN};
    hm_hit hit = {.time = 7};
    assert_refused(hm_world_at_point(NULL, zero, NULL, NULL, 0, &error), bad, "world");
    assert_refused(hm_world_at_point(world, lost, NULL, NULL, 0, &error), bad, "point.y");
    assert_refused(hm_world_at_point(world, zero, NULL, NULL, 1, &error), bad, "ids");
    assert_refused(hm_world_within(world, NULL, NULL, NULL, NULL, 0, &error), bad, "shape");
    assert_refused(hm_world_nearest(world, tile, NULL, -1, NULL, NULL, &error), bad, "limit");
    assert_refused(hm_world_nearest(world, NULL, NULL, 1, NULL, NULL, &error), bad, "shape");
    assert_refused(hm_world_ray(world, lost, zero, NULL, &hit, &error), bad, "from.y");
    assert_refused(hm_world_sweep(world, tile, NULL, lost, NULL, &hit, &error), bad, "move.y");
    assert_refused(hm_world_ray_all(world, zero, zero, NULL, NULL, 1, &error), bad, "hits");
    assert_refused(hm_world_ray(world, zero, zero, &(hm_filter){.size = 2}, &hit, &error), bad,
                   "filter.size");
    assert_true(hit.time == 7);
}

TEST(a_bullet_meets_what_it_crosses_earliest_first) {
    hm_id target = add(tile, 200, -8, 0, 0);
    hm_id wall = add(tile, 100, -8, HM_BODY_STILL, 0);
    hm_id shot = add(bullet, 0, 0, HM_BODY_FAST, 0);
    move_to(shot, hm_pose_at(400, 0));
    update_and_expect(0, 2, 2);
    const hm_event *began = hm_world_events(world, HM_EVENT_BEGAN, NULL);
    assert_true(began[0].a == wall && began[1].a == target && began[0].swept);
    assert_near(began[0].time, 99.0 / 400, 1e-5);
    assert_near(began[0].point.x, 100, 1e-3);
    update_and_expect(0, 0, 0);
    assert_true(hm_world_teleport(world, &shot, NULL, 1, NULL));
    update_and_expect(0, 0, 0);
}

TEST(a_fast_body_is_swept_through_its_turn) {
    hm_shape *blade = hm_rect(-50, -1, 100, 2, NULL);
    hm_id spinner = add(blade, 0, 0, HM_BODY_FAST, 0);
    hm_shape_release(blade);
    hm_id struck = add(bullet, 30, 30, 0, 0);
    add(bullet, 30, -30, 0, 0);
    update_and_expect(0, 0, 0);
    move_to(spinner, hm_pose_make(0, 0, hm_radians(90), 1, 1, 0, 0));
    update_and_expect(0, 1, 1);
    const hm_event *began = hm_world_events(world, HM_EVENT_BEGAN, NULL);
    assert_true(began->b == struck);
    assert_near(hm_radians(90 * began->time), hm_radians(45) - asin(2 / sqrt(1800)), 1e-3);
}

TEST(a_turn_worked_out_in_floats_is_swept_too) {
    hm_shape *blade = hm_rect(-50, -1, 100, 2, NULL);
    hm_id spinner = add(blade, 0, 0, HM_BODY_FAST, 0);
    hm_shape_release(blade);
    add(bullet, 30, 30, 0, 0);
    move_to(spinner, (hm_pose){cosf(1.5F), sinf(1.5F), -sinf(1.5F), cosf(1.5F), 0, 0});
    update_and_expect(0, 1, 1);
}

TEST(a_fast_body_that_changes_scale_is_swept_at_its_new_size) {
    add(tile, 100, 2, 0, 0);
    hm_id shot = add(bullet, 0, 0, HM_BODY_FAST, 0);
    move_to(shot, hm_pose_make(200, 0, 0, 3, 3, 0, 0));
    update_and_expect(0, 1, 1);
    move_to(shot, hm_pose_make(0, 0, 0, 0, 0, 0, 0));
    update_and_expect(0, 0, 0);
    move_to(shot, hm_pose_make(200, 0, 0, 3, 3, 0, 0));
    update_and_expect(0, 1, 1);
}

TEST(a_point_between_flush_bodies_picks_one) {
    const uint8_t solid[4] = {1, 1, 1, 1};
    hm_shape *art = hm_mask_from_pixels(&(hm_pixels){solid, 2, 2, 0, HM_PIXELS_ALPHA}, NULL, NULL);
    hm_id grid[3][3];
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        double scale = i % 2 ? 8 : 1;
        hm_pose pose = hm_pose_make(16 * (i % 3), 16 * row, 0, scale, scale, 0, 0);
        grid[row][i % 3] = hm_world_add(world, i % 2 ? art : tile, &pose, NULL, NULL);
    }
    hm_shape_release(art);
    for (int y = 0; y <= 48; y += 8) {
        for (int x = 0; x <= 48; x += 8) {
            hm_id ids[4];
            size_t count = hm_world_at_point(world, (hm_vec){x, y}, NULL, ids, 4, NULL);
            assert_int_equal(count, x < 48 && y < 48);
            assert_true(count == 0 || ids[0] == grid[y / 16][x / 16]);
        }
    }
}

TEST(a_point_picks_a_segment_that_it_is_on) {
    hm_shape *line = hm_segment(0, 0, 10, 0, NULL);
    add(line, 0, 5, 0, 0);
    hm_shape_release(line);
    assert_int_equal(hm_world_at_point(world, (hm_vec){4, 5}, NULL, NULL, 0, NULL), 1);
    assert_int_equal(hm_world_at_point(world, (hm_vec){4, 5.01}, NULL, NULL, 0, NULL), 0);
}

TEST(the_longest_ray_finds_a_far_body) {
    for (int i = 0; i < 100; i++) {
        add(tile, 20 * i, 50, 0, 0);
    }
    hm_id far = add(tile, 9e8, 9e8, 0, 0);
    hm_vec move = {HM_MAX_MOVE, HM_MAX_MOVE};
    assert_true(hm_world_ray(world, (hm_vec){100, 101}, move, NULL, NULL, NULL) == far);
}

TEST(still_terrain_that_is_edited_changes_its_contacts) {
    hm_shape *ground = hm_mask_new(64, 64, NULL);
    add(ground, 0, 0, HM_BODY_STILL, 0);
    add(tile, 8, 8, 0, 0);
    update_and_expect(0, 0, 0);
    assert_true(hm_mask_set(ground, 10, 10, true, NULL, NULL));
    update_and_expect(1, 1, 0);
    assert_true(hm_mask_set(ground, 10, 10, false, NULL, NULL));
    update_and_expect(0, 0, 1);
    hm_shape_release(ground);
}

TEST(a_body_that_shrank_to_nothing_and_was_removed_is_gone) {
    for (uint32_t flags = 0; flags <= HM_BODY_STILL; flags++) {
        hm_world_free(world);
        world = hm_world_new(NULL, NULL);
        hm_id id = add(tile, 0, 0, flags, 0);
        assert_true(hm_world_update(world, NULL) && hm_world_update(world, NULL));
        move_to(id, (hm_pose){0});
        assert_true(hm_world_remove(world, id, NULL));
        assert_int_equal(hm_world_at_point(world, (hm_vec){5, 5}, NULL, NULL, 0, NULL), 0);
    }
}

enum {
    DRIFTERS = 30
};

/* Unsticks each of a crowd that has drifted into place over so many frames. */
static void unstick_drifters(uint64_t seed, int frames, hm_vec *moved) {
    hm_world_free(world);
    world = hm_world_new(NULL, NULL);
    hm_id ids[DRIFTERS];
    for (int left = frames; left >= 0; left--) {
        dice d = {seed};
        for (size_t i = 0; i < DRIFTERS; i++) {
            double x = roll(&d, 0, 120) + left * (i % 2 ? 1 : -1);
            double y = roll(&d, 0, 120) + left * (i % 3 ? 1 : -1);
            ids[i] = left == frames ? add(tile, x, y, 0, 0) : ids[i];
            move_to(ids[i], hm_pose_make(x, y, (double)i, 1, 1, 0, 0));
        }
        assert_true(hm_world_update(world, NULL));
    }
    for (size_t i = 0; i < DRIFTERS; i++) {
        assert_true(hm_world_unstick(world, ids[i], NULL, &moved[i], NULL));
    }
}

TEST(unsticking_does_not_depend_on_how_bodies_came_there) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        hm_vec fresh[DRIFTERS];
        hm_vec drifted[DRIFTERS];
        unstick_drifters(seed, 0, fresh);
        unstick_drifters(seed, 2, drifted);
        assert_memory_equal(fresh, drifted, sizeof fresh);
    }
}

TEST(a_shallow_overlap_with_a_long_skewed_ellipse_does_not_crush) {
    hm_shape *shapes[] = {hm_ellipse(19, -4, 3, 23, NULL), hm_rect(1, -4, 3, 1, NULL)};
    const hm_pose poses[] = {{3, 2, -8, -3, 4, 0.8}, {2, 13, 1, 7, -5.8, -14}};
    hm_push_result push;
    hm_push_out_result freed;
    assert_true(hm_push(shapes[1], &poses[1], shapes[0], &poses[0], &push, NULL));
    hm_world_add(world, shapes[0], &poses[0], NULL, NULL);
    hm_id id = hm_world_add(world, shapes[1], &poses[1], NULL, NULL);
    assert_true(hm_world_push_out(world, id, NULL, &freed, NULL));
    assert_false(freed.crushed);
    assert_near(hypot(freed.moved.x, freed.moved.y), push.depth, 0.01);
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
}

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_body_that_shrank_to_nothing_and_was_removed_is_gone),
        WORLD_TEST(an_empty_world_has_no_answers),
        WORLD_TEST(rectangles_pair_only_past_touching),
        WORLD_TEST(a_removed_body_ends_its_contacts_with_its_user_value),
        WORLD_TEST(a_stale_id_is_never_another_body),
        WORLD_TEST(a_slot_that_runs_out_of_generations_is_retired),
        WORLD_TEST(a_bad_batch_moves_nothing_and_names_the_entry),
        WORLD_TEST(bad_changes_are_named),
        WORLD_TEST(bad_queries_are_named),
        WORLD_TEST(a_bullet_meets_what_it_crosses_earliest_first),
        WORLD_TEST(a_fast_body_is_swept_through_its_turn),
        WORLD_TEST(a_turn_worked_out_in_floats_is_swept_too),
        WORLD_TEST(a_fast_body_that_changes_scale_is_swept_at_its_new_size),
        WORLD_TEST(a_point_between_flush_bodies_picks_one),
        WORLD_TEST(a_point_picks_a_segment_that_it_is_on),
        WORLD_TEST(the_longest_ray_finds_a_far_body),
        WORLD_TEST(still_terrain_that_is_edited_changes_its_contacts),
        WORLD_TEST(a_shallow_overlap_with_a_long_skewed_ellipse_does_not_crush),
        WORLD_TEST(unsticking_does_not_depend_on_how_bodies_came_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
