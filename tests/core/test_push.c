/* The push for shapes of many pieces: held to the search by the general traversal, and to moves
 * tried one by one. */
#include "narrowphase/dispatch.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/push.h"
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

static hm_placed placed_b(const push_trial *t) {
    return (hm_placed){t->b, &t->at_b, t->skip_one_way};
}

/* Most are then moved to be only a little way in. */
static void roll_trial(push_trial *t) {
    dice *d = &t->d;
    bool lattice = roll_chance(d, 0.4);
    bool on_ground = roll_chance(d, 0.7);
    t->a = roll_mover(d, lattice);
    t->b = on_ground ? roll_ground(d, (ground_kind)roll_int(d, 0, GROUND_KINDS - 1))
                     : roll_mover(d, lattice);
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
    hm_shape_bounds(t->a, &t->at_a, &a, NULL);
    hm_shape_bounds(t->b, &t->at_b, &b, NULL);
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
        /* The smallest pixels here are an eighth of a unit wide. */
        double least = fmin(got.depth, want.depth);
        REQUIRE(least > 0.5 || fabs(got.depth - want.depth) < 1e-3);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushes_keep_their_promise_and_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
