/* The visibility polygon, held to rays. */
#include "support/grounds.h"
#include "support/specimen.h"

#include <stdio.h>

#define PI 3.14159265358979323846
#define MOST_CORNERS 60000
#define CURVE_TOLERANCE 1e-3
#define RAY_PRECISION 3e-3
/* From a round surface, a ray this far under the tangent may still only touch. */
#define TOUCHING_ANGLE 5e-3

static hm_vec fan[MOST_CORNERS];

typedef struct {
    hm_world *world;
    hm_filter filter;
    hm_vec eye;
    double radius;
    hm_sight_options options;
    size_t count;
} view;

static hm_vec minus(hm_vec a, hm_vec b) {
    return (hm_vec){a.x - b.x, a.y - b.y};
}

static double cross(hm_vec a, hm_vec b) {
    return a.x * b.y - a.y * b.x;
}

static double fan_area(size_t count) {
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += cross(minus(fan[i - 1], fan[0]), minus(fan[i], fan[0])) / 2;
    }
    return area;
}

/* How far the fan reaches at an angle, and how far that is from the edge's line for each unit. */
static double fan_reach(size_t count, double angle, double *steepness) {
    hm_vec ahead = {cos(angle), sin(angle)};
    *steepness = 1;
    for (size_t i = 2; i < count; i++) {
        hm_vec a = minus(fan[i - 1], fan[0]);
        hm_vec b = minus(fan[i], fan[0]);
        if (cross(a, ahead) > 0 && cross(ahead, b) >= 0 && cross(a, b) > 0) {
            hm_vec edge = minus(b, a);
            *steepness = cross(ahead, edge) / hypot(edge.x, edge.y);
            return cross(a, b) / cross(ahead, edge);
        }
    }
    return 0;
}

static double ray_reach(const view *v, double angle) {
    hm_hit hit;
    hm_vec move = {v->radius * cos(angle), v->radius * sin(angle)};
    return v->radius *
           (hm_world_ray(v->world, v->eye, move, &v->filter, &hit, NULL) ? hit.time : 1);
}

static bool is_on_surface(const view *v, hm_vec way, double distance) {
    hm_shape *point = hm_point(v->eye.x + way.x * distance, v->eye.y + way.y * distance, NULL);
    hm_body body;
    hm_push_result push;
    hm_id id = hm_world_nearest(v->world, point, NULL, 0, &v->filter, NULL, NULL);
    bool is_shallow = id && hm_world_body(v->world, id, &body, NULL) &&
                      hm_push(point, NULL, body.shape, &body.pose, &push, NULL) &&
                      push.depth < 2 * CURVE_TOLERANCE;
    hm_shape_release(point);
    return is_shallow;
}

static bool agrees_at(const view *v, double angle) {
    double steepness;
    double seen = fan_reach(v->count, angle, &steepness);
    double spread = v->options.spread;
    bool in_cone =
        spread == 0 || fabs(remainder(angle - v->options.direction, 2 * PI)) < spread / 2;
    double want = in_cone ? ray_reach(v, angle) : 0;
    if (fabs(seen - want) * steepness < RAY_PRECISION + CURVE_TOLERANCE) {
        return true;
    }
    /* A grazing ray may pass a chord and go on within the tolerance of the curve. */
    hm_vec way = {cos(angle), sin(angle)};
    return in_cone && seen > want && is_on_surface(v, way, seen) &&
           is_on_surface(v, way, (seen + want) / 2);
}

/* Tries random directions, and those through the fan's own edges, where a leak would show. A ray
 * within the tolerances of a shadow's edge may fall on either side, so a neighbour may answer. */
static void hold_to_rays(dice *d, view *v, long round) {
    hm_error error;
    v->count = hm_world_sight(v->world, v->eye, v->radius, &v->options, &v->filter, fan,
                              MOST_CORNERS, &error);
    assert_int_equal(error.code, HM_OK);
    assert_true(v->count <= MOST_CORNERS);
    for (size_t i = 1; i < v->count; i++) {
        hm_vec at = minus(fan[i], v->eye);
        assert_true(hypot(at.x, at.y) < v->radius + 1e-6);
        assert_true(cross(minus(fan[i - 1], v->eye), at) > -1e-5 * v->radius);
    }
    for (int i = 0; i < 60; i++) {
        double angle = roll(d, -PI, PI);
        double aside = 1e-4;
        if (i % 2 && v->count) {
            int32_t corner = roll_int(d, 2, (int32_t)v->count - 1);
            hm_vec a = minus(fan[corner - 1], v->eye);
            hm_vec b = minus(fan[corner], v->eye);
            double width = atan2(cross(a, b), a.x * b.x + a.y * b.y);
            angle = width > 1e-11 ? atan2(a.y, a.x) + width / 2 : angle;
            aside = width > 1e-11 ? fmin(aside, width / 4) : aside;
        }
        double steepness;
        if (aside == 1e-4 && fan_reach(v->count, angle, &steepness) == 0) {
            aside = TOUCHING_ANGLE;
        }
        if (!agrees_at(v, angle) && !agrees_at(v, angle - aside) && !agrees_at(v, angle + aside)) {
            fail_msg("round %ld: from (%.17g, %.17g) at %.17g the fan reaches %g and a ray %g (%g)",
                     round, v->eye.x, v->eye.y, angle, fan_reach(v->count, angle, &steepness),
                     ray_reach(v, angle), aside);
        }
    }
}

static view roll_view(dice *d, hm_world *world, hm_vec eye) {
    view v = {.world = world, .filter.size = sizeof v.filter, .eye = eye};
    v.radius = roll_chance(d, 0.5) ? roll_int(d, 1, 150) : roll(d, 1, 150);
    v.options.tolerance = CURVE_TOLERANCE;
    if (roll_chance(d, 0.3)) {
        v.options.direction = roll_chance(d, 0.5) ? roll_int(d, -8, 8) * PI / 4 : roll(d, -9, 9);
        v.options.spread = roll_chance(d, 0.5) ? roll_int(d, 1, 7) * PI / 4 : roll(d, 0.01, 6.2);
    }
    return v;
}

/* Anywhere near the shape, on its lattice, or on its surface. */
static hm_vec roll_eye(dice *d, const hm_shape *shape, const hm_pose *pose) {
    hm_box box = {0};
    hm_shape_bounds(shape, NULL, &box, NULL);
    hm_vec own = {roll(d, box.x - 10, box.x + box.width + 10), 0};
    own.y = roll(d, box.y - 10, box.y + box.height + 10);
    if (roll_chance(d, 0.6)) {
        own = (hm_vec){round(own.x), round(own.y)};
    }
    hm_vec eye = hm_pose_apply(pose, own);
    hm_vec target = hm_pose_apply(pose, (hm_vec){box.x + box.width / 2, box.y + box.height / 2});
    hm_hit hit;
    if (roll_chance(d, 0.3) && hm_ray(eye, minus(target, eye), shape, pose, &hit, NULL)) {
        return hit.point;
    }
    return eye;
}

static hm_pose roll_ground_pose(dice *d) {
    double x = roll_int(d, -50, 50);
    double angle = roll(d, -PI, PI);
    double scale = roll(d, 0.4, 2);
    switch (roll_int(d, 0, 3)) {
    case 0:
        return hm_pose_at(x, 7);
    case 1:
        return hm_pose_make(x, 0.3, roll_int(d, 0, 3) * PI / 2, -1, 1, 0, 0);
    case 2:
        return hm_pose_make(x, 1e4, angle, 1, 1, 0, 0);
    default:
        return hm_pose_make(x, 0, angle, scale, -0.8, 0, 0);
    }
}

TEST(every_kind_of_shape_agrees_with_rays) {
    static specimen it;
    for (long round = 0; round < rounds_to_run(2500); round++) {
        dice d = {(uint64_t)round};
        hm_world *world = hm_world_new(NULL, NULL);
        hm_vec eye = {0, 0};
        for (int32_t bodies = roll_int(&d, 1, 3); bodies > 0; bodies--) {
            roll_specimen(&d, round % 2, &it);
            hm_world_add(world, it.shape, &it.pose, NULL, NULL);
            eye = roll_eye(&d, it.shape, &it.pose);
            hm_shape_release(it.shape);
        }
        view v = roll_view(&d, world, eye);
        hold_to_rays(&d, &v, round);
        hm_world_free(world);
    }
}

static bool accept_most_members(void *user, hm_id id, int32_t member) {
    (void)user;
    (void)id;
    return member % 3 != 0;
}

TEST(masks_and_levels_agree_with_rays) {
    static hm_vec alone[MOST_CORNERS];
    for (long round = 0; round < rounds_to_run(500); round++) {
        dice d = {(uint64_t)round};
        hm_shape *ground = roll_ground(&d, (ground_kind)(round % GROUND_KINDS));
        hm_pose pose = roll_ground_pose(&d);
        hm_world *world = hm_world_new(NULL, NULL);
        hm_world_add(world, ground, &pose, NULL, NULL);
        for (int i = 0; i < 6; i++) {
            view v = roll_view(&d, world, roll_eye(&d, ground, &pose));
            v.filter.one_way = i == 4 ? HM_ONE_WAY_ABSENT : HM_ONE_WAY_SOLID;
            if (i == 3 && round % GROUND_KINDS == GROUND_WHOLE_TILES) {
                v.filter.one_way = HM_ONE_WAY_FROM_ABOVE;
            }
            v.filter.accept = i == 5 ? accept_most_members : NULL;
            hold_to_rays(&d, &v, round);
            if (i == 0) {
                assert_int_equal(v.count, hm_sight(v.eye, v.radius, ground, &pose, &v.options,
                                                   alone, MOST_CORNERS, NULL));
                assert_memory_equal(fan, alone, v.count * sizeof *fan);
            }
        }
        hm_world_free(world);
        hm_shape_release(ground);
    }
}

/* More bodies than one search keeps, and more edges than one envelope holds. */
TEST(a_crowd_agrees_with_rays_whatever_the_index_has_been_through) {
    enum {
        BODIES = 4000
    };
    static hm_vec first[MOST_CORNERS];
    static hm_id ids[BODIES];
    static hm_pose poses[BODIES];
    static hm_pose scattered[BODIES];
    dice d = {5};
    hm_shape *shapes[2] = {hm_circle(0, 0, 0.1, NULL), hm_rect(0, 0, 0.2, 0.2, NULL)};
    hm_world *world = hm_world_new(NULL, NULL);
    for (int i = 0; i < BODIES; i++) {
        double x = roll_int(&d, -100, 100);
        poses[i] = scattered[BODIES - 1 - i] = hm_pose_at(x, roll_int(&d, -100, 100));
        ids[i] = hm_world_add(world, shapes[i % 2], &poses[i], NULL, NULL);
    }
    view v = {world, .eye = {0.5, 0.4}, .radius = 120, .options.tolerance = CURVE_TOLERANCE};
    for (int i = 0; i < 5; i++) {
        hold_to_rays(&d, &v, i);
    }
    assert_true(v.count > 8000);
    hm_world_move(world, ids, scattered, BODIES, NULL);
    hm_world_update(world, NULL);
    hm_world_move(world, ids, poses, BODIES, NULL);
    assert_int_equal(v.count, hm_world_sight(world, v.eye, v.radius, &v.options, NULL, first,
                                             MOST_CORNERS, NULL));
    assert_memory_equal(fan, first, v.count * sizeof *fan);
    hm_world_free(world);
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
}

static hm_shape *mask_of(const char *pixels, int32_t width) {
    int32_t height = (int32_t)strlen(pixels) / width;
    return hm_mask_from_pixels(&(hm_pixels){pixels, width, height, 0, HM_PIXELS_ALPHA},
                               &(hm_mask_options){.threshold = '.'}, NULL);
}

static double area_seen(const hm_shape *shape, double x, double y, double radius) {
    hm_sight_options options = {.tolerance = 1e-6};
    return fan_area(
        hm_sight((hm_vec){x, y}, radius, shape, NULL, &options, fan, MOST_CORNERS, NULL));
}

/* Still bodies have an index of their own, so one of the two worlds finds the wall last. */
TEST(a_wall_is_seen_behind_any_number_of_nearer_bodies) {
    hm_shape *speck = hm_point(60, 0, NULL);
    hm_shape *wall = hm_segment(80, -50, 80, 50, NULL);
    const hm_body_options options[2] = {{0}, {.flags = HM_BODY_STILL}};
    const int counts[] = {255, 256, 257, 512, 600};
    for (size_t round = 0; round < 2 * COUNT(counts); round++) {
        hm_world *world = hm_world_new(NULL, NULL);
        for (int i = 0; i < counts[round / 2]; i++) {
            hm_world_add(world, speck, NULL, &options[round % 2], NULL);
        }
        hm_world_add(world, wall, NULL, &options[1 - round % 2], NULL);
        assert_true(hm_world_update(world, NULL));
        hm_vec corners[8];
        hm_sight_options cone = {.size = sizeof cone, .spread = 0.5};
        assert_int_equal(hm_world_sight(world, (hm_vec){0, 0}, 100, &cone, NULL, corners, 8, NULL),
                         3);
        assert_near(corners[1].x, 80, 1e-9);
        hm_world_free(world);
    }
    hm_shape_release(speck);
    hm_shape_release(wall);
}

TEST(pinches_stop_sight_and_a_surface_hides_its_own_side) {
    hm_shape *diamond = mask_of(".X."
                                "X.X"
                                ".X.",
                                3);
    assert_near(area_seen(diamond, 1.5, 1.5, 50), 1, 1e-12);
    assert_int_equal(hm_sight((hm_vec){1.5, 1.5}, 50, diamond, NULL, NULL, NULL, 0, NULL), 6);
    assert_near(area_seen(diamond, 1.5, 1, 50), 1, 1e-12);
    assert_near(area_seen(diamond, 1.5, 0, 2), 2 * PI, 1e-4);
    assert_near(area_seen(diamond, 1, 1, 2), 1 + PI, 1e-4);
    hm_error error = {.code = HM_ERROR_FILE};
    assert_int_equal(hm_sight((hm_vec){1.5, 0.5}, 50, diamond, NULL, NULL, NULL, 0, &error), 0);
    assert_int_equal(error.code, HM_OK);
    hm_shape_release(diamond);
}

/* The eye is in line with the joints, where rounding or a gap under HM_TOUCH could let light by. */
TEST(a_room_of_flush_walls_is_closed_at_any_radius_and_place) {
    hm_shape *block = hm_rect(0, 0, 2 - 5e-8, 2 - 5e-8, NULL);
    const hm_shape *members[12];
    hm_pose places[12];
    size_t count = 0;
    for (int i = 0; i < 16; i++) {
        int column = i % 4;
        int row = i / 4;
        if (column % 3 == 0 || row % 3 == 0) {
            members[count] = block;
            places[count++] = hm_pose_at(2 * column - 4, 2 * row - 4);
        }
    }
    hm_shape *room = hm_group(members, places, count, NULL);
    dice d = {3};
    for (int round = 0; round < 300; round++) {
        double far = round % 3 ? 0 : 1e8;
        hm_pose pose = hm_pose_make(far, -far, round % 2 ? roll(&d, 0, 7) : 0, 1, 1, 0, 0);
        double x = roll_int(&d, -2, 2);
        hm_vec eye = hm_pose_apply(&pose, (hm_vec){x, roll_int(&d, -2, 2)});
        size_t corners =
            hm_sight(eye, round % 5 ? 50 : 1e9, room, &pose, NULL, fan, MOST_CORNERS, NULL);
        assert_near(fan_area(corners), 16, 1e-3);
        for (size_t i = 0; i < corners; i++) {
            assert_true(hypot(fan[i].x - far, fan[i].y + far) < 2.83);
        }
    }
    hm_shape_release(room);
    hm_shape_release(block);
}

TEST(a_round_shape_casts_an_exact_shadow_at_any_tolerance) {
    hm_shape *circle = hm_circle(10, 0, 5, NULL);
    size_t count = hm_sight((hm_vec){0, 0}, 99, circle, NULL, &(hm_sight_options){.tolerance = 3},
                            fan, MOST_CORNERS, NULL);
    int tangents = 0;
    for (size_t i = 1; i < count; i++) {
        tangents += fabs(fabs(atan2(fan[i].y, fan[i].x)) - PI / 6) < 1e-12;
    }
    assert_int_equal(tangents, 4);
    hm_shape_release(circle);
}

static double area_seen_from_above(const hm_world *world, double y) {
    hm_filter filter = {.size = sizeof filter, .one_way = HM_ONE_WAY_FROM_ABOVE};
    hm_sight_options options = {.tolerance = 1e-6};
    return fan_area(
        hm_world_sight(world, (hm_vec){32, y}, 4, &options, &filter, fan, MOST_CORNERS, NULL));
}

TEST(one_way_ground_can_block_only_from_above) {
    const uint32_t cells[] = {1, 1, 1, 1};
    hm_shape *platforms[] = {
        hm_rect(0, 0, 64, 2, NULL),
        hm_tiles(&(hm_tiles_options){.columns = 4,
                                     .rows = 1,
                                     .cell_width = 16,
                                     .cell_height = 2,
                                     .cells = cells,
                                     .tiles = &(hm_tile){.id = 1, .one_way = true},
                                     .tile_count = 1},
                 NULL)};
    for (size_t i = 0; i < COUNT(platforms); i++) {
        hm_world *world = hm_world_new(NULL, NULL);
        hm_world_add(world, platforms[i], NULL,
                     &(hm_body_options){.flags = i == 0 ? HM_BODY_ONE_WAY : 0}, NULL);
        assert_near(area_seen_from_above(world, -2), 32 * PI / 3 + 4 * sqrt(3), 1e-4);
        assert_near(area_seen_from_above(world, 0), 8 * PI, 1e-4);
        assert_near(area_seen_from_above(world, 1), 16 * PI, 1e-4);
        assert_near(area_seen_from_above(world, 3), 16 * PI, 1e-4);
        hm_world_free(world);
        hm_shape_release(platforms[i]);
    }
}

TEST(it_allocates_nothing_keeps_to_its_capacity_and_names_bad_arguments) {
    heap_watch heap = {0};
    watch_heap(&heap);
    hm_shape *box = hm_rect(2, 2, 3, 3, NULL);
    hm_vec eye = {0, 0};
    hm_error error;
    long calls = heap.calls;
    size_t count = hm_sight(eye, 9, box, NULL, NULL, fan, MOST_CORNERS, NULL);
    hm_vec few[4] = {[3] = {77, 77}};
    assert_int_equal(hm_sight(eye, 9, box, NULL, NULL, few, 3, NULL), count);
    assert_memory_equal(few, fan, 3 * sizeof *few);
    assert_true(few[3].x == 77);
    assert_int_equal(heap.calls, calls);
    assert_false(hm_sight(eye, 0, box, NULL, NULL, few, 3, &error));
    assert_int_equal(error.code, HM_OK);
    assert_false(hm_sight(eye, -1, box, NULL, NULL, few, 3, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "radius");
    assert_false(hm_sight((hm_vec){NAN, 0}, 9, box, NULL, NULL, few, 3, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "eye");
    assert_false(hm_sight(eye, 9, box, NULL, &(hm_sight_options){.spread = -1}, few, 3, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "spread");
    assert_false(hm_sight(eye, 9, box, NULL, NULL, NULL, 3, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "fan");
    assert_false(hm_world_sight(NULL, eye, 9, NULL, NULL, few, 3, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "world");
    hm_shape_release(box);
    watch_heap(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_shape_agrees_with_rays),
        cmocka_unit_test(masks_and_levels_agree_with_rays),
        cmocka_unit_test(a_crowd_agrees_with_rays_whatever_the_index_has_been_through),
        cmocka_unit_test(a_wall_is_seen_behind_any_number_of_nearer_bodies),
        cmocka_unit_test(pinches_stop_sight_and_a_surface_hides_its_own_side),
        cmocka_unit_test(a_room_of_flush_walls_is_closed_at_any_radius_and_place),
        cmocka_unit_test(a_round_shape_casts_an_exact_shadow_at_any_tolerance),
        cmocka_unit_test(one_way_ground_can_block_only_from_above),
        cmocka_unit_test(it_allocates_nothing_keeps_to_its_capacity_and_names_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
