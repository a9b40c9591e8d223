/* Every call that may run on many threads at once, or that uses a world's own, gives the answers
 * that one thread gets. CI runs this under ThreadSanitizer too. */
#include "support/game.h"
#include "support/grounds.h"
#include "support/specimen.h"

#include <pthread.h>

enum {
    THREADS = 3,
    LISTED = 16
};

static void add_bytes(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *digest = (*digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    }
}

static void add_number(uint64_t *digest, double number) {
    add_bytes(digest, &number, sizeof number);
}

static void add_count(uint64_t *digest, uint64_t count) {
    add_bytes(digest, &count, sizeof count);
}

typedef struct {
    uint64_t (*ask)(const void *subject);
    const void *subject;
    uint64_t digest;
} asking;

static void *run_asking(void *argument) {
    asking *job = argument;
    job->digest = job->ask(job->subject);
    return NULL;
}

/* The threads go first, so that they are the ones to fill in anything that is made on demand. */
static uint64_t ask_on_threads(uint64_t (*ask)(const void *), const void *subject) {
    asking jobs[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        jobs[i] = (asking){ask, subject, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, run_asking, &jobs[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    uint64_t alone = ask(subject);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(jobs[i].digest, alone);
    }
    return alone;
}

/* ---- Shared shapes ---- */

enum {
    SHAPES = GROUND_KINDS + 6
};

typedef struct {
    const hm_shape *shapes[SHAPES];
    hm_pose poses[SHAPES];
} shape_set;

static shape_set shapes_of_every_form(void) {
    const hm_vec arrow[] = {{0, 0}, {30, 12}, {0, 24}, {9, 12}};
    const uint8_t pixels[] = {1, 1, 0, 1, 1, 1, 1, 0, 1};
    shape_set set = {.shapes = {hm_circle(0, 0, 7, NULL), hm_ellipse(0, 0, 9, 4, NULL),
                                hm_segment(0, 0, 20, 3, NULL),
                                hm_polygon(arrow, COUNT(arrow), NULL),
                                hm_mask_from_pixels(&(hm_pixels){pixels, 3, 3, 0, HM_PIXELS_ALPHA},
                                                    NULL, NULL)}};
    set.shapes[5] = hm_group(set.shapes, NULL, 5, NULL);
    dice d = {1};
    for (int i = 0; i < SHAPES; i++) {
        set.shapes[i] = i < 6 ? set.shapes[i] : roll_ground(&d, (ground_kind)(i - 6));
        set.poses[i] = i < 6 ? hm_pose_make(20 + 4 * i, 30, i % 2, 1, 1, 0, 0) : hm_pose_at(i, 0);
    }
    return set;
}

static void release_shapes(const shape_set *set) {
    for (size_t i = 0; i < SHAPES; i++) {
        hm_shape_release((hm_shape *)set->shapes[i]);
    }
}

static void ask_pair(uint64_t *digest, const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                     const hm_pose *at_b) {
    const hm_motion motion = {.move = {9, 4}, .turn = 0.2};
    hm_shared_result shared;
    hm_distance_result gap;
    hm_push_result push;
    hm_hit hit;
    hm_vec point;
    add_count(digest, hm_intersects(a, at_a, b, at_b));
    add_count(digest, hm_overlaps(a, at_a, b, at_b));
    add_count(digest, hm_relate(a, at_a, b, at_b, NULL));
    add_count(digest, hm_overlapping_members(b, at_b, a, at_a, NULL, 0, NULL));
    add_number(digest, hm_shared(a, at_a, b, at_b, &shared, NULL) ? shared.area : -1);
    add_number(digest, hm_shared_point(a, at_a, b, at_b, &point, NULL) ? point.x : -1);
    add_number(digest, hm_distance(a, at_a, b, at_b, 99, &gap, NULL) ? gap.distance : -1);
    add_number(digest, hm_push(a, at_a, b, at_b, &push, NULL) ? push.depth : -1);
    add_number(digest,
               hm_sweep(a, at_a, motion.move, b, at_b, (hm_vec){0, 0}, &hit, NULL) ? hit.time : -1);
    add_number(digest,
               hm_sweep_turning(a, at_a, &motion, b, at_b, NULL, 0.1, &hit, NULL) ? hit.time : -1);
}

static void ask_shape(uint64_t *digest, const shape_set *set, size_t i) {
    const hm_vec starts[] = {{-20, 30}, {40, -20}};
    const hm_vec moves[] = {{90, 1}, {-2, 90}};
    const hm_pose *pose = &set->poses[i];
    hm_shape *shape = hm_shape_retain(set->shapes[i]);
    hm_hit hits[2];
    hm_box bounds;
    hm_vec normal;
    double area;
    add_number(digest, hm_shape_bounds(shape, pose, &bounds, NULL) ? bounds.width : -1);
    add_number(digest, hm_shape_area(shape, pose, &area, NULL) ? area : -1);
    add_count(digest, hm_ray(starts[0], moves[0], shape, pose, hits, NULL));
    add_count(digest, hm_ray_batch(starts, moves, 2, shape, pose, hits, NULL));
    add_count(digest, hm_sweep_batch(set->shapes, set->poses, moves, 2, shape, pose, hits, NULL));
    add_count(digest, hm_smooth_normal(shape, pose, (hm_vec){30, 30}, 4, &normal, NULL));
    add_count(digest, hm_sight(starts[0], 60, shape, pose, NULL, NULL, 0, NULL));
    add_count(digest, hm_shape_edges(shape, pose, NULL, 0, NULL, 0, NULL));
    add_count(digest, hm_shape_to_bytes(shape, NULL, 0, NULL));
    add_count(digest, (uint64_t)hm_mask_count(shape));
    hm_shape_release(shape);
}

static uint64_t ask_shapes(const void *subject) {
    const shape_set *set = subject;
    uint64_t digest = 0;
    bool overlaps[SHAPES];
    for (size_t i = 0; i < SHAPES; i++) {
        ask_shape(&digest, set, i);
        for (size_t j = 0; j <= i && j < 6; j++) {
            ask_pair(&digest, set->shapes[j], &set->poses[j], set->shapes[i], &set->poses[i]);
        }
    }
    add_count(&digest, hm_overlaps_batch(set->shapes, set->poses, set->shapes + 1, set->poses + 1,
                                         SHAPES - 1, overlaps));
    return digest;
}

TEST(shapes_may_be_asked_on_many_threads) {
    shape_set set = shapes_of_every_form();
    ask_on_threads(ask_shapes, &set);
    release_shapes(&set);
}

/* ---- A world for each thread ---- */

static uint64_t play_own_world(const void *subject) {
    const shape_set *set = subject;
    hm_world *world = hm_world_new(NULL, NULL);
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    for (size_t i = 0; i < SHAPES; i++) {
        if (!hm_shape_is_editable(set->shapes[i])) {
            hm_world_add(world, set->shapes[i], &set->poses[i], NULL, NULL);
        }
    }
    bool played = hm_world_update(world, NULL) && hm_world_save(world, snapshot, NULL) &&
                  hm_world_restore(world, snapshot, NULL);
    uint64_t checksum = played ? hm_world_checksum(world, NULL) : 0;
    hm_snapshot_free(snapshot);
    hm_world_free(world);
    return checksum;
}

TEST(worlds_on_different_threads_may_share_fixed_shapes) {
    shape_set set = shapes_of_every_form();
    assert_int_not_equal(ask_on_threads(play_own_world, &set), 0);
    release_shapes(&set);
}

/* ---- One world, asked on many threads ---- */

static bool accept_most_members(void *user, hm_id id, int32_t member) {
    (void)user;
    (void)id;
    return member % 5 != 4;
}

static void ask_from(uint64_t *digest, const hm_world *world, const hm_filter *filter,
                     const hm_body *probe) {
    const hm_shape *shape = probe->shape;
    const hm_pose *pose = &probe->pose;
    const hm_vec from = {pose->x, pose->y - 9};
    const hm_vec move = {30, 80};
    const hm_box view = {from.x - 30, from.y - 30, 60, 60};
    hm_body_distance nearest[3];
    add_count(digest, hm_world_at_point(world, from, filter, NULL, 0, NULL));
    add_count(digest, hm_world_overlapping(world, shape, pose, filter, NULL, 0, NULL));
    add_count(digest, hm_world_within(world, shape, pose, filter, NULL, 0, NULL));
    add_count(digest, hm_world_nearest(world, shape, pose, 99, filter, NULL, NULL));
    add_count(digest, hm_world_nearest_k(world, shape, pose, 99, filter, nearest, 3, NULL));
    add_count(digest, hm_world_ray(world, from, move, filter, NULL, NULL));
    add_count(digest, hm_world_ray_any(world, from, move, filter, NULL));
    add_count(digest, hm_world_ray_all(world, from, move, filter, NULL, 0, NULL));
    add_count(digest, hm_world_sweep(world, shape, pose, move, filter, NULL, NULL));
    add_count(digest, hm_world_sweep_all(world, shape, pose, move, filter, NULL, 0, NULL));
    add_count(digest, hm_world_sight(world, from, 40, NULL, filter, NULL, 0, NULL));
    add_count(digest, hm_world_edges(world, &view, 0, filter, NULL, 0, NULL));
}

static uint64_t ask_world(const void *subject) {
    const hm_world *world = subject;
    const hm_filter filter = {
        .size = sizeof filter, .accept = accept_most_members, .one_way = HM_ONE_WAY_FROM_ABOVE};
    uint64_t digest = 0;
    hm_id ids[LISTED];
    size_t count = hm_world_bodies(world, ids, LISTED, NULL);
    for (size_t i = 0; i < count && i < LISTED; i++) {
        hm_body body;
        if (hm_world_body(world, ids[i], &body, NULL) && hm_shape_member_count(body.shape) == 0) {
            ask_from(&digest, world, i % 2 ? &filter : NULL, &body);
        }
    }
    const hm_pair *pairs = hm_world_pairs(world, &count);
    for (size_t i = 0; i < count; i++) {
        hm_contact contact;
        add_count(&digest, hm_world_contact(world, pairs[i].a, pairs[i].b, &contact, NULL));
    }
    add_count(&digest, hm_world_sync(world, NULL));
    add_count(&digest, hm_world_to_bytes(world, NULL, 0, NULL));
    return digest;
}

TEST(a_world_may_be_asked_on_many_threads_once_it_is_in_sync) {
    hm_world *world = game_new();
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    for (uint64_t frame = 0; frame < 10; frame++) {
        game_frame(world, frame);
    }
    assert_true(hm_world_update(world, NULL) && hm_world_save(world, snapshot, NULL));
    uint64_t at_save = ask_on_threads(ask_world, world);

    /* The first query after a change runs alone. */
    hm_id ids[LISTED];
    assert_true(hm_world_bodies(world, ids, LISTED, NULL) > 3);
    assert_true(hm_world_move(world, ids + 1, NULL, 2, NULL) &&
                hm_world_remove(world, ids[3], NULL));
    hm_world_at_point(world, (hm_vec){0, 0}, NULL, NULL, 0, NULL);
    assert_int_not_equal(ask_on_threads(ask_world, world), at_save);

    /* An edit needs no sync. */
    assert_true(hm_mask_invert(game_terrain(world), NULL, NULL));
    ask_on_threads(ask_world, world);

    assert_true(hm_world_restore(world, snapshot, NULL) && hm_world_sync(world, NULL));
    assert_int_equal(ask_on_threads(ask_world, world), at_save);
    hm_snapshot_free(snapshot);
    hm_world_free(world);
}

/* ---- A world's own threads ---- */

enum {
    BODIES = 9000, /* enough that each step of a move and an update is split */
    BATCH = 300
};

typedef struct {
    hm_world *world;
    hm_id ids[BODIES];
    hm_pose poses[BODIES];
    hm_vec starts[BATCH], moves[BATCH];
    const hm_shape *shapes[BATCH];
} stage;

static void fill_stage(stage *s, const shape_set *set, int32_t threads) {
    s->world = hm_world_new(&(hm_world_options){.threads = threads}, NULL);
    dice d = {2};
    for (size_t i = 0; i < BODIES; i++) {
        uint32_t flags = i % 40 == 0   ? HM_BODY_FAST
                         : i % 40 == 1 ? HM_BODY_REPORT_INSIDE
                         : i % 40 == 2 ? HM_BODY_REPORT_MEMBERS
                                       : 0;
        s->poses[i] = hm_pose_at(roll(&d, 0, 3000), 0);
        s->poses[i].y = roll(&d, 0, 3000);
        const hm_shape *shape = set->shapes[i % 7 == 0 && i < 700 ? i / 7 % SHAPES : 0];
        s->ids[i] =
            hm_world_add(s->world, shape, &s->poses[i], &(hm_body_options){.flags = flags}, NULL);
    }
    for (size_t i = 0; i < BATCH; i++) {
        s->starts[i] = (hm_vec){s->poses[i].x + 40, s->poses[i].y};
        s->moves[i] = (hm_vec){(double)(i % 9) - 4, 30};
        s->shapes[i] = set->shapes[i % 6];
    }
}

static uint64_t play_stage(stage *s) {
    static hm_body_hit hits[BATCH];
    const hm_filter filter = {.size = sizeof filter, .accept = accept_most_members};
    const hm_id *walkers = s->ids + BODIES - BATCH;
    uint64_t digest = 0;
    assert_true(hm_world_teleport(s->world, s->ids, s->poses, BODIES, NULL));
    for (size_t i = 0; i < BODIES; i += 40) {
        hm_pose far = hm_pose_at(s->poses[i].x + 300, s->poses[i].y + 300);
        assert_true(hm_world_move(s->world, &s->ids[i], &far, 1, NULL));
    }
    add_count(&digest, hm_world_ray_batch(s->world, s->starts, s->moves, s->ids, BATCH, &filter,
                                          hits, NULL));
    add_count(&digest, hm_world_sweep_batch(s->world, s->shapes, s->poses, s->moves, s->ids, BATCH,
                                            &filter, hits, NULL));
    assert_true(hm_world_slide_batch(s->world, walkers, s->moves, BATCH, NULL, NULL, NULL));
    assert_true(hm_world_separate(s->world, walkers, s->moves, NULL, BATCH, NULL, NULL, NULL));
    assert_true(hm_world_update(s->world, NULL));
    add_count(&digest, hm_world_checksum(s->world, NULL));
    return digest;
}

TEST(a_worlds_own_threads_change_no_result) {
    static stage s;
    shape_set set = shapes_of_every_form();
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    fill_stage(&s, &set, 1);
    uint64_t alone = play_stage(&s);
    hm_world_free(s.world);
    fill_stage(&s, &set, THREADS);
    assert_true(hm_world_save(s.world, snapshot, NULL));
    assert_int_equal(play_stage(&s), alone);
    assert_true(hm_world_restore(s.world, snapshot, NULL));
    assert_int_equal(play_stage(&s), alone);
    hm_snapshot_free(snapshot);
    hm_world_free(s.world);
    release_shapes(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_may_be_asked_on_many_threads),
        cmocka_unit_test(worlds_on_different_threads_may_share_fixed_shapes),
        cmocka_unit_test(a_world_may_be_asked_on_many_threads_once_it_is_in_sync),
        cmocka_unit_test(a_worlds_own_threads_change_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
