/* Long random sequences of every call on a world, against trying every body and every pair. */
#include "support/world_model.h"

enum {
    EDITABLE_SHAPE,
    SHAPE_COUNT = 10
};

static hm_shape *shapes[SHAPE_COUNT];

static int make_shapes(void **state) {
    (void)state;
    const hm_vec arrow[] = {{0, 0}, {30, 12}, {0, 24}, {9, 12}};
    uint8_t ring[16 * 16];
    for (int i = 0; i < 16 * 16; i++) {
        int x = 2 * (i % 16) - 15;
        int y = 2 * (i / 16) - 15;
        ring[i] = x * x + y * y < 225 && x * x + y * y > 80;
    }
    hm_pixels pixels = {ring, 16, 16, 0, HM_PIXELS_ALPHA};
    shapes[EDITABLE_SHAPE] = hm_mask_new(24, 24, NULL);
    shapes[1] = hm_rect(0, 0, 16, 16, NULL);
    shapes[2] = hm_rect(-4, -4, 8, 8, NULL);
    shapes[3] = hm_rect(0, 0, 96, 64, NULL);
    shapes[4] = hm_rect(0, 0, 2, 160, NULL);
    shapes[5] = hm_circle(0, 0, 12, NULL);
    shapes[6] = hm_segment(0, 0, 40, 8, NULL);
    shapes[7] = hm_polygon(arrow, COUNT(arrow), NULL);
    shapes[8] = hm_mask_from_pixels(&pixels, NULL, NULL);
    shapes[9] = hm_mask_from_rgba(ring, 0, 0, 0, 0, NULL);
    return 0;
}

static int release_shapes(void **state) {
    (void)state;
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        hm_shape_release(shapes[i]);
    }
    return 0;
}

typedef struct {
    uint64_t seed;
    size_t bodies;
    int steps;
    double update_chance;
    double still_chance;
    bool count_touching;
    bool drifting; /* every body that is not still moves a little in every frame */
} script;

typedef struct {
    script script;
    world_model *model;
    dice dice;
    double side;
} play;

static const hm_shape *any_shape(play *p) {
    return shapes[roll_int(&p->dice, 0, SHAPE_COUNT - 1)];
}

/* Often on a grid, so that bodies touch, and now and then turned, flattened or far away. */
static hm_pose any_pose(play *p) {
    double x = roll(&p->dice, 0, p->side);
    double y = roll(&p->dice, 0, p->side);
    int32_t choice = roll_int(&p->dice, 0, 99);
    if (choice < 40) {
        return hm_pose_at(8 * floor(x / 8), 8 * floor(y / 8));
    }
    if (choice < 60) {
        return hm_pose_make(x, y, roll(&p->dice, 0, 7), choice < 42 ? 0 : -1.5, 1.5, 0, 0);
    }
    return choice < 98 ? hm_pose_at(x, y) : hm_pose_at(1e8 + x / 16, -1e8 + y / 16);
}

/* More sets of layers ignore themselves than the broad phase has partitions for. */
static void any_layers(play *p, uint32_t *layers, uint32_t *ignores) {
    int32_t choice = roll_int(&p->dice, 0, 9);
    *layers = choice < 4 ? 0 : (uint32_t)roll_int(&p->dice, 1, choice < 7 ? 3 : 31);
    *ignores = choice < 4 ? 0 : choice % 2 ? *layers : (uint32_t)roll_int(&p->dice, 0, 31);
}

static void add_body(play *p) {
    hm_body_options options = {.size = sizeof options, .user = roll_bits(&p->dice)};
    options.flags |= roll_chance(&p->dice, p->script.still_chance) ? HM_BODY_STILL : 0;
    options.flags |= roll_chance(&p->dice, 0.05) ? HM_BODY_FAST : 0;
    options.flags |= roll_chance(&p->dice, 0.2) ? HM_BODY_REPORT_INSIDE : 0;
    any_layers(p, &options.layers, &options.ignores);
    model_body *added = &p->model->bodies[p->model->count++];
    *added = (model_body){.swept_from = any_pose(p)};
    added->body = (hm_body){any_shape(p),
                            added->swept_from,
                            options.user,
                            options.flags,
                            options.layers ? options.layers : 1,
                            options.ignores};
    SUCCEED(added->id = hm_world_add(p->model->world, added->body.shape, &added->body.pose,
                                     &options, &error));
}

static model_body *any_body(play *p) {
    return &p->model->bodies[roll_int(&p->dice, 0, (int32_t)p->model->count - 1)];
}

static void move_bodies(play *p, size_t count) {
    static hm_id ids[MODEL_BODIES];
    static hm_pose poses[MODEL_BODIES];
    bool teleport = roll_chance(&p->dice, 0.2);
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        model_body *body = any_body(p);
        hm_pose *pose = &body->body.pose;
        if (body->removed) {
            continue;
        }
        double range = body->body.flags & HM_BODY_FAST ? 100 : 6;
        pose->x += floor(roll(&p->dice, -range, range));
        pose->y += floor(roll(&p->dice, -range, range));
        if (teleport || (!(body->body.flags & HM_BODY_FAST) && roll_chance(&p->dice, 0.1))) {
            body->swept_from = *pose = any_pose(p);
        }
        ids[listed] = body->id;
        poses[listed++] = *pose;
    }
    SUCCEED((teleport ? hm_world_teleport : hm_world_move)(p->model->world, ids, poses, listed,
                                                           &error));
}

static void switch_flag(play *p, model_body *body) {
    uint32_t flag = 1U << roll_int(&p->dice, 0, 4);
    bool on = roll_chance(&p->dice, flag == HM_BODY_STILL ? p->script.still_chance : 0.3);
    if ((body->body.flags & (HM_BODY_FAST | HM_BODY_DISABLED)) != HM_BODY_FAST) {
        body->swept_from = body->body.pose;
    }
    body->body.flags = on ? body->body.flags | flag : body->body.flags & ~flag;
    SUCCEED(hm_world_set_flags(p->model->world, body->id, flag, on, &error));
}

static void check_body(const hm_world *world, const model_body *body) {
    hm_body got;
    assert_int_equal(hm_world_body(world, body->id, &got, NULL), !body->removed);
    if (!body->removed) {
        assert_true(got.shape == body->body.shape && got.user == body->body.user);
        assert_true(got.flags == body->body.flags && got.layers == body->body.layers);
        assert_true(got.ignores == body->body.ignores);
        assert_memory_equal(&got.pose, &body->body.pose, sizeof got.pose);
    }
}

static void change_body(play *p, model_body *body) {
    hm_world *world = p->model->world;
    hm_body *own = &body->body;
    switch (roll_int(&p->dice, 0, 5)) {
    case 0:
        own->shape = any_shape(p);
        SUCCEED(hm_world_set_shape(world, body->id, own->shape, &error));
        break;
    case 1:
        any_layers(p, &own->layers, &own->ignores);
        SUCCEED(hm_world_set_layers(world, body->id, own->layers, own->ignores, &error));
        own->layers += own->layers == 0;
        break;
    case 2:
        own->user = roll_bits(&p->dice);
        SUCCEED(hm_world_set_user(world, body->id, own->user, &error));
        break;
    case 3:
        body->removed = true;
        SUCCEED(hm_world_remove(world, body->id, &error));
        add_body(p);
        break;
    default:
        switch_flag(p, body);
    }
}

static void ask_anything(play *p) {
    hm_filter filter = {.size = sizeof filter, .skip = any_body(p)->id};
    filter.layers = roll_chance(&p->dice, 0.5) ? (uint32_t)roll_int(&p->dice, 0, 31) : 0;
    /* Off every edge, where a point has a rule of its own. */
    hm_pose pose = any_pose(p);
    pose.x += 0.3183;
    pose.y += 0.2718;
    hm_vec move = {roll(&p->dice, -300, 300), 0};
    move.y = roll_chance(&p->dice, 0.2) ? 0 : roll(&p->dice, -300, 300);
    const hm_shape *shape = any_shape(p);
    size_t capacity = roll_chance(&p->dice, 0.5) ? MODEL_BODIES : (size_t)roll_int(&p->dice, 0, 4);
    model_ask(p->model, shape, &pose, move, &filter, capacity);
}

static void drift_bodies(play *p) {
    for (model_body *body = p->model->bodies; body < p->model->bodies + p->model->count; body++) {
        dice own = {body->id};
        if (!body->removed && !(body->body.flags & HM_BODY_STILL)) {
            body->body.pose.x += roll_int(&own, -8, 8) / 4.0;
            body->body.pose.y += roll_int(&own, -8, 8) / 4.0;
            SUCCEED(hm_world_move(p->model->world, &body->id, &body->body.pose, 1, &error));
        }
    }
}

static void play_frame(play *p) {
    if (p->script.drifting) {
        drift_bodies(p);
    }
    if (p->script.drifting && roll_chance(&p->dice, 0.3)) {
        ask_anything(p);
    }
    model_update(p->model);
}

static void take_step(play *p) {
    model_body *body = any_body(p);
    int32_t choice = roll_int(&p->dice, 0, 99);
    if (roll_chance(&p->dice, p->script.update_chance)) {
        play_frame(p);
    } else if (choice < 45 && !body->removed) {
        change_body(p, body);
        check_body(p->model->world, body);
    } else if (choice < 85) {
        move_bodies(p, choice < 83 + p->script.drifting ? (size_t)choice % 8 : p->script.bodies);
    } else if (choice < 87) {
        SUCCEED(hm_mask_invert(shapes[EDITABLE_SHAPE], NULL, &error));
    } else {
        ask_anything(p);
    }
}

/* A moment of a trusting play, whose model holds no memory of its own. */
typedef struct {
    hm_snapshot *snapshot;
    uint64_t checksum;
    bool mask_is_solid;
    world_model model;
} moment;

static void save_moment(const play *p, moment *saved) {
    assert_true(hm_world_save(p->model->world, saved->snapshot, NULL));
    saved->checksum = hm_world_checksum(p->model->world, NULL);
    saved->mask_is_solid = hm_mask_get(shapes[EDITABLE_SHAPE], 0, 0);
    saved->model = *p->model;
}

static void restore_moment(const play *p, const moment *saved) {
    assert_true(hm_world_restore(p->model->world, saved->snapshot, NULL));
    assert_int_equal(hm_world_checksum(p->model->world, NULL), saved->checksum);
    *p->model = saved->model;
    /* A mask that no body held is the game's to put back. */
    bool held = false;
    for (const model_body *body = p->model->bodies; body < p->model->bodies + p->model->count;
         body++) {
        held |= !body->removed && body->body.shape == shapes[EDITABLE_SHAPE];
    }
    assert_true(held || hm_mask_fill(shapes[EDITABLE_SHAPE], saved->mask_is_solid, NULL, NULL));
}

/* Saves, plays other steps from here and from earlier moments, and comes back. */
static void take_detour(const play *straight, dice *d, moment *moments, int32_t count) {
    play other = *straight;
    moment *now = &moments[roll_int(d, 0, count - 1)];
    other.dice.state = roll_bits(d);
    save_moment(straight, now);
    for (int step = roll_int(d, 0, 20); step > 0; step--) {
        if (roll_chance(d, 0.1)) {
            restore_moment(&other, &moments[roll_int(d, 0, count - 1)]);
        }
        take_step(&other);
    }
    restore_moment(straight, now);
}

static void take_steps_with_detours(play *p) {
    static moment moments[4];
    dice d = {p->script.seed};
    for (size_t i = 0; i < COUNT(moments); i++) {
        moments[i].snapshot = hm_snapshot_new(NULL);
        save_moment(p, &moments[i]);
    }
    for (int step = 0; step < p->script.steps; step++) {
        if (roll_chance(&d, 60.0 / (p->script.steps + 500))) {
            take_detour(p, &d, moments, COUNT(moments));
        }
        take_step(p);
    }
    for (size_t i = 0; i < COUNT(moments); i++) {
        hm_snapshot_free(moments[i].snapshot);
    }
}

typedef enum {
    CHECKED,
    TRUSTED,
    REWOUND /* trusted, and saved and restored at random */
} play_style;

static world_model *play_script(script s, int32_t threads, play_style style) {
    play p = {s, model_new(threads, s.count_touching), {s.seed}, 30 * sqrt((double)s.bodies)};
    p.model->trusting = style != CHECKED;
    assert_true(hm_mask_fill(shapes[EDITABLE_SHAPE], false, NULL, NULL));
    while (p.model->count < s.bodies) {
        add_body(&p);
    }
    if (style == REWOUND) {
        take_steps_with_detours(&p);
    }
    for (int step = 0; style != REWOUND && step < s.steps; step++) {
        take_step(&p);
    }
    model_update(p.model);
    return p.model;
}

static uint64_t digest_of(world_model *model) {
    uint64_t digest = model->digest;
    model_free(model);
    return digest;
}

static void check_script(script s) {
    world_model *checked = play_script(s, 1, CHECKED);
    for (size_t kind = 0; kind < COUNT(checked->events_seen); kind++) {
        assert_true(checked->events_seen[kind] > 0);
    }
    assert_true(checked->swept_seen > 0 && checked->answers_seen > 0);
    uint64_t digest = digest_of(checked);
    assert_int_equal(digest_of(play_script(s, 2, REWOUND)), digest);
    assert_true(hm_set_simd("plain", NULL));
    assert_int_equal(digest_of(play_script(s, 5, TRUSTED)), digest);
    assert_true(hm_set_simd("auto", NULL));
}

TEST(a_small_world_over_many_frames) {
    check_script((script){1, 24, 12000, 0.15, 0.3, false, false});
}

TEST(touching_counts_when_asked) {
    check_script((script){2, 60, 2500, 0.1, 0.3, true, false});
}

TEST(mostly_still_bodies) {
    check_script((script){3, 200, 1200, 0.06, 0.9, false, false});
}

TEST(many_changes_and_queries_between_updates) {
    check_script((script){4, 250, 2500, 0.002, 0.5, false, false});
}

TEST(enough_bodies_to_share_between_threads) {
    check_script((script){5, 1100, 120, 0.03, 0.1, false, false});
}

TEST(bodies_that_move_in_every_frame) {
    check_script((script){7, 40, 4000, 0.4, 0.3, false, true});
    check_script((script){8, 150, 700, 0.3, 0.6, true, true});
    check_script((script){9, 400, 150, 0.25, 0.1, false, true});
}

static void refuse_each_allocation(script s) {
    heap_watch watch = {0};
    watch_heap(&watch);
    uint64_t digest = digest_of(play_script(s, 2, TRUSTED));
    long calls = watch.calls;
    assert_true(calls > 30);
    for (long refused = 1; refused <= calls; refused++) {
        watch = (heap_watch){.refuse_call = refused};
        assert_int_equal(digest_of(play_script(s, 2, TRUSTED)), digest);
        assert_true(watch.calls > refused);
        assert_int_equal(watch.live_blocks, 0);
    }
    watch_heap(NULL);
}

TEST(every_allocation_may_fail_and_be_tried_again) {
    refuse_each_allocation((script){6, 150, 120, 0.08, 0.4, false, false});
    refuse_each_allocation((script){10, 100, 60, 0.4, 0.4, false, true});
}

/* An argument is a pattern of tests to skip. */
int main(int argc, char **argv) {
    cmocka_set_skip_filter(argc > 1 ? argv[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_world_over_many_frames),
        cmocka_unit_test(touching_counts_when_asked),
        cmocka_unit_test(mostly_still_bodies),
        cmocka_unit_test(many_changes_and_queries_between_updates),
        cmocka_unit_test(enough_bodies_to_share_between_threads),
        cmocka_unit_test(bodies_that_move_in_every_frame),
        cmocka_unit_test(every_allocation_may_fail_and_be_tried_again),
    };
    return cmocka_run_group_tests(tests, make_shapes, release_shapes);
}
