/* Characters that run and jump through the caverns, press on walls, and pack into a crowd. */
#include "support/scenery.h"
#include "support/sprites.h"

#include <math.h>

enum {
    CHARACTER_COUNT = 200,
    WARM_FRAMES = 60,
    TIMED_FRAMES = 5
};

#define PACE 2.5
#define GRAVITY 0.5

typedef struct {
    hm_world *world;
    hm_slide_options options;
    hm_id ids[CHARACTER_COUNT];
    hm_vec moves[CHARACTER_COUNT];
    hm_slide_result results[CHARACTER_COUNT];
    bench_random random;
} troop;

static void troop_start(troop *t, hm_shape *ground, hm_slide_options options) {
    *t = (troop){.world = hm_world_new(NULL, NULL), .options = options};
    if (ground) {
        hm_world_add(t->world, ground, NULL, &(hm_body_options){.flags = HM_BODY_STILL}, NULL);
    }
}

/* They pass through each other unless the options say `top_down`. */
static void troop_add(troop *t, int index, const hm_shape *body, hm_vec at, hm_vec move) {
    hm_pose pose = hm_pose_at(at.x, at.y);
    hm_body_options options = {.layers = 2, .ignores = t->options.top_down ? 0 : 2};
    t->ids[index] = hm_world_add(t->world, body, &pose, &options, NULL);
    t->moves[index] = move;
    t->results[index].pose = pose;
}

static size_t slide_all(troop *t) {
    size_t walls = 0;
    for (int i = 0; i < CHARACTER_COUNT; i++) {
        hm_error error;
        if (!hm_world_slide(t->world, t->ids[i], t->moves[i], &t->options, &t->results[i],
                            &error)) {
            bench_fail("%s", error.message);
        }
        walls += t->results[i].on_wall;
    }
    hm_world_update(t->world, NULL);
    return walls;
}

/* They jump now and then, and turn round at walls. */
static size_t run_and_jump(void *context) {
    troop *t = context;
    size_t walls = 0;
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        walls += slide_all(t);
        for (int i = 0; i < CHARACTER_COUNT; i++) {
            const hm_slide_result *slid = &t->results[i];
            bool jumps = slid->on_floor && bench_uniform(&t->random, 0, 1) < 0.02;
            double fall = slid->on_floor || slid->on_ceiling ? 0 : t->moves[i].y;
            t->moves[i].y = jumps ? -8 : fall + GRAVITY;
            t->moves[i].x *= slid->on_wall && slid->on_floor ? -1 : 1;
        }
    }
    return walls;
}

static size_t keep_on(void *context) {
    size_t walls = 0;
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        walls += slide_all(context);
    }
    return walls;
}

static size_t go_to_and_fro(void *context) {
    troop *t = context;
    for (int i = 0; i < CHARACTER_COUNT; i++) {
        t->moves[i].x = -t->moves[i].x;
    }
    return keep_on(t);
}

static size_t head_for_the_origin(void *context) {
    troop *t = context;
    size_t walls = 0;
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        for (int i = 0; i < CHARACTER_COUNT; i++) {
            hm_pose at = t->results[i].pose;
            double scale = -PACE / (sqrt(at.x * at.x + at.y * at.y) + PACE);
            t->moves[i] = (hm_vec){at.x * scale, at.y * scale};
        }
        walls += slide_all(t);
    }
    return walls;
}

static bench_job warmed_job(size_t (*run)(void *), troop *t) {
    for (int frame = 0; frame < WARM_FRAMES; frame += TIMED_FRAMES) {
        run(t);
    }
    return (bench_job){run, t, (size_t)CHARACTER_COUNT * TIMED_FRAMES};
}

static void report_race(const char *name, bench_job ours, bench_job peer, double target) {
    double nanoseconds[2];
    bench_race((bench_job[]){ours, peer}, 2, nanoseconds);
    bench_report_cost(name, nanoseconds[0], nanoseconds[1], "ns", target);
}

static troop troops[2];

static void bench_walking(const char *name, scenery_kind kind, const hm_shape *body,
                          double target) {
    hm_shape *ground = scenery_new(kind, 1);
    troop *t = &troops[0];
    troop_start(t, ground, (hm_slide_options){.step_height = 4});
    for (int i = 0; i < CHARACTER_COUNT; i++) {
        hm_vec at = scenery_open_place(&t->random, ground, body);
        troop_add(t, i, body, at, (hm_vec){i % 2 ? PACE : -PACE, 0});
    }
    report_race(name, warmed_job(run_and_jump, t), bench_unit_job(), target);
    hm_world_free(t->world);
    hm_shape_release(ground);
}

/* Level ground that ends in an upright polygon wall, or in a pixel cliff of 60 degrees. */
static hm_shape *dead_end(bool in_pixels) {
    hm_vec corners[] = {{0, 200},  {300, 200}, {in_pixels ? 404 : 300, 20},
                        {500, 20}, {500, 240}, {0, 240}};
    hm_shape *polygon = hm_polygon(corners, sizeof corners / sizeof *corners, NULL);
    if (!in_pixels) {
        return polygon;
    }
    hm_shape *mask = hm_mask_new(500, 240, NULL);
    hm_mask_paint(mask, polygon, NULL, NULL, NULL);
    hm_shape_release(polygon);
    return mask;
}

static void bench_pressing(const char *name, bool in_pixels, const hm_shape *body) {
    hm_shape *ground = dead_end(in_pixels);
    hm_box box;
    hm_shape_bounds(body, NULL, &box, NULL);
    for (int k = 0; k < 2; k++) {
        hm_vec at = {(k ? 150 : 250) - box.x - box.width, 199 - box.y - box.height};
        troop_start(&troops[k], ground, (hm_slide_options){.step_height = 4});
        for (int i = 0; i < CHARACTER_COUNT; i++) {
            troop_add(&troops[k], i, body, at, (hm_vec){PACE, 4});
        }
    }
    report_race(name, warmed_job(keep_on, &troops[0]), warmed_job(go_to_and_fro, &troops[1]), 3);
    if (!troops[0].results[0].on_wall || !troops[1].results[0].on_floor) {
        bench_fail("%s: the characters did not press and walk", name);
    }
    hm_world_free(troops[0].world);
    hm_world_free(troops[1].world);
    hm_shape_release(ground);
}

static void bench_crowd(const char *name) {
    hm_shape *body = hm_circle(0, 0, 5, NULL);
    for (int k = 0; k < 2; k++) {
        double spacing = k ? 60 : 14;
        troop_start(&troops[k], NULL, (hm_slide_options){.top_down = true});
        for (int i = 0; i < CHARACTER_COUNT; i++) {
            int row = i / 14;
            hm_vec at = {(i % 14 - 7) * spacing + sin(7.0 * i), (row - 7) * spacing + cos(3.0 * i)};
            troop_add(&troops[k], i, body, at, (hm_vec){PACE, 0});
        }
    }
    report_race(name, warmed_job(head_for_the_origin, &troops[0]),
                warmed_job(go_to_and_fro, &troops[1]), 10);
    hm_world_free(troops[0].world);
    hm_world_free(troops[1].world);
    hm_shape_release(body);
}

int main(int argc, char **argv) {
    bench_start(argc, argv,
                "A character's slide and update, over pygame's kernel on a sprite pair, or over a "
                "plain move");
    const sprite_class *medium = bench_sprites(MEDIUM_SPRITES);
    hm_shape *bodies[] = {hm_rect(0, 0, 12, 24, NULL), hm_capsule(6, 6, 6, 18, 6, NULL),
                          medium->count > 0 ? medium->sprites[0].mask : NULL};
    const char *const body_names[] = {"box", "capsule", "sprite"};
    const scenery_kind grounds[] = {SCENERY_TILES, SCENERY_ART_TILES, SCENERY_TERRAIN};
    const double targets[3][3] = {{15, 50, 50}, {22, 70, 70}, {120, 250, 250}};
    for (int b = 0; b < 3 && bodies[b]; b++) {
        for (int g = 0; g < 3; g++) {
            bench_name name =
                bench_name_of("%s walks on %s", body_names[b], scenery_names[grounds[g]]);
            if (bench_wanted(name.text)) {
                bench_walking(name.text, grounds[g], bodies[b], targets[b][g]);
            }
        }
        for (int in_pixels = 0; in_pixels < 2; in_pixels++) {
            bench_name name = bench_name_of("%s presses on a %s, over walking", body_names[b],
                                            in_pixels ? "pixel cliff" : "wall");
            if (bench_wanted(name.text)) {
                bench_pressing(name.text, in_pixels, bodies[b]);
            }
        }
    }
    const char *crowd = "circle in a packed crowd, over a free move";
    if (bench_wanted(crowd)) {
        bench_crowd(crowd);
    }
    hm_shape_release(bodies[0]);
    hm_shape_release(bodies[1]);
    return 0;
}
