/* Saving and restoring a world, with its terrain. */
#include "support/game.h"
#include "support/specimen.h"

enum {
    FRAMES = 60
};

TEST(any_frame_replays_the_same_after_anything_else) {
    hm_world *world = game_new();
    hm_snapshot *snapshots[FRAMES];
    uint64_t checksums[FRAMES];
    uint64_t digests[FRAMES];
    int64_t first_count = hm_mask_count(game_terrain(world));
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        snapshots[frame] = hm_snapshot_new(NULL);
        checksums[frame] = hm_world_checksum(world, NULL);
        assert_true(hm_world_save(world, snapshots[frame], NULL));
        assert_int_equal(hm_world_checksum(world, NULL), checksums[frame]);
        assert_true(frame == 0 || checksums[frame] != checksums[frame - 1]);
        digests[frame] = game_frame(world, frame);
    }
    assert_true(hm_mask_count(game_terrain(world)) < first_count);
    dice d = {1};
    for (long round = 0; round < rounds_to_run(40); round++) {
        for (int other = roll_int(&d, 0, 4); other > 0; other--) {
            game_frame(world, roll_bits(&d));
        }
        int frame = roll_int(&d, 0, FRAMES - 1);
        assert_true(hm_world_restore(world, snapshots[frame], NULL));
        for (int end = frame + 6; frame < end && frame < FRAMES; frame++) {
            assert_int_equal(hm_world_checksum(world, NULL), checksums[frame]);
            assert_true(roll_chance(&d, 0.5) || hm_world_save(world, snapshots[frame], NULL));
            assert_int_equal(game_frame(world, (uint64_t)frame), digests[frame]);
        }
    }
    hm_world_free(world);
    for (int frame = 0; frame < FRAMES; frame++) {
        hm_snapshot_free(snapshots[frame]);
    }
}

/* Returns where the rider is. */
static double ride_platform(hm_world *world, const hm_id ids[2], int from, int to) {
    hm_slide_result slid = {0};
    for (int frame = from; frame < to; frame++) {
        hm_pose pose = hm_pose_at(3 * frame, 100);
        assert_true(hm_world_move(world, &ids[0], &pose, 1, NULL) &&
                    hm_world_slide(world, ids[1], (hm_vec){0, 0.5}, NULL, &slid, NULL) &&
                    hm_world_update(world, NULL));
    }
    return slid.pose.x;
}

TEST(a_restored_rider_is_carried_from_the_first_frame) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *shapes[] = {hm_rect(-50, 0, 100, 10, NULL), hm_rect(-4, -12, 8, 12, NULL)};
    hm_pose start = hm_pose_at(0, 100);
    hm_id ids[2];
    for (int i = 0; i < 2; i++) {
        ids[i] = hm_world_add(world, shapes[i], &start, NULL, NULL);
        hm_shape_release(shapes[i]);
    }
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    ride_platform(world, ids, 0, 11);
    assert_true(hm_world_save(world, snapshot, NULL));
    for (int run = 0; run < 2; run++) {
        assert_near(ride_platform(world, ids, 11, 18), 51, 1e-9);
        assert_true(hm_world_remove(world, ids[0], NULL) && hm_world_update(world, NULL));
        assert_true(hm_world_restore(world, snapshot, NULL));
    }
    hm_snapshot_free(snapshot);
    hm_world_free(world);
}

TEST(a_snapshot_from_before_the_first_body_empties_the_world) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *ball = hm_circle(0, 0, 1, NULL);
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    assert_true(hm_world_save(world, snapshot, NULL));
    hm_id first = hm_world_add(world, ball, NULL, NULL, NULL);
    assert_true(hm_world_update(world, NULL) && hm_world_restore(world, snapshot, NULL));
    assert_int_equal(hm_world_at_point(world, (hm_vec){0, 0}, NULL, NULL, 0, NULL), 0);
    assert_int_equal(hm_world_add(world, ball, NULL, NULL, NULL), first);
    hm_snapshot_free(snapshot);
    hm_shape_release(ball);
    hm_world_free(world);
}

static uint32_t value_at(const hm_shape *shape, int32_t x, int32_t y) {
    return hm_shape_kind(shape) == HM_KIND_MASK ? hm_mask_get(shape, x, y)
                                                : hm_tiles_get(shape, x, y);
}

static void edit_at_random(dice *d, hm_shape *shape, int32_t width, int32_t height) {
    for (int edits = roll_int(d, 0, 12); edits > 0; edits--) {
        int32_t x = roll_int(d, 0, width - 1);
        int32_t y = roll_int(d, 0, height - 1);
        assert_true(hm_shape_kind(shape) == HM_KIND_MASK
                        ? hm_mask_set(shape, x, y, roll_chance(d, 0.7), NULL, NULL)
                        : hm_tiles_set(shape, x, y, (uint32_t)roll_int(d, 0, 2), NULL));
    }
}

/* Every difference is in one region, and each region's sides touch a difference. */
static void check_regions(const hm_world *world, const hm_shape *shape, const hm_shape *before,
                          int32_t width, int32_t height) {
    size_t count;
    const hm_shape_region *regions = hm_world_restored_regions(world, &count);
    long differences = 0;
    for (int32_t i = 0; i < width * height; i++) {
        differences +=
            value_at(shape, i % width, i / width) != value_at(before, i % width, i / width);
    }
    for (size_t i = 0; i < count; i++) {
        hm_region r = regions[i].region;
        unsigned sides = 0;
        assert_ptr_equal(regions[i].shape, shape);
        for (int32_t at = 0; at < r.width * r.height; at++) {
            int32_t x = at % r.width;
            int32_t y = at / r.width;
            if (value_at(shape, r.x + x, r.y + y) != value_at(before, r.x + x, r.y + y)) {
                differences--;
                sides |= (x == 0 ? 1U : 0) | (y == 0 ? 2U : 0) | (x == r.width - 1 ? 4U : 0) |
                         (y == r.height - 1 ? 8U : 0);
            }
        }
        assert_int_equal(sides, 15);
    }
    assert_int_equal(differences, 0);
}

/* Takes over the shape. */
static void check_versions(hm_shape *shape, int32_t width, int32_t height) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_snapshot *snapshots[4];
    hm_shape *copies[COUNT(snapshots)];
    dice d = {2};
    hm_world_add(world, shape, NULL, NULL, NULL);
    for (size_t i = 0; i < COUNT(snapshots); i++) {
        snapshots[i] = hm_snapshot_new(NULL);
        assert_true(hm_world_save(world, snapshots[i], NULL));
        copies[i] = hm_shape_copy(shape, true, NULL);
    }
    for (int round = 0; round < 40; round++) {
        int32_t i = roll_int(&d, 0, COUNT(snapshots) - 1);
        edit_at_random(&d, shape, width, height);
        hm_shape *before = hm_shape_copy(shape, true, NULL);
        if (roll_chance(&d, 0.5)) {
            assert_true(hm_world_save(world, snapshots[i], NULL));
            hm_shape_release(copies[i]);
            copies[i] = before;
            continue;
        }
        assert_true(hm_world_restore(world, snapshots[i], NULL));
        check_regions(world, shape, before, width, height);
        for (int32_t at = 0; at < width * height; at++) {
            assert_int_equal(value_at(shape, at % width, at / width),
                             value_at(copies[i], at % width, at / width));
        }
        /* This reads the summaries, which a restore must also put right. */
        assert_int_equal(hm_relate(shape, NULL, copies[i], NULL, NULL),
                         hm_relate(copies[i], NULL, copies[i], NULL, NULL));
        hm_shape_release(before);
    }
    for (size_t i = 0; i < COUNT(snapshots); i++) {
        hm_snapshot_free(snapshots[i]);
        hm_shape_release(copies[i]);
    }
    hm_world_free(world);
    hm_shape_release(shape);
}

TEST(a_restore_names_exactly_what_it_changed) {
    check_versions(hm_mask_new(331, 197, NULL), 331, 197);
    check_versions(hm_mask_new(3, 2, NULL), 3, 2);
    check_versions(
        hm_tiles(
            &(hm_tiles_options){
                .columns = 277, .rows = 123, .cell_width = 8, .cell_height = 8, .editable = true},
            NULL),
        277, 123);
}

TEST(the_checksum_sees_each_part_of_the_state) {
    hm_world *world = game_new();
    hm_shape *shapes[] = {hm_circle(0, 0, 1, NULL), hm_circle(0, 0, 2, NULL),
                          hm_mask_new(0, 0, NULL)};
    hm_id id = hm_world_add(world, shapes[0], NULL, NULL, NULL);
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    hm_pose moved = hm_pose_at(1e-300, 0);
    uint64_t checksum = hm_world_checksum(world, NULL);
    assert_true(checksum > 0 && checksum < (uint64_t)1 << 53);
    assert_true(hm_world_save(world, snapshot, NULL));
    for (int change = 0; change < 10; change++) {
        assert_true(
            change == 0   ? hm_world_move(world, &id, &moved, 1, NULL)
            : change == 1 ? hm_world_set_shape(world, id, shapes[1], NULL)
            : change == 2 ? hm_world_set_shape(world, id, shapes[2], NULL)
            : change == 3 ? hm_world_set_user(world, id, 1, NULL)
            : change == 4 ? hm_world_set_layers(world, id, 1, 1, NULL)
            : change == 5 ? hm_world_set_flags(world, id, HM_BODY_ONE_WAY, true, NULL)
            : change == 6
                ? hm_world_remove(world, hm_world_add(world, shapes[0], NULL, NULL, NULL), NULL)
            : change == 7 ? hm_mask_set(game_terrain(world), 202, 0, true, NULL, NULL)
            : change == 8 ? hm_tiles_set(game_tiles(world), 18, 8, 3, NULL)
                          : hm_world_update(world, NULL));
        assert_int_not_equal(hm_world_checksum(world, NULL), checksum);
        assert_true(hm_world_restore(world, snapshot, NULL));
        assert_int_equal(hm_world_checksum(world, NULL), checksum);
    }
    hm_snapshot_free(snapshot);
    hm_world_free(world);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        hm_shape_release(shapes[i]);
    }
}

TEST(a_steady_frame_with_a_ring_of_snapshots_allocates_nothing) {
    heap_watch watch = {0};
    watch_heap(&watch);
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *terrain = hm_mask_new(1024, 1024, NULL);
    hm_shape *blast = hm_circle(0, 0, 20, NULL);
    hm_snapshot *ring[8];
    dice d = {3};
    long steady_calls = 0;
    hm_world_add(world, terrain, NULL, NULL, NULL);
    hm_id ball = hm_world_add(world, blast, NULL, &(hm_body_options){.flags = HM_BODY_FAST}, NULL);
    for (size_t i = 0; i < COUNT(ring); i++) {
        ring[i] = hm_snapshot_new(NULL);
    }
    for (size_t frame = 0; frame < 400; frame++) {
        hm_pose pose = hm_pose_at(roll(&d, 0, 1024), 0);
        pose.y = roll(&d, 0, 1024);
        steady_calls = frame == 40 ? watch.calls : steady_calls;
        assert_true(frame % 10 != 9 ||
                    hm_world_restore(world, ring[(frame - 5) % COUNT(ring)], NULL));
        assert_true(hm_mask_paint(terrain, blast, &pose, NULL, NULL));
        assert_true(hm_world_move(world, &ball, &pose, 1, NULL) && hm_world_update(world, NULL));
        assert_true(hm_world_save(world, ring[frame % COUNT(ring)], NULL));
        assert_int_not_equal(hm_world_checksum(world, NULL), 0);
    }
    assert_int_equal(watch.calls, steady_calls);
    hm_shape_release(terrain);
    hm_shape_release(blast);
    hm_world_free(world);
    for (size_t i = 0; i < COUNT(ring); i++) {
        hm_snapshot_free(ring[i]);
    }
    watch_heap(NULL);
    assert_int_equal(watch.live_blocks, 0);
}

static void *count_bytes(void *user, size_t size) {
    *(size_t *)user += size;
    return malloc(size);
}

static void free_counted(void *user, void *block) {
    (void)user;
    free(block);
}

TEST(many_small_editable_shapes_take_little_memory_to_save) {
    enum {
        MASKS = 100
    };
    size_t bytes = 0;
    assert_true(hm_set_allocator(
        &(hm_allocator){sizeof(hm_allocator), count_bytes, free_counted, &bytes}, NULL));
    hm_world *world = hm_world_new(NULL, NULL);
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    for (int i = 0; i < MASKS; i++) {
        hm_shape *mask = hm_mask_new(32, 32, NULL);
        hm_world_add(world, mask, NULL, NULL, NULL);
        hm_shape_release(mask);
    }
    bytes = 0;
    assert_true(hm_world_save(world, snapshot, NULL));
    hm_snapshot_free(snapshot);
    hm_world_free(world);
    watch_heap(NULL);
    assert_in_range(bytes / MASKS, 128, 12000);
}

/* Refuses one allocation of a save into a used snapshot, and of a restore into a new world. False
 * once both get by with fewer. */
static bool refusal_changes_nothing(heap_watch *watch, long call) {
    hm_world *worlds[2] = {game_new(), hm_world_new(NULL, NULL)};
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    hm_error error = {0};
    for (uint64_t frame = 0; frame < 10; frame++) {
        game_frame(worlds[0], frame);
    }
    const uint64_t checksums[2] = {hm_world_checksum(worlds[0], NULL),
                                   hm_world_checksum(worlds[1], NULL)};
    assert_true(hm_world_save(worlds[1], snapshot, NULL));
    watch->refuse_call = watch->calls + call;
    bool saved = hm_world_save(worlds[0], snapshot, &error);
    bool restored = saved && hm_world_restore(worlds[1], snapshot, &error);
    watch->refuse_call = 0;
    assert_true(restored || error.code == HM_ERROR_MEMORY);
    assert_int_equal(hm_world_checksum(worlds[1], NULL), checksums[!restored]);
    assert_true(hm_world_restore(worlds[1], snapshot, NULL));
    assert_int_equal(hm_world_checksum(worlds[1], NULL), checksums[!saved]);
    hm_snapshot_free(snapshot);
    hm_world_free(worlds[0]);
    hm_world_free(worlds[1]);
    assert_int_equal(watch->live_blocks, 0);
    return !restored;
}

TEST(a_refused_allocation_changes_nothing) {
    heap_watch watch = {0};
    watch_heap(&watch);
    hm_error error;
    watch.refuse_call = 1;
    assert_null(hm_snapshot_new(&error));
    assert_int_equal(error.code, HM_ERROR_MEMORY);
    long call = 1;
    while (refusal_changes_nothing(&watch, call)) {
        call++;
    }
    watch_heap(NULL);
    assert_true(call > 20);
}

TEST(bad_arguments_are_named) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_world *touching = hm_world_new(&(hm_world_options){.count_touching = true}, NULL);
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    hm_error error;
    assert_false(hm_world_restore(world, snapshot, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "snapshot is empty");
    assert_false(hm_world_save(world, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "snapshot is NULL");
    assert_true(hm_world_save(world, snapshot, NULL));
    assert_false(hm_world_restore(touching, snapshot, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "count_touching");
    assert_int_equal(hm_world_checksum(NULL, &error), 0);
    assert_error(error, HM_ERROR_ARGUMENT, "world is NULL");
    assert_null(hm_world_new(&(hm_world_options){.max_pairs = ((size_t)1 << 30) + 1}, &error));
    assert_error(error, HM_ERROR_LIMIT, "max_pairs");
    hm_snapshot_free(snapshot);
    hm_world_free(world);
    hm_world_free(touching);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frame_replays_the_same_after_anything_else),
        cmocka_unit_test(a_restored_rider_is_carried_from_the_first_frame),
        cmocka_unit_test(a_snapshot_from_before_the_first_body_empties_the_world),
        cmocka_unit_test(a_restore_names_exactly_what_it_changed),
        cmocka_unit_test(the_checksum_sees_each_part_of_the_state),
        cmocka_unit_test(a_steady_frame_with_a_ring_of_snapshots_allocates_nothing),
        cmocka_unit_test(many_small_editable_shapes_take_little_memory_to_save),
        cmocka_unit_test(a_refused_allocation_changes_nothing),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
