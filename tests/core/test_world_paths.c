/* The paths of fast bodies: long ones, bent ones, and ones that end on a line. */
#include "support/world_model.h"
#include "world/records.h"
#include "world/world.h"

static hm_id add(hm_world *world, hm_shape *shape, hm_pose pose, uint32_t flags) {
    hm_id id = hm_world_add(world, shape, &pose, &(hm_body_options){.flags = flags}, NULL);
    hm_shape_release(shape);
    assert_int_not_equal(id, 0);
    return id;
}

static size_t begins_after_move(hm_world *world, hm_id id, hm_pose pose, const hm_event **began) {
    size_t count;
    assert_true(hm_world_move(world, &id, &pose, 1, NULL) && hm_world_update(world, NULL));
    *began = hm_world_events(world, HM_EVENT_BEGAN, &count);
    return count;
}

static void add_to_model(world_model *model, dice *d, const hm_shape *shape, uint32_t flags) {
    model_body *added = &model->bodies[model->count++];
    double x = roll(d, 0, 1500);
    *added = (model_body){.swept_from = hm_pose_at(x, roll(d, 0, 1500))};
    uint32_t layers = (uint32_t)roll_int(d, 1, 3);
    hm_body_options options = {
        .flags = flags, .layers = layers, .ignores = (uint32_t)roll_int(d, 0, 2)};
    added->body = (hm_body){shape, added->swept_from, 0, flags, layers, options.ignores};
    SUCCEED(added->id = hm_world_add(model->world, shape, &added->body.pose, &options, &error));
}

/* Each fast body makes short moves and long ones, among still, slow and other fast bodies. */
static uint64_t play_long_paths(int32_t threads, size_t count, int frames, bool trusting) {
    static const uint32_t flags[] = {HM_BODY_STILL, HM_BODY_STILL, HM_BODY_STILL, 0, HM_BODY_FAST};
    hm_shape *shapes[2];
    SUCCEED(shapes[0] = hm_rect(0, 0, 12, 12, &error));
    SUCCEED(shapes[1] = hm_circle(0, 0, 9, &error));
    world_model *model = model_new(threads, false);
    model->trusting = trusting;
    dice d = {1};
    for (size_t i = 0; i < count; i++) {
        add_to_model(model, &d, shapes[i % 2], flags[i % COUNT(flags)]);
    }
    for (int frame = 0; frame < frames; frame++) {
        for (model_body *body = model->bodies; body < model->bodies + count; body++) {
            if (body->body.flags & HM_BODY_FAST) {
                double part = roll_chance(&d, 0.7) ? 1 : 0.03;
                body->body.pose.x += part * (roll(&d, 0, 1500) - body->body.pose.x);
                body->body.pose.y += part * (roll(&d, 0, 1500) - body->body.pose.y);
                SUCCEED(hm_world_move(model->world, &body->id, &body->body.pose, 1, &error));
            }
        }
        model_update(model);
    }
    assert_true(model->world->long_paths.capacity > 0 && (trusting || model->swept_seen > 100));
    uint64_t digest = model->digest;
    model_free(model);
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
    return digest;
}

TEST(long_paths_give_the_events_of_trying_every_pair) {
    assert_int_equal(play_long_paths(1, 500, 6, false), play_long_paths(3, 500, 6, true));
}

TEST(long_paths_survive_each_failed_allocation) {
    heap_watch watch = {0};
    watch_heap(&watch);
    uint64_t digest = play_long_paths(1, 170, 2, true);
    for (long refused = 1, calls = watch.calls; refused <= calls; refused++) {
        watch = (heap_watch){.refuse_call = refused};
        assert_int_equal(play_long_paths(1, 170, 2, true), digest);
        assert_int_equal(watch.live_blocks, 0);
    }
    watch_heap(NULL);
}

/* The point's second move ends `past` beyond a line, and its third goes on. */
static size_t begins_of_crossing(hm_shape *line, double slope, double past) {
    hm_world *world = hm_world_new(NULL, NULL);
    add(world, line, hm_pose_at(100, 0), HM_BODY_STILL);
    hm_id shot = add(world, hm_point(0, 0, NULL), hm_pose_at(50, -50 * slope), HM_BODY_FAST);
    size_t count = 0;
    const hm_event *began;
    for (int step = -1; step <= 2; step++) {
        double along = 25 * step + past;
        count += begins_after_move(world, shot, hm_pose_at(100 + along, along * slope), &began);
    }
    hm_world_free(world);
    return count;
}

static hm_shape *grouped(hm_shape *first, hm_shape *second) {
    hm_shape *group = hm_group((const hm_shape *[]){first, second}, NULL, 2, NULL);
    hm_shape_release(first);
    hm_shape_release(second);
    return group;
}

TEST(a_point_that_stops_on_a_line_begins_one_contact) {
    const double slopes[] = {0, 0.5, -7};
    for (size_t i = 0; i < COUNT(slopes); i++) {
        for (int step = -60; step <= 60; step++) {
            double past = step * HM_TOUCH / 20;
            hm_shape *line = hm_segment(0, -900, 0, 900, NULL);
            hm_shape *joint =
                grouped(hm_segment(0, -900, 0, 0, NULL), hm_segment(0, 0, 0, 900, NULL));
            assert_int_equal(begins_of_crossing(line, slopes[i], past), 1);
            assert_int_equal(begins_of_crossing(joint, slopes[i], past), 1);
        }
        /* A wall is no line, even in a group that has one. */
        hm_shape *wall = hm_rect(0, -900, 200, 1800, NULL);
        assert_int_equal(
            begins_of_crossing(grouped(wall, hm_segment(0, 950, 9, 950, NULL)), slopes[i], 0), 1);
    }
}

/* Long thin bodies that turn as they go, against hm_sweep_turning on every pair. */
TEST(turning_bodies_begin_when_a_turning_sweep_hits) {
    enum {
        BODIES = 120
    };
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *bar = hm_rect(10, 0, 40, 4, NULL);
    hm_id ids[BODIES];
    hm_pose from[BODIES];
    hm_pose to[BODIES];
    hm_motion motions[BODIES];
    dice d = {3};
    for (size_t i = 0; i < BODIES; i++) {
        double at[4];
        for (size_t j = 0; j < COUNT(at); j++) {
            at[j] = j < 2 ? roll(&d, 0, 900) : at[j - 2] + roll(&d, -1, 1) * (i % 4 ? 30 : 600);
        }
        from[i] = hm_pose_make(at[0], at[1], (double)i, 1, 1, 0, 0);
        to[i] = hm_pose_make(at[2], at[3], (double)i + roll(&d, -3, 3), 1, 1, 0, 0);
        motions[i] = hm_motion_between(&from[i], &to[i], (hm_vec){30, 2});
        ids[i] = add(world, hm_shape_retain(bar), from[i], HM_BODY_FAST);
    }
    size_t expected = 0;
    for (size_t i = 0; i < BODIES; i++) {
        for (size_t j = i + 1; j < BODIES; j++) {
            hm_hit hit;
            expected += hm_sweep_turning(bar, &from[i], &motions[i], bar, &from[j], &motions[j],
                                         1e-3, &hit, NULL) &&
                        !hit.starts_overlapping;
        }
    }
    size_t count;
    assert_true(hm_world_update(world, NULL));
    assert_true(hm_world_move(world, ids, to, BODIES, NULL) && hm_world_update(world, NULL));
    hm_world_events(world, HM_EVENT_BEGAN, &count);
    assert_true(expected > 50 && world->long_paths.capacity > 0);
    assert_int_equal(count, expected);
    hm_world_free(world);
    hm_shape_release(bar);
}

static void go_through(hm_world *world, hm_id id, hm_pose pose) {
    assert_true(hm_reserve_waypoints(&world->state, 1, NULL));
    hm_add_waypoint(&world->state, slot_of_id(id), &pose);
}

TEST(a_path_goes_through_its_waypoints_for_one_frame) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_id hero = add(world, hm_circle(0, 0, 1, NULL), hm_pose_at(0, 0), HM_BODY_FAST);
    hm_id on_path = add(world, hm_circle(0, 0, 1, NULL), hm_pose_at(52, 100), HM_BODY_STILL);
    hm_id on_chord = add(world, hm_circle(0, 0, 1, NULL), hm_pose_at(50, 50), HM_BODY_STILL);
    const hm_event *began;
    go_through(world, hero, hm_pose_at(0, 100));
    assert_int_equal(begins_after_move(world, hero, hm_pose_at(100, 100), &began), 1);
    assert_true(began->b == on_path && began->swept && fabs(began->time - 0.75) < 1e-6);
    assert_true(fabs(began->point.x - 51) < 1e-4 && fabs(began->point.y - 100) < 1e-4);
    assert_int_equal(begins_after_move(world, hero, hm_pose_at(0, 0), &began), 1);
    assert_int_equal(began->b, on_chord);

    go_through(world, hero, hm_pose_at(50, 50));
    assert_true(hm_world_teleport(world, &hero, NULL, 1, NULL));
    assert_int_equal(begins_after_move(world, hero, hm_pose_at(0, 0), &began), 0);
    hm_world_free(world);
}

TEST(two_bent_paths_meet_only_if_they_are_there_together) {
    for (int late = 0; late < 2; late++) {
        hm_world *world = hm_world_new(NULL, NULL);
        hm_id gone = add(world, hm_circle(0, 0, 1, NULL), hm_pose_at(-90, 0), HM_BODY_FAST);
        hm_id a = add(world, hm_circle(0, 0, 1, NULL), hm_pose_at(0, 0), HM_BODY_FAST);
        hm_id b = add(world, hm_circle(0, 0, 1, NULL), hm_pose_at(30, -40), HM_BODY_FAST);
        go_through(world, gone, hm_pose_at(-50, 0));
        go_through(world, a, hm_pose_at(0, 20));
        /* More corners than are kept. */
        for (int i = 1; i <= 2 * HM_MOST_WAYPOINTS; i++) {
            go_through(world, b, hm_pose_at(30, -40 + i));
        }
        assert_true(hm_world_remove(world, gone, NULL));
        /* a is at (30, 20) halfway through the frame, and so is b unless it is late. */
        hm_pose end = hm_pose_at(80, 20);
        assert_true(hm_world_move(world, &a, &end, 1, NULL));
        const hm_event *began;
        assert_int_equal(begins_after_move(world, b, hm_pose_at(30, late ? 30 : 80), &began),
                         !late);
        assert_true(late || (began->time > 0.48 && began->time < 0.5));
        hm_world_free(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_paths_give_the_events_of_trying_every_pair),
        cmocka_unit_test(long_paths_survive_each_failed_allocation),
        cmocka_unit_test(a_point_that_stops_on_a_line_begins_one_contact),
        cmocka_unit_test(turning_bodies_begin_when_a_turning_sweep_hits),
        cmocka_unit_test(a_path_goes_through_its_waypoints_for_one_frame),
        cmocka_unit_test(two_bent_paths_meet_only_if_they_are_there_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
