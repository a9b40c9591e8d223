/* Every call of release 0.1 that takes an option struct, with `size` 0 and with `size` set. Each
 * struct is alone in a heap block of its own size, so ASan reports any read past it. */
#include <hitmask/assets.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define OPTIONS(type, ...) ((type *)exact_copy(&(type){__VA_ARGS__}, sizeof(type)))

static bool sets_size;
static void *blocks[8];
static size_t block_count;

static void *exact_copy(const void *options, uint32_t size) {
    assert_true(block_count < sizeof blocks / sizeof *blocks);
    void *block = blocks[block_count++] = malloc(size);
    memcpy(block, options, size);
    *(uint32_t *)block = sets_size ? size : 0;
    return block;
}

static void assert_mask_width(hm_shape *mask, int32_t width) {
    assert_int_equal(hm_mask_width(mask), width);
    hm_shape_release(mask);
}

static void assert_made(hm_shape *shape) {
    assert_non_null(shape);
    hm_shape_release(shape);
}

static void *counted_allocate(void *count, size_t bytes) {
    ++*(int *)count;
    return malloc(bytes);
}

static void counted_release(void *count, void *block) {
    ++*(int *)count;
    free(block);
}

TEST(allocator) {
    static int calls;
    calls = 0;
    assert_true(hm_set_allocator(OPTIONS(hm_allocator, .allocate = counted_allocate,
                                         .release = counted_release, .user = &calls),
                                 NULL));
    hm_free(hm_alloc(1, NULL));
    assert_true(hm_set_allocator(NULL, NULL));
    assert_int_equal(calls, 2);
}

TEST(masks_and_sheets) {
    const char *path = FIXTURES "images/step.png";
    const hm_mask_options *options = OPTIONS(hm_mask_options, .width = 40, .height = 50);
    hm_pixels *image = hm_image_load(path, NULL);
    hm_shape *mask = hm_mask_from_pixels(image, options, NULL);
    assert_int_equal(hm_mask_height(mask), 50);
    assert_mask_width(mask, 40);
    assert_mask_width(hm_mask_load(path, options, NULL), 40);

    const hm_sheet *sheet = OPTIONS(hm_sheet, .cell_width = 1, .cell_height = 1, .spacing = 1);
    hm_region region;
    assert_int_equal(hm_sheet_frame_count(sheet, 5, 1, NULL), 3);
    assert_true(hm_sheet_frame_region(sheet, 5, 1, 2, &region, NULL));
    assert_int_equal(region.x, 4);
    assert_mask_width(hm_mask_from_sheet(image, sheet, 0, options, NULL), 40);
    hm_image_free(image);
}

TEST(tiles) {
    hm_shape *grid = hm_tiles(OPTIONS(hm_tiles_options, .columns = 2, .rows = 1, .cell_width = 8,
                                      .cell_height = 8, .editable = true),
                              NULL);
    assert_true(hm_tiles_set(grid, 1, 0, 7, NULL));
    assert_int_equal(hm_tiles_get(grid, 1, 0), 7);
    hm_shape_release(grid);
}

TEST(world_and_bodies) {
    hm_world *world = hm_world_new(OPTIONS(hm_world_options, .count_touching = true), NULL);
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    const hm_body_options *options = OPTIONS(hm_body_options, .user = UINT64_MAX);
    hm_world_add(world, box, NULL, options, NULL);
    hm_world_add(world, box, &(hm_pose){.a = 1, .d = 1, .x = 10}, options, NULL);
    assert_true(hm_world_update(world, NULL));
    size_t count;
    const hm_user_pair *users = hm_world_pair_users(world, &count);
    assert_int_equal(count, 1);
    assert_int_equal(users->a, UINT64_MAX);
    hm_world_free(world);
    hm_shape_release(box);
}

TEST(filters) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    const hm_filter *skip = OPTIONS(hm_filter, .skip = hm_world_add(world, box, NULL, NULL, NULL));
    hm_id other = hm_world_add(world, box, NULL, NULL, NULL);
    const hm_vec from = {-20, 5};
    const hm_vec move = {40, 0};
    const hm_pose start = {.a = 1, .d = 1, .x = -20};
    assert_int_equal(hm_world_at_point(world, (hm_vec){5, 5}, skip, NULL, 0, NULL), 1);
    assert_int_equal(hm_world_overlapping(world, box, NULL, skip, NULL, 0, NULL), 1);
    assert_int_equal(hm_world_within(world, box, NULL, skip, NULL, 0, NULL), 1);
    assert_int_equal(hm_world_nearest(world, box, &start, 100, skip, NULL, NULL), other);
    assert_int_equal(hm_world_ray(world, from, move, skip, NULL, NULL), other);
    assert_int_equal(hm_world_sweep(world, box, &start, move, skip, NULL, NULL), other);
    assert_int_equal(hm_world_ray_all(world, from, move, skip, NULL, 0, NULL), 1);
    assert_int_equal(hm_world_sweep_all(world, box, &start, move, skip, NULL, 0, NULL), 1);
    hm_world_free(world);
    hm_shape_release(box);
}

TEST(characters) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    hm_world_add(world, box, &(hm_pose){.a = 1, .d = 1, .y = 9}, NULL, NULL);
    hm_id hero = hm_world_add(world, box, NULL, NULL, NULL);
    const hm_slide_options *options = OPTIONS(hm_slide_options, .top_down = true);
    hm_vec moved;
    assert_true(hm_world_unstick(world, hero, options, &moved, NULL));
    assert_true(moved.y < 0);
    hm_slide_result result;
    assert_true(hm_world_slide(world, hero, (hm_vec){0, 5}, options, &result, NULL));
    assert_true(result.on_wall && !result.on_floor);
    hm_world_free(world);
    hm_shape_release(box);
}

TEST(assets_limits) {
    hm_assets *assets = hm_assets_new(OPTIONS(hm_assets_options, .max_cells = 1), NULL);
    hm_error error = {0};
    assert_null(hm_assets_map(assets, FIXTURES "maps/level.tmx", &error));
    assert_int_equal(error.code, HM_ERROR_LIMIT);
    hm_assets_free(assets);
}

TEST(atlas_frames) {
    hm_assets *assets = hm_assets_new(NULL, NULL);
    const hm_atlas *atlas = hm_assets_atlas(assets, FIXTURES "atlases/hash.json", NULL);
    const hm_mask_options *options = OPTIONS(hm_mask_options, .threshold = 255);
    hm_shape *mask = hm_frame_mask(hm_atlas_frame(atlas, 0), options, NULL);
    assert_int_equal(hm_mask_count(mask), 0);
    assert_mask_width(mask, 5);
    assert_mask_width(hm_atlas_mask(atlas, "walk_9", options, NULL), 5);
    hm_assets_free(assets);
}

TEST(map_layers) {
    hm_assets *assets = hm_assets_new(NULL, NULL);
    const hm_map *map = hm_assets_map(assets, FIXTURES "maps/level.tmx", NULL);
    const hm_layer *things = hm_map_find_layer(map, "things", NULL);
    const hm_layer_options *options = OPTIONS(hm_layer_options, .one_way_property = "ledge");
    assert_made(hm_map_shape(map, "csv", options, NULL));
    assert_made(hm_layer_shape(things, options, NULL));
    assert_made(hm_object_shape(hm_layer_object(things, 0), options, NULL));
    hm_assets_free(assets);
}

static int free_blocks(void **state __attribute__((unused))) {
    while (block_count > 0) {
        free(blocks[--block_count]);
    }
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(allocator, free_blocks),
        cmocka_unit_test_teardown(masks_and_sheets, free_blocks),
        cmocka_unit_test_teardown(tiles, free_blocks),
        cmocka_unit_test_teardown(world_and_bodies, free_blocks),
        cmocka_unit_test_teardown(filters, free_blocks),
        cmocka_unit_test_teardown(characters, free_blocks),
        cmocka_unit_test_teardown(assets_limits, free_blocks),
        cmocka_unit_test_teardown(atlas_frames, free_blocks),
        cmocka_unit_test_teardown(map_layers, free_blocks),
    };
    int failures = cmocka_run_group_tests_name("size 0", tests, NULL, NULL);
    sets_size = true;
    return failures + cmocka_run_group_tests_name("size set", tests, NULL, NULL);
}
