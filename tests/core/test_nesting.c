/* Groups and grids inside one another, as deep as is allowed. */
#include "support/agreement.h"
#include "support/specimen.h"

/* Each level holds the last and a circle, in a grid whose tiles reach far out of their cells. */
static hm_shape *roll_nest(dice *d, int depth, double group_chance) {
    hm_shape *nest = hm_mask_new(1, 1, NULL);
    assert_true(hm_mask_fill(nest, true, NULL, NULL));
    for (int level = 0; level < depth; level++) {
        double x = roll(d, -30, 30);
        hm_shape *circle = hm_circle(x, roll(d, -30, 30), 1, NULL);
        const hm_tile tiles[] = {{.id = 1, .shape = nest}, {.id = 2, .shape = circle}};
        hm_tiles_options grid = {.columns = 2,
                                 .rows = 1,
                                 .cell_width = 8,
                                 .cell_height = 8,
                                 .cells = (uint32_t[]){1, 2},
                                 .tiles = tiles,
                                 .tile_count = COUNT(tiles)};
        hm_shape *outer = roll_chance(d, group_chance)
                              ? hm_group((const hm_shape *[]){nest, circle}, NULL, 2, NULL)
                              : hm_tiles(&grid, NULL);
        hm_shape_release(nest);
        hm_shape_release(circle);
        nest = outer;
    }
    return nest;
}

/* This would not end if the cost of a question multiplied with each level. */
TEST(every_depth_agrees_with_the_general_routines) {
    for (int seed = 0; seed < 6 * HM_MAX_NESTING; seed++) {
        dice d = {(uint64_t)seed};
        int depth = 1 + seed / 6;
        hm_shape *nest = roll_nest(&d, depth, seed % 3 * 0.5);
        hm_shape *other = seed % 2 ? hm_rect(0, 0, 3, 2, NULL) : roll_nest(&d, depth, 1);
        hm_pose pose = hm_pose_at(roll(&d, -80, 80), 0);
        pose.y = roll(&d, -80, 80);
        hm_placed a = placed(other, &pose);
        hm_placed b = placed(nest, NULL);
        assert_agrees(meet_disagreement(a, b), seed);
        assert_agrees(cover_disagreement(b, a), seed);
        assert_agrees(shared_disagreement(a, b), seed);
        assert_agrees(distance_disagreement(a, b, HM_NO_LIMIT), seed);
        hm_shape_release(other);
        hm_shape_release(nest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_depth_agrees_with_the_general_routines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
