/* A sprite against terrain and tile grids, held to the general routines. */
#include "support/affine_masks.h"
#include "support/agreement.h"
#include "support/grounds.h"
#include "support/specimen.h"

#include "narrowphase/dispatch.h"
#include "narrowphase/distance.h"
#include "narrowphase/shared_point.h"
#include "narrowphase/sprite_level.h"
#include "narrowphase/sweep.h"

static const hm_leaf_questions ask = {hm_pair_intersects, hm_pair_overlaps, hm_pair_distance,
                                      hm_pair_sweep};

typedef struct {
    hm_placed sprite, level;
    hm_pose at_sprite, at_level;
    double scale; /* of the level */
    bool lattice;
    uint64_t seed;
    long asked, declined, hits;
} scene;

static hm_vec roll_move(dice *d, const scene *it) {
    double length = roll_chance(d, 0.6) ? 4 : roll_chance(d, 0.9) ? 60 : 1e4;
    double x = it->lattice ? roll_int(d, -2, 2) / 2.0 : roll(d, -1, 1);
    double y = it->lattice ? roll_int(d, -2, 2) / 2.0 : roll(d, -1, 1);
    return pose_vector(&it->at_level, vec(x * length, y * length));
}

/* On the lattice, the sprite's sides are parallel to the level's, and often flush with them. */
static void roll_poses(dice *d, scene *it) {
    it->scale = roll_chance(d, 0.7) ? 1 : roll_chance(d, 0.5) ? 1.0 / 16 : 3;
    it->at_level = (hm_pose){it->scale, 0, 0, it->scale, 0, 0};
    if (roll_chance(d, 0.3)) {
        it->at_level = awkward_pose(d, it->sprite.shape, vec(0, 0), it->scale);
    }
    if (roll_chance(d, 0.15)) {
        it->at_level.x += 3e6;
        it->at_level.y -= 1e6;
    }
    double spread = roll_chance(d, 0.9) ? 30 : 500;
    double x = roll(d, -spread, 100 + spread);
    double y = roll(d, -spread, 100 + spread);
    it->lattice = roll_chance(d, 0.5);
    if (!it->lattice) {
        it->at_sprite =
            awkward_pose(d, it->sprite.shape, pose_point(&it->at_level, vec(x, y)), it->scale);
        return;
    }
    double across = roll_int(d, 1, 2) * (roll_chance(d, 0.3) ? -1 : 1);
    double down = roll_chance(d, 0.2) ? -0.5 : 1;
    hm_pose within = roll_chance(d, 0.8) ? (hm_pose){across, 0, 0, down, 0, floor(y)}
                                         : (hm_pose){0, across, down, 0, 0, floor(y)};
    within.x = roll_chance(d, 0.7) ? floor(x) : x;
    it->at_sprite = pose_compose(&it->at_level, &within);
}

static void count_answer(scene *it, fast_answer answer) {
    it->asked++;
    it->declined += answer == FAST_DECLINED;
    it->hits += answer == FAST_YES;
}

static void check_meet(dice *d, scene *it) {
    double gap = roll_chance(d, 0.5) ? HM_TOUCH : -HM_TOUCH;
    count_answer(it, hm_sprite_level_meet(&ask, &it->sprite, &it->level, gap));
    assert_agrees(meet_disagreement(it->sprite, it->level), it->seed);
}

static bool holds_point(hm_placed shape, hm_vec point) {
    hm_pose pose;
    hm_witness witness;
    return hm_find_near(&(hm_convex){.count = 1}, placed_moved(shape, vec_negate(point), &pose),
                        1e-5, &witness);
}

static void check_point(dice *d, scene *it) {
    bool swaps = roll_chance(d, 0.5);
    hm_vec point;
    count_answer(it, hm_sprite_level_point(&ask, &it->sprite, &it->level, &point));
    bool found = hm_pair_shared_point(swaps ? it->level : it->sprite,
                                      swaps ? it->sprite : it->level, &point);
    assert_int_equal(found, hm_pair_intersects(it->sprite, it->level));
    assert_true(!found || (holds_point(it->sprite, point) && holds_point(it->level, point)));
}

static void check_distance(dice *d, scene *it) {
    double limit = roll_chance(d, 0.7) ? HM_NO_LIMIT : roll(d, 0, 30) * it->scale;
    hm_distance_result result;
    count_answer(it, hm_sprite_level_distance(&ask, &it->sprite, &it->level, limit, &result));
    assert_agrees(distance_disagreement(it->sprite, it->level, limit), it->seed);
}

static void check_sweep(dice *d, scene *it) {
    hm_vec move = roll_move(d, it);
    hm_hit hit;
    count_answer(it, hm_sprite_level_sweep(&ask, &it->sprite, move, &it->level, &hit));
    assert_agrees(sweep_disagreement(it->sprite, move, it->level), it->seed);
}

static void check_same_bits(dice *d, scene *it) {
    hm_vec move = roll_move(d, it);
    hm_distance_result apart[2] = {{0}};
    hm_hit hits[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        assert_true(hm_set_simd(i ? "auto" : "plain", NULL));
        hm_sprite_level_distance(&ask, &it->sprite, &it->level, HM_NO_LIMIT, apart + i);
        count_answer(it, hm_sprite_level_sweep(&ask, &it->sprite, move, &it->level, hits + i));
    }
    assert_memory_equal(apart, apart + 1, offsetof(hm_distance_result, member_a));
    assert_memory_equal(hits, hits + 1, offsetof(hm_hit, starts_overlapping));
}

/* Takes the sprite to where it first touches the level, or nearly. */
static void bring_into_contact(dice *d, scene *it) {
    hm_vec move = vec_scale(roll_move(d, it), 8);
    hm_hit hit;
    if (hm_general_sweep(it->sprite, move, it->level, &hit) && !hit.starts_overlapping) {
        double beyond = roll_chance(d, 0.7) ? 0 : roll(d, -1, 0.2) * it->scale;
        it->at_sprite = pose_moved(&it->at_sprite,
                                   vec_along(vec_scale(move, hit.time), vec_unit(move), beyond));
    }
}

/* Ramps and diamonds of any slope, under every flip. */
static hm_shape *roll_sloped_level(dice *d) {
    double left = roll_int(d, 0, 15);
    double right = roll_int(d, 0, 15);
    const hm_vec ramp[4] = {{0, left}, {16, right}, {16, 16}, {0, 16}};
    const hm_vec diamond[4] = {{0, left + 0.5}, {right + 0.5, 0}, {16, 8}, {8, 16}};
    hm_shape *shapes[2] = {hm_polygon(ramp, 4, NULL), hm_polygon(diamond, 4, NULL)};
    const hm_tile tiles[2] = {{.id = 1, .shape = shapes[0]}, {.id = 2, .shape = shapes[1]}};
    uint32_t cells[8 * 8];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = roll_chance(d, 0.3) ? (uint32_t)roll_int(d, 1, 3) : 0;
        cells[i] |= cells[i] ? (uint32_t)roll_int(d, 0, 7) * HM_TILE_FLIP_DIAGONAL : 0;
    }
    hm_shape *level = hm_tiles(&(hm_tiles_options){.columns = 8,
                                                   .rows = 8,
                                                   .cell_width = 16,
                                                   .cell_height = 16,
                                                   .cells = cells,
                                                   .tiles = tiles,
                                                   .tile_count = 2},
                               NULL);
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
    return level;
}

typedef void (*scene_check)(dice *d, scene *it);

static void check_scenes(scene_check check, long usual_rounds, double most_declined) {
    scene it = {0};
    for (long round = 0; round < rounds_to_run(usual_rounds); round++) {
        dice d = {it.seed = (uint64_t)round};
        hm_shape *sprite = roll_patterned(&d, 1, round % 8 ? 16 : 120);
        sprite = round % 3 ? sprite : made_editable(sprite);
        hm_shape *level = round % 7 == 6 ? roll_sloped_level(&d)
                                         : roll_ground(&d, (ground_kind)(round % GROUND_KINDS));
        it.sprite = placed(sprite, &it.at_sprite);
        it.level = placed(level, &it.at_level);
        it.level.skip_one_way = roll_chance(&d, 0.3);
        for (int pose = 0; pose < 4; pose++) {
            roll_poses(&d, &it);
            for (int step = 0; step < 4; step++) {
                check(&d, &it);
                bring_into_contact(&d, &it);
            }
        }
        hm_shape_release(sprite);
        hm_shape_release(level);
    }
    print_message("%ld of %ld declined\n", it.declined, it.asked);
    assert_true((double)it.declined <= most_declined * (double)it.asked);
    assert_true(it.hits > it.asked / 10 && it.hits < it.asked);
}

TEST(meeting_agrees_with_the_general_routine) {
    check_scenes(check_meet, 400, 0.01);
}

TEST(a_shared_point_lies_in_both) {
    check_scenes(check_point, 200, 0.01);
}

TEST(distance_agrees_with_the_general_routine) {
    check_scenes(check_distance, 400, 0.015);
}

TEST(sweep_agrees_with_the_general_routine) {
    check_scenes(check_sweep, 800, 0.01);
}

TEST(each_instruction_set_gives_the_same_bits) {
    check_scenes(check_same_bits, 150, 0.01);
}

/* Seams between its own pixels and between the cells meet at every step. */
TEST(a_sprite_slides_on_a_floor_and_meets_a_corner_without_declining) {
    dice d = {1};
    const uint32_t cells[] = {0, 0, 0, 1, 1, 1, 1, 1};
    hm_shape *level = hm_tiles(
        &(hm_tiles_options){
            .columns = 4, .rows = 2, .cell_width = 8, .cell_height = 8, .cells = cells},
        NULL);
    hm_shape *sprite = patterned_mask(&d, PATTERN_SOLID, 4, 4);
    hm_pose pose = hm_pose_at(4, 4);
    hm_placed a = placed(sprite, &pose);
    hm_placed b = placed(level, NULL);
    hm_hit hit;
    assert_int_equal(hm_sprite_level_sweep(&ask, &a, vec(9.5, 0), &b, &hit), FAST_NO);
    assert_int_equal(hm_sprite_level_sweep(&ask, &a, vec(3, 1), &b, &hit), FAST_YES);
    assert_true(hit.time == 0 && vec_equal(hit.normal, vec(0, -1)));
    assert_int_equal(hm_sprite_level_sweep(&ask, &a, vec(32, 0), &b, &hit), FAST_YES);
    assert_true(hit.time == 0.5 && vec_equal(hit.normal, vec(-1, 0)) && hit.member_b == 3);
    pose = hm_pose_at(18, -6);
    assert_int_equal(hm_sprite_level_sweep(&ask, &a, vec(4, 4), &b, &hit), FAST_YES);
    assert_true(hit.time == 0.5 && vec_equal(hit.point, vec(24, 0)));
    hm_shape_release(sprite);
    hm_shape_release(level);
}

/* It sinks so slowly that it is stopped only by a later tile, which it enters through a seam. */
TEST(a_sprite_that_sinks_into_polygon_tiles_is_stopped_by_their_top) {
    dice d = {1};
    const hm_vec corners[] = {{0, 0}, {8, 0}, {8, 6}, {4, 8}, {0, 6}};
    hm_shape *slab = hm_polygon(corners, COUNT(corners), NULL);
    hm_shape *level = hm_tiles(&(hm_tiles_options){.columns = 4,
                                                   .rows = 1,
                                                   .cell_width = 8,
                                                   .cell_height = 8,
                                                   .cells = (uint32_t[]){1, 1, 1, 1},
                                                   .tiles = &(hm_tile){.id = 1, .shape = slab},
                                                   .tile_count = 1},
                               NULL);
    hm_shape *sprite = patterned_mask(&d, PATTERN_SOLID, 2, 2);
    for (int round = 0; round < 200; round++) {
        hm_pose pose = hm_pose_at(roll(&d, 0, 6), -2);
        hm_vec move = {24, roll(&d, 2e-6, 2e-5)};
        hm_hit hit;
        assert_true(hm_sweep(sprite, &pose, move, level, NULL, vec(0, 0), &hit, NULL));
        assert_near(hit.normal.y, -1, 1e-9);
    }
    hm_shape_release(sprite);
    hm_shape_release(level);
    hm_shape_release(slab);
}

TEST(only_a_far_distance_to_a_skewed_level_is_declined) {
    dice d = {1};
    hm_shape *sprite = patterned_mask(&d, PATTERN_SOLID, 4, 4);
    hm_shape *level = made_editable(patterned_mask(&d, PATTERN_SOLID, 40, 40));
    for (int i = 0; i < 4; i++) {
        bool skewed = i & 1;
        double gap = i & 2 ? 1000 : 5;
        hm_pose at_sprite = hm_pose_at(10, -4 - gap);
        hm_pose at_level = {1, 0, skewed ? 0.5 : 0, 1, 0, 0};
        hm_placed a = placed(sprite, &at_sprite);
        hm_placed b = placed(level, &at_level);
        hm_distance_result nearest;
        assert_int_equal(hm_sprite_level_distance(&ask, &a, &b, HM_NO_LIMIT, &nearest),
                         skewed && gap > 5 ? FAST_DECLINED : FAST_YES);
        assert_true(hm_pair_distance(a, b, HM_NO_LIMIT, &nearest));
        assert_near(nearest.distance, gap, 1e-9);
    }
    hm_shape_release(sprite);
    hm_shape_release(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meeting_agrees_with_the_general_routine),
        cmocka_unit_test(a_shared_point_lies_in_both),
        cmocka_unit_test(distance_agrees_with_the_general_routine),
        cmocka_unit_test(sweep_agrees_with_the_general_routine),
        cmocka_unit_test(each_instruction_set_gives_the_same_bits),
        cmocka_unit_test(a_sprite_slides_on_a_floor_and_meets_a_corner_without_declining),
        cmocka_unit_test(a_sprite_that_sinks_into_polygon_tiles_is_stopped_by_their_top),
        cmocka_unit_test(only_a_far_distance_to_a_skewed_level_is_declined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
