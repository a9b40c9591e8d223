/* Outlines for a debug overlay, held to the shapes that they draw. */
#include "shape/shape.h"
#include "support/grounds.h"
#include "support/specimen.h"

#define MOST_EDGES 100000
#define TOLERANCE 0.01

static hm_edge edges[MOST_EDGES];
static hm_body_edge body_edges[MOST_EDGES];

static double edge_length(hm_edge edge) {
    return hypot(edge.to.x - edge.from.x, edge.to.y - edge.from.y);
}

static size_t list_edges(const hm_shape *shape, const hm_pose *pose, const hm_box *view) {
    size_t count = hm_shape_edges(shape, pose, view, TOLERANCE, edges, MOST_EDGES, NULL);
    assert_true(count <= MOST_EDGES);
    return count;
}

/* Of the parts of the edges that are in the view, by a plain clip. */
static double length_in_view(size_t count, hm_box view) {
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        hm_edge edge = edges[i];
        double xs[2] = {(view.x - edge.from.x) / (edge.to.x - edge.from.x),
                        (view.x + view.width - edge.from.x) / (edge.to.x - edge.from.x)};
        double ys[2] = {(view.y - edge.from.y) / (edge.to.y - edge.from.y),
                        (view.y + view.height - edge.from.y) / (edge.to.y - edge.from.y)};
        double enter = fmax(0, fmax(fmin(xs[0], xs[1]), fmin(ys[0], ys[1])));
        double leave = fmin(1, fmin(fmax(xs[0], xs[1]), fmax(ys[0], ys[1])));
        total += fmax(leave - enter, 0) * edge_length(edge);
    }
    return total;
}

static bool is_solid_at(const hm_shape *shape, const hm_pose *pose, double x, double y) {
    hm_shape *probe = hm_circle(x, y, 1e-5, NULL);
    bool solid = hm_intersects(probe, NULL, shape, pose);
    hm_shape_release(probe);
    return solid;
}

/* With `is_seamless`, the edges must be just the boundary; else they may also run through it. */
static void hold_to_shape(dice *d, const hm_shape *shape, const hm_pose *pose, bool is_seamless) {
    size_t count = list_edges(shape, pose, NULL);
    double area = 0;
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        hm_vec from = edges[i].from;
        hm_vec step = {edges[i].to.x - from.x, edges[i].to.y - from.y};
        area += ((from.x - pose->x) * step.y - (from.y - pose->y) * step.x) / 2;
        length += edge_length(edges[i]);
        if (i % 7 == 0) {
            hm_vec at = {from.x + 0.37 * step.x, from.y + 0.37 * step.y};
            assert_true(is_solid_at(shape, pose, at.x, at.y));
            double out = 2 * TOLERANCE / edge_length(edges[i]);
            assert_false(is_seamless &&
                         is_solid_at(shape, pose, at.x + step.y * out, at.y - step.x * out));
        }
    }
    double want;
    assert_true(hm_shape_area(shape, pose, &want, NULL));
    if (is_seamless) {
        assert_near(area, want, 0.01 + (hm_shape_kind(shape) < HM_KIND_RECT) * length * TOLERANCE);
    } else if (!shape->has_thin && shape->form != FORM_TILES) {
        assert_true(area > want * 0.998 - length * TOLERANCE - 0.01);
    }
    hm_box view = {0};
    hm_shape_bounds(shape, pose, &view, NULL);
    view.x += roll(d, -0.2, 0.8) * view.width - 0.01;
    view.y += roll(d, -0.2, 0.8) * view.height - 0.01;
    view.width = roll(d, 0.1, 60);
    view.height = roll(d, 0.1, 60);
    double in_view = length_in_view(count, view);
    length = 0;
    for (size_t i = list_edges(shape, pose, &view); i > 0; i--) {
        length += edge_length(edges[i - 1]);
    }
    assert_near(length, in_view, 1e-3);
}

TEST(every_kind_of_shape_is_outlined) {
    static specimen it;
    for (long round = 0; round < rounds_to_run(1500); round++) {
        dice d = {(uint64_t)round};
        roll_specimen(&d, round % 2, &it);
        int32_t kind = hm_shape_kind(it.shape);
        hold_to_shape(&d, it.shape, &it.pose,
                      !it.thin && kind != HM_KIND_GROUP && kind != HM_KIND_TILES);
        hm_shape_release(it.shape);
    }
}

TEST(masks_and_levels_show_no_seams) {
    for (long round = 0; round < rounds_to_run(200); round++) {
        dice d = {(uint64_t)round};
        ground_kind kind = (ground_kind)(round % GROUND_KINDS);
        hm_shape *ground = roll_ground(&d, kind);
        hm_pose pose =
            hm_pose_make(3, 0.5, round % 2 ? roll(&d, 0, 7) : 0, round % 3 ? 1 : -1.5, 1, 0, 0);
        hold_to_shape(&d, ground, &pose, kind < GROUND_WHOLE_TILES || !ground->as.tiles.has_other);
        hm_shape_release(ground);
    }
}

TEST(slopes_and_half_blocks_show_no_seams) {
    hm_shape *slope = hm_polygon((hm_vec[]){{0, 8}, {8, 0}, {8, 8}}, 3, NULL);
    hm_shape *half = hm_rect(0, 4, 8, 4, NULL);
    const hm_tile tiles[] = {{.id = 2, .shape = slope}, {.id = 3, .shape = half}};
    for (long round = 0; round < rounds_to_run(100); round++) {
        dice d = {(uint64_t)round};
        uint32_t cells[100];
        for (size_t i = 0; i < COUNT(cells); i++) {
            cells[i] = (uint32_t)roll_int(&d, 0, 3);
            cells[i] |= (uint32_t)roll_int(&d, 0, 7) * HM_TILE_FLIP_DIAGONAL;
        }
        hm_shape *level = hm_tiles(&(hm_tiles_options){.columns = 10,
                                                       .rows = 10,
                                                       .cell_width = 8,
                                                       .cell_height = 8,
                                                       .cells = cells,
                                                       .tiles = tiles,
                                                       .tile_count = COUNT(tiles)},
                                   NULL);
        hm_pose pose =
            hm_pose_make(3, 0.5, round % 2 ? roll(&d, 0, 7) : 0, round % 3 ? 1 : -1, 1, 0, 0);
        hold_to_shape(&d, level, &pose, true);
        hm_shape_release(level);
    }
    hm_shape_release(half);
    hm_shape_release(slope);
}

TEST(an_absent_one_way_tile_hides_no_edge) {
    hm_shape *half = hm_rect(0, 4, 8, 4, NULL);
    const hm_tile tiles[] = {{.id = 2, .shape = half, .one_way = true}};
    hm_shape *level = hm_tiles(&(hm_tiles_options){.columns = 2,
                                                   .rows = 1,
                                                   .cell_width = 8,
                                                   .cell_height = 8,
                                                   .cells = (uint32_t[]){1, 2},
                                                   .tiles = tiles,
                                                   .tile_count = COUNT(tiles)},
                               NULL);
    hm_world *world = hm_world_new(NULL, NULL);
    hm_world_add(world, level, NULL, NULL, NULL);
    for (int32_t rule = HM_ONE_WAY_SOLID; rule <= HM_ONE_WAY_ABSENT; rule++) {
        hm_filter filter = {.size = sizeof filter, .one_way = rule};
        size_t count = hm_world_edges(world, NULL, 0, &filter, body_edges, MOST_EDGES, NULL);
        double length = 0;
        for (size_t i = 0; i < count; i++) {
            length += edge_length(body_edges[i].edge);
        }
        assert_near(length, rule == HM_ONE_WAY_SOLID ? 48 : 32, 1e-3);
    }
    hm_world_free(world);
    hm_shape_release(level);
    hm_shape_release(half);
}

TEST(a_mask_of_many_blocks_has_each_pixel_side_once) {
    dice d = {1};
    hm_shape *mask = hm_mask_new(600, 300, NULL);
    for (int i = 0; i < 9000; i++) {
        int32_t x = roll_int(&d, 0, 599);
        hm_mask_set(mask, x, roll_int(&d, 0, 299), true, NULL, NULL);
    }
    hm_mask_invert(mask, NULL, NULL);
    int sides = 0;
    for (int32_t y = 0; y <= 300; y++) {
        for (int32_t x = 0; x <= 600; x++) {
            sides += (hm_mask_get(mask, x, y) != hm_mask_get(mask, x - 1, y)) +
                     (hm_mask_get(mask, x, y) != hm_mask_get(mask, x, y - 1));
        }
    }
    assert_near(length_in_view(list_edges(mask, NULL, NULL), (hm_box){-1, -1, 999, 999}), sides, 0);
    hm_shape_release(mask);
}

TEST(a_huge_circle_costs_only_what_is_in_view) {
    hm_shape *planet = hm_circle(0, 1e6, 1e6, NULL);
    size_t count = list_edges(planet, NULL, &(hm_box){-400, -300, 800, 600});
    assert_in_range(count, 3, 8);
    assert_near(length_in_view(count, (hm_box){-999, -999, 1998, 1998}), 800, 1e-3);
    hm_shape_release(planet);
}

static bool accept_all_but_member_one(void *user, hm_id id, int32_t member) {
    (void)user;
    (void)id;
    return member != 1;
}

TEST(a_world_names_each_edge_and_takes_a_filter) {
    hm_world *world = hm_world_new(NULL, NULL);
    hm_shape *box = hm_rect(0, 0, 4, 4, NULL);
    hm_shape *pair = hm_group((const hm_shape *[]){box, box},
                              (hm_pose[]){hm_pose_at(10, 0), hm_pose_at(20, 0)}, 2, NULL);
    hm_id first = hm_world_add(world, box, NULL, &(hm_body_options){.layers = 2}, NULL);
    hm_pose away = hm_pose_at(500, 0);
    for (int i = 0; i < 70000; i++, away.x += 5) {
        hm_world_add(world, box, &away, NULL, NULL);
    }
    hm_id last = hm_world_add(world, pair, NULL, NULL, NULL);
    hm_box view = {-1, -1, 50, 50};
    assert_int_equal(hm_world_edges(world, &view, 0, NULL, body_edges, MOST_EDGES, NULL), 12);
    for (int i = 0; i < 12; i++) {
        assert_int_equal(body_edges[i].id, i < 4 ? first : last);
    }
    hm_filter filter = {.size = sizeof filter, .layers = 1, .accept = accept_all_but_member_one};
    body_edges[2].id = 0;
    assert_int_equal(hm_world_edges(world, &view, 0, &filter, body_edges, 2, NULL), 4);
    assert_true(body_edges[0].edge.from.x == 10 && body_edges[2].id == 0);
    assert_int_equal(hm_world_edges(world, NULL, 0, NULL, NULL, 0, NULL), 4 * 70003);

    hm_error error;
    assert_false(hm_world_edges(world, &view, -1, NULL, NULL, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "tolerance");
    assert_false(hm_shape_edges(box, NULL, &(hm_box){.width = NAN}, 0, NULL, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "view");
    assert_false(hm_shape_edges(box, NULL, NULL, 0, NULL, 1, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "edges");
    hm_world_free(world);
    hm_shape_release(pair);
    hm_shape_release(box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_shape_is_outlined),
        cmocka_unit_test(masks_and_levels_show_no_seams),
        cmocka_unit_test(slopes_and_half_blocks_show_no_seams),
        cmocka_unit_test(an_absent_one_way_tile_hides_no_edge),
        cmocka_unit_test(a_mask_of_many_blocks_has_each_pixel_side_once),
        cmocka_unit_test(a_huge_circle_costs_only_what_is_in_view),
        cmocka_unit_test(a_world_names_each_edge_and_takes_a_filter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
