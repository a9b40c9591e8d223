/* A whole world as bytes, and its checksum. */
#include "base/alloc.h"
#include "base/buffer.h"
#include "base/error.h"
#include "world/proxies.h"
#include "world/state_archive.h"
#include "world/state_copy.h"

typedef struct {
    hm_world *world;
    hm_shape_table shapes;
} world_file;

static void archive_world(hm_archive *archive, const void *context) {
    world_file *file = (world_file *)context;
    hm_archive_bool(archive, file->world->count_touching);
    if (archive->mode != ARCHIVE_HASH) {
        archive_u32(archive, (uint32_t)file->world->max_pairs);
    }
    hm_archive_shape_table(archive, &file->shapes);
    hm_archive_state(archive, file->world, &file->shapes);
}

size_t hm_world_to_bytes(const hm_world *world, void *bytes, size_t capacity, hm_error *error) {
    world_file file = {.world = (hm_world *)world};
    size_t size = 0;
    if (hm_check_given(world, "world", error) &&
        (!capacity || hm_check_given(bytes, "bytes", error)) &&
        hm_list_state_shapes(&world->state, &file.shapes.set, false, error)) {
        size = hm_archive_write_file(HOLDS_WORLD, archive_world, &file, bytes, capacity, error);
    }
    hm_shape_table_free(&file.shapes);
    return size;
}

hm_world *hm_world_from_bytes(const void *bytes, size_t size, const hm_world_options *options,
                              hm_error *error) {
    hm_archive archive;
    hm_world_options chosen;
    if (!hm_read_options(&chosen, sizeof chosen, HM_FIRST_WORLD_OPTIONS_SIZE, options, "options",
                         error) ||
        !hm_archive_open_file(&archive, HOLDS_WORLD, bytes, size, error)) {
        return NULL;
    }
    chosen.size = sizeof chosen;
    chosen.count_touching = hm_archive_bool(&archive, false);
    uint32_t max_pairs = archive_u32(&archive, 0);
    hm_archive_require(&archive, max_pairs >= 1 && max_pairs <= HM_HIGHEST_MAX_PAIRS,
                       "max_pairs is out of range");
    chosen.max_pairs = chosen.max_pairs ? chosen.max_pairs : max_pairs;
    hm_world *world = archive.failed ? NULL : hm_world_new(&chosen, error);
    if (!world) {
        return NULL;
    }
    hm_shape_table shapes = {0};
    hm_archive_shape_table(&archive, &shapes);
    hm_archive_state(&archive, world, &shapes);
    hm_shape_table_free(&shapes);
    if (!hm_archive_close_file(&archive)) {
        hm_world_free(world);
        return NULL;
    }
    for (uint32_t slot = 0; slot < world->state.slot_count; slot++) {
        hm_refresh_proxy(world, slot);
    }
    return world;
}

uint64_t hm_world_checksum(hm_world *world, hm_error *error) {
    if (!hm_check_given(world, "world", error)) {
        return 0;
    }
    hm_shape_set_clear(&world->changing);
    if (!hm_list_state_shapes(&world->state, &world->changing, true, error) ||
        !hm_scratch_reserve(&world->scratch, world->changing.count, sizeof(uint64_t), error)) {
        return 0;
    }
    world_file file = {world, {.set = world->changing, .hashes = world->scratch.bytes}};
    hm_archive archive = {.mode = ARCHIVE_HASH};
    archive_world(&archive, &file);
    /* It fits a double, as an id does, and 0 is left for a failure. */
    uint64_t checksum = archive.hash >> 11;
    return checksum ? checksum : 1;
}
