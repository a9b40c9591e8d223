/* The details of contacts, events for each member, and ignored pairs. */
#include "support/specimen.h"
#include "world/world.h"

static hm_id add_at(hm_world *world, const hm_shape *shape, double x, double y, uint32_t flags) {
    hm_pose pose = hm_pose_at(x, y);
    return hm_world_add(world, shape, &pose, &(hm_body_options){.flags = flags}, NULL);
}

static void move_and_update(hm_world *world, hm_id id, double x, double y) {
    hm_pose pose = hm_pose_at(x, y);
    assert_true(hm_world_move(world, &id, &pose, 1, NULL) && hm_world_update(world, NULL));
}

static size_t count_events(const hm_world *world, int32_t kind) {
    size_t count;
    hm_world_events(world, kind, &count);
    return count;
}

/* Two walls of 16 × 32, at x = 0 and x = 64. */
static hm_shape *two_walls(void) {
    const uint32_t cells[] = {1, 0, 0, 0, 1, 1, 0, 0, 0, 1};
    return hm_tiles(
        &(hm_tiles_options){
            .columns = 5, .rows = 2, .cell_width = 16, .cell_height = 16, .cells = cells},
        NULL);
}

TEST(a_contact_names_its_normal_depth_and_tile) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *shapes[] = {two_walls(), hm_rect(0, 0, 4, 16, NULL)};
    hm_id level = add_at(world, shapes[0], 0, 0, HM_BODY_STILL);
    hm_id box = add_at(world, shapes[1], 61, 17, 0);
    hm_contact contact;
    hm_error error;
    assert_true(hm_world_contact(world, box, level, &contact, NULL));
    assert_true(contact.normal.x == -1 && contact.member_b == 9 &&
                contact.member_a == HM_NO_MEMBER && !contact.swept);
    assert_near(contact.depth, 1, 1e-9);
    assert_near(contact.point.x, 64, 1e-9);

    /* Level with one tile, its corner touches the next across their seam. */
    for (int row = 0; row < 2; row++) {
        move_and_update(world, box, 60, 16 * row);
        assert_true(hm_world_contact(world, level, box, &contact, NULL));
        assert_true(contact.normal.x == 1 && contact.depth == 0 && contact.member_a == 4 + 5 * row);
    }
    move_and_update(world, box, 30, 0);
    assert_false(hm_world_contact(world, box, level, &contact, &error));
    assert_int_equal(error.code, HM_OK);
    assert_false(hm_world_contact(world, box, box, &contact, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "same body");
    hm_world_free(world);
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
}

TEST(a_swept_begin_keeps_its_impact_after_the_shot_is_removed) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *shapes[] = {two_walls(), hm_circle(0, 0, 1, NULL)};
    hm_id level = add_at(world, shapes[0], 0, 0, HM_BODY_STILL);
    hm_id shot = add_at(world, shapes[1], 40, 20, HM_BODY_FAST);
    hm_contact contact;
    hm_error error;
    move_and_update(world, shot, 200, 20);
    assert_true(hm_world_remove(world, shot, NULL));
    assert_true(hm_world_contact(world, shot, level, &contact, NULL));
    assert_true(contact.swept && contact.normal.x == -1 && contact.member_b == 9 &&
                contact.depth == 0);
    assert_near(contact.point.x, 64, 1e-9);
    assert_true(hm_world_contact(world, level, shot, &contact, NULL));
    assert_true(contact.normal.x == 1 && contact.member_a == 9);
    assert_true(hm_world_update(world, NULL));
    assert_false(hm_world_contact(world, shot, level, &contact, &error));
    assert_error(error, HM_ERROR_STALE_ID, "removed");
    hm_world_free(world);
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
}

TEST(a_shot_that_leaves_one_wall_and_crosses_another_is_reported) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *shapes[] = {two_walls(), hm_point(0, 0, NULL)};
    add_at(world, shapes[0], 0, 0, HM_BODY_STILL | HM_BODY_REPORT_MEMBERS);
    hm_id shot = add_at(world, shapes[1], 8, 8, HM_BODY_FAST);
    size_t count;
    assert_true(hm_world_update(world, NULL));
    move_and_update(world, shot, 120, 8);
    const hm_member_event *events = hm_world_member_events(world, HM_EVENT_BEGAN, &count);
    assert_true(count == 1 && events->member_a == 4 && events->member_b == HM_NO_MEMBER &&
                events->swept && events->normal.x == 1);
    assert_near(events->time, 0.5, 1e-9);
    events = hm_world_member_events(world, HM_EVENT_ENDED, &count);
    assert_true(count == 2 && events[0].member_a == 0 && events[1].member_a == 4);

    /* Back along the seam between two tiles, where it enters neither. */
    move_and_update(world, shot, 120, 16);
    move_and_update(world, shot, 40, 16);
    events = hm_world_member_events(world, HM_EVENT_BEGAN, &count);
    assert_true(count == 1 && events->member_a % 5 == 4 && events->swept);
    hm_world_free(world);
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
}

static size_t count_member_events(const hm_world *world, int32_t kind) {
    size_t count;
    hm_world_member_events(world, kind, &count);
    return count;
}

TEST(a_shot_that_stops_pairing_with_a_level_crosses_none_of_its_tiles) {
    hm_shape *shapes[] = {two_walls(), hm_point(0, 0, NULL)};
    for (int way = 0; way < 3; way++) {
        hm_world *world = hm_world_new(NULL, NULL);
        hm_id level = add_at(world, shapes[0], 0, 0, HM_BODY_REPORT_MEMBERS);
        hm_id shot = add_at(world, shapes[1], 8, 8, HM_BODY_FAST);
        assert_true(hm_world_update(world, NULL));
        assert_true(way == 0   ? hm_world_ignore_pair(world, level, shot, true, NULL)
                    : way == 1 ? hm_world_set_layers(world, shot, 2, 1, NULL)
                               : hm_world_set_flags(world, level, HM_BODY_DISABLED, true, NULL));
        move_and_update(world, shot, 120, 8);
        assert_int_equal(count_member_events(world, HM_EVENT_BEGAN), 0);
        assert_int_equal(count_member_events(world, HM_EVENT_ENDED), 1);
        hm_world_free(world);
    }
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
}

/* The box overlaps one tile, and touches the one below. */
TEST(members_follow_the_worlds_options) {
    hm_shape *shapes[] = {two_walls(), hm_rect(0, 0, 4, 16, NULL)};
    for (size_t most = 1; most <= 2; most++) {
        hm_world *world =
            hm_world_new(&(hm_world_options){.max_pairs = most, .count_touching = true}, NULL);
        hm_error error;
        add_at(world, shapes[0], 0, 0, HM_BODY_REPORT_MEMBERS);
        add_at(world, shapes[1], 2, 0, 0);
        assert_int_equal(hm_world_update(world, &error), most == 2);
        assert_int_equal(count_member_events(world, HM_EVENT_BEGAN), most == 2 ? 2 : 0);
        if (most == 1) {
            assert_error(error, HM_ERROR_LIMIT, "pairs of members");
        }
        hm_world_free(world);
    }
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
}

TEST(a_shot_that_starts_inside_and_stays_there_has_a_depth) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    hm_id wall = add_at(world, box, 0, 0, 0);
    hm_id shot = add_at(world, box, 6, 0, HM_BODY_FAST);
    hm_contact contact;
    move_and_update(world, shot, 7, 0);
    assert_true(hm_world_contact(world, shot, wall, &contact, NULL));
    assert_true(contact.normal.x == 1 && contact.depth == 3);
    hm_world_free(world);
    hm_shape_release(box);
}

/* Among this many small bodies, the shot's path is long enough to get a query of its own. */
TEST(an_ignored_pair_makes_no_contact_on_a_long_path) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *ball = hm_circle(0, 0, 1, NULL);
    hm_id last = 0;
    for (int i = 1; i <= 100; i++) {
        last = add_at(world, ball, 5 * i, 5 * i, 0);
    }
    hm_id shot = add_at(world, ball, 0, 0, HM_BODY_FAST);
    assert_true(hm_world_ignore_pair(world, shot, last, true, NULL) &&
                hm_world_update(world, NULL));
    move_and_update(world, shot, 600, 600);
    assert_int_equal(count_events(world, HM_EVENT_BEGAN), 99);

    /* The pair is forgotten with either body. */
    assert_true(hm_world_remove(world, last, NULL) && hm_world_update(world, NULL));
    assert_int_equal(world->state.ignored.count, 0);
    hm_world_free(world);
    hm_shape_release(ball);
}

enum {
    GROUPS = 5,
    MEMBERS = 3
};

/* The same groups in two worlds: whole in one, and in the other a body for each member. */
typedef struct {
    hm_world *whole, *split;
    hm_id groups[GROUPS], members[GROUPS][MEMBERS];
    hm_pose within[MEMBERS];
} twin_worlds;

static void place_group(twin_worlds *twins, int group, hm_pose pose) {
    assert_true(hm_world_move(twins->whole, &twins->groups[group], &pose, 1, NULL));
    for (int i = 0; i < MEMBERS; i++) {
        hm_pose composed = hm_pose_compose(&pose, &twins->within[i]);
        assert_true(hm_world_move(twins->split, &twins->members[group][i], &composed, 1, NULL));
    }
}

static size_t compare_events(const twin_worlds *twins, int32_t kind) {
    size_t count;
    size_t wanted_count;
    const hm_member_event *got = hm_world_member_events(twins->whole, kind, &count);
    const hm_event *wanted = hm_world_events(twins->split, kind, &wanted_count);
    assert_int_equal(count, wanted_count);
    for (size_t i = 0; i < count; i++) {
        size_t matches = 0;
        for (size_t j = 0; j < count; j++) {
            matches += wanted[j].a == twins->members[got[i].user_a][got[i].member_a] &&
                       wanted[j].b == twins->members[got[i].user_b][got[i].member_b] &&
                       wanted[j].swept == got[i].swept && fabs(wanted[j].time - got[i].time) < 1e-6;
        }
        assert_int_equal(matches, 1);
        assert_near(got[i].time, wanted[i].time, 1e-6);
    }
    return count;
}

TEST(members_report_as_bodies_of_their_own_would) {
    hm_shape *parts[MEMBERS] = {hm_circle(0, 0, 4, NULL), hm_rect(0, 0, 3, 14, NULL),
                                hm_capsule(0, 0, 9, 2, 1, NULL)};
    twin_worlds twins = {
        hm_world_new(NULL, NULL), hm_world_new(NULL, NULL),
        .within = {hm_pose_at(0, 0), hm_pose_make(6, 0, 1, 1, 1, 0, 0), hm_pose_at(-14, 5)}};
    hm_shape *group = hm_group((const hm_shape **)parts, twins.within, MEMBERS, NULL);
    for (uint32_t g = 0; g < GROUPS; g++) {
        hm_body_options options = {.flags = (g % 2 ? HM_BODY_FAST : 0U) | HM_BODY_REPORT_MEMBERS,
                                   .layers = 1U << g,
                                   .ignores = 1U << g,
                                   .user = g};
        twins.groups[g] = hm_world_add(twins.whole, group, NULL, &options, NULL);
        options.flags &= HM_BODY_FAST;
        for (int i = 0; i < MEMBERS; i++) {
            twins.members[g][i] =
                hm_world_add(twins.split, parts[i], &twins.within[i], &options, NULL);
        }
    }
    dice d = {1};
    size_t begins = 0;
    for (long frame = 0; frame < rounds_to_run(600); frame++) {
        for (int g = 0; g < GROUPS; g++) {
            double x = roll(&d, 0, 60);
            double y = roll(&d, 0, 60);
            if (roll_chance(&d, 0.5)) {
                place_group(&twins, g, hm_pose_make(x, y, g % 2 ? 0 : x, 1, 1, 0, 0));
            }
        }
        assert_true(hm_world_update(twins.whole, NULL) && hm_world_update(twins.split, NULL));
        begins += compare_events(&twins, HM_EVENT_BEGAN);
        compare_events(&twins, HM_EVENT_ENDED);
    }
    assert_true(begins > 1000);
    hm_world_free(twins.whole);
    hm_world_free(twins.split);
    hm_shape_release(group);
    for (int i = 0; i < MEMBERS; i++) {
        hm_shape_release(parts[i]);
    }
}

TEST(a_swinging_member_turns_about_its_bodys_middle) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *ball = hm_circle(0, 0, 1, NULL);
    hm_shape *flail = hm_group((const hm_shape *[]){ball, ball},
                               (hm_pose[]){hm_pose_at(-20, 0), hm_pose_at(20, 0)}, 2, NULL);
    hm_id swung = add_at(world, flail, 0, 0, HM_BODY_FAST | HM_BODY_REPORT_MEMBERS);
    hm_pose quarter = hm_pose_make(0, 0, hm_radians(90), 1, 1, 0, 0);
    size_t count;
    add_at(world, ball, 14.1, 14.1, 0);
    assert_true(hm_world_move(world, &swung, &quarter, 1, NULL) && hm_world_update(world, NULL));
    const hm_member_event *events = hm_world_member_events(world, HM_EVENT_BEGAN, &count);
    assert_true(count == 1 && events->member_a == 1);
    assert_near(events->time, 0.436, 0.002);
    hm_world_free(world);
    hm_shape_release(flail);
    hm_shape_release(ball);
}

TEST(an_ignored_pair_makes_no_contact_until_it_is_allowed_again) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    hm_id shooter = add_at(world, box, 0, 0, 0);
    hm_id shot = add_at(world, box, 2, 2, HM_BODY_FAST);
    hm_id bystander = add_at(world, box, 4, 4, 0);
    size_t count;
    assert_true(hm_world_update(world, NULL));
    for (int on = 1; on >= 0; on--) {
        assert_true(hm_world_ignore_pair(world, shot, shooter, on, NULL) &&
                    hm_world_update(world, NULL));
        hm_world_pairs(world, &count);
        assert_int_equal(count, on ? 2 : 3);
        assert_int_equal(count_events(world, on ? HM_EVENT_ENDED : HM_EVENT_BEGAN), 1);
    }
    assert_true(hm_world_remove(world, bystander, NULL) &&
                hm_world_ignore_pair(world, shooter, shot, true, NULL));
    move_and_update(world, shot, -900, -900);
    move_and_update(world, shot, 900, 900);
    assert_int_equal(count_events(world, HM_EVENT_BEGAN), 0);

    /* The next body in the shot's slot is another body. */
    assert_true(hm_world_remove(world, shot, NULL) && hm_world_update(world, NULL));
    add_at(world, box, 2, 2, 0);
    assert_true(hm_world_update(world, NULL));
    assert_int_equal(count_events(world, HM_EVENT_BEGAN), 1);
    hm_error error;
    assert_false(hm_world_ignore_pair(world, shooter, shot, true, &error));
    assert_error(error, HM_ERROR_STALE_ID, "removed");
    hm_world_free(world);
    hm_shape_release(box);
}

TEST(a_refused_allocation_leaves_the_world_as_it_was) {
    heap_watch watch = {0};
    watch_heap(&watch);
    for (long call = 1; watch.calls >= watch.refuse_call; call++) {
        watch = (heap_watch){0};
        hm_world *world = hm_world_new(NULL, NULL);
        hm_shape *walls = two_walls();
        hm_id ids[] = {add_at(world, walls, 0, 0, HM_BODY_REPORT_MEMBERS),
                       add_at(world, walls, 1, 1, HM_BODY_FAST), add_at(world, walls, 2, 2, 0)};
        hm_error error;
        size_t count;
        for (int step = 0; step < 2; step++) {
            long refusal = watch.refuse_call;
            watch.refuse_call = 0;
            uint64_t checksum = hm_world_checksum(world, NULL);
            watch.refuse_call = step ? refusal : watch.calls + call;
            for (; !(step ? hm_world_update(world, &error)
                          : hm_world_ignore_pair(world, ids[0], ids[2], true, &error));) {
                assert_error(error, HM_ERROR_MEMORY, "memory");
                assert_int_equal(hm_world_checksum(world, NULL), checksum);
            }
        }
        hm_world_member_events(world, HM_EVENT_BEGAN, &count);
        assert_int_equal(count, 4);
        hm_world_free(world);
        hm_shape_release(walls);
        assert_int_equal(watch.live_blocks, 0);
    }
    watch_heap(NULL);
}

TEST(a_shared_point_lies_in_both_shapes) {
    static specimen a;
    static specimen b;
    for (long seed = 0; seed < rounds_to_run(3000); seed++) {
        dice d = {(uint64_t)seed};
        hm_vec point;
        roll_specimen_pair(&d, &a, &b);
        bool found = hm_shared_point(a.shape, &a.pose, b.shape, &b.pose, &point, NULL);
        assert_int_equal(found, hm_intersects(a.shape, &a.pose, b.shape, &b.pose));
        assert_true(!found || !a.described || slow_point_gap(&a, point) < 1e-5);
        assert_true(!found || !b.described || slow_point_gap(&b, point) < 1e-5);
        hm_shape_release(a.shape);
        hm_shape_release(b.shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contact_names_its_normal_depth_and_tile),
        cmocka_unit_test(a_swept_begin_keeps_its_impact_after_the_shot_is_removed),
        cmocka_unit_test(a_shot_that_leaves_one_wall_and_crosses_another_is_reported),
        cmocka_unit_test(a_shot_that_stops_pairing_with_a_level_crosses_none_of_its_tiles),
        cmocka_unit_test(members_follow_the_worlds_options),
        cmocka_unit_test(a_shot_that_starts_inside_and_stays_there_has_a_depth),
        cmocka_unit_test(an_ignored_pair_makes_no_contact_on_a_long_path),
        cmocka_unit_test(members_report_as_bodies_of_their_own_would),
        cmocka_unit_test(a_swinging_member_turns_about_its_bodys_middle),
        cmocka_unit_test(an_ignored_pair_makes_no_contact_until_it_is_allowed_again),
        cmocka_unit_test(a_refused_allocation_leaves_the_world_as_it_was),
        cmocka_unit_test(a_shared_point_lies_in_both_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
