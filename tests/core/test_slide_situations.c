/* Situations that players of other engines have reported as bugs. Each is played by a box, a
 * capsule and a ball, with and without a step height, at three speeds. */
#include "support/level.h"

#define X (l->last.pose.x)
#define Y (l->last.pose.y)
#define SITUATION(name) static const char *name(level *l, play p)

typedef struct {
    int kind;
    double speed;
} play;

static bool is_near(double a, double b) {
    return fabs(a - b) < 0.01;
}

static int frames_for(play p, double distance) {
    return (int)ceil(distance / p.speed);
}

static void land_at(level *l, double x, double y) {
    move_to(l, l->hero, x, y);
    land(l);
}

/* The floor's top is at y = 0. */
static void add_ground(level *l) {
    add_box(l, -2000, 0, 4000, 40, 0);
}

static bool rests(level *l, double dx) {
    hm_pose start = l->last.pose;
    for (int frame = 0; frame < 30; frame++) {
        run(l, dx, 1);
        if (!l->last.on_floor || !is_near(X, start.x) || !is_near(Y, start.y)) {
            return false;
        }
    }
    return true;
}

/* ---- Slopes, walls and gaps ---- */

SITUATION(a_steep_slope_gives_no_lift) {
    add_ground(l);
    add_to(l, POLYGON({50, 0}, {130, -140}, {130, 0}), 0, 0, 0);
    run(l, p.speed, frames_for(p, 70));
    REQUIRE(rests(l, p.speed) && is_near(Y, 0));
    jump(l, p.speed, 6);
    double top = Y;
    for (int frame = 0; frame < 80; frame++) {
        run(l, p.speed, 1);
        top = fmin(top, Y);
    }
    REQUIRE(is_near(top, -39) && is_near(Y, 0));
    return NULL;
}

SITUATION(it_climbs_gentle_stairs_only) {
    l->options.step_height = 4;
    add_ground(l);
    for (int i = 0; i < 10; i++) {
        add_box(l, 20 + 5 * i, -4 - 4 * i, 200, 4, 0);
        add_box(l, -220 - 3 * i, -4 - 4 * i, 200, 4, 0);
    }
    for (int way = 1; way >= -1; way -= 2) {
        for (int frame = 0; frame < frames_for(p, 100); frame++) {
            run(l, way * p.speed, 1);
            REQUIRE(l->last.on_floor && is_near(l->last.moved.x, way * p.speed));
        }
    }
    run(l, -p.speed, frames_for(p, 40));
    REQUIRE(rests(l, -p.speed) && is_near(Y, 0));
    return NULL;
}

SITUATION(a_steep_valley_holds_it) {
    add_to(l, POLYGON({0, 100}, {-60, 100 - 60 * sqrt(3)}, {-60, 100}), 0, 0, 0);
    add_to(l, POLYGON({0, 100}, {60, 100 - 60 * sqrt(3)}, {60, 100}), 0, 0, 0);
    move_to(l, l->hero, 17, 0);
    run(l, 0, 90);
    REQUIRE(is_near(X, 0) && is_near(Y, p.kind == PLAYER_BOX ? 100 - 6 * sqrt(3) : 94));
    REQUIRE(rests(l, 0) && rests(l, p.speed));
    return NULL;
}

SITUATION(a_pixel_valley_holds_it) {
    l->options.step_height = 4;
    hm_shape *valley = POLYGON({0, 0}, {60, 120}, {120, 0}, {120, 130}, {0, 130});
    add_to(l, pixels_of(valley, 120, 130), -60, 0, 0);
    move_to(l, l->hero, 17, 0);
    run(l, 0, 90);
    REQUIRE(fabs(X) < 2 && Y > 100 && rests(l, 0));
    run(l, p.speed, 20);
    REQUIRE(Y > 100 && rests(l, p.speed));
    return NULL;
}

SITUATION(it_backs_out_from_under_a_closing_roof) {
    add_ground(l);
    add_to(l, POLYGON({0, -40}, {130, -1}, {130, -100}, {0, -100}), 0, 0, 0);
    run(l, p.speed, frames_for(p, 130));
    REQUIRE(rests(l, p.speed));
    run(l, -p.speed, 1);
    REQUIRE(is_near(l->last.moved.x, -p.speed));
    return NULL;
}

SITUATION(pressing_on_an_overhang_does_not_slow_a_fall) {
    add_to(l, POLYGON({-6, -40}, {-300, -40}, {-300, 400}), 0, 0, 0);
    for (int frame = 1; frame <= 20; frame++) {
        run(l, -3 * p.speed, 1);
        REQUIRE(Y > 0.25 * frame * (frame + 1) - 0.01);
    }
    return NULL;
}

SITUATION(it_lands_on_a_slope_without_skidding) {
    add_to(l, POLYGON({-100, 80}, {100, -80}, {100, 80}), 0, 100 * p.speed, 0);
    run(l, 0, 90);
    REQUIRE(is_near(X, 0) && l->last.on_floor);
    return NULL;
}

SITUATION(it_falls_past_an_exact_corner_and_is_not_snapped_down) {
    (void)p;
    add_box(l, 6, 0, 16, 16, 0);
    add_box(l, -50, 30, 100, 16, 0);
    run(l, 0, 10);
    REQUIRE(is_near(X, 0) && is_near(Y, 27.5) && !l->last.on_floor);
    return NULL;
}

SITUATION(it_falls_down_a_hole_of_its_own_width) {
    add_box(l, -100, 0, 94, 60, 0);
    add_box(l, 6, 0, 94, 60, 0);
    land_at(l, -10 * p.speed, 0);
    run(l, p.speed, 10);
    run(l, 0, 30);
    REQUIRE(Y > 60);
    return NULL;
}

/* ---- One-way floors ---- */

static void add_one_way_stairs(level *l) {
    static const char *const rows[] = {"......r=====", ".....r......", "....r.......",
                                       "############"};
    uint32_t cells[4 * 12];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = rows[i / 12][i % 12] == '.' ? 0 : (uint32_t)rows[i / 12][i % 12];
    }
    hm_shape *ramp = POLYGON({0, 16}, {16, 0}, {16, 16});
    hm_tile tiles[] = {{.id = '=', .one_way = true}, {.id = 'r', .shape = ramp, .one_way = true}};
    hm_tiles_options grid = {.columns = 12,
                             .rows = 4,
                             .cell_width = 16,
                             .cell_height = 16,
                             .cells = cells,
                             .tiles = tiles,
                             .tile_count = COUNT(tiles)};
    add_to(l, hm_tiles(&grid, NULL), 0, 0, 0);
    hm_shape_release(ramp);
}

SITUATION(it_walks_up_and_down_one_way_slope_tiles) {
    add_one_way_stairs(l);
    land_at(l, 24, 48);
    for (int frame = 0; frame < 2 * frames_for(p, 120); frame++) {
        double dx = frame < frames_for(p, 120) ? p.speed : -p.speed;
        run(l, dx, 1);
        REQUIRE(l->last.on_floor && is_near(l->last.moved.x, dx) && (X < 125 || is_near(Y, 0)));
    }
    return NULL;
}

SITUATION(it_walks_through_a_one_way_slope_from_behind) {
    add_one_way_stairs(l);
    land_at(l, 150, 48);
    run(l, -p.speed, frames_for(p, 120));
    REQUIRE(X < 30.1 && is_near(Y, 48));
    return NULL;
}

SITUATION(it_hops_up_a_one_way_slope) {
    add_to(l, hm_segment(-100, 80, 900, -720, NULL), 0, 0, HM_BODY_ONE_WAY);
    land_at(l, 0, -20);
    for (int frame = 0; frame < 90; frame++) {
        if (l->last.on_floor) {
            jump(l, p.speed, 2);
        } else {
            run(l, p.speed, 1);
        }
        REQUIRE(Y < 0.01 - 0.8 * X);
    }
    return NULL;
}

SITUATION(a_ramp_leads_up_through_a_shelf_and_down_onto_it) {
    add_to(l, POLYGON({-50, 0}, {0, 0}, {200, -100}, {200, 20}, {-50, 20}), 0, 0, 0);
    add_box(l, 0, -40, 120, 4, HM_BODY_ONE_WAY);
    land_at(l, -20, 0);
    run(l, p.speed, frames_for(p, 170));
    REQUIRE(X > 149.9 && l->last.on_floor && Y < -70);
    run(l, -p.speed, frames_for(p, 130));
    REQUIRE(is_near(Y, -40));
    return NULL;
}

SITUATION(rising_exactly_level_with_a_one_way_floor_is_no_landing) {
    add_ground(l);
    add_box(l, -500, -15.5, 1000, 4, HM_BODY_ONE_WAY);
    land(l);
    jump(l, p.speed, 8);
    run(l, p.speed, 1);
    REQUIRE(is_near(Y, -15.5) && !l->last.on_floor);
    run(l, p.speed, 40);
    REQUIRE(is_near(Y, -15.5));
    return NULL;
}

/* ---- Things that move ---- */

SITUATION(it_walks_on_a_bobbing_lift) {
    hm_id lift = add_box(l, -900, 0, 1800, 2, p.speed > 1 ? HM_BODY_ONE_WAY : 0);
    land(l);
    for (int frame = 1; frame <= 120; frame++) {
        double y = 90 * sin(frame * 0.1);
        move_to(l, lift, -900, y);
        run(l, p.speed, 1);
        REQUIRE(l->last.on_floor && is_near(Y, y) && is_near(X, p.speed * frame));
    }
    return NULL;
}

SITUATION(a_wall_pushes_it_as_it_falls) {
    hm_id wall = add_box(l, -26, -500, 20, 1000, 0);
    for (int frame = 1; frame <= 20; frame++) {
        move_to(l, wall, p.speed * frame - 26, -500);
        run(l, -1, 1);
    }
    REQUIRE(is_near(X, 20 * p.speed) && is_near(Y, 105));
    return NULL;
}

SITUATION(an_oncoming_slab_pushes_it_along_the_floor) {
    add_ground(l);
    hm_id slab = add_box(l, 40, -10, 40, 8, 0);
    for (int frame = 1; frame <= 90; frame++) {
        move_to(l, slab, 40 - p.speed * frame, -10);
        run(l, p.speed, 1);
        REQUIRE(X < 35 - p.speed * frame && is_near(Y, 0));
    }
    return NULL;
}

SITUATION(two_characters_meet_head_on_without_pushing) {
    add_ground(l);
    level other = *l;
    other.hero = add_to(l, player_shape(p.kind), 40, 0, 0);
    for (int frame = 0; frame < 90; frame++) {
        run(l, p.speed, 1);
        walk(&other, frame < 45 ? -p.speed : 0, GRAVITY, 1);
        REQUIRE(other.last.moved.x < 0.01);
    }
    REQUIRE(is_near(other.last.pose.x - X, 12) && is_near(Y, 0));
    return NULL;
}

SITUATION(a_ferry_that_slides_under_its_ledge_leaves_it_there) {
    hm_id ferry = add_box(l, 20, 0, 60, 8, 0);
    add_box(l, -100, 0, 120, 40, 0);
    for (int frame = 1; frame <= 120; frame++) {
        move_to(l, ferry, 20 - 80 * sin(hm_radians(0.9 * frame * p.speed)), 0);
        run(l, 0, 1);
    }
    REQUIRE(is_near(X, 0) && is_near(Y, 0));
    return NULL;
}

/* ---- Terrain, other gravities, and from above ---- */

SITUATION(it_keeps_its_pace_over_pixel_hills_and_a_crater) {
    l->options.step_height = 4;
    hm_shape *earth = hm_mask_new(400, 140, NULL);
    for (int x = 0; x < 400; x++) {
        for (int y = x < 251 ? (int)lround(100 + 14 * sin(x / 20.0)) : 100; y < 140; y++) {
            hm_mask_set(earth, x, y, hypot(x - 329.5, y - 67.5) > 40, NULL, NULL);
        }
    }
    add_to(l, earth, 0, 0, 0);
    land_at(l, 10, 60);
    for (int frame = 0; frame < 2 * frames_for(p, 370); frame++) {
        double dx = frame < frames_for(p, 370) ? p.speed : -p.speed;
        run(l, dx, 1);
        REQUIRE(l->last.on_floor && is_near(l->last.moved.x, dx));
    }
    return NULL;
}

SITUATION(it_walks_round_a_planet) {
    hm_id planet = add_to(l, hm_circle(0, 0, 80, NULL), 0, 0, 0);
    land_at(l, 0, -80);
    double walked = 0;
    for (int frame = 0; frame < frames_for(p, 560); frame++) {
        double angle = atan2(X, -Y);
        hm_vec up = l->options.up = (hm_vec){sin(angle), -cos(angle)};
        turn_to(l, l->hero, X, Y, angle / hm_radians(1));
        step(l, -p.speed * up.y - GRAVITY * up.x, p.speed * up.x - GRAVITY * up.y);
        walked += 80 * remainder(atan2(X, -Y) - angle, hm_radians(360));
        REQUIRE(l->last.floor == planet);
    }
    REQUIRE(fabs(walked - 560) < 30);
    return NULL;
}

SITUATION(it_slides_along_a_slanted_wall_of_many_bodies_from_above) {
    l->options.top_down = true;
    hm_vec along = {cos(hm_radians(17)), sin(hm_radians(17))};
    for (int i = -3; i < 40; i++) {
        turn_to(l, add_box(l, 0, 0, 16, 16, 0), 16 * i * along.x, 2 + 16 * i * along.y, 17);
    }
    walk(l, p.speed * cos(hm_radians(22)), p.speed * sin(hm_radians(22)), 100);
    REQUIRE(fabs(X * along.x + Y * along.y - 100 * p.speed * cos(hm_radians(5))) < 0.1);
    return NULL;
}

typedef struct {
    const char *(*play)(level *l, play p);
} situation;

static void play_every_way(void **state) {
    const situation *it = *state;
    int broken = 0;
    for (int way = 0; way < 18; way++) {
        play p = {way / 6, (const double[]){2, 0.7, 5.3}[way % 3]};
        level l = level_with_player(p.kind, way / 3 % 2 * 4, 0, 0);
        const char *fault = it->play(&l, p);
        if (fault) {
            broken++;
            print_error("player %d, step %g, speed %g, at (%g, %g): not %s\n", p.kind,
                        l.options.step_height, p.speed, l.last.pose.x, l.last.pose.y, fault);
        }
        hm_world_free(l.world);
    }
    assert_int_equal(broken, 0);
}

#define PLAYED(name)                                                                               \
    {                                                                                              \
#name, play_every_way, NULL, NULL, &(situation) {                                          \
            name                                                                                   \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(a_steep_slope_gives_no_lift),
        PLAYED(it_climbs_gentle_stairs_only),
        PLAYED(a_steep_valley_holds_it),
        PLAYED(a_pixel_valley_holds_it),
        PLAYED(it_backs_out_from_under_a_closing_roof),
        PLAYED(pressing_on_an_overhang_does_not_slow_a_fall),
        PLAYED(it_lands_on_a_slope_without_skidding),
        PLAYED(it_falls_past_an_exact_corner_and_is_not_snapped_down),
        PLAYED(it_falls_down_a_hole_of_its_own_width),
        PLAYED(it_walks_up_and_down_one_way_slope_tiles),
        PLAYED(it_walks_through_a_one_way_slope_from_behind),
        PLAYED(it_hops_up_a_one_way_slope),
        PLAYED(a_ramp_leads_up_through_a_shelf_and_down_onto_it),
        PLAYED(rising_exactly_level_with_a_one_way_floor_is_no_landing),
        PLAYED(it_walks_on_a_bobbing_lift),
        PLAYED(a_wall_pushes_it_as_it_falls),
        PLAYED(an_oncoming_slab_pushes_it_along_the_floor),
        PLAYED(two_characters_meet_head_on_without_pushing),
        PLAYED(a_ferry_that_slides_under_its_ledge_leaves_it_there),
        PLAYED(it_keeps_its_pace_over_pixel_hills_and_a_crater),
        PLAYED(it_walks_round_a_planet),
        PLAYED(it_slides_along_a_slanted_wall_of_many_bodies_from_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
