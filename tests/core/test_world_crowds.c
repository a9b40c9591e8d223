/* Large and awkward crowds of boxes: their pairs, their memory, and threads. */
#include "broadphase/partitions.h"
#include "support/specimen.h"
#include "world/world.h"

#include <pthread.h>

typedef enum {
    EVEN,
    CLUSTERS,
    POWER_LAW,
    THIN,
    A_FEW_TALL,
    COLUMN,
    ROW,
    ISLANDS,
    COVERED,
    GRID,
    HALF_STILL,
    LAYOUT_COUNT
} layout;

typedef struct {
    hm_world *world;
    size_t count;
    hm_id *ids;
    hm_pose *poses; /* of a unit square */
    bool half_still;
} crowd;

/* On a quarter-unit grid, so that the reference's arithmetic is exact and many boxes touch. */
static double quarters(dice *d, double low, double high) {
    return floor(4 * roll(d, low, high)) / 4;
}

static hm_pose draw_box(layout kind, size_t i, size_t count, dice *d) {
    double side = floor(56 * sqrt((double)count));
    hm_pose box = {0};
    box.a = quarters(d, 8, 64);
    box.d = quarters(d, 8, 64);
    box.x = quarters(d, 0, kind == COLUMN ? 8 : kind == ROW ? side * 30 : side);
    box.y = quarters(d, 0, kind == ROW ? 8 : kind == COLUMN ? side * 30 : side);
    if (kind == CLUSTERS) {
        box.x = floor(box.x / 16) + side * (double)(i % 7);
        box.y = floor(box.y / 16) + side * (double)(i % 3);
    } else if (kind == POWER_LAW) {
        box.a = box.d = floor(4 / roll(d, 0.001, 1));
    } else if (kind == THIN) {
        box.a = i % 2 ? 900 : 1;
        box.d = i % 2 ? 1 : 900;
    } else if (kind == A_FEW_TALL) {
        box.d = i % 50 ? 1 : side;
    } else if (kind == ISLANDS) {
        box.x += i % 2 ? -1e8 : 0;
        box.y += i % 5 ? 0 : 1e8;
    } else if (kind == COVERED && i == count / 2) {
        box = (hm_pose){2e8, 0, 0, 2e8, -1e8, -1e8};
    } else if (kind == GRID) {
        box =
            (hm_pose){i % 3 ? 16 : 20, 0, 0, 16, 16 * (double)(i % 20), 16 * floor((double)i / 20)};
    }
    return box;
}

static crowd crowd_new(layout kind, size_t count, int32_t threads) {
    hm_world_options options = {.size = sizeof options, .threads = threads};
    crowd c = {hm_world_new(&options, NULL), count, calloc(count, sizeof(hm_id)),
               calloc(count, sizeof(hm_pose)), kind == HALF_STILL};
    hm_shape *unit = hm_rect(0, 0, 1, 1, NULL);
    dice d = {kind};
    for (size_t i = 0; i < count; i++) {
        hm_body_options body = {.flags = c.half_still && i % 2 ? HM_BODY_STILL : 0, .user = i};
        c.poses[i] = draw_box(kind, i, count, &d);
        c.ids[i] = hm_world_add(c.world, unit, &c.poses[i], &body, NULL);
    }
    hm_shape_release(unit);
    return c;
}

static void crowd_free(crowd *c) {
    hm_world_free(c->world);
    free(c->ids);
    free(c->poses);
}

static bool boxes_overlap(const hm_pose *a, const hm_pose *b) {
    return (a->x < b->x + b->a) & (b->x < a->x + a->a) & (a->y < b->y + b->d) &
           (b->y < a->y + a->d);
}

static void check_against_all_pairs(const crowd *c) {
    size_t count;
    const hm_user_pair *users = hm_world_pair_users(c->world, &count);
    size_t next = 0;
    for (size_t i = 0; i < c->count; i++) {
        for (size_t j = i + 1; j < c->count; j++) {
            if (boxes_overlap(&c->poses[i], &c->poses[j]) && !(c->half_still && i % 2 && j % 2)) {
                assert_true(next < count && users[next].a == i && users[next].b == j);
                next++;
            }
        }
    }
    assert_true(next == count && count > 0);
}

TEST(every_layout_gives_the_pairs_of_trying_all) {
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        for (int plain = 0; plain < 2; plain++) {
            assert_true(hm_set_simd(plain ? "plain" : "auto", NULL));
            crowd c = crowd_new(kind, plain ? 700 : 2500, plain ? 1 : 3);
            assert_true(hm_world_update(c.world, NULL));
            check_against_all_pairs(&c);
            crowd_free(&c);
        }
    }
    assert_true(hm_set_simd("auto", NULL));
}

static void assert_same_results(const crowd *a, const crowd *b) {
    size_t count_a;
    size_t count_b;
    const hm_pair *pairs_a = hm_world_pairs(a->world, &count_a);
    const hm_pair *pairs_b = hm_world_pairs(b->world, &count_b);
    assert_true(count_a == count_b && count_a > 0);
    assert_true(memcmp(pairs_a, pairs_b, count_a * sizeof *pairs_a) == 0);
}

static void play_frame(crowd *c, int frame) {
    for (size_t i = 0; i < c->count; i++) {
        c->poses[i].x += ((double)(i % 7) - 3) * (frame / 5 % 2 ? 1 : -1);
    }
    assert_true(hm_world_move(c->world, c->ids, c->poses, c->count, NULL));
    assert_true(hm_world_update(c->world, NULL));
}

TEST(every_layout_gives_them_while_it_moves) {
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        assert_true(hm_set_simd(kind % 3 ? "auto" : "plain", NULL));
        crowd c = crowd_new(kind, 600, 1 + (int32_t)kind % 2);
        for (size_t frame = 0; frame < 14; frame++) {
            c.poses[frame * 37].y += 9;
            play_frame(&c, (int)frame);
            check_against_all_pairs(&c);
        }
        crowd_free(&c);
    }
    assert_true(hm_set_simd("auto", NULL));
}

TEST(threads_give_the_same_pairs_in_the_same_order) {
    crowd alone = crowd_new(EVEN, 30000, 1);
    crowd shared = crowd_new(EVEN, 30000, 4);
    for (int frame = 0; frame < 7; frame++) {
        play_frame(&alone, frame);
        play_frame(&shared, frame);
        assert_same_results(&alone, &shared);
    }
    crowd_free(&alone);
    crowd_free(&shared);
}

TEST(threads_move_bodies_in_any_order_and_the_last_move_wins) {
    crowd c = crowd_new(EVEN, 20000, 3);
    hm_id first = c.ids[0];
    for (int repeated = 0; repeated < 2; repeated++) {
        assert_true(hm_world_update(c.world, NULL));
        c.ids[0] = c.ids[c.count - 1];
        c.ids[c.count - 1] = repeated ? c.ids[0] : first;
        assert_true(hm_world_move(c.world, c.ids, c.poses, c.count, NULL));
        hm_body body;
        assert_true(hm_world_body(c.world, first, &body, NULL));
        assert_memory_equal(&body.pose, &c.poses[c.count - 1], sizeof body.pose);
    }
    hm_error error;
    c.poses[19000].x = c.poses[9000].x = NAN;
    assert_false(hm_world_move(c.world, c.ids, c.poses, c.count, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "poses[9000]");
    crowd_free(&c);
}

typedef struct {
    const hm_world *world;
    uint64_t sum;
} asking;

static void *ask_many(void *argument) {
    asking *job = argument;
    for (int i = 0; i < 500; i++) {
        hm_vec from = {5 * i, 3 * i};
        job->sum += hm_world_at_point(job->world, from, NULL, NULL, 0, NULL);
        job->sum += hm_world_ray(job->world, from, (hm_vec){90, -70}, NULL, NULL, NULL);
    }
    return NULL;
}

TEST(queries_may_run_on_many_threads_after_an_update) {
    crowd c = crowd_new(HALF_STILL, 2000, 2);
    play_frame(&c, 0);
    play_frame(&c, 1);
    asking jobs[4] = {{c.world, 0}, {c.world, 0}, {c.world, 0}, {c.world, 0}};
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, ask_many, &jobs[i]), 0);
    }
    ask_many(&jobs[3]);
    for (size_t i = 0; i < COUNT(threads); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(jobs[i].sum == jobs[3].sum && jobs[i].sum > 0);
    }
    crowd_free(&c);
}

/* ---- Layers with few bodies ---- */

enum {
    RARE_BODIES = 60
};

typedef struct {
    const hm_world *world;
    uint32_t layers;
} layer_choice;

static bool accept_on_layers(void *user, hm_id id, int32_t member) {
    (void)member;
    const layer_choice *choice = user;
    hm_body body;
    return hm_world_body(choice->world, id, &body, NULL) && body.layers & choice->layers;
}

/* Returns how many bodies are on the layers. */
static size_t check_layer_filter(const hm_world *world, uint32_t layers, hm_vec from) {
    const hm_filter filters[] = {{.size = sizeof(hm_filter), .layers = layers},
                                 {.size = sizeof(hm_filter),
                                  .accept = accept_on_layers,
                                  .user = &(layer_choice){world, layers}}};
    hm_shape *bar = hm_rect(0, -9000, 1, 18000, NULL);
    hm_shape *dot = hm_point(0, 0, NULL);
    hm_pose at = hm_pose_at(from.x, from.y);
    hm_id answers[2][2];
    for (size_t i = 0; i < 2; i++) {
        answers[i][0] =
            hm_world_sweep_all(world, bar, NULL, (hm_vec){9000, 0}, &filters[i], NULL, 0, NULL);
        answers[i][1] = hm_world_nearest(world, dot, &at, HM_NO_LIMIT, &filters[i], NULL, NULL);
    }
    assert_memory_equal(answers[0], answers[1], sizeof answers[0]);
    hm_shape_release(bar);
    hm_shape_release(dot);
    return (size_t)answers[0][0];
}

/* The first of the crowd go on the layers 2, 4, 8 and both 4 and 8. */
static crowd crowd_with_rare_layers(void) {
    crowd c = crowd_new(HALF_STILL, 4400, 1);
    for (size_t i = 0; i < RARE_BODIES; i++) {
        const uint32_t layers[] = {2, 4, 8, 12, 2};
        assert_true(hm_world_set_layers(c.world, c.ids[i], layers[i % COUNT(layers)], 0, NULL));
    }
    return c;
}

static void change_rare_body(crowd *c, dice *d, hm_vec to) {
    hm_id *id = &c->ids[roll_int(d, 0, RARE_BODIES - 1)];
    hm_pose pose = hm_pose_at(to.x, to.y);
    hm_body body;
    assert_true(hm_world_body(c->world, *id, &body, NULL));
    switch (roll_int(d, 0, 3)) {
    case 0:
        assert_true(hm_world_move(c->world, id, &pose, 1, NULL));
        break;
    case 1:
        assert_true(hm_world_set_layers(c->world, *id, (uint32_t)roll_int(d, 1, 15), 0, NULL));
        break;
    case 2:
        assert_true(hm_world_set_flags(c->world, *id, HM_BODY_DISABLED,
                                       !(body.flags & HM_BODY_DISABLED), NULL));
        break;
    default:
        assert_true(hm_world_remove(c->world, *id, NULL));
        *id = hm_world_add(c->world, body.shape, &pose, &(hm_body_options){.layers = 2}, NULL);
    }
}

TEST(a_filter_to_rare_layers_sees_every_change) {
    crowd c = crowd_with_rare_layers();
    assert_true(hm_world_update(c.world, NULL));
    assert_int_equal(c.world->broadphase->rare.indexed, 14);
    assert_int_equal(check_layer_filter(c.world, 14, (hm_vec){0, 0}), RARE_BODIES);
    dice d = {1};
    for (long round = 0; round < rounds_to_run(60); round++) {
        hm_vec to = {roll(&d, 0, 3000), 0};
        to.y = roll(&d, 0, 3000);
        change_rare_body(&c, &d, to);
        assert_true(roll_chance(&d, 0.4) || hm_world_update(c.world, NULL));
        for (uint32_t layers = 2; layers <= 14; layers += 2) {
            check_layer_filter(c.world, layers, to);
        }
    }
    crowd_free(&c);
}

TEST(a_rare_layer_is_indexed_after_any_failed_allocation) {
    heap_watch watch = {0};
    watch_heap(&watch);
    bool refused = true;
    for (long call = 1; refused; call++) {
        crowd c = crowd_with_rare_layers();
        watch.refuse_call = watch.calls + call;
        refused = !hm_world_sync(c.world, NULL);
        watch.refuse_call = 0;
        assert_int_equal(check_layer_filter(c.world, 2, (hm_vec){0, 0}), RARE_BODIES * 2 / 5);
        assert_int_equal(c.world->broadphase->rare.indexed, 14);
        crowd_free(&c);
    }
    assert_int_equal(watch.live_blocks, 0);
    watch_heap(NULL);
}

/* ---- Memory and limits ---- */

TEST(a_steady_frame_allocates_nothing) {
    heap_watch watch = {0};
    watch_heap(&watch);
    for (int32_t threads = 1; threads <= 2; threads++) {
        crowd c = crowd_new(threads == 1 ? EVEN : HALF_STILL, 3000, threads);
        play_frame(&c, 0);
        long calls = watch.calls;
        for (int frame = 1; frame < 40; frame++) {
            play_frame(&c, frame);
            assert_true(hm_world_move(c.world, c.ids, &c.poses[frame], 1, NULL));
            hm_vec inside = {c.poses[frame].x + 1, c.poses[frame].y + 1};
            assert_true(hm_world_at_point(c.world, inside, NULL, NULL, 0, NULL) >= 2);
        }
        assert_int_equal(watch.calls, calls);
        crowd_free(&c);
    }
    assert_int_equal(watch.live_blocks, 0);
    watch_heap(NULL);
}

TEST(a_million_bodies_in_one_spot_are_an_error) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    for (int i = 0; i < 1000000; i++) {
        hm_world_add(world, box, NULL, NULL, NULL);
    }
    hm_error error;
    assert_false(hm_world_update(world, &error));
    assert_error(error, HM_ERROR_LIMIT, "16777216 pairs");
    hm_world_free(world);
    hm_shape_release(box);
}

TEST(an_update_over_the_limit_keeps_the_last_results_and_can_be_tried_again) {
    const size_t most = 700 * 699 / 2;
    hm_world_options options = {.size = sizeof options, .threads = 2, .max_pairs = most};
    hm_world *world = hm_world_new(&options, NULL);
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    for (int i = 0; i < 700; i++) {
        hm_world_add(world, box, NULL, NULL, NULL);
    }
    assert_true(hm_world_update(world, NULL));
    hm_id extra = hm_world_add(world, box, NULL, &(hm_body_options){.flags = HM_BODY_STILL}, NULL);
    hm_error error;
    assert_false(hm_world_update(world, &error));
    assert_error(error, HM_ERROR_LIMIT, "max_pairs");
    size_t count;
    hm_world_events(world, HM_EVENT_BEGAN, &count);
    assert_int_equal(count, most);
    assert_true(hm_world_remove(world, extra, NULL) && hm_world_update(world, NULL));
    hm_world_events(world, HM_EVENT_BEGAN, &count);
    assert_int_equal(count, 0);
    hm_world_pairs(world, &count);
    assert_int_equal(count, most);
    hm_world_free(world);
    hm_shape_release(box);
}

/* Each allocation of the updates that shrink the lists is refused once. */
TEST(a_pile_that_scatters_gives_its_memory_back) {
    heap_watch watch = {0};
    watch_heap(&watch);
    bool refused = true;
    for (long call = 1; refused; call++) {
        crowd c = crowd_new(ROW, 600, 1);
        assert_true(hm_world_move(c.world, c.ids, NULL, c.count, NULL) &&
                    hm_world_update(c.world, NULL));
        size_t scratch_of_pile = c.world->scratch.size;
        play_frame(&c, 0);
        watch.refuse_call = watch.calls + call;
        refused = !hm_world_update(c.world, NULL) || !hm_world_update(c.world, NULL);
        watch.refuse_call = 0;
        if (!refused) {
            const hm_world_state *held = &c.world->state;
            assert_true(held->contacts.capacity + held->event_capacity < 5000);
            assert_true(c.world->scratch.size < scratch_of_pile / 20);
        }
        check_against_all_pairs(&c);
        size_t count;
        assert_true(hm_world_move(c.world, c.ids, NULL, c.count, NULL) &&
                    hm_world_update(c.world, NULL));
        assert_int_equal(hm_world_pair_users(c.world, &count)[600 * 599 / 2 - 1].b, 599);
        crowd_free(&c);
    }
    assert_int_equal(watch.live_blocks, 0);
    watch_heap(NULL);
}

/* An argument is a pattern of tests to skip. */
int main(int argc, char **argv) {
    cmocka_set_skip_filter(argc > 1 ? argv[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_pairs_of_trying_all),
        cmocka_unit_test(every_layout_gives_them_while_it_moves),
        cmocka_unit_test(threads_move_bodies_in_any_order_and_the_last_move_wins),
        cmocka_unit_test(threads_give_the_same_pairs_in_the_same_order),
        cmocka_unit_test(queries_may_run_on_many_threads_after_an_update),
        cmocka_unit_test(a_filter_to_rare_layers_sees_every_change),
        cmocka_unit_test(a_rare_layer_is_indexed_after_any_failed_allocation),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_pile_that_scatters_gives_its_memory_back),
        cmocka_unit_test(a_million_bodies_in_one_spot_are_an_error),
        cmocka_unit_test(an_update_over_the_limit_keeps_the_last_results_and_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
