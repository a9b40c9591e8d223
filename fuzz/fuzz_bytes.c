/* Shapes and worlds from bytes. The size and checksum are put right first, or nearly every input
 * would be refused unread. */
#include "support/fuzz.h"

#include <string.h>

enum {
    SIZE_OFFSET = 8,
    LEAST_SIZE = 24
};

static void store_number(uint8_t *at, uint64_t value) {
    for (int i = 0; i < 8; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

static void seal(uint8_t *bytes, size_t size) {
    uint64_t hash = 0xCBF29CE484222325U;
    store_number(bytes + SIZE_OFFSET, size);
    for (size_t i = 0; i < size - 8; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    }
    store_number(bytes + size - 8, hash);
}

static void play(hm_world *world) {
    hm_shape *ball = hm_circle(0, 0, 3, NULL);
    hm_id ids[16];
    hm_shape *everywhere = hm_rect(-1e4, -1e4, 2e4, 2e4, NULL);
    size_t count = hm_world_overlapping(world, everywhere, NULL, NULL, ids, 16, NULL);
    for (size_t i = 0; i < count && i < 16; i++) {
        hm_world_slide(world, ids[i], (hm_vec){1, 2}, NULL, NULL, NULL);
    }
    for (int i = 0; i < 3; i++) {
        hm_id id = hm_world_add(world, ball, NULL, NULL, NULL);
        hm_world_update(world, NULL);
        REQUIRE(hm_world_remove(world, id, NULL));
    }
    hm_shape_release(everywhere);
    hm_shape_release(ball);
}

static void check_world(hm_world *world) {
    uint64_t checksum = hm_world_checksum(world, NULL);
    hm_snapshot *snapshot = hm_snapshot_new(NULL);
    REQUIRE(hm_world_save(world, snapshot, NULL));
    play(world);
    size_t size = hm_world_to_bytes(world, NULL, 0, NULL);
    uint8_t *bytes = malloc(size);
    REQUIRE(hm_world_to_bytes(world, bytes, size, NULL) == size);
    hm_world *copy = hm_world_from_bytes(bytes, size, NULL, NULL);
    REQUIRE(copy);
    REQUIRE(hm_world_restore(world, snapshot, NULL) && hm_world_checksum(world, NULL) == checksum);
    hm_world_free(copy);
    free(bytes);
    hm_snapshot_free(snapshot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < LEAST_SIZE) {
        return 0;
    }
    uint8_t *bytes = memcpy(malloc(size), data, size);
    seal(bytes, size);
    hm_error error = {0};
    hm_shape *shape = hm_shape_from_bytes(bytes, size, &error);
    hm_world *world = shape ? NULL : hm_world_from_bytes(bytes, size, NULL, &error);
    free(bytes);
    if (shape) {
        hm_ray((hm_vec){-50, -40}, (hm_vec){100, 100}, shape, NULL, &(hm_hit){0}, NULL);
        REQUIRE(hm_shape_to_bytes(shape, NULL, 0, NULL) <= size);
    } else if (world) {
        check_world(world);
    } else {
        require_reason(&error);
    }
    hm_shape_release(shape);
    hm_world_free(world);
    return 0;
}
