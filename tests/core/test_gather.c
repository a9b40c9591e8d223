/* What is gathered from masks and tile grids, held to the general routine a point at a time. */
#include "support/grounds.h"
#include "support/specimen.h"

#include "narrowphase/distance.h"
#include "narrowphase/gather.h"

enum {
    CAPACITY = 20000
};
static hm_aabb rects[CAPACITY];
static hm_exposed_edge edges[CAPACITY];
static hm_gathered_tile tiles[CAPACITY];

static bool has_point(hm_placed shape, hm_vec point) {
    hm_shape dot;
    hm_shape_init_convex(&dot, &(hm_convex){.count = 1, .corners = {point}}, HM_KIND_POINT);
    return hm_general_intersects(placed(&dot, NULL), shape);
}

static bool is_strictly_in(hm_aabb box, hm_vec point) {
    return aabb_meets(aabb_grown(box, -0.02), (hm_aabb){point, point});
}

static int rects_with_point(const hm_gathered *got, hm_vec point, double margin) {
    int count = 0;
    for (int32_t i = 0; i < got->rect_count; i++) {
        count += aabb_meets(aabb_grown(rects[i], margin), (hm_aabb){point, point});
    }
    return count;
}

static void check_area(hm_placed ground, const hm_gathered *got, hm_vec point) {
    bool found = rects_with_point(got, point, HM_TOUCH) > 0;
    assert_true(rects_with_point(got, point, -HM_TOUCH) <= 1);
    if (rects_with_point(got, point, 0) && ground.shape->form == FORM_TILES) {
        hm_pose pose;
        int32_t member = hm_grid_member_at(ground.shape, ground.skip_one_way, point);
        const hm_shape *tile = hm_shape_member(ground.shape, member, &pose, NULL);
        assert_true(tile && has_point(placed(tile, &pose), point));
    }
    for (int32_t i = 0; !found && i < got->tile_count; i++) {
        found = has_point(placed(tiles[i].shape, &tiles[i].pose), point);
    }
    assert_int_equal(found, has_point(ground, point));
}

/* Along a line, the edges crossed take it into and out of the rectangles. */
static void check_crossings(const hm_gathered *got, hm_vec from, hm_vec to) {
    int inside = rects_with_point(got, from, 0);
    hm_vec move = vec_sub(to, from);
    for (int32_t i = 0; i < got->edge_count; i++) {
        const hm_exposed_edge *edge = &edges[i];
        double start = vec_dot(vec_sub(from, edge->from), edge->normal);
        double end = vec_dot(vec_sub(to, edge->from), edge->normal);
        double first_side = vec_cross(move, vec_sub(edge->from, from));
        if (start * end < 0 && first_side * vec_cross(move, vec_sub(edge->to, from)) < 0) {
            inside += start > 0 ? 1 : -1;
        }
    }
    assert_int_equal(inside, rects_with_point(got, to, 0));
}

static void check_edge(const hm_gathered *got, hm_aabb box, const hm_exposed_edge *edge) {
    hm_vec along = vec_turn_left(edge->normal);
    assert_true(vec_equal(along, vec_unit(vec_sub(edge->to, edge->from))));
    for (int end = 0; end < 2; end++) {
        hm_vec corner = end ? edge->to : edge->from;
        hm_vec on_edge = vec_along(corner, along, end ? -0.01 : 0.01);
        hm_vec past = vec_along(corner, along, end ? 0.01 : -0.01);
        if (is_strictly_in(box, corner)) {
            assert_true(rects_with_point(got, vec_along(on_edge, edge->normal, -0.01), 0));
            assert_false(rects_with_point(got, vec_along(on_edge, edge->normal, 0.01), 0));
            assert_int_equal(end ? edge->convex_to : edge->convex_from,
                             !rects_with_point(got, vec_along(past, edge->normal, -0.01), 0));
        }
    }
}

static hm_vec roll_point_in(dice *d, hm_aabb box) {
    double x = roll(d, box.min.x, box.max.x);
    return vec(x, roll(d, box.min.y, box.max.y));
}

TEST(the_lists_describe_the_shape) {
    for (long round = 0; round < rounds_to_run(1500); round++) {
        dice d = {(uint64_t)round};
        hm_shape *shape = roll_ground(&d, (ground_kind)(round % GROUND_KINDS));
        one_way_rule rule = (one_way_rule)roll_int(&d, ONE_WAY_SOLID, ONE_WAY_AS_TILES);
        hm_placed ground = {shape, &identity_pose, rule == ONE_WAY_SKIPPED};
        hm_aabb around = {{-30, -30}, {160, 160}};
        hm_aabb box = aabb_with(aabb_none(), roll_point_in(&d, around));
        box = aabb_with(box, roll_point_in(&d, around));
        hm_gathered got = {rects, edges, tiles, CAPACITY, CAPACITY, CAPACITY, 0, 0, 0};
        assert_true(hm_gather(shape, box, rule, &got));
        for (int i = 0; i < 20; i++) {
            hm_vec point = roll_point_in(&d, box);
            check_area(ground, &got, point);
            check_crossings(&got, point, roll_point_in(&d, box));
            if (got.edge_count) {
                check_edge(&got, box, &edges[roll_int(&d, 0, got.edge_count - 1)]);
            }
        }
        hm_shape_release(shape);
    }
}

TEST(a_block_is_one_rectangle_and_a_full_list_says_so) {
    const uint32_t cells[6] = {1, 1, 1, 1, 1, 1};
    hm_shape *grid = hm_tiles(
        &(hm_tiles_options){
            .columns = 3, .rows = 2, .cell_width = 8, .cell_height = 8, .cells = cells},
        NULL);
    hm_aabb box = {{-1, -1}, {99, 99}};
    hm_gathered got = {.rects = rects, .edges = edges, .rect_capacity = 1, .edge_capacity = 4};
    assert_true(hm_gather(grid, box, ONE_WAY_SOLID, &got));
    assert_true(got.rect_count == 1 && got.edge_count == 4 && vec_equal(rects[0].max, vec(24, 16)));
    assert_int_equal(hm_grid_member_at(grid, false, vec(24, 16)), 5);
    got.edge_capacity = 3;
    assert_false(hm_gather(grid, box, ONE_WAY_SOLID, &got));
    hm_shape_release(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lists_describe_the_shape),
        cmocka_unit_test(a_block_is_one_rectangle_and_a_full_list_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
