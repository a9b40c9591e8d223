/* Refuses each allocation in turn, through every call of assets.h that allocates. */
#include "support.h"

typedef bool task(const char *path, double *sum, hm_error *error);

/* After each failure, the same cache must give the same answer. */
static void starve(task *run, const char *path) {
    double want = 0;
    long calls = 0;
    for (long refused = 0; refused <= calls; refused++) {
        heap_watch watch = {.refuse_call = refused};
        watch_heap(&watch);
        hm_error error = {0};
        double got = 0;
        assets = hm_assets_new(NULL, &error);
        bool done = assets && run(path, &got, &error);
        assert_int_equal(done, refused == 0);
        if (!done) {
            assert_error(error, HM_ERROR_MEMORY, "memory");
            assets = assets ? assets : hm_assets_new(NULL, NULL);
            got = 0;
            assert_true(run(path, &got, &error));
        }
        hm_assets_free(assets);
        watch_heap(NULL);
        assert_int_equal(watch.live_blocks, 0);
        want = refused ? want : got;
        calls = refused ? calls : watch.calls;
        assert_near(got, want, 0);
    }
}

TEST(loading_a_file_and_making_its_shapes) {
    const char *paths[] = {
        FIXTURES "atlases/hash.json",
        FIXTURES "atlases/multi.json",
        FIXTURES "atlases/page.json",
        FIXTURES "atlases/mesh.json",
        FIXTURES "atlases/starling.xml",
        FIXTURES "atlases/old.atlas",
        FIXTURES "maps/level.tmx",
        FIXTURES "maps/level.tmj",
        FIXTURES "maps/infinite.tmx",
        FIXTURES "maps/infinite.tmj",
        FIXTURES "maps/embedded.tmx",
        FIXTURES "images/step.png",
        FIXTURES "levels/platformer.tmx",
        FIXTURES "levels/properties.tmj",
        FIXTURES "levels/tiled-1.1.json",
        FIXTURES "levels/isometric.tmx",
        FIXTURES "levels/hexagonal-turns.tmx",
        FIXTURES "faults/untidy.json",
        FIXTURES "faults/renamed.xml",
        FIXTURES "faults/bad-checksum.png",
    };
    for (size_t i = 0; i < COUNT(paths); i++) {
        starve(use_file, paths[i]);
    }
}

static bool add_and_decode(const char *path, double *sum, hm_error *error) {
    size_t count;
    char *bytes = read_whole(path, &count);
    hm_pixels *decoded = hm_image_decode(bytes, count, NULL, error);
    /* On the second try, the cache may hold it already. */
    bool added = decoded && (hm_assets_add(assets, "copy", bytes, count, error) ||
                             error->code == HM_ERROR_ARGUMENT);
    const hm_pixels *image = added ? hm_assets_image(assets, "copy", error) : NULL;
    hm_image_free(decoded);
    free(bytes);
    return image && tally(hm_mask_from_pixels(image, NULL, error), sum) &&
           tally(hm_mask_load(path, NULL, error), sum);
}

TEST(images_from_disk_and_from_memory) {
    const char *paths[] = {FIXTURES "images/step.png",       FIXTURES "images/step.bmp",
                           FIXTURES "images/keyed-rle4.bmp", FIXTURES "images/step.gif",
                           FIXTURES "images/step.tga",       FIXTURES "faults/alpha16.tga"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        starve(add_and_decode, paths[i]);
    }
}

static bool mask_by_name(const char *path, double *sum, hm_error *error) {
    const hm_atlas *atlas = hm_assets_atlas(assets, path, error);
    return atlas && tally(hm_atlas_mask(atlas, "walk_9", NULL, error), sum);
}

static bool objects_and_ledges(const char *path, double *sum, hm_error *error) {
    const hm_map *map = hm_assets_map(assets, path, error);
    hm_layer_options ledges = {.one_way_property = "ledge"};
    bool made = map && tally(hm_map_shape(map, "csv", &ledges, error), sum);
    const hm_layer *things = hm_map_find_layer(map, "things", NULL);
    for (int32_t i = 0; made && i < 3 * things->object_count; i++) {
        hm_layer_options options = {.solid = i % 3};
        made = tally(hm_object_shape(hm_layer_object(things, i / 3), &options, error), sum);
    }
    return made;
}

static bool cells_of_hits(const char *path, double *sum, hm_error *error) {
    const hm_map *map = hm_assets_map(assets, path, error);
    const hm_layer *far = hm_map_find_layer(map, "far", NULL);
    hm_shape *shape = far ? hm_layer_shape(far, NULL, error) : NULL;
    hm_cell cells[8] = {{0}};
    bool found = shape && hm_layer_trace(far, shape, 0, (hm_vec){4, -3}, cells, error) &&
                 hm_layer_overlapping(far, shape, shape, NULL, cells + 1, 7, error) == 4;
    *sum = cells[0].column + 3.0 * cells[4].row;
    hm_shape_release(shape);
    return found;
}

static bool stale_objects(const char *path, double *sum, hm_error *error) {
    const hm_map *map = hm_assets_map(assets, path, error);
    hm_layer_options shapes = {.solid = HM_SOLID_SHAPES_OR_TILES};
    return map && tally(hm_map_shape(map, "o", &shapes, error), sum) &&
           tally(hm_map_shape(map, "redrawn", &shapes, error), sum);
}

TEST(frames_objects_and_cells) {
    starve(stale_objects, FIXTURES "faults/stale.tmx");
    starve(mask_by_name, FIXTURES "atlases/new.atlas");
    starve(objects_and_ledges, FIXTURES "maps/level.tmx");
    starve(cells_of_hits, FIXTURES "maps/infinite.tmx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_a_file_and_making_its_shapes),
        cmocka_unit_test(images_from_disk_and_from_memory),
        cmocka_unit_test(frames_objects_and_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
