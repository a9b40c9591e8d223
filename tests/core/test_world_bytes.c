/* A world's bytes, written field by field as docs/bytes.md describes version 1. The library's
 * reader and writer share their code, so a round trip alone would not show a change of format. */
#include "support/check.h"
#include "world/records.h"
#include "world/world.h"

#define ID(slot, generation) ((hm_id)(slot) << 27 | (generation))
#define END_OF_SLOTS 0xFFFFFFFFU

/* The gone body was removed since the last update, and the new one added. */
#define HERO ID(0, 3)
#define ZONE ID(1, 1)
#define GONE ID(2, 5)
#define NEW ID(3, 2)

typedef enum {
    SOUND,
    PAIR_OF_A_FREE_SLOT,
    PAIRS_OUT_OF_ORDER,
    FREE_SLOT_IN_USE,
    FAULT_COUNT
} fault;

typedef struct {
    uint8_t bytes[2048];
    size_t size;
} file;

static void put(file *out, int width, const uint64_t *values, size_t count) {
    for (size_t i = 0; i < count * (size_t)width; i++) {
        out->bytes[out->size++] = (uint8_t)(values[i / (size_t)width] >> 8 * (i % (size_t)width));
    }
}

static void put_doubles(file *out, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        put(out, 8, &bits, 1);
    }
}

#define PUT(width, ...)                                                                            \
    put(out, width, (uint64_t[]){__VA_ARGS__}, COUNT(((uint64_t[]){__VA_ARGS__})))
#define PUT_F64(...) put_doubles(out, (double[]){__VA_ARGS__}, COUNT(((double[]){__VA_ARGS__})))

static void put_slot(file *out, uint32_t generation, uint64_t user, bool added, bool live) {
    PUT(4, generation);
    PUT(8, user);
    PUT(1, added, live);
}

static void put_plain_body(file *out, uint32_t flags) {
    PUT(4, 0);
    PUT_F64(1, 0, 0, 1, 0, 0);
    PUT(4, 1, 0);
    PUT(1, flags);
    PUT(4, 0);
    PUT(1, false);
}

static void put_hero(file *out) {
    PUT(4, 0);
    PUT_F64(2, 0.25, 0.5, 3, 1, -1);
    PUT(4, 5, 8);
    PUT(1, HM_BODY_FAST);
    PUT(4, 9);
    /* Its path. */
    PUT_F64(2, 0.25, 0.5, 3, 10, 11);
    PUT(1, 1);
    PUT_F64(2, 0.25, 0.5, 3, 12, 13);
    /* It is a character, with one foothold. */
    PUT(1, true);
    PUT(8, ZONE);
    PUT_F64(1, 0, 0, 1, 14, 15);
    PUT(4, 16);
    PUT(1, true);
    PUT(8, 0);
    PUT_F64(17, 18, 0, -1, 19, 20);
    PUT(1, true, false, true);
}

static void put_results(file *out, fault kind) {
    PUT(4, 1, 2, 1, 1, 0, 0, 1, 1, 1, 1, 0);
    /* The ignored pair, the pairs, their user values and the inside pair. */
    PUT(8, ZONE, NEW);
    PUT(8, HERO, kind == PAIRS_OUT_OF_ORDER ? GONE : ZONE);
    PUT(8, HERO, kind == PAIRS_OUT_OF_ORDER ? ZONE : kind == PAIR_OF_A_FREE_SLOT ? ID(4, 7) : GONE);
    PUT(8, 100, 101, 100, 102);
    PUT(8, ZONE, HERO);
    /* A begin and an exit. */
    PUT(8, HERO, GONE, 100, 102);
    PUT_F64(0.5, 21, 22);
    PUT(1, true);
    PUT(8, ZONE, GONE, 101, 102);
    PUT_F64(1, 0, 0);
    PUT(1, false);
    /* The begin's impact. */
    PUT(8, HERO, GONE);
    PUT(4, 0, 24);
    PUT_F64(0.5, 21, 22, 0.6, 0.8);
    PUT(1, false);
    /* A pair of members, and its begin. */
    PUT(8, HERO, GONE);
    PUT(4, 0, 24);
    PUT(8, HERO, GONE, 100, 102);
    PUT(4, 0, 24);
    PUT_F64(0.75, 25, 26, -0.6, 0.8);
    PUT(1, true);
}

static void put_world(file *out, fault kind) {
    out->size = 0;
    PUT(1, 'H', 'M', 'S', 'K');
    PUT(2, 1, 2);
    PUT(8, 0);
    PUT(1, true);
    PUT(4, 1000, 1);
    PUT(1, HM_KIND_RECT);
    PUT_F64(0, 0, 4, 4);
    PUT(4, 6);
    put_slot(out, 3, 100, false, true);
    put_hero(out);
    put_slot(out, 1, 101, false, true);
    put_plain_body(out, HM_BODY_REPORT_INSIDE);
    put_slot(out, 5, 102, false, false);
    put_slot(out, 2, 103, true, true);
    put_plain_body(out, 0);
    put_slot(out, 7, 104, false, false);
    put_slot(out, 8, 105, false, false);
    PUT(4, 2, END_OF_SLOTS);
    put_results(out, kind);
    PUT(4, 5, kind == FREE_SLOT_IN_USE ? 1 : 4, END_OF_SLOTS);

    size_t end = out->size;
    out->size = 8;
    PUT(8, end + 8);
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < end; i++) {
        hash = (hash ^ out->bytes[i]) * 0x100000001B3U;
    }
    out->size = end;
    PUT(8, hash);
}

static hm_world *open_sound_world(void) {
    file given;
    uint8_t written[sizeof given.bytes];
    put_world(&given, SOUND);
    hm_world *world = hm_world_from_bytes(given.bytes, given.size, NULL, NULL);
    assert_non_null(world);
    assert_int_equal(hm_world_to_bytes(world, written, sizeof written, NULL), given.size);
    assert_memory_equal(written, given.bytes, given.size);
    return world;
}

static void assert_vec(hm_vec got, double x, double y) {
    assert_true(got.x == x && got.y == y);
}

TEST(each_field_of_a_body_is_where_the_format_says) {
    hm_world *world = open_sound_world();
    const hm_world_state *held = &world->state;
    hm_body body;
    assert_true(world->count_touching && world->max_pairs == 1000);
    assert_true(hm_world_body(world, HERO, &body, NULL));
    assert_memory_equal(&body.pose, (&(hm_pose){2, 0.25, 0.5, 3, 1, -1}), sizeof body.pose);
    assert_true(body.user == 100 && body.layers == 5 && body.ignores == 8);
    assert_true(body.flags == HM_BODY_FAST && held->links[0].teleports == 9);
    assert_true(held->ccd_states[0].start.x == 10 && held->waypoints[0].poses[0].x == 12);

    const hm_mover_state *mover = mover_state_of(held, 0);
    const hm_foothold *floor = &mover->footholds[0];
    assert_true(floor->id == ZONE && floor->pose.x == 14 && floor->teleports == 16 && floor->bears);
    assert_vec(mover->position, 17, 18);
    assert_vec(mover->floor_normal, 0, -1);
    assert_vec(mover->drop_point, 19, 20);
    assert_true(mover->has_slid && !mover->dropping && mover->stuck);
    hm_world_free(world);
}

TEST(each_field_of_a_result_is_where_the_format_says) {
    hm_world *world = open_sound_world();
    size_t count;
    const hm_user_pair *users = hm_world_pair_users(world, &count);
    assert_true(count == 2 && users[1].a == 100 && users[1].b == 102);
    const hm_event *began = hm_world_events(world, HM_EVENT_BEGAN, &count);
    assert_true(count == 1 && began->a == HERO && began->b == GONE && began->swept);
    assert_true(began->user_a == 100 && began->user_b == 102 && began->time == 0.5);
    assert_vec(began->point, 21, 22);
    assert_true(hm_world_events(world, HM_EVENT_EXITED, &count)->a == ZONE && count == 1);

    hm_contact impact;
    assert_true(hm_world_contact(world, HERO, GONE, &impact, NULL));
    assert_true(impact.member_a == HM_NO_MEMBER && impact.member_b == 23);
    assert_vec(impact.point, 21, 22);
    assert_vec(impact.normal, 0.6, 0.8);

    const hm_member_event *member = hm_world_member_events(world, HM_EVENT_BEGAN, &count);
    assert_true(count == 1 && member->a == HERO && member->b == GONE && member->user_b == 102);
    assert_true(member->member_b == 23 && member->time == 0.75 && member->swept);
    assert_vec(member->point, 25, 26);
    assert_vec(member->normal, -0.6, 0.8);
    hm_world_free(world);
}

TEST(the_next_update_and_the_next_ids_follow_from_the_bytes) {
    hm_world *world = open_sound_world();
    hm_body body;
    size_t count;
    assert_true(hm_world_update(world, NULL));
    const hm_pair *pairs = hm_world_pairs(world, &count);
    assert_true(count == 2 && pairs[0].b == ZONE && pairs[1].a == HERO && pairs[1].b == NEW);
    assert_true(hm_world_events(world, HM_EVENT_ENDED, &count)->user_b == 102 && count == 1);
    assert_true(hm_world_member_events(world, HM_EVENT_ENDED, &count)->member_b == 23);

    /* The new body is now in the results, so its slot is not free until the update after. */
    assert_true(hm_world_remove(world, NEW, NULL));
    assert_true(hm_world_body(world, HERO, &body, NULL));
    const hm_id next[] = {ID(2, 6), ID(5, 9), ID(4, 8), ID(6, 1)};
    for (size_t i = 0; i < COUNT(next); i++) {
        assert_int_equal(hm_world_add(world, body.shape, NULL, NULL, NULL), next[i]);
    }
    hm_world_free(world);
}

TEST(lists_that_contradict_the_slots_are_refused) {
    for (fault kind = SOUND + 1; kind < FAULT_COUNT; kind++) {
        file given;
        hm_error error;
        put_world(&given, kind);
        assert_null(hm_world_from_bytes(given.bytes, given.size, NULL, &error));
        assert_error(error, HM_ERROR_FORMAT, kind == FREE_SLOT_IN_USE ? "free id" : "a pair is");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_of_a_body_is_where_the_format_says),
        cmocka_unit_test(each_field_of_a_result_is_where_the_format_says),
        cmocka_unit_test(the_next_update_and_the_next_ids_follow_from_the_bytes),
        cmocka_unit_test(lists_that_contradict_the_slots_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
