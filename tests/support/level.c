#include "support/level.h"

hm_id add_to(level *l, hm_shape *shape, double x, double y, uint32_t flags) {
    hm_pose pose = hm_pose_at(x, y);
    hm_id id = hm_world_add(l->world, shape, &pose, &(hm_body_options){.flags = flags}, NULL);
    hm_shape_release(shape);
    assert_true(id);
    return id;
}

hm_id add_box(level *l, double x, double y, double width, double height, uint32_t flags) {
    return add_to(l, hm_rect(0, 0, width, height, NULL), x, y, flags);
}

void move_to(level *l, hm_id id, double x, double y) {
    hm_pose pose = hm_pose_at(x, y);
    assert_true(hm_world_move(l->world, &id, &pose, 1, NULL));
}

hm_shape *hero_shape(int kind) {
    return kind == 0   ? hm_rect(-4, -12, 8, 12, NULL)
           : kind == 1 ? hm_capsule(0, -8, 0, -4, 4, NULL)
           : kind == 2 ? hm_ellipse(0, -6, 4, 6, NULL)
                       : hm_circle(0, -12, 12, NULL);
}

level level_with_hero(int kind, double x, double y) {
    level l = {.world = hm_world_new(NULL, NULL)};
    l.hero = add_to(&l, hero_shape(kind), x, y, 0);
    return l;
}

hm_shape *awkward_hero(int kind) {
    if (kind < 4) {
        return hero_shape(kind);
    }
    if (kind == 4) {
        return hm_polygon((hm_vec[]){{0, 0}, {5, -7}, {0, -14}, {-5, -7}}, 4, NULL);
    }
    uint8_t alpha[12][10];
    for (int y = 0; y < 12; y++) {
        for (int x = 0; x < 10; x++) {
            alpha[y][x] = kind == 5 ? hypot(x - 4.5, y - 6.5) < 5 : y < 9 || x < 3 || x > 6;
        }
    }
    return hm_mask_from_pixels(&(hm_pixels){alpha, 10, 12, 0, HM_PIXELS_ALPHA}, NULL, NULL);
}

void walk(level *l, double dx, double dy, int frames) {
    while (frames--) {
        assert_true(
            hm_world_slide(l->world, l->hero, (hm_vec){dx, dy}, &l->options, &l->last, NULL));
        assert_false(l->last.stuck);
    }
}

void turn_to(level *l, hm_id id, double x, double y, double degrees) {
    hm_pose pose = hm_pose_make(x, y, hm_radians(degrees), 1, 1, 0, 0);
    assert_true(hm_world_move(l->world, &id, &pose, 1, NULL));
}

hm_shape *pixels_of(hm_shape *shape, int32_t width, int32_t height) {
    hm_shape *mask = hm_mask_new(width, height, NULL);
    assert_true(hm_mask_paint(mask, shape, NULL, NULL, NULL));
    hm_shape_release(shape);
    return mask;
}

hm_shape *player_shape(int kind) {
    if (kind != PLAYER_SPRITE) {
        return kind == PLAYER_BOX       ? hm_rect(-6, -20, 12, 20, NULL)
               : kind == PLAYER_CAPSULE ? hm_capsule(0, -14, 0, -6, 6, NULL)
                                        : hm_circle(0, -6, 6, NULL);
    }
    hm_shape *art = pixels_of(
        POLYGON({4, 0}, {8, 0}, {12, 5}, {12, 18}, {10, 20}, {2, 20}, {0, 18}, {0, 5}), 12, 20);
    hm_pose pose = hm_pose_at(-6, -20);
    hm_shape *sprite = hm_group((const hm_shape *[]){art}, &pose, 1, NULL);
    hm_shape_release(art);
    return sprite;
}

level level_with_player(int kind, double step_height, double x, double y) {
    level l = {.world = hm_world_new(NULL, NULL),
               .options = {.size = sizeof l.options, .step_height = step_height},
               .last.pose = hm_pose_at(x, y)};
    l.hero = add_to(&l, player_shape(kind), x, y, 0);
    return l;
}

bool step(level *l, double dx, double dy) {
    hm_vec move = {dx, dy};
    assert_true(hm_world_slide(l->world, l->hero, move, &l->options, &l->last, NULL));
    if (!l->last.stuck) {
        return true;
    }
    hm_push_out_result freed;
    assert_true(hm_world_push_out(l->world, l->hero, &l->options, &freed, NULL));
    if (!freed.crushed) {
        walk(l, dx, dy, 1);
    }
    return !freed.crushed;
}

void run(level *l, double dx, int frames) {
    while (frames--) {
        bool stopped = l->last.on_floor || (l->last.on_ceiling && l->fall < 0);
        l->fall = (stopped ? 0 : l->fall) + GRAVITY;
        step(l, dx, l->fall);
    }
}

void jump(level *l, double dx, double speed) {
    l->fall = -speed;
    step(l, dx, l->fall);
}

void land(level *l) {
    for (int frame = 0; frame < 200 && !l->last.on_floor; frame++) {
        run(l, 0, 1);
    }
    assert_true(l->last.on_floor);
}
