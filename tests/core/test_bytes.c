/* Shapes and worlds as bytes, and reading back what a shape was made from. */
#include "support/affine_masks.h"
#include "support/game.h"
#include "support/grounds.h"
#include "support/polygon_checks.h"
#include "support/specimen.h"

#include <stdio.h>

typedef struct {
    uint8_t *bytes;
    size_t size;
} file;

/* In a block of exactly its size, so that the sanitizers see any read past it. */
static file file_of(const hm_shape *shape, const hm_world *world) {
    size_t size =
        shape ? hm_shape_to_bytes(shape, NULL, 0, NULL) : hm_world_to_bytes(world, NULL, 0, NULL);
    file made = {malloc(size), size};
    assert_int_equal(shape ? hm_shape_to_bytes(shape, made.bytes, size, NULL)
                           : hm_world_to_bytes(world, made.bytes, size, NULL),
                     size);
    return made;
}

/* Frees both. */
static void assert_same_files(file a, file b) {
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.bytes, b.bytes, a.size);
    free(a.bytes);
    free(b.bytes);
}

static void assert_same_answers(const hm_shape *shape, const hm_shape *copy,
                                const specimen *other) {
    hm_distance_result nearest[2] = {{0}};
    hm_push_result pushes[2] = {0};
    for (int i = 0; i < 2; i++) {
        hm_error errors[2];
        hm_distance(i ? copy : shape, NULL, other->shape, &other->pose, HM_NO_LIMIT, &nearest[i],
                    &errors[0]);
        hm_push(i ? copy : shape, NULL, other->shape, &other->pose, &pushes[i], &errors[1]);
        assert_true(errors[0].code == HM_OK && errors[1].code == HM_OK);
    }
    assert_memory_equal(&nearest[0], &nearest[1], sizeof *nearest);
    assert_memory_equal(&pushes[0], &pushes[1], offsetof(hm_push_result, member_b));
}

TEST(every_shape_comes_back_with_the_same_bits) {
    static specimen a;
    static specimen b;
    for (long seed = 0; seed < rounds_to_run(600); seed++) {
        dice d = {(uint64_t)seed};
        roll_specimen_pair(&d, &a, &b);
        hm_shape *shape = seed % 10 ? hm_shape_retain(a.shape)
                                    : roll_ground(&d, (ground_kind)(seed / 10 % GROUND_KINDS));
        file stored = file_of(shape, NULL);
        hm_shape *copy = hm_shape_from_bytes(stored.bytes, stored.size, NULL);
        assert_int_equal(hm_shape_kind(copy), hm_shape_kind(shape));
        assert_int_equal(hm_shape_is_editable(copy), hm_shape_is_editable(shape));
        assert_same_answers(shape, copy, &b);
        assert_same_files(stored, file_of(copy, NULL));
        hm_shape_release(copy);
        hm_shape_release(shape);
        hm_shape_release(a.shape);
        hm_shape_release(b.shape);
    }
}

/* Which of the corners on a slanted side are kept depends on rounding. */
TEST(a_polygon_with_corners_along_its_sides_comes_back_the_same) {
    for (long seed = 0; seed < rounds_to_run(300); seed++) {
        dice d = {(uint64_t)seed};
        hm_vec ends[3];
        hm_vec corners[3 * 40];
        size_t steps = (size_t)roll_int(&d, 2, 40);
        for (size_t i = 0; i < 3; i++) {
            ends[i].x = roll(&d, -500, 500);
            ends[i].y = roll(&d, -500, 500);
        }
        for (size_t i = 0; i < 3 * steps; i++) {
            hm_vec from = ends[i / steps];
            hm_vec to = ends[(i / steps + 1) % 3];
            double part = (double)(i % steps) / (double)steps;
            corners[i] = (hm_vec){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
        }
        hm_shape *shape = hm_polygon(corners, 3 * steps, NULL);
        assert_non_null(shape);
        file stored = file_of(shape, NULL);
        hm_shape *copy = hm_shape_from_bytes(stored.bytes, stored.size, NULL);
        assert_same_files(stored, file_of(copy, NULL));
        hm_shape_release(copy);
        hm_shape_release(shape);
    }
}

/* Their boxes overlap and their pixels do not, which decides how an area is summed. */
TEST(the_pieces_of_a_mask_come_back_with_the_same_areas) {
    hm_shape *noise = patterned_mask(&(dice){1}, PATTERN_NOISE, 40, 40);
    hm_shape *pieces = hm_mask_pieces(noise, false, NULL);
    hm_shape *disc = hm_circle(0, 0, 9, NULL);
    file stored = file_of(pieces, NULL);
    hm_shape *copy = hm_shape_from_bytes(stored.bytes, stored.size, NULL);
    for (int i = 0; i < 10; i++) {
        hm_pose pose = hm_pose_at(10.3 + 2 * i, 20.1);
        hm_shared_result shared[2];
        assert_true(hm_shared(disc, &pose, pieces, NULL, &shared[0], NULL));
        assert_true(hm_shared(disc, &pose, copy, NULL, &shared[1], NULL));
        assert_memory_equal(&shared[0], &shared[1], sizeof *shared);
    }
    free(stored.bytes);
    hm_shape_release(copy);
    hm_shape_release(disc);
    hm_shape_release(pieces);
    hm_shape_release(noise);
}

TEST(a_shared_shape_is_stored_once_and_stays_shared) {
    hm_shape *shape = hm_mask_new(64, 64, NULL);
    for (int depth = 0; depth < HM_MAX_NESTING; depth++) {
        hm_shape *pair = hm_group((const hm_shape *[]){shape, shape}, NULL, 2, NULL);
        hm_shape_release(shape);
        shape = pair;
    }
    file stored = file_of(shape, NULL);
    hm_shape *copy = hm_shape_from_bytes(stored.bytes, stored.size, NULL);
    assert_true(stored.size < 5000);
    assert_non_null(copy);
    assert_ptr_equal(hm_shape_member(copy, 0, NULL, NULL), hm_shape_member(copy, 1, NULL, NULL));
    free(stored.bytes);
    hm_shape_release(copy);
    hm_shape_release(shape);
}

TEST(a_late_joiner_plays_on_in_step) {
    hm_world *host = game_new();
    for (uint64_t frame = 0; frame < 100;) {
        file stored = file_of(NULL, host);
        hm_world *joiner =
            hm_world_from_bytes(stored.bytes, stored.size, &(hm_world_options){.threads = 2}, NULL);
        assert_same_files(stored, file_of(NULL, joiner));
        for (int step = 0; step < 5; step++, frame++) {
            assert_int_equal(hm_world_checksum(joiner, NULL), hm_world_checksum(host, NULL));
            assert_int_equal(game_frame(joiner, frame), game_frame(host, frame));
        }
        hm_world_free(joiner);
    }
    hm_world_free(host);
}

static file file_of_played_game(void) {
    hm_world *world = game_new();
    for (uint64_t frame = 0; frame < 12; frame++) {
        game_frame(world, frame);
    }
    file stored = file_of(NULL, world);
    hm_world_free(world);
    return stored;
}

TEST(cut_and_damaged_bytes_are_refused_before_any_allocation) {
    file stored = file_of_played_game();
    heap_watch watch = {0};
    hm_error error;
    watch_heap(&watch);
    for (size_t size = 0; size < stored.size; size++) {
        uint8_t *cut = memcpy(malloc(size + 1), stored.bytes, size);
        assert_null(hm_world_from_bytes(cut, size, NULL, &error));
        assert_error(error, HM_ERROR_FORMAT, "cut off");
        free(cut);
    }
    for (size_t at = 0; at < stored.size; at += at < 20 ? 1 : 37) {
        stored.bytes[at] ^= 16;
        assert_null(hm_world_from_bytes(stored.bytes, stored.size, NULL, &error));
        assert_error(error, HM_ERROR_FORMAT,
                     at < 4    ? "no hitmask"
                     : at < 6  ? "version"
                     : at < 16 ? "bytes"
                               : "checksum");
        stored.bytes[at] ^= 16;
    }
    assert_null(hm_shape_from_bytes(stored.bytes, stored.size, &error));
    assert_error(error, HM_ERROR_FORMAT, "hold a world, not a shape");
    watch_heap(NULL);
    assert_int_equal(watch.calls, 0);
    free(stored.bytes);
}

static void write_checksum(uint8_t *bytes, size_t size) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < size - 8; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    }
    for (size_t i = 0; i < 8; i++) {
        bytes[size - 8 + i] = (uint8_t)(hash >> 8 * i);
    }
}

TEST(a_stored_max_pairs_out_of_range_is_a_fault_of_the_bytes) {
    const size_t top_byte = 20;
    file stored = file_of_played_game();
    for (int value = 0; value < 256; value += 255) {
        hm_error error;
        stored.bytes[top_byte] = (uint8_t)value;
        write_checksum(stored.bytes, stored.size);
        assert_null(hm_world_from_bytes(stored.bytes, stored.size, NULL, &error));
        assert_error(error, HM_ERROR_FORMAT, "max_pairs");
    }
    free(stored.bytes);
}

/* A file as docs/bytes.md describes it, made without the library. */
static file file_of_records(const uint8_t *records, size_t size) {
    const uint8_t header[16] = {
        'H', 'M', 'S', 'K', 1, 0, 1, 0, (uint8_t)(size + 24), (uint8_t)((size + 24) >> 8)};
    file made = {malloc(size + 24), size + 24};
    memcpy(made.bytes, header, sizeof header);
    memcpy(made.bytes + sizeof header, records, size);
    write_checksum(made.bytes, made.size);
    return made;
}

static hm_shape *shape_from_records(const uint8_t *records, size_t size, hm_error *error) {
    file made = file_of_records(records, size);
    hm_shape *shape = hm_shape_from_bytes(made.bytes, made.size, error);
    free(made.bytes);
    return shape;
}

TEST(the_documented_format_is_read_and_huge_claims_are_refused) {
    uint8_t mask[] = {1, 0, 0, 0, HM_KIND_MASK, 0, 3, 0, 0, 0, 2,
                      0, 0, 0, 1, 6 | 0xF8}; /* with stray padding */
    const uint8_t group[] = {1, 0, 0, 0, HM_KIND_GROUP, 255, 255, 255, 15};
    hm_error error;
    hm_shape *shape = shape_from_records(mask, sizeof mask, &error);
    assert_true(hm_mask_get(shape, 0, 0) && hm_mask_get(shape, 1, 1) && hm_mask_get(shape, 2, 1));
    assert_int_equal(hm_mask_count(shape), 3);
    hm_shape_release(shape);
    mask[7] = mask[11] = 127;
    assert_null(shape_from_records(mask, sizeof mask, &error));
    assert_error(error, HM_ERROR_FORMAT, "past the end");
    assert_null(shape_from_records(group, sizeof group, &error));
    assert_error(error, HM_ERROR_FORMAT, "longer than the bytes");
}

TEST(a_group_of_itself_and_an_unknown_kind_are_refused) {
    uint8_t records[4 + 5 + 52] = {1, 0, 0, 0, HM_KIND_GROUP, 1};
    hm_error error;
    assert_null(shape_from_records(records, sizeof records, &error));
    assert_error(error, HM_ERROR_FORMAT, "used before it is stored");
    records[4] = HM_KIND_TILES + 1;
    assert_null(shape_from_records(records, sizeof records, &error));
    assert_error(error, HM_ERROR_FORMAT, "no known kind");
}

/* Each letter of `types` is a field of `values`: 1 or 4 for a whole number of that many bytes, and
 * d for an f64. Returns the end of what it wrote. */
static uint8_t *put_fields(uint8_t *at, const char *types, const double *values) {
    for (; *types; types++, values++) {
        uint64_t bits;
        memcpy(&bits, values, sizeof bits);
        bits = *types == 'd' ? bits : (uint64_t)*values;
        for (int i = 0; i < (*types == 'd' ? 8 : *types - '0'); i++) {
            *at++ = (uint8_t)(bits >> 8 * i);
        }
    }
    return at;
}

/* Version 1 of every kind, field by field from docs/bytes.md. It must never change. */
static size_t put_every_kind(uint8_t *records) {
    uint8_t *at = put_fields(records, "4", (double[]){10});
    at = put_fields(at, "1dd", (double[]){1, 1, 2});
    at = put_fields(at, "1dddd", (double[]){2, 3, 4, 5, 6});
    at = put_fields(at, "1ddd", (double[]){3, 7, 8, 9});
    at = put_fields(at, "1dddd", (double[]){4, 1, 2, 3, 4});
    at = put_fields(at, "1ddddd", (double[]){5, 5, 6, 7, 8, 0.1});
    at = put_fields(at, "1dddd", (double[]){6, 1, 2, -3, 4});
    at = put_fields(at, "11441111", (double[]){8, 1, 9, 2, 1, 1, 6, 0});
    at = put_fields(at, "1444", (double[]){7, 2, 4, 3});
    at = put_fields(at, "dddddddddddddd", (double[]){0, 0, 9, 0, 9, 8, 0, 8, 1, 1, 1, 3, 2, 1});
    at = put_fields(at, "11144dddd4", (double[]){10, 0, 1, 3, 1, 16, 12, -5, 7, 1});
    at = put_fields(at, "414dddd", (double[]){300, 1, 7, 10, 11, 2, 3});
    at = put_fields(at, "444", (double[]){0, 300 + 0xA0000000U, 5});
    at = put_fields(at, "14", (double[]){9, 8});
    for (int i = 0; i < 8; i++) {
        at = put_fields(at, "4dddddd", (double[]){i < 7 ? i : 8, 1, 2, 3, 4, 5, i});
    }
    return (size_t)(at - records);
}

/* The same shapes from their calls. */
static hm_shape *group_of_every_kind(void) {
    hm_shape *polygon =
        hm_polygon_with_holes((hm_vec[]){{0, 0}, {9, 0}, {9, 8}, {0, 8}, {1, 1}, {1, 3}, {2, 1}},
                              (size_t[]){4, 3}, 2, NULL);
    hm_tiles_options grid = {.columns = 3,
                             .rows = 1,
                             .cell_width = 16,
                             .cell_height = 12,
                             .origin = {-5, 7},
                             .cells =
                                 (uint32_t[]){0, 300 | HM_TILE_FLIP_X | HM_TILE_FLIP_DIAGONAL, 5},
                             .tiles = &(hm_tile){300, true, polygon, 10, 11, {2, 3}},
                             .tile_count = 1,
                             .unlisted_empty = true};
    hm_shape *members[] = {hm_point(1, 2, NULL),
                           hm_segment(3, 4, 5, 6, NULL),
                           hm_circle(7, 8, 9, NULL),
                           hm_ellipse(1, 2, 3, 4, NULL),
                           hm_capsule(5, 6, 7, 8, 0.1, NULL),
                           hm_rect(1, 2, -3, 4, NULL),
                           hm_mask_new(9, 2, NULL),
                           hm_tiles(&grid, NULL)};
    assert_true(hm_mask_write(
        members[6], 0, 0,
        &(hm_pixels){"\1\0\0\0\0\0\0\0\1\0\1\1\0\0\0\0\0\0", 9, 2, 0, HM_PIXELS_ALPHA}, 0, NULL,
        NULL));
    hm_pose poses[COUNT(members)];
    for (size_t i = 0; i < COUNT(members); i++) {
        poses[i] = (hm_pose){1, 2, 3, 4, 5, (double)i};
    }
    hm_shape *group = hm_group((const hm_shape *const *)members, poses, COUNT(members), NULL);
    for (size_t i = 0; i < COUNT(members); i++) {
        hm_shape_release(members[i]);
    }
    hm_shape_release(polygon);
    return group;
}

/* A round trip cannot see two fields change places, since one function both writes and reads. */
TEST(each_field_of_each_kind_is_where_the_format_says) {
    uint8_t records[1024];
    file documented = file_of_records(records, put_every_kind(records));
    hm_shape *made = group_of_every_kind();
    hm_shape *read = hm_shape_from_bytes(documented.bytes, documented.size, NULL);
    assert_non_null(read);
    assert_same_files(file_of(read, NULL), file_of(made, NULL));
    assert_same_files(documented, file_of(made, NULL));
    hm_shape_release(read);
    hm_shape_release(made);
}

/* The file was written once, as version 1, and must never be written again. */
TEST(a_kept_world_of_version_1_opens_whole) {
    static uint8_t bytes[32768];
    FILE *kept = fopen(KEPT_FOLDER "/world_version_1.bin", "rb");
    assert_non_null(kept);
    size_t size = fread(bytes, 1, sizeof bytes, kept);
    assert_int_equal(fclose(kept), 0);
    hm_world *world = hm_world_from_bytes(bytes, size, NULL, NULL);
    assert_non_null(world);
    assert_same_files((file){memcpy(malloc(size), bytes, size), size}, file_of(NULL, world));

    hm_id ids[64];
    size_t count = hm_world_bodies(world, ids, COUNT(ids), NULL);
    uint32_t kinds = 0;
    for (size_t i = 0; i < count; i++) {
        hm_body body;
        assert_true(hm_world_body(world, ids[i], &body, NULL));
        kinds |= 1U << hm_shape_kind(body.shape);
    }
    assert_int_equal(kinds, (2U << HM_KIND_TILES) - 2);
    assert_int_equal(count, 18);
    assert_int_equal(hm_mask_count(game_terrain(world)), 8121);
    assert_int_equal(hm_tiles_get(game_tiles(world), 8, 2), 2 | HM_TILE_FLIP_X);
    hm_world_pairs(world, &count);
    assert_int_equal(count, 14);
    game_frame(world, 0);
    hm_world_free(world);
}

TEST(too_little_room_gets_nothing_written) {
    hm_shape *shape = hm_point(1, 2, NULL);
    uint8_t bytes[44] = {0};
    assert_int_equal(hm_shape_to_bytes(shape, bytes, sizeof bytes, NULL), sizeof bytes + 1);
    assert_int_equal(bytes[0], 0);
    hm_shape_release(shape);
}

TEST(every_allocation_may_fail) {
    file stored = file_of_played_game();
    heap_watch watch = {0};
    long refused = 0;
    watch_heap(&watch);
    do {
        hm_error error = {0};
        watch = (heap_watch){.refuse_call = ++refused};
        hm_world *world = hm_world_from_bytes(stored.bytes, stored.size, NULL, &error);
        bool good =
            world && hm_world_to_bytes(world, NULL, 0, &error) && hm_world_checksum(world, &error);
        assert_int_equal(good, watch.calls < refused);
        assert_true(good || error.code == HM_ERROR_MEMORY);
        hm_world_free(world);
        assert_int_equal(watch.live_blocks, 0);
    } while (watch.calls >= refused);
    watch_heap(NULL);
    free(stored.bytes);
}

static bool store_and_read_shape(void *shape, hm_error *error) {
    uint8_t bytes[1024] = {0};
    size_t size = hm_shape_to_bytes(shape, bytes, sizeof bytes, error);
    assert_int_equal(bytes[0], size ? 'H' : 0);
    hm_shape *copy = size ? hm_shape_from_bytes(bytes, size, error) : NULL;
    bool good = copy != NULL;
    hm_shape_release(copy);
    return good;
}

TEST(every_allocation_for_a_shape_may_fail) {
    hm_shape *shape = group_of_every_kind();
    refuse_each_allocation(store_and_read_shape, shape);
    hm_shape_release(shape);
}

TEST(a_shape_tells_what_it_was_made_from) {
    hm_shape *rect = hm_rect(0.1, 0.2, -0.7, 0, NULL);
    hm_shape *frame = hm_polygon_with_holes(
        (hm_vec[]){{0, 0}, {4, 0}, {9, 0}, {9, 9}, {0, 9}, {1, 1}, {1, 2}, {2, 1}},
        (size_t[]){5, 3}, 2, NULL);
    hm_shape *grid = hm_tiles(&(hm_tiles_options){.columns = 2,
                                                  .rows = 1,
                                                  .cell_width = 3,
                                                  .cell_height = 4,
                                                  .cells = (uint32_t[]){0, 7},
                                                  .tiles = &(hm_tile){.id = 7, .shape = frame},
                                                  .tile_count = 1},
                              NULL);
    double arguments[HM_MAX_GEOMETRY] = {0};
    assert_int_equal(hm_shape_geometry(rect, arguments, 3), 4);
    assert_true(arguments[0] == 0.1 && arguments[1] == 0.2 && arguments[2] == -0.7);
    assert_int_equal(hm_shape_geometry(frame, arguments, HM_MAX_GEOMETRY), 0);

    const size_t *sizes;
    size_t ring_count;
    const hm_vec *corners = hm_polygon_corners(frame, &sizes, &ring_count);
    assert_true(ring_count == 2 && sizes[0] == 4 && sizes[1] == 3 && corners[1].x == 9);
    assert_null(hm_polygon_corners(rect, NULL, NULL));

    hm_tiles_options options = {.size = sizeof options};
    hm_error error;
    assert_true(hm_tiles_geometry(grid, &options, NULL));
    assert_true(options.columns == 2 && options.cells[1] == 7 && options.tiles[0].shape == frame &&
                options.tiles[0].height == 4);
    assert_false(hm_tiles_geometry(rect, &options, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not a tile grid");
    hm_shape_release(grid);
    hm_shape_release(frame);
    hm_shape_release(rect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_comes_back_with_the_same_bits),
        cmocka_unit_test(a_polygon_with_corners_along_its_sides_comes_back_the_same),
        cmocka_unit_test(the_pieces_of_a_mask_come_back_with_the_same_areas),
        cmocka_unit_test(a_shared_shape_is_stored_once_and_stays_shared),
        cmocka_unit_test(a_late_joiner_plays_on_in_step),
        cmocka_unit_test(cut_and_damaged_bytes_are_refused_before_any_allocation),
        cmocka_unit_test(a_stored_max_pairs_out_of_range_is_a_fault_of_the_bytes),
        cmocka_unit_test(the_documented_format_is_read_and_huge_claims_are_refused),
        cmocka_unit_test(a_group_of_itself_and_an_unknown_kind_are_refused),
        cmocka_unit_test(each_field_of_each_kind_is_where_the_format_says),
        cmocka_unit_test(a_kept_world_of_version_1_opens_whole),
        cmocka_unit_test(too_little_room_gets_nothing_written),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(every_allocation_for_a_shape_may_fail),
        cmocka_unit_test(a_shape_tells_what_it_was_made_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
