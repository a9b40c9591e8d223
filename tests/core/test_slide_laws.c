/* The laws of docs/characters.md, each under seeded random play by every kind of player. */
#include "support/level.h"

#define X (l->last.pose.x)
#define Y (l->last.pose.y)

/* A game gives NULL, or the condition that it found broken. */
typedef const char *(*game)(level *l, int kind, dice *d);

static void play_seeds(game play, long rounds) {
    long broken = 0;
    for (long seed = 0; seed < rounds_to_run(rounds); seed++) {
        dice d = {(uint64_t)seed};
        int kind = (int)(seed % PLAYER_KINDS);
        level l = level_with_player(kind, 4, 0, 0);
        const char *fault = play(&l, kind, &d);
        if (fault && broken++ < 5) {
            print_error("seed %ld, player %d at (%.9g, %.9g): not %s\n", seed, kind, l.last.pose.x,
                        l.last.pose.y, fault);
        }
        hm_world_free(l.world);
    }
    assert_int_equal(broken, 0);
}

static bool is_near(double a, double b) {
    return fabs(a - b) < 0.01;
}

/* ---- 1 and 2: any ground, any unit ---- */

enum {
    COLUMNS = 24,
    ROWS = 12,
    CELL = 16
};

typedef enum {
    AS_POLYGON,
    AS_TILES,
    AS_GROUP,
    AS_BODIES,
    AS_BODIES_BACKWARD,
    AS_PIXELS
} ground_form;

/* The row of the ground at each column's left and right. It is walled in at both ends. */
typedef struct {
    int left[COLUMNS], right[COLUMNS];
} skyline;

static skyline roll_skyline(dice *d) {
    skyline s = {0};
    int row = 9;
    for (int i = 1; i < COLUMNS - 1; i++) {
        int change = roll_int(d, row > 7 ? -1 : 0, row < 11 ? 1 : 0);
        s.left[i] = roll_chance(d, 0.5) ? row : row + change;
        s.right[i] = row += change;
    }
    return s;
}

static hm_shape *skyline_polygon(const skyline *s) {
    hm_vec corners[2 * COLUMNS + 2] = {{COLUMNS * CELL, ROWS * CELL}, {0, ROWS * CELL}};
    for (int i = 0; i < COLUMNS; i++) {
        corners[2 * i + 2] = (hm_vec){i * CELL, s->left[i] * CELL};
        corners[2 * i + 3] = (hm_vec){(i + 1) * CELL, s->right[i] * CELL};
    }
    return hm_polygon(corners, COUNT(corners), NULL);
}

static void add_scaled(level *l, const hm_shape *shape, hm_pose pose, double unit) {
    pose = (hm_pose){pose.a * unit, 0, 0, pose.d * unit, pose.x * unit, pose.y * unit};
    assert_true(hm_world_add(l->world, shape, &pose, NULL, NULL));
}

static void add_skyline(level *l, const skyline *s, ground_form form, double unit) {
    hm_shape *block = hm_rect(0, 0, CELL, CELL, NULL);
    hm_shape *ramp = POLYGON({0, CELL}, {CELL, 0}, {CELL, CELL});
    uint32_t cells[COLUMNS * ROWS] = {0};
    const hm_shape *shapes[COLUMNS * ROWS];
    hm_pose poses[COLUMNS * ROWS];
    size_t count = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int column = i % COLUMNS;
        int row = i / COLUMNS;
        int solid_sides = (row >= s->left[column]) + (row >= s->right[column]);
        bool falls = solid_sides == 1 && s->left[column] < s->right[column];
        if (solid_sides > 0) {
            cells[i] = (uint32_t)solid_sides | (falls ? HM_TILE_FLIP_X : 0);
            shapes[count] = solid_sides == 1 ? ramp : block;
            poses[count++] =
                (hm_pose){falls ? -1 : 1, 0, 0, 1, (column + falls) * CELL, row * CELL};
        }
    }
    hm_tiles_options grid = {.columns = COLUMNS,
                             .rows = ROWS,
                             .cell_width = CELL,
                             .cell_height = CELL,
                             .cells = cells,
                             .tiles = &(hm_tile){.id = 1, .shape = ramp},
                             .tile_count = 1};
    hm_shape *whole = form == AS_POLYGON ? skyline_polygon(s)
                      : form == AS_PIXELS
                          ? pixels_of(skyline_polygon(s), COLUMNS * CELL, ROWS * CELL)
                      : form == AS_TILES ? hm_tiles(&grid, NULL)
                      : form == AS_GROUP ? hm_group(shapes, poses, count, NULL)
                                         : NULL;
    if (whole) {
        add_scaled(l, whole, hm_pose_at(0, 0), unit);
    }
    for (size_t i = 0; !whole && i < count; i++) {
        size_t next = form == AS_BODIES ? i : count - 1 - i;
        add_scaled(l, shapes[next], poses[next], unit);
    }
    hm_shape_release(whole);
    hm_shape_release(block);
    hm_shape_release(ramp);
}

static const char *play_side_by_side(level *l, level *other, double unit, dice *d) {
    hm_pose start = {unit, 0, 0, unit, 200 * unit, 90 * unit};
    move_to(l, l->hero, 200, 90);
    assert_true(hm_world_move(other->world, &other->hero, &start, 1, NULL));
    l->options.step_height = roll_chance(d, 0.7) ? 4 : 0;
    other->options.step_height = l->options.step_height * unit;
    double dx = 0;
    for (int frame = 0; frame < 300; frame++) {
        dx = roll_chance(d, 0.05) ? roll(d, -6, 6) : dx;
        if (l->last.on_floor && roll_chance(d, 0.1)) {
            jump(l, dx, roll(d, 1, 6));
        } else {
            run(l, dx, 1);
        }
        walk(other, dx * unit, l->fall * unit, 1);
        REQUIRE(is_near(other->last.pose.x / unit, X) && is_near(other->last.pose.y / unit, Y));
        REQUIRE(other->last.on_floor == l->last.on_floor);
        REQUIRE(other->last.on_wall == l->last.on_wall);
    }
    return NULL;
}

static const char *compare_grounds(level *l, int kind, dice *d, ground_form form,
                                   ground_form other_form, double unit) {
    skyline s = roll_skyline(d);
    level other = level_with_player(kind, 0, 0, 0);
    add_skyline(l, &s, form, 1);
    add_skyline(&other, &s, other_form, unit);
    const char *fault = play_side_by_side(l, &other, unit, d);
    hm_world_free(other.world);
    return fault;
}

static const char *any_ground(level *l, int kind, dice *d) {
    ground_form form = (ground_form)roll_int(d, AS_TILES, AS_BODIES_BACKWARD);
    return compare_grounds(l, kind, d, AS_POLYGON, form, 1);
}

static const char *any_unit(level *l, int kind, dice *d) {
    ground_form form = (ground_form)roll_int(d, AS_POLYGON, AS_PIXELS);
    double unit = roll_chance(d, 0.5) ? 64 : 1.0 / 64;
    return compare_grounds(l, kind, d, form, form, unit);
}

TEST(a_level_plays_the_same_however_it_is_made) {
    play_seeds(any_ground, 120);
}

TEST(a_level_plays_the_same_in_any_unit) {
    play_seeds(any_unit, 120);
}

/* Level at y = 400 up to x = 60, and then rising; in one mask, or in strips 16 wide. */
static void add_pixel_slope(level *l, double degrees, bool in_strips) {
    double run = fmin(340, 390 / tan(hm_radians(degrees)));
    double top = 400 - run * tan(hm_radians(degrees));
    hm_shape *hill =
        POLYGON({0, 400}, {60, 400}, {60 + run, top}, {401, top}, {401, 420}, {0, 420});
    int32_t width = in_strips ? 16 : 400;
    for (int32_t x = 0; x < 400; x += width) {
        hm_shape *mask = hm_mask_new(width, 420, NULL);
        hm_pose shift = hm_pose_at(-x, 0);
        assert_true(hm_mask_paint(mask, hill, &shift, NULL, NULL));
        add_to(l, mask, x, 0, 0);
    }
    hm_shape_release(hill);
    move_to(l, l->hero, 30, 400);
}

static const char *pixel_ramp(level *l, int kind, dice *d) {
    (void)kind;
    double degrees = roll(d, 3, 44);
    double pace = roll(d, 0.7, 5);
    add_pixel_slope(l, degrees, roll_chance(d, 0.5));
    land(l);
    for (int way = 1; way >= -1; way -= 2) {
        while (way > 0 ? X < 300 : X > 30) {
            bool stood = l->last.on_floor;
            if (stood && way > 0 && roll_chance(d, 0.1)) {
                jump(l, pace, roll(d, 0.5, 4));
            } else {
                run(l, way * pace, 1);
                REQUIRE(l->last.on_floor || !stood);
            }
            REQUIRE(is_near(l->last.moved.x, way * pace) && !l->last.on_wall);
            double lean = atan2(-l->last.floor_normal.x, -l->last.floor_normal.y);
            REQUIRE(!l->last.on_floor || X < 90 ||
                    fabs(lean - hm_radians(degrees)) < hm_radians(7));
        }
    }
    return NULL;
}

static const char *pixel_cliff(level *l, int kind, dice *d) {
    (void)kind;
    double degrees = roll(d, 50, 89);
    double pace = roll(d, 0.7, 5);
    add_pixel_slope(l, degrees, roll_chance(d, 0.5));
    run(l, pace, 80);
    run(l, pace, 1);
    REQUIRE(l->last.on_floor && l->last.on_wall && Y > 397);
    REQUIRE(is_near(hypot(l->last.moved.x, l->last.moved.y), 0));
    for (int frame = 0; frame < 200; frame++) {
        if (l->last.on_floor) {
            REQUIRE(Y > 397);
            jump(l, pace, roll(d, 2, 9));
        } else {
            run(l, pace, 1);
        }
    }
    run(l, pace, 60);
    REQUIRE(l->last.on_floor && Y > 397);
    return NULL;
}

static const char *pixel_wall_from_above(level *l, int kind, dice *d) {
    (void)kind;
    double wall = hm_radians(roll(d, 1, 89));
    double into = hm_radians(roll(d, 2, 60));
    double pace = roll(d, 0.7, 5);
    add_pixel_slope(l, wall / hm_radians(1), roll_chance(d, 0.5));
    l->options.top_down = true;
    move_to(l, l->hero, 60 + 30 * cos(wall) - 12 * sin(wall),
            400 - 30 * sin(wall) - 12 * cos(wall));
    walk(l, 20 * sin(wall), 20 * cos(wall), 1);
    hm_pose start = l->last.pose;
    int frames = (int)(200 / pace);
    walk(l, pace * cos(wall - into), -pace * sin(wall - into), frames);
    double along = (X - start.x) * cos(wall) - (Y - start.y) * sin(wall);
    REQUIRE(fabs(along / (frames * pace * cos(into)) - 1) < 0.2);
    return NULL;
}

TEST(a_pixel_ramp_plays_like_the_slope_that_it_draws) {
    play_seeds(pixel_ramp, 80);
}

TEST(a_pixel_cliff_is_no_floor) {
    play_seeds(pixel_cliff, 80);
}

TEST(it_slides_along_a_pixel_wall_from_above) {
    play_seeds(pixel_wall_from_above, 80);
}

/* ---- 3: never through a solid ---- */

static const char *closed_room(level *l, int kind, dice *d) {
    (void)kind;
    double thick = roll(d, 0.5, 20);
    hm_box walls[] = {{-60, 0, 120, thick},
                      {-60, -60 - thick, 120, thick},
                      {-40 - thick, -60, thick, 60},
                      {40, -60, thick, 60}};
    hm_shape *parts[COUNT(walls)];
    bool grouped = roll_chance(d, 0.5);
    for (size_t i = 0; i < COUNT(walls); i++) {
        parts[i] = hm_rect(walls[i].x, walls[i].y, walls[i].width, walls[i].height, NULL);
    }
    if (grouped) {
        add_to(l, hm_group((const hm_shape *const *)parts, NULL, COUNT(parts), NULL), 0, 0, 0);
    }
    for (size_t i = 0; i < COUNT(parts); i++) {
        add_to(l, parts[i], 0, 0, grouped ? HM_BODY_DISABLED : 0);
    }
    hm_id press = add_to(l, hm_rect(-200, -400, 400, 400, NULL), 0, -100, 0);
    double degrees = 90 * roll_int(d, 0, 3) + (roll_chance(d, 0.5) ? roll(d, -20, 20) : 0);
    double pace = roll(d, 0.3, 9);
    for (int frame = 0; frame * pace < 140; frame++) {
        double gap = 70 - frame * pace;
        turn_to(l, press, gap * sin(hm_radians(degrees)), -30 - gap * cos(hm_radians(degrees)),
                degrees);
        run(l, roll(d, -2, 2), 1);
        REQUIRE(fabs(X) < 34.01 && Y < 0.01 && Y > -48.01);
    }
    hm_push_out_result freed;
    REQUIRE(hm_world_push_out(l->world, l->hero, &l->options, &freed, NULL));
    REQUIRE(freed.crushed && freed.body_count > 0 && freed.bodies[0] == press);
    REQUIRE(freed.moved.x == 0 && freed.moved.y == 0);
    return NULL;
}

TEST(a_crushed_character_never_leaves_a_closed_room) {
    play_seeds(closed_room, 120);
}

/* ---- 4 and 5: small overlaps, and the right floor ---- */

static uint32_t roll_one_way(dice *d) {
    return roll_chance(d, 0.5) ? HM_BODY_ONE_WAY : 0;
}

/* A deck whose top is at y = 0: a box, a segment, a mask, a group of planks or a row of tiles. */
static hm_id add_deck(level *l, dice *d, uint32_t flags) {
    uint32_t cells[50];
    const hm_shape *planks[COUNT(cells)];
    hm_pose poses[COUNT(cells)];
    int form = roll_int(d, 0, 4);
    hm_shape *plank =
        form == 2 ? pixels_of(hm_rect(0, 0, 800, 8, NULL), 800, 8) : hm_rect(0, 0, 16, 8, NULL);
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = 1;
        planks[i] = plank;
        poses[i] = hm_pose_at(16.0 * (double)i - 400, 0);
    }
    hm_tiles_options grid = {.columns = COUNT(cells),
                             .rows = 1,
                             .cell_width = 16,
                             .cell_height = 8,
                             .origin = {-400, 0},
                             .cells = cells};
    hm_shape *deck = form == 0   ? hm_rect(-400, 0, 800, 8, NULL)
                     : form == 1 ? hm_segment(-400, 0, 400, 0, NULL)
                     : form == 4 ? hm_tiles(&grid, NULL)
                                 : hm_group(planks, poses, form == 2 ? 1 : COUNT(cells), NULL);
    hm_shape_release(plank);
    return add_to(l, deck, 0, 0, flags);
}

static const char *rounded_rider(level *l, int kind, dice *d) {
    hm_id deck = add_deck(l, d, roll_one_way(d));
    double far = roll(d, 0, 9000);
    hm_vec pace = {roll(d, -5, 5), 0};
    pace.y = roll(d, -5, 5);
    move_to(l, deck, far, far);
    move_to(l, l->hero, far, far - 2);
    land(l);
    for (int frame = 1; frame <= 100; frame++) {
        hm_vec at = {(float)(far + pace.x * frame), (float)(far + pace.y * frame)};
        move_to(l, deck, at.x, at.y);
        move_to(l, l->hero, (float)X, (float)Y);
        /* Each animation frame reaches a pixel lower than the last, or a pixel less low. */
        double lower = frame / 7 % 2;
        hm_shape *art = player_shape(kind);
        hm_pose pose = hm_pose_at(0, lower);
        hm_shape *shape = hm_group((const hm_shape *[]){art}, &pose, 1, NULL);
        assert_true(hm_world_set_shape(l->world, l->hero, shape, NULL));
        hm_shape_release(shape);
        hm_shape_release(art);
        walk(l, 0, GRAVITY, 1);
        REQUIRE(l->last.floor == deck && fabs(X - at.x) < 0.1 && is_near(Y + lower, at.y));
    }
    return NULL;
}

TEST(small_overlaps_are_harmless) {
    play_seeds(rounded_rider, 80);
}

static const char *ferry_beside_a_ledge(level *l, int kind, dice *d) {
    (void)kind;
    double x = roll(d, -9, 9);
    bool ferry_first = roll_chance(d, 0.5);
    bool runs_under = roll_chance(d, 0.5);
    hm_id ferry = ferry_first ? add_box(l, runs_under ? -50 : 0, 0, 100, 8, 0) : 0;
    add_box(l, -100, 0, 100, 8, 0);
    ferry = ferry_first ? ferry : add_box(l, runs_under ? -50 : 0, 0, 100, 8, 0);
    move_to(l, l->hero, x, 0);
    land(l);
    move_to(l, ferry, runs_under ? -48 : 2, 0);
    run(l, 0, 1);
    REQUIRE(is_near(X, x > 0 ? x + 2 : x) && l->last.on_floor);
    return NULL;
}

static const char *lift_through_a_floor(level *l, int kind, dice *d) {
    (void)kind;
    for (int i = 0; i < 3 * 12; i++) {
        int row = i / 12;
        add_box(l, 8 * (i % 12) - 48, 8 * row, 8, 8, 0);
    }
    hm_id lift = add_deck(l, d, roll_one_way(d));
    double pace = roll(d, 0.3, 12);
    double x = roll(d, -20, 20);
    move_to(l, l->hero, x, 0);
    for (int frame = 0; frame * pace < 120; frame++) {
        double y = 60 - frame * pace;
        move_to(l, lift, 0, y);
        run(l, 0, 1);
        REQUIRE(is_near(X, x) && is_near(Y, fmin(y, 0)) && l->last.on_floor);
    }
    return NULL;
}

static const char *tilting_floor(level *l, int kind, dice *d) {
    (void)kind;
    hm_id deck = add_deck(l, d, roll_one_way(d));
    double x = roll(d, -100, 100);
    double swing = roll(d, 5, 35);
    int period = roll_int(d, 40, 120);
    l->options.step_height = roll_chance(d, 0.5) ? 4 : 0;
    move_to(l, l->hero, x, 0);
    land(l);
    for (int frame = 1; frame <= 2 * period; frame++) {
        turn_to(l, deck, 0, 0, swing * sin(hm_radians(360.0 * frame / period)));
        walk(l, 0, GRAVITY, 1);
        REQUIRE(l->last.floor == deck);
    }
    REQUIRE(fabs(X - x) < 2);
    return NULL;
}

static const char *forgotten_floor(level *l, int kind, dice *d) {
    (void)kind;
    hm_id deck = add_deck(l, d, roll_one_way(d));
    land(l);
    int how = roll_int(d, 0, 3);
    if (how < 2) {
        hm_id id = how ? deck : l->hero;
        REQUIRE(hm_world_set_flags(l->world, id, HM_BODY_DISABLED, true, NULL));
        REQUIRE(hm_world_set_flags(l->world, id, HM_BODY_DISABLED, false, NULL));
    } else if (how == 2) {
        move_to(l, l->hero, 0, -roll(d, 10, 1000));
    } else {
        l->options.layers = 2;
    }
    move_to(l, deck, roll(d, 1, 30), 0);
    run(l, 0, 1);
    REQUIRE(X == 0);
    return NULL;
}

TEST(the_right_floor_carries_it) {
    play_seeds(ferry_beside_a_ledge, 120);
    play_seeds(forgotten_floor, 60);
}

TEST(a_lift_picks_it_up_anywhere) {
    play_seeds(lift_through_a_floor, 80);
}

TEST(a_tilting_floor_holds_it) {
    play_seeds(tilting_floor, 80);
}

/* ---- 6, 7 and 8 ---- */

static const char *one_frame_drop(level *l, int kind, dice *d) {
    (void)kind;
    bool in_pixels = roll_chance(d, 0.25);
    double degrees = roll_chance(d, 0.3) ? 0 : roll(d, -40, 40);
    double sinking = roll_chance(d, 0.5) ? roll(d, -2, 4) : 0;
    double pace = roll(d, -6, 6);
    double rise = 250 * tan(hm_radians(degrees));
    hm_id deck = in_pixels ? add_to(l,
                                    pixels_of(POLYGON({0, 250 - rise}, {500, 250 + rise},
                                                      {500, 258 + rise}, {0, 258 - rise}),
                                              500, 500),
                                    0, 0, HM_BODY_ONE_WAY)
                           : add_deck(l, d, HM_BODY_ONE_WAY);
    hm_vec origin = in_pixels ? (hm_vec){-250, -250} : (hm_vec){0, 0};
    turn_to(l, deck, origin.x, origin.y, in_pixels ? 0 : degrees);
    hm_id below = add_to(l, hm_rect(-900, 400, 1800, 8, NULL), 0, 0, HM_BODY_ONE_WAY);
    move_to(l, l->hero, roll(d, -8, 8), -20);
    land(l);
    for (int frame = 1; frame <= 60; frame++) {
        turn_to(l, deck, origin.x, origin.y + sinking * frame, in_pixels ? 0 : degrees);
        l->options.drop_through = frame == 5;
        run(l, pace, 1);
        REQUIRE((l->last.floor == deck) == (frame < 5));
    }
    REQUIRE(l->last.floor == below);
    return NULL;
}

TEST(drop_through_for_one_frame_gets_it_through) {
    play_seeds(one_frame_drop, 120);
}

static const char *doorway_on_a_step(level *l, int kind, dice *d) {
    double height = roll(d, 0.2, 4);
    double pace = roll(d, 0.5, 7);
    double lintel = roll_chance(d, 0.5) ? 30 : -50;
    add_box(l, -50, 0, 200, 8, 0);
    add_box(l, 30, -height, 40, height, 0);
    add_box(l, lintel, -height - (kind == PLAYER_BALL ? 12 : 20) - 9, 70 - lintel, 9, 0);
    land(l);
    for (int frame = 0; frame < 100 / pace; frame++) {
        run(l, pace, 1);
        REQUIRE(is_near(l->last.moved.x, pace) && l->last.on_floor);
    }
    return NULL;
}

static const char *ledge_in_mid_air(level *l, int kind, dice *d) {
    /* The corner meets a round or cut foot where that is steeper than a floor. */
    double height = roll(d, kind == PLAYER_BOX ? 0.1 : 2.1, 4);
    add_box(l, 30, -height, 40, 40, 0);
    walk(l, roll(d, 1, 20), 0, 40);
    REQUIRE(Y == 0 && X < 30 && l->last.on_wall && !l->last.on_floor);
    return NULL;
}

TEST(a_step_needs_only_its_own_headroom_and_a_floor) {
    play_seeds(doorway_on_a_step, 120);
    play_seeds(ledge_in_mid_air, 60);
}

static const char *fast_slide(level *l, int kind, dice *d) {
    (void)kind;
    double drop = roll(d, 60, 100);
    double dx = roll(d, 200, 300);
    hm_body_options pickup = {.layers = 2};
    hm_shape *coin = hm_circle(0, 0, 1, NULL);
    hm_pose on_the_path = hm_pose_at(dx / 3, drop - 3);
    hm_pose on_the_chord = hm_pose_at(dx / 2, drop / 2 - 6);
    add_box(l, -50, drop, 400, 8, 0);
    hm_id taken = hm_world_add(l->world, coin, &on_the_path, &pickup, NULL);
    hm_world_add(l->world, coin, &on_the_chord, &pickup, NULL);
    hm_shape_release(coin);
    l->options.layers = 1;
    REQUIRE(hm_world_set_flags(l->world, l->hero, HM_BODY_FAST, true, NULL));
    REQUIRE(hm_world_update(l->world, NULL));
    walk(l, dx, 5 * drop, 1);
    REQUIRE(hm_world_update(l->world, NULL));
    size_t count;
    const hm_event *began = hm_world_events(l->world, HM_EVENT_BEGAN, &count);
    REQUIRE(count == 1 && began[0].b == taken);
    return NULL;
}

TEST(a_fast_character_is_swept_along_the_path_that_it_slid) {
    play_seeds(fast_slide, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_plays_the_same_however_it_is_made),
        cmocka_unit_test(a_level_plays_the_same_in_any_unit),
        cmocka_unit_test(a_pixel_ramp_plays_like_the_slope_that_it_draws),
        cmocka_unit_test(a_pixel_cliff_is_no_floor),
        cmocka_unit_test(it_slides_along_a_pixel_wall_from_above),
        cmocka_unit_test(a_crushed_character_never_leaves_a_closed_room),
        cmocka_unit_test(small_overlaps_are_harmless),
        cmocka_unit_test(the_right_floor_carries_it),
        cmocka_unit_test(a_lift_picks_it_up_anywhere),
        cmocka_unit_test(a_tilting_floor_holds_it),
        cmocka_unit_test(drop_through_for_one_frame_gets_it_through),
        cmocka_unit_test(a_step_needs_only_its_own_headroom_and_a_floor),
        cmocka_unit_test(a_fast_character_is_swept_along_the_path_that_it_slid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
