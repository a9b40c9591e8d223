/* The push for shapes of many pieces: held to the search by the general traversal, and to moves
 * tried one by one. */
#include "narrowphase/dispatch.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/push.h"
#include "narrowphase/rect_push.h"
#include "support/agreement.h"
#include "support/grounds.h"
#include "support/specimen.h"

typedef struct {
    dice d;
    hm_shape *a, *b;
    hm_pose at_a, at_b;
    bool skip_one_way;
} push_trial;

static hm_pose roll_trial_pose(dice *d, bool lattice, double spread) {
    double x = roll(d, 0, spread);
    double y = roll(d, 0, spread);
    if (lattice) {
        return (hm_pose){roll_chance(d, 0.2) ? -1 : 1, 0, 0, 1, floor(x), floor(y)};
    }
    double angle = roll_chance(d, 0.3) ? 0 : roll(d, 0, 7);
    double scale_x = roll_chance(d, 0.7) ? 1 : roll(d, 1, 2);
    double scale_y = roll_chance(d, 0.8) ? scale_x : -roll(d, 1, 2);
    return hm_pose_make(x, y, angle, scale_x, scale_y, 0, 0);
}

static hm_shape *roll_mover(dice *d, bool lattice) {
    double size = lattice ? roll_int(d, 1, 8) : roll(d, 1, 12);
    static specimen other;
    switch (roll_int(d, 0, 9)) {
    case 0:
        return hm_point(0, 0, NULL);
    case 1:
        return hm_circle(0, 0, size, NULL);
    case 2:
        return hm_rect(0, 0, size, 2 * size, NULL);
    case 3:
        return hm_capsule(0, 0, 0, 2 * size, size, NULL);
    case 4:
        return hm_ellipse(0, 0, size, size / roll_int(d, 2, 6), NULL);
    case 5:
        return roll_ground(d, (ground_kind)roll_int(d, 0, GROUND_KINDS - 1));
    default:
        roll_specimen(d, lattice, &other);
        return other.shape;
    }
}

/* Masks scaled down to their cells, some of them flipped. */
static hm_shape *roll_scaled_tiles(dice *d) {
    enum {
        SIDE = 8
    };
    uint32_t cells[SIDE * SIDE];
    hm_shape *mask = roll_ground(d, GROUND_SPRITE);
    double scale = 12.0 / fmax(hm_mask_width(mask), hm_mask_height(mask));
    scale = fmax(scale, 0.125);
    hm_tile tile = {.id = 2, .one_way = roll_chance(d, 0.2)};
    tile.shape =
        hm_group((const hm_shape *[]){mask}, &(hm_pose){scale, 0, 0, scale, 0, 0}, 1, NULL);
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = roll_chance(d, 0.5) ? (uint32_t)roll_int(d, 1, 2) : 0;
        cells[i] |= (uint32_t)roll_int(d, 0, 7) * HM_TILE_FLIP_DIAGONAL;
    }
    hm_shape *level = hm_tiles(&(hm_tiles_options){.columns = SIDE,
                                                   .rows = SIDE,
                                                   .cell_width = 12,
                                                   .cell_height = 12,
                                                   .cells = cells,
                                                   .tiles = &tile,
                                                   .tile_count = 1},
                               NULL);
    hm_shape_release((hm_shape *)tile.shape);
    hm_shape_release(mask);
    return level;
}

static hm_shape *roll_level(dice *d) {
    int32_t kind = roll_int(d, 0, GROUND_KINDS);
    return kind < GROUND_KINDS ? roll_ground(d, (ground_kind)kind) : roll_scaled_tiles(d);
}

static hm_placed placed_b(const push_trial *t) {
    return (hm_placed){t->b, &t->at_b, t->skip_one_way};
}

/* Most are then moved to be only a little way in. */
static void roll_trial(push_trial *t) {
    dice *d = &t->d;
    bool lattice = roll_chance(d, 0.4);
    bool on_ground = roll_chance(d, 0.7);
    t->a = roll_mover(d, lattice);
    t->b = on_ground ? roll_level(d) : roll_mover(d, lattice);
    t->skip_one_way = roll_chance(d, 0.2);
    t->at_a = roll_trial_pose(d, lattice, on_ground ? 80 : 8);
    t->at_b = roll_trial_pose(d, lattice, 4);
    hm_vec inside = pose_point(&t->at_b, vec(t->at_a.x, t->at_a.y));
    t->at_a.x = inside.x;
    t->at_a.y = inside.y;
    hm_push_result push;
    if (roll_chance(d, 0.7) && hm_pair_push(placed(t->a, &t->at_a), placed_b(t), &push)) {
        double left = lattice ? roll_int(d, 0, 3) : roll(d, 0, 3);
        hm_vec move = vec_along(push.push, push.normal, -left);
        t->at_a = pose_moved(&t->at_a, lattice ? vec(round(move.x), round(move.y)) : move);
    }
    if (roll_chance(d, 0.1)) {
        t->at_a = pose_moved(&t->at_a, vec(3e7, -5e7));
        t->at_b = pose_moved(&t->at_b, vec(3e7, -5e7));
    }
}

static bool is_near(hm_placed a, hm_placed b, double limit) {
    hm_distance_result gap;
    return hm_general_distance(a, b, limit, &gap);
}

static bool point_is_near(hm_vec point, hm_placed shape) {
    hm_shape dot;
    hm_shape_init_convex(&dot, &(hm_convex){.count = 1, .corners = {point}}, HM_KIND_POINT);
    return is_near(placed(&dot, NULL), shape, 1e-4);
}

static bool member_has_point(hm_placed holder, int32_t index, hm_vec point) {
    const hm_shape *shape = holder.shape;
    if (shape->form != FORM_GROUP && shape->form != FORM_TILES) {
        return index == HM_NO_MEMBER;
    }
    if (index < 0) {
        return false;
    }
    hm_pose pose;
    const hm_shape *member;
    if (shape->form == FORM_GROUP) {
        member = shape->as.group.members[index].shape;
        pose = shape->as.group.members[index].pose;
    } else {
        int32_t columns = hm_tiles_columns(shape);
        bool one_way;
        member = hm_tile_at(&shape->as.tiles, index % columns, index / columns, &pose, &one_way);
    }
    pose = pose_compose(holder.pose, &pose);
    return member && point_is_near(point, placed(member, &pose));
}

static double parting_of_bounds(const push_trial *t) {
    hm_box a;
    hm_box b;
    assert_true(hm_shape_bounds(t->a, &t->at_a, &a, NULL));
    assert_true(hm_shape_bounds(t->b, &t->at_b, &b, NULL));
    return fmin(fmin(a.x + a.width - b.x, b.x + b.width - a.x),
                fmin(a.y + a.height - b.y, b.y + b.height - a.y));
}

static const char *broken_promise(push_trial *t, const hm_push_result *push) {
    hm_pose pose;
    hm_placed a = placed(t->a, &t->at_a);
    hm_placed pushed = placed_moved(a, push->push, &pose);
    REQUIRE(!hm_general_overlaps(pushed, placed_b(t)));
    REQUIRE(push->depth <= parting_of_bounds(t) + 1e-5);
    REQUIRE(fabs(vec_dot(push->normal, push->push) - push->depth) < 1e-9);
    REQUIRE(point_is_near(push->contacts[0], pushed));
    REQUIRE(point_is_near(push->contacts[0], placed_b(t)));
    REQUIRE(member_has_point(pushed, push->member_a, push->contacts[0]));
    REQUIRE(member_has_point(placed_b(t), push->member_b, push->contacts[0]));
    for (int i = 0; i < 6; i++) {
        double angle = roll(&t->d, 0, 7);
        double length = fmin(push->depth, 0.5) * roll(&t->d, 0.8, 1);
        hm_placed tried = placed_moved(a, vec(length * cos(angle), length * sin(angle)), &pose);
        REQUIRE(is_near(tried, placed_b(t), 1e-4));
    }
    return NULL;
}

static const char *push_disagreement(push_trial *t, long *pushes) {
    hm_push_result got;
    hm_push_result want;
    hm_placed a = placed(t->a, &t->at_a);
    push_outcome outcome = hm_pair_push(a, placed_b(t), &got);
    if (outcome != hm_general_push(a, placed_b(t), &want)) {
        REQUIRE((outcome == PUSH_FOUND ? got : want).depth < 1e-5);
    } else if (outcome == PUSH_FOUND && !(t->a->is_convex && t->b->is_convex)) {
        ++*pushes;
        /* The smallest pixels here are an eighth of a unit wide, and a point or segment may close
         * a gap with nothing to spare. */
        double least = fmin(got.depth, want.depth);
        REQUIRE(least > 0.5 || t->a->has_thin || t->b->has_thin ||
                fabs(got.depth - want.depth) < 1e-3);
        const char *broken = broken_promise(t, &got);
        return broken ? broken : broken_promise(t, &want);
    }
    return NULL;
}

TEST(pushes_keep_their_promise_and_agree) {
    long rounds = rounds_to_run(2500);
    long pushes = 0;
    for (long seed = 0; seed < rounds; seed++) {
        push_trial t = {.d = {(uint64_t)seed}};
        roll_trial(&t);
        assert_agrees(push_disagreement(&t, &pushes), seed);
        hm_shape_release(t.a);
        hm_shape_release(t.b);
    }
    assert_true(pushes > rounds / 3);
}

/* A floor along y = 32 and a wall along x = 64, of cells 16 wide. */
static hm_shape *floor_and_wall(void) {
    static const uint32_t cells[] = {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    return hm_tiles(
        &(hm_tiles_options){
            .columns = 5, .rows = 4, .cell_width = 16, .cell_height = 16, .cells = cells},
        NULL);
}

static hm_push_result push_at(hm_shape *a, double x, double y, const hm_shape *b) {
    hm_pose pose = hm_pose_at(x, y);
    hm_push_result push;
    assert_true(hm_push(a, &pose, b, NULL, &push, NULL));
    hm_shape_release(a);
    return push;
}

static hm_shape *group_of_one(hm_shape *member) {
    hm_shape *group = hm_group((const hm_shape *[]){member}, NULL, 1, NULL);
    hm_shape_release(member);
    return group;
}

TEST(seams_and_corners_give_whole_numbers) {
    hm_shape *level = floor_and_wall();
    hm_push_result push = push_at(hm_rect(0, 0, 16, 8, NULL), 16, 25, level);
    assert_true(vec_equal(push.push, vec(0, -1)) && push.member_b == 11);
    push = push_at(hm_circle(0, 0, 5, NULL), 61, 28, level);
    assert_true(vec_equal(push.push, vec(-2, -1)));
    push = push_at(hm_point(0, 0, NULL), 32, 35, level);
    assert_true(vec_equal(push.push, vec(0, -3)));
    push = push_at(group_of_one(hm_rect(0, 0, 8, 8, NULL)), 20, 25, level);
    assert_true(vec_equal(push.push, vec(0, -1)) && push.member_a == 0 && push.member_b == 11);
    assert_int_equal(push.contact_count, 1);
    hm_shape_release(level);
}

TEST(a_box_fits_exactly_between_segments) {
    hm_shape *line = hm_segment(0, 0, 100, 0, NULL);
    const hm_pose poses[] = {hm_pose_at(0, 0), hm_pose_at(0, 8)};
    hm_shape *corridor = hm_group((const hm_shape *[]){line, line}, poses, 2, NULL);
    assert_true(vec_equal(push_at(hm_rect(0, 0, 8, 8, NULL), 40, 1, corridor).push, vec(0, -1)));
    hm_shape_release(corridor);
    hm_shape_release(line);
}

TEST(a_deep_push_takes_the_near_way_out) {
    hm_shape *level = floor_and_wall();
    assert_true(vec_equal(push_at(hm_circle(0, 0, 4, NULL), 32, 44, level).push, vec(0, -16)));
    hm_shape_release(level);
}

TEST(the_deepest_rectangle_decides_most_shallow_pushes) {
    dice d = {1};
    hm_shape *level = floor_and_wall();
    hm_shape *bodies[] = {hm_circle(0, 0, 5, NULL), hm_rect(-5, -5, 10, 10, NULL),
                          hm_point(0, 5, NULL)};
    int declined = 0;
    for (int i = 0; i < 300; i++) {
        double x = roll_int(&d, 8, 60);
        hm_pose pose = hm_pose_at(x, 27 + roll_int(&d, 1, 8) / 4.0);
        hm_placed a = placed(bodies[i % 3], &pose);
        hm_placed b = placed(level, NULL);
        declined += hm_deepest_rect_push(&a, &b, &(hm_push_result){0}) != FAST_YES;
    }
    assert_in_range(declined, 0, 15);
    for (size_t i = 0; i < COUNT(bodies); i++) {
        hm_shape_release(bodies[i]);
    }
    hm_shape_release(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushes_keep_their_promise_and_agree),
        cmocka_unit_test(seams_and_corners_give_whole_numbers),
        cmocka_unit_test(a_box_fits_exactly_between_segments),
        cmocka_unit_test(a_deep_push_takes_the_near_way_out),
        cmocka_unit_test(the_deepest_rectangle_decides_most_shallow_pushes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
