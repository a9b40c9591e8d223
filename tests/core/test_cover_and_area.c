/* The fast paths for containment, shared area, a shape's area and its bounds, against the general
 * routines. */
#include "narrowphase/area.h"
#include "narrowphase/bounds.h"
#include "narrowphase/containment.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/piece_within.h"
#include "narrowphase/shared_path.h"
#include "support/agreement.h"
#include "support/grounds.h"
#include "support/specimen.h"

typedef struct {
    long pairs, contained, shared_declined;
    long pieces, pieces_declined;
} tally;

static void check_pair(hm_placed a, hm_placed b, long seed, tally *seen) {
    hm_shared_result shared;
    assert_agrees(cover_disagreement(a, b), seed);
    assert_agrees(cover_disagreement(b, a), seed);
    assert_agrees(shared_disagreement(a, b), seed);
    seen->pairs++;
    seen->contained += hm_pair_contains(a, b);
    seen->shared_declined += hm_shapes_shared(&a, &b, &shared) == FAST_DECLINED;
    if (b.shape->form == FORM_CONVEX && pose_has_area(a.pose) && pose_has_area(b.pose)) {
        hm_convex piece;
        hm_convex_place(&b.shape->as.convex, b.pose, &piece);
        seen->pieces++;
        seen->pieces_declined += hm_piece_within(&a, &piece, 0) == FAST_DECLINED;
    }
}

static void check_tally(const tally *seen, double least_contained, double most_pieces_declined) {
    assert_true((double)seen->contained >= least_contained * (double)seen->pairs);
    assert_true(seen->shared_declined <= seen->pairs / 50);
    assert_true((double)seen->pieces_declined <= most_pieces_declined * (double)seen->pieces);
}

/* On a lattice it keeps whole places whole. */
static hm_pose roll_frame(dice *d, bool lattice) {
    double angle = lattice ? roll_int(d, 0, 3) * HM_PI / 2 : roll(d, 0, 7);
    double across = lattice || roll_chance(d, 0.5) ? 1 : roll(d, 0.3, 3);
    double down = roll_chance(d, 0.7) ? across : across * (lattice ? -1 : roll(d, -2, -0.5));
    double far = roll_chance(d, 0.2) ? 1e7 : 0;
    return hm_pose_make(far, -far, angle, across, down, 0, 0);
}

static hm_shape *roll_small_mask(dice *d) {
    hm_shape *mask = hm_mask_new(6, 5, NULL);
    for (int i = 0; i < 30; i++) {
        assert_true(hm_mask_set(mask, i % 6, i / 6, roll_chance(d, 0.4), NULL, NULL));
    }
    hm_shape *copy = hm_shape_copy(mask, roll_chance(d, 0.3), NULL);
    hm_shape_release(mask);
    return copy;
}

static hm_shape *roll_body(dice *d) {
    double size = roll_chance(d, 0.95) ? roll_int(d, 1, 4) : roll_int(d, 20, 45);
    double other = roll_int(d, 1, 3);
    switch (roll_int(d, 0, 8)) {
    case 0:
        return hm_point(0, 0, NULL);
    case 1:
        return hm_segment(0, 0, size, other - 1, NULL);
    case 2:
        return hm_circle(0, 0, size, NULL);
    case 3:
        return hm_capsule(0, 0, size, other - 2, other, NULL);
    case 4:
        return hm_ellipse(0, 0, size, other, NULL);
    case 5:
        return hm_polygon((hm_vec[]){{0, 0}, {2 * size, 0}, {0, other}}, 3, NULL);
    case 6:
        return hm_polygon((hm_vec[]){{0, 0}, {size + 2, 0}, {1, 1}, {0, other + 2}}, 4, NULL);
    case 7:
        return roll_small_mask(d);
    default:
        return hm_rect(0, 0, size, other, NULL);
    }
}

/* On the lattice, a hair off it, or anywhere. */
static hm_pose roll_place(dice *d, bool lattice, int32_t side) {
    static const double hairs[] = {0, 0, 0, 0, 2e-8, -2e-8, 4e-5, -4e-5, 0.5};
    double x = roll_int(d, -2, side) + hairs[roll_int(d, 0, COUNT(hairs) - 1)];
    double y = roll_int(d, -2, side) + hairs[roll_int(d, 0, COUNT(hairs) - 1)];
    double angle = lattice ? roll_int(d, 0, 3) * HM_PI / 2 : roll(d, 0, 7);
    return hm_pose_make(x, y, angle, 1, roll_chance(d, 0.2) ? -1 : 1, 0, 0);
}

static void check_bodies_in(dice *d, const hm_shape *ground, int32_t side, long seed, tally *seen) {
    hm_pose frame = roll_frame(d, roll_chance(d, 0.6));
    hm_placed outer = {ground, &frame, roll_chance(d, 0.2)};
    for (int i = 0; i < 12; i++) {
        hm_shape *body = roll_body(d);
        hm_pose place = roll_place(d, roll_chance(d, 0.7), side);
        hm_pose pose = pose_compose(&frame, &place);
        check_pair(outer, placed(body, &pose), seed, seen);
        hm_shape_release(body);
    }
}

TEST(random_pairs_agree) {
    static specimen a;
    static specimen b;
    tally seen = {0};
    for (long seed = 0; seed < rounds_to_run(3000); seed++) {
        dice d = {(uint64_t)seed};
        roll_specimen_pair(&d, &a, &b);
        check_pair(placed(a.shape, &a.pose), placed(b.shape, &b.pose), seed, &seen);
        assert_agrees(cover_disagreement(placed(a.shape, &a.pose), placed(a.shape, &a.pose)), seed);
        hm_shape_release(a.shape);
        hm_shape_release(b.shape);
    }
    check_tally(&seen, 0.005, 0.4);
}

TEST(bodies_in_masks_and_levels_agree) {
    tally seen = {0};
    for (long seed = 0; seed < rounds_to_run(800); seed++) {
        dice d = {(uint64_t)seed};
        hm_shape *ground = roll_ground(&d, (ground_kind)(seed % GROUND_KINDS));
        check_bodies_in(&d, ground, 70, seed, &seen);
        hm_shape_release(ground);
    }
    check_tally(&seen, 0.05, 0.15);
}

TEST(bodies_in_polygons_and_groups_agree) {
    const hm_vec corners[] = {{0, 0},  {24, 0}, {24, 10}, {14, 10}, {24, 20}, {24, 24},
                              {0, 24}, {4, 4},  {8, 4},   {8, 8},   {4, 8}};
    hm_shape *room = hm_polygon_with_holes(corners, (size_t[]){7, 4}, 2, NULL);
    hm_shape *parts[] = {hm_rect(0, 0, 12, 24, NULL), hm_circle(18, 6, 8, NULL),
                         hm_capsule(12, 18, 20, 18, 5, NULL), hm_ellipse(6, 12, 9, 5, NULL)};
    hm_shape *grounds[] = {room, hm_group((const hm_shape *const *)parts, NULL, COUNT(parts), NULL),
                           hm_group((const hm_shape *[]){room}, NULL, 1, NULL)};
    tally seen = {0};
    for (long seed = 0; seed < rounds_to_run(300); seed++) {
        dice d = {(uint64_t)seed};
        check_bodies_in(&d, grounds[seed % 3], 24, seed, &seen);
    }
    check_tally(&seen, 0.2, 0.25);
    for (size_t i = 0; i < COUNT(parts); i++) {
        hm_shape_release(parts[i]);
    }
    for (size_t i = 0; i < COUNT(grounds); i++) {
        hm_shape_release(grounds[i]);
    }
}

static hm_shape *roll_pile(dice *d, int depth) {
    hm_shape *members[6];
    hm_pose poses[6];
    int count = roll_int(d, 1, depth ? 6 : 3);
    bool lattice = roll_chance(d, 0.5);
    for (int i = 0; i < count; i++) {
        members[i] = depth && roll_chance(d, 0.1) ? roll_pile(d, depth - 1) : roll_body(d);
        poses[i] = roll_place(d, lattice, 3);
    }
    hm_shape *pile = hm_group((const hm_shape *const *)members, poses, (size_t)count, NULL);
    for (int i = 0; i < count; i++) {
        hm_shape_release(members[i]);
    }
    return pile;
}

TEST(piled_members_count_once) {
    for (long seed = 0; seed < rounds_to_run(300); seed++) {
        dice d = {(uint64_t)seed};
        hm_shape *pile = roll_pile(&d, 1);
        hm_shape *other = seed % 3 == 0   ? roll_pile(&d, 0)
                          : seed % 3 == 1 ? roll_body(&d)
                                          : roll_ground(&d, (ground_kind)(seed % GROUND_KINDS));
        hm_pose pose = roll_place(&d, roll_chance(&d, 0.5), seed % 3 == 2 ? 40 : 2);
        assert_agrees(shared_disagreement(placed(pile, &pose), placed(other, NULL)), seed);
        hm_shape_release(pile);
        hm_shape_release(other);
    }
}

/* Mostly solid, so that bodies lie across several cells. */
TEST(bodies_among_slopes_agree) {
    hm_shape *shapes[] = {hm_polygon((hm_vec[]){{0, 4}, {4, 0}, {4, 4}}, 3, NULL),
                          hm_polygon((hm_vec[]){{0, 3}, {4, 0}, {4, 4}, {0, 4}}, 4, NULL),
                          hm_rect(0, 2, 4, 2, NULL)};
    const hm_tile tiles[] = {{.id = 1, .shape = shapes[0]},
                             {.id = 2, .shape = shapes[1]},
                             {.id = 3, .shape = shapes[2], .one_way = true}};
    tally seen = {0};
    for (long seed = 0; seed < rounds_to_run(300); seed++) {
        dice d = {(uint64_t)seed};
        uint32_t cells[36];
        for (size_t i = 0; i < COUNT(cells); i++) {
            cells[i] = (uint32_t)roll_int(&d, 0, 8);
            cells[i] |= (uint32_t)roll_int(&d, 0, 7) * HM_TILE_FLIP_DIAGONAL;
        }
        hm_shape *level = hm_tiles(&(hm_tiles_options){.columns = 6,
                                                       .rows = 6,
                                                       .cell_width = 4,
                                                       .cell_height = 4,
                                                       .cells = cells,
                                                       .tiles = tiles,
                                                       .tile_count = COUNT(tiles)},
                                   NULL);
        check_bodies_in(&d, level, 22, seed, &seen);
        hm_shape_release(level);
    }
    check_tally(&seen, 0.15, 0.15);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        hm_shape_release(shapes[i]);
    }
}

/* The first cell is empty, and the ramp in the second reaches over it. */
static hm_shape *level_with_long_ramp(bool one_way) {
    hm_shape *ramp = hm_polygon((hm_vec[]){{-4, 4}, {4, -4}, {4, 4}}, 3, NULL);
    hm_tile tile = {.id = 1, .one_way = one_way, .shape = ramp};
    hm_shape *level = hm_tiles(&(hm_tiles_options){.columns = 3,
                                                   .rows = 1,
                                                   .cell_width = 4,
                                                   .cell_height = 4,
                                                   .cells = (uint32_t[]){0, 1, 2},
                                                   .tiles = &tile,
                                                   .tile_count = 1},
                               NULL);
    hm_shape_release(ramp);
    return level;
}

TEST(a_tile_holds_a_body_outside_its_own_cell) {
    hm_shape *level = level_with_long_ramp(false);
    hm_shape *body = hm_rect(2, 3, 1, 0.5, NULL);
    assert_true(hm_encloses(level, NULL, body, NULL));
    hm_shape_release(body);
    hm_shape_release(level);
}

TEST(bounds_leave_out_skipped_tiles) {
    hm_shape *level = level_with_long_ramp(true);
    assert_near(hm_tight_bounds((hm_placed){level, &identity_pose, false}).min.x, 0, 1e-9);
    assert_near(hm_tight_bounds((hm_placed){level, &identity_pose, true}).min.x, 8, 1e-9);
    hm_shape_release(level);
}

/* The inner mask is cut from the outer, so that it often fits exactly. */
TEST(aligned_masks_agree) {
    tally seen = {0};
    for (long seed = 0; seed < rounds_to_run(400); seed++) {
        dice d = {(uint64_t)seed};
        hm_shape *outer = roll_ground(&d, seed % 2 ? GROUND_SPRITE : GROUND_TERRAIN);
        hm_shape *inner = hm_mask_new(140, 12, NULL);
        int32_t left = roll_int(&d, -70, 70);
        int32_t top = roll_int(&d, -6, 20);
        for (int i = 0; i < 140 * 12; i++) {
            bool solid = hm_mask_get(outer, left + i % 140, top + i / 140) ? roll_chance(&d, 0.03)
                                                                           : roll_chance(&d, 2e-4);
            assert_true(hm_mask_set(inner, i % 140, i / 140, solid, NULL, NULL));
        }
        hm_pose frame = roll_frame(&d, roll_chance(&d, 0.6));
        double slip = roll_chance(&d, 0.8) ? 0 : 0.25;
        hm_pose pose = pose_compose(&frame, &(hm_pose){1, 0, 0, 1, left + slip, top});
        check_pair(placed(outer, &frame), placed(inner, &pose), seed, &seen);
        hm_shape_release(outer);
        hm_shape_release(inner);
    }
    check_tally(&seen, 0.2, 0);
}

static void check_own_measures(const hm_shape *shape, const hm_pose *pose) {
    hm_pose turned = pose_moved(pose, vec_negate(pose_origin(pose)));
    hm_placed it = placed(shape, &turned);
    hm_aabb want = aabb_none();
    hm_vec point;
    hm_vec axis = {1, 0};
    for (int i = 0; i < 4 && hm_furthest_point(it, axis, &point); i++) {
        want = aabb_with(want, point);
        axis = vec_turn_left(axis);
    }
    hm_aabb got = hm_tight_bounds(it);
    assert_near(vec_length(vec_sub(got.min, want.min)), 0, 1e-7);
    assert_near(vec_length(vec_sub(got.max, want.max)), 0, 1e-7);
    hm_shape *window = hm_rect(-1e4, -1e4, 2e4, 2e4, NULL);
    hm_shared_result shared = {0};
    double area = -1;
    hm_general_shared(it, placed(window, NULL), &shared);
    assert_true(hm_shape_area(shape, pose, &area, NULL));
    assert_near(area, shared.area, 1e-3 * area + 2e-3);
    hm_shape_release(window);
}

TEST(own_areas_and_bounds_agree) {
    static specimen one;
    for (long seed = 0; seed < rounds_to_run(600); seed++) {
        dice d = {(uint64_t)seed};
        roll_specimen(&d, seed % 2, &one);
        check_own_measures(one.shape, &one.pose);
        hm_shape_release(one.shape);
        if (seed % 16 == 0) {
            hm_shape *ground = roll_ground(&d, (ground_kind)(seed % GROUND_KINDS));
            hm_pose frame = roll_frame(&d, roll_chance(&d, 0.5));
            check_own_measures(ground, &frame);
            hm_shape_release(ground);
        }
    }
}

enum {
    WHOLE_FORMS = 6
};

/* Rectangles at whole places, in each form that a shape can have. */
static hm_shape *roll_whole_shape(dice *d, int form) {
    double width = roll_int(d, 3, 11);
    double height = roll_int(d, 3, 11);
    hm_shape *rect = hm_rect(0, 0, width, height, NULL);
    hm_shape *shape = NULL;
    if (form == 0) {
        shape = hm_shape_retain(rect);
    } else if (form == 1) {
        shape = roll_small_mask(d);
    } else if (form == 2) {
        const hm_vec bend[] = {{0, 0}, {width, 0}, {width, 1}, {2, 1}, {2, height}, {0, height}};
        shape = hm_polygon(bend, COUNT(bend), NULL);
    } else if (form == 3) {
        const hm_pose poses[] = {hm_pose_at(0, 0), hm_pose_at(roll_int(d, -9, 9), 2),
                                 hm_pose_at(1, -3)};
        shape = hm_group((const hm_shape *[]){rect, rect, rect}, poses, 3, NULL);
    } else {
        shape = hm_tiles(&(hm_tiles_options){.columns = 3,
                                             .rows = 2,
                                             .cell_width = 7,
                                             .cell_height = 5,
                                             .cells = (uint32_t[]){1, 0, 2, 2, 1, 1},
                                             .tiles = &(hm_tile){.id = 1, .shape = rect},
                                             .tile_count = form == 4},
                         NULL);
    }
    hm_shape_release(rect);
    return shape;
}

static void check_whole(double area, hm_box box, long seed) {
    const double values[] = {area, box.x, box.y, box.width, box.height};
    for (size_t i = 0; i < COUNT(values); i++) {
        if (values[i] != floor(values[i])) {
            fail_msg("seed %ld: value %zu is %.17g", seed, i, values[i]);
        }
    }
}

TEST(rectangles_at_whole_places_give_whole_measures) {
    for (long seed = 0; seed < rounds_to_run(3600); seed++) {
        dice d = {(uint64_t)seed};
        hm_shape *shapes[2];
        hm_pose poses[2];
        for (int i = 0; i < 2; i++) {
            double x = roll_int(&d, 995, 1005);
            double y = roll_int(&d, -5, 5);
            double area = 0.5;
            hm_box bounds;
            shapes[i] = roll_whole_shape(&d, (int)((i ? seed / WHOLE_FORMS : seed) % WHOLE_FORMS));
            poses[i] = hm_pose_make(x, y, roll_int(&d, 0, 3) * HM_PI / 2, 1, 1, 0, 0);
            assert_true(hm_shape_area(shapes[i], &poses[i], &area, NULL));
            assert_int_equal(hm_shape_bounds(shapes[i], &poses[i], &bounds, NULL), area > 0);
            check_whole(area, bounds, seed);
        }
        hm_shared_result shared;
        assert_int_equal(hm_shared(shapes[0], &poses[0], shapes[1], &poses[1], &shared, NULL),
                         hm_overlaps(shapes[0], &poses[0], shapes[1], &poses[1]));
        check_whole(shared.area, shared.bounds, seed);
        hm_shape_release(shapes[0]);
        hm_shape_release(shapes[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_agree),
        cmocka_unit_test(bodies_in_masks_and_levels_agree),
        cmocka_unit_test(bodies_in_polygons_and_groups_agree),
        cmocka_unit_test(piled_members_count_once),
        cmocka_unit_test(bodies_among_slopes_agree),
        cmocka_unit_test(a_tile_holds_a_body_outside_its_own_cell),
        cmocka_unit_test(bounds_leave_out_skipped_tiles),
        cmocka_unit_test(aligned_masks_agree),
        cmocka_unit_test(own_areas_and_bounds_agree),
        cmocka_unit_test(rectangles_at_whole_places_give_whole_measures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
