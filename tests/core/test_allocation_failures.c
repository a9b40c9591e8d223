/* Refuses each allocation in turn, for the calls whose own tests do not. Polygons with holes,
 * groups, tracing, painting, growing, updates and freeing a stuck body are swept beside theirs. */
#include "support/affine_masks.h"

static heap_watch watch;

static int start_watching(void **state) {
    (void)state;
    watch = (heap_watch){0};
    watch_heap(&watch);
    return 0;
}

static int finish_watching(void **state) {
    (void)state;
    watch_heap(NULL);
    return watch.live_blocks != 0;
}

static void refuse_in(long calls) {
    watch.refuse_call = watch.calls + calls;
}

/* Ends a refusal. The call must have failed if it got that far, and only then. */
static bool was_refused(bool succeeded, const hm_error *error) {
    bool refused = watch.calls >= watch.refuse_call;
    watch.refuse_call = 0;
    assert_int_equal(succeeded, !refused);
    if (refused) {
        assert_error(*error, HM_ERROR_MEMORY, "memory");
    }
    return refused;
}

typedef hm_shape *(*shape_maker)(int which, const hm_shape *source, hm_error *error);

static void sweep_makers(shape_maker make, int count, const hm_shape *source) {
    long blocks = watch.live_blocks;
    for (int which = 0; which < count; which++) {
        long call = 0;
        for (bool refused = true; refused;) {
            hm_error error = {0};
            refuse_in(++call);
            hm_shape *shape = make(which, source, &error);
            refused = was_refused(shape != NULL, &error);
            hm_shape_release(shape);
            assert_int_equal(watch.live_blocks, blocks);
        }
        assert_true(call > 1);
    }
}

static hm_shape *make_simple(int which, const hm_shape *source, hm_error *error) {
    (void)source;
    const hm_vec arrow[] = {{0, 0}, {4, 0}, {8, 0}, {8, 8}, {6, 2}};
    switch (which) {
    case 0:
        return hm_point(1, 2, error);
    case 1:
        return hm_segment(1, 2, 3, 4, error);
    case 2:
        return hm_circle(1, 2, 3, error);
    case 3:
        return hm_ellipse(1, 2, 3, 4, error);
    case 4:
        return hm_capsule(1, 2, 3, 4, 5, error);
    case 5:
        return hm_rect(1, 2, 3, 4, error);
    default: /* flat, convex and not */
        return hm_polygon(arrow, (size_t)which - 3, error);
    }
}

TEST(simple_shapes) {
    sweep_makers(make_simple, 9, NULL);
}

static hm_shape *make_from_image(int which, const hm_shape *source, hm_error *error) {
    (void)source;
    static uint8_t rgba[96 * 40 * 4];
    for (size_t i = 0; i < sizeof rgba; i++) {
        rgba[i] = i / 4 % 23 < 15 ? 255 : 0;
    }
    hm_pixels pixels = {rgba, 96, 40, 0, HM_PIXELS_RGBA};
    hm_sheet sheet = {.columns = 2, .rows = 1};
    hm_mask_options turned = {.stored = HM_STORED_CLOCKWISE, .offset_x = 3};
    return which == 0 ? hm_mask_from_rgba(rgba, 96, 40, 0, 0, error)
                      : hm_mask_from_sheet(&pixels, &sheet, 1, which == 1 ? NULL : &turned, error);
}

TEST(masks_from_images) {
    sweep_makers(make_from_image, 3, NULL);
}

static hm_shape *make_copy(int which, const hm_shape *source, hm_error *error) {
    return hm_shape_copy(source, which, error);
}

static hm_shape *make_grid_of(int which, const hm_shape *tile, hm_error *error) {
    const uint32_t cells[] = {1, 0, 2 | HM_TILE_FLIP_X, 3};
    const hm_tile tiles[] = {{.id = 2, .shape = tile}, {.id = 1, .shape = tile, .one_way = true}};
    return hm_tiles(&(hm_tiles_options){.columns = 2,
                                        .rows = 2,
                                        .cell_width = 40,
                                        .cell_height = 40,
                                        .cells = cells,
                                        .tiles = tiles,
                                        .tile_count = COUNT(tiles),
                                        .editable = which},
                    error);
}

/* A reference to the mask that was kept or dropped by mistake shows at the end, or under ASan. */
TEST(copies_and_grids_of_shapes) {
    hm_shape *mask = patterned_mask(&(dice){1}, PATTERN_FRAME, 40, 40);
    hm_shape *grid = make_grid_of(0, mask, NULL);
    sweep_makers(make_grid_of, 2, mask);
    sweep_makers(make_copy, 2, mask);
    sweep_makers(make_copy, 2, grid);
    assert_true(hm_overlaps(grid, NULL, mask, NULL));
    hm_shape_release(grid);
    hm_shape_release(mask);
}

TEST(a_refused_edit_changes_no_pixel) {
    hm_shape *original = patterned_mask(&(dice){2}, PATTERN_FRAME, 40, 40);
    hm_pose shift = hm_pose_at(1, 1);
    for (int shrinks = 0; shrinks < 2; shrinks++) {
        hm_shape *mask = hm_shape_copy(original, true, NULL);
        hm_error error = {0};
        long call = 1;
        for (;; call++) {
            refuse_in(call);
            if (!was_refused(shrinks ? hm_mask_shrink(mask, 1, NULL, &error)
                                     : hm_mask_erase(mask, mask, &shift, NULL, &error),
                             &error)) {
                break;
            }
            assert_true(hm_contains(mask, NULL, original, NULL));
            assert_int_equal(hm_mask_count(mask), hm_mask_count(original));
        }
        assert_true(call > 1 && hm_mask_count(mask) < hm_mask_count(original));
        hm_shape_release(mask);
    }
    hm_shape_release(original);
}

TEST(memory_for_the_caller) {
    hm_error error = {0};
    refuse_in(1);
    assert_true(was_refused(hm_alloc(8, &error) != NULL, &error));
}

enum {
    ROW_LENGTH = 300 /* too many new bodies for a query to do without building an index */
};

/* A row of flush boxes, with the first of them, `ids[0]`, lying on the second. */
static hm_world *world_with_row(const hm_shape *box, hm_id *ids) {
    hm_world *world = hm_world_new(NULL, NULL);
    for (int i = 0; i < ROW_LENGTH; i++) {
        hm_pose pose = i ? hm_pose_at(10 * (i - 1), 0) : hm_pose_at(0, -10);
        hm_body_options options = {.flags = i % 2 ? HM_BODY_STILL : 0};
        ids[i] = hm_world_add(world, box, &pose, &options, NULL);
    }
    return world;
}

enum {
    WORLD_CALLS = 14
};

/* True if the call gave its right answer. */
static bool call_world(int which, hm_world *world, const hm_shape *box, const hm_id *ids,
                       hm_error *error) {
    const hm_pose above = hm_pose_at(50, -30);
    const hm_pose flush = hm_pose_at(50, 0);
    const hm_vec from = {55, -30};
    const hm_vec down = {0, 50};
    switch (which) {
    case 0:
        return hm_world_at_point(world, (hm_vec){55, 5}, NULL, NULL, 0, error) == 1;
    case 1:
        return hm_world_overlapping(world, box, &flush, NULL, NULL, 0, error) == 1;
    case 2:
        return hm_world_within(world, box, &flush, NULL, NULL, 0, error) == 1;
    case 3:
        return hm_world_nearest(world, box, &above, 100, NULL, NULL, error) == ids[5];
    case 4:
        return hm_world_ray(world, from, down, NULL, NULL, error) == ids[6];
    case 5:
        return hm_world_sweep(world, box, &above, down, NULL, NULL, error) == ids[6];
    case 6:
        return hm_world_ray_all(world, from, down, NULL, NULL, 0, error) == 1;
    case 7:
        return hm_world_sweep_all(world, box, &above, down, NULL, NULL, 0, error) == 1;
    case 8:
        return hm_world_set_flags(world, ids[0], HM_BODY_FAST, true, error);
    case 9:
        return hm_world_unstick(world, ids[0], NULL, NULL, error);
    case 10:
        return hm_world_push_out(world, ids[0], NULL, NULL, error);
    case 11:
        return hm_world_try_slide(world, ids[0], NULL, NULL, down, NULL, &(hm_slide_result){0},
                                  error);
    case 12:
        return hm_world_slide_batch(world, ids, (hm_vec[]){{0, -1}, {0, -900}}, 2, NULL, NULL,
                                    error);
    default:
        return hm_world_slide(world, ids[0], (hm_vec){3, 1}, NULL, NULL, error);
    }
}

TEST(a_refused_world_call_changes_nothing_and_can_be_tried_again) {
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    for (int which = 0; which < WORLD_CALLS; which++) {
        long call = 0;
        for (bool refused = true; refused;) {
            hm_id ids[ROW_LENGTH];
            hm_world *world = world_with_row(box, ids);
            hm_error error = {0};
            refuse_in(++call);
            refused = was_refused(call_world(which, world, box, ids, &error), &error);
            if (refused) {
                hm_body body;
                assert_true(hm_world_body(world, ids[0], &body, NULL));
                assert_true(body.pose.x == 0 && body.pose.y == -10 && body.flags == 0);
                assert_true(call_world(which, world, box, ids, NULL));
            }
            assert_true(hm_world_update(world, NULL));
            hm_world_free(world);
        }
        assert_true(call > 1);
    }
    hm_shape_release(box);
}

/* More beads lie between the origin and the hollow than a push will weigh. */
static hm_shape *beads_round_a_hollow(hm_vec hollow) {
    enum {
        SIDE = 160
    };
    static const hm_shape *members[SIDE * SIDE];
    static hm_pose poses[SIDE * SIDE];
    hm_shape *bead = hm_rect(-0.05, -0.05, 0.1, 0.1, NULL);
    size_t count = 0;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            poses[count] = hm_pose_at(0.09 * column - 7, 0.09 * row - 7);
            members[count] = bead;
            count += hypot(poses[count].x - hollow.x, poses[count].y - hollow.y) > 0.3;
        }
    }
    hm_shape *beads = hm_group(members, poses, count, NULL);
    hm_shape_release(bead);
    return beads;
}

TEST(a_push_among_countless_pieces) {
    const hm_vec hollow = {3, 1.2};
    hm_shape *beads = beads_round_a_hollow(hollow);
    hm_shape *dot = hm_rect(-0.001, -0.001, 0.002, 0.002, NULL);
    long blocks = watch.live_blocks;
    hm_push_result push = {.depth = -1};
    long call = 0;
    for (bool refused = true; refused;) {
        assert_true(push.depth == -1);
        hm_error error = {0};
        refuse_in(++call);
        refused = was_refused(hm_push(dot, NULL, beads, NULL, &push, &error), &error);
        assert_int_equal(watch.live_blocks, blocks);
    }
    assert_true(call > 1 && hypot(push.push.x - hollow.x, push.push.y - hollow.y) < 0.4);
    hm_shape_release(beads);
    hm_shape_release(dot);
}

#define WATCHED(test) cmocka_unit_test_setup_teardown(test, start_watching, finish_watching)

int main(void) {
    const struct CMUnitTest tests[] = {
        WATCHED(simple_shapes),
        WATCHED(masks_from_images),
        WATCHED(copies_and_grids_of_shapes),
        WATCHED(a_refused_edit_changes_no_pixel),
        WATCHED(memory_for_the_caller),
        WATCHED(a_push_among_countless_pieces),
        WATCHED(a_refused_world_call_changes_nothing_and_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
