/* What games do with a world: bullets over a level, swept bodies, rays and filtered queries. */
#include "support/scenery.h"
#include "support/sprites.h"

#include <math.h>
#include <stdlib.h>

static hm_id add_body(hm_world *world, const hm_shape *shape, hm_pose pose,
                      hm_body_options options) {
    hm_error error;
    hm_id id = hm_world_add(world, shape, &pose, &options, &error);
    if (!id) {
        bench_fail("%s", error.message);
    }
    return id;
}

/* Returns the number of contacts that began. */
static size_t move_and_update(hm_world *world, const hm_id *ids, const hm_pose *poses,
                              size_t count) {
    hm_error error;
    if (!hm_world_move(world, ids, poses, count, &error) || !hm_world_update(world, &error)) {
        bench_fail("%s", error.message);
    }
    size_t began;
    hm_world_events(world, HM_EVENT_BEGAN, &began);
    return began;
}

static hm_pose draw_place(bench_random *random, double side) {
    double x = bench_uniform(random, 0, side);
    return hm_pose_at(x, bench_uniform(random, 0, side));
}

static void race(const char *name, bench_job ours, bench_job yardstick, double target) {
    double times[2];
    bench_race((bench_job[]){ours, yardstick}, 2, times);
    bench_report_cost(name, times[0], times[1], "ns", target);
}

/* ---- Bullets over a level, among turning ships. One that hits is removed and fired again. ---- */

enum {
    BULLETS = 10000,
    SHIPS = 50,
    MUZZLES = 997,
    FRAMES_A_ROUND = 10
};

typedef struct {
    hm_world *world;
    hm_shape *pellet;
    uint32_t flags;
    hm_id ids[BULLETS + SHIPS];
    hm_pose poses[BULLETS + SHIPS];
    hm_vec velocities[BULLETS];
    hm_vec muzzles[MUZZLES], ships[SHIPS];
    size_t shots, frames;
} barrage;

static const bench_sprite *ship_sprite(size_t ship) {
    const sprite_class *medium = bench_sprites(MEDIUM_SPRITES);
    return &medium->sprites[ship % medium->count];
}

static void play_barrage_frame(barrage *self) {
    for (size_t i = 0; i < SHIPS; i++) {
        const hm_pixels *pixels = &ship_sprite(i)->pixels;
        self->poses[BULLETS + i] = hm_pose_make(self->ships[i].x, self->ships[i].y,
                                                0.05 * (double)self->frames + (double)i, 1, 1,
                                                pixels->width / 2.0, pixels->height / 2.0);
    }
    for (size_t i = 0; i < BULLETS; i++) {
        if (!self->ids[i]) {
            hm_vec at = self->muzzles[self->shots++ % MUZZLES];
            self->poses[i] = hm_pose_at(at.x, at.y);
            hm_body_options options = {.flags = self->flags, .layers = 2, .ignores = 2, .user = i};
            self->ids[i] = add_body(self->world, self->pellet, self->poses[i], options);
        }
        self->poses[i].x += self->velocities[i].x;
        self->poses[i].y += self->velocities[i].y;
    }
    size_t count = move_and_update(self->world, self->ids, self->poses, BULLETS + SHIPS);
    const hm_event *began = hm_world_events(self->world, HM_EVENT_BEGAN, NULL);
    for (size_t i = 0; i < count; i++) {
        uint64_t bullet = began[i].user_a < began[i].user_b ? began[i].user_a : began[i].user_b;
        if (bullet < BULLETS && self->ids[bullet]) {
            hm_world_remove(self->world, self->ids[bullet], NULL);
            self->ids[bullet] = 0;
        }
    }
    self->frames++;
}

static size_t play_barrage(void *context) {
    barrage *self = context;
    for (int frame = 0; frame < FRAMES_A_ROUND; frame++) {
        play_barrage_frame(self);
    }
    return self->shots;
}

static void time_barrage(scenery_kind kind, uint32_t flags, double target) {
    bench_name name = bench_name_of("%s over %s, to the unit", flags ? "swept bullets" : "bullets",
                                    scenery_names[kind]);
    if (!bench_wanted(name.text) || bench_sprites(MEDIUM_SPRITES)->count == 0) {
        return;
    }
    bench_random random = {1};
    hm_shape *ground = scenery_new(kind, 1);
    barrage *self = bench_alloc(1, sizeof *self);
    self->world = hm_world_new(NULL, NULL);
    self->pellet = hm_circle(0, 0, 2, NULL);
    self->flags = flags;
    add_body(self->world, ground, hm_pose_at(0, 0),
             (hm_body_options){.flags = HM_BODY_STILL, .user = BULLETS});
    for (size_t i = 0; i < MUZZLES; i++) {
        self->muzzles[i] = scenery_open_place(&random, ground, self->pellet);
    }
    for (size_t i = 0; i < SHIPS; i++) {
        self->ships[i] = scenery_open_place(&random, ground, self->pellet);
        self->ids[BULLETS + i] = add_body(self->world, ship_sprite(i)->mask, hm_pose_at(0, 0),
                                          (hm_body_options){.ignores = 1, .user = BULLETS});
    }
    for (size_t i = 0; i < BULLETS; i++) {
        self->velocities[i] = (hm_vec){6 * cos((double)i), 6 * sin((double)i)};
    }
    play_barrage(self);
    race(name.text, (bench_job){play_barrage, self, (size_t)FRAMES_A_ROUND * BULLETS},
         bench_unit_job(), target);
    hm_world_free(self->world);
    hm_shape_release(self->pellet);
    hm_shape_release(ground);
    free(self);
}

/* ---- Fast bodies that go back and forth between two poses ---- */

enum {
    MOST_SHUTTLES = 2000
};

typedef struct {
    hm_world *world;
    hm_shape *shape;
    size_t count;
    hm_id ids[MOST_SHUTTLES];
    hm_pose ends[2][MOST_SHUTTLES];
} shuttles;

static shuttles *shuttles_new(hm_shape *shape, size_t count) {
    shuttles *self = bench_alloc(1, sizeof *self);
    self->world = hm_world_new(NULL, NULL);
    self->shape = shape;
    self->count = count;
    return self;
}

static void shuttles_free(shuttles *self) {
    hm_world_free(self->world);
    hm_shape_release(self->shape);
    free(self);
}

static size_t play_shuttles(void *context) {
    shuttles *self = context;
    size_t began = move_and_update(self->world, self->ids, self->ends[1], self->count);
    return began + move_and_update(self->world, self->ids, self->ends[0], self->count);
}

static void race_shuttles(const char *name, shuttles *hard, shuttles *easy, double target) {
    race(name, (bench_job){play_shuttles, hard, 2 * hard->count},
         (bench_job){play_shuttles, easy, 2 * easy->count}, target);
    shuttles_free(hard);
    shuttles_free(easy);
}

/* 200 bullets among 100,000 still boxes. */
static shuttles *long_shots(hm_vec move) {
    bench_random random = {2};
    shuttles *self = shuttles_new(hm_circle(0, 0, 2, NULL), 200);
    hm_shape *box = hm_rect(-8, -8, 16, 16, NULL);
    for (int i = 0; i < 100000; i++) {
        add_body(self->world, box, draw_place(&random, 30000),
                 (hm_body_options){.flags = HM_BODY_STILL, .layers = 2});
    }
    hm_shape_release(box);
    for (size_t i = 0; i < self->count; i++) {
        hm_pose from = self->ends[0][i] = draw_place(&random, 20000);
        self->ends[1][i] = hm_pose_at(from.x + move.x, from.y + move.y);
        self->ids[i] = add_body(self->world, self->shape, from,
                                (hm_body_options){.flags = HM_BODY_FAST, .ignores = 1});
    }
    return self;
}

static size_t sweep_shuttles(void *context) {
    const shuttles *self = context;
    const hm_filter boxes = {.size = sizeof boxes, .layers = 2};
    size_t hits = 0;
    for (size_t i = 0; i < self->count; i++) {
        const hm_pose *from = &self->ends[0][i];
        hm_vec move = {self->ends[1][i].x - from->x, self->ends[1][i].y - from->y};
        hits += hm_world_sweep_all(self->world, self->shape, from, move, &boxes, NULL, 0, NULL);
    }
    return hits;
}

/* An update also sweeps each hit again for its event, and sorts the events. */
static void time_long_paths(const char *way, double length, double angle) {
    bench_name name = bench_name_of("a %s path of %g, to sweep_all", way, length);
    if (!bench_wanted(name.text)) {
        return;
    }
    shuttles *self = long_shots((hm_vec){length * cos(angle), length * sin(angle)});
    race(name.text, (bench_job){play_shuttles, self, 2 * self->count},
         (bench_job){sweep_shuttles, self, self->count}, 3);
    shuttles_free(self);
}

/* A crowd of shapes 24 across, each moving up to 60 along either axis. */
static shuttles *turning_crowd(const hm_shape *shape, double most_turn) {
    bench_random random = {3};
    shuttles *self = shuttles_new(hm_shape_retain(shape), MOST_SHUTTLES);
    for (size_t i = 0; i < self->count; i++) {
        hm_pose at = draw_place(&random, 2236);
        hm_pose step = draw_place(&random, 120);
        double turn = bench_uniform(&random, -most_turn, most_turn);
        self->ends[0][i] = hm_pose_make(at.x, at.y, (double)i, 1, 1, 12, 12);
        self->ends[1][i] =
            hm_pose_make(at.x + step.x - 60, at.y + step.y - 60, (double)i + turn, 1, 1, 12, 12);
        self->ids[i] = add_body(self->world, shape, self->ends[0][i],
                                (hm_body_options){.flags = HM_BODY_FAST});
    }
    return self;
}

static void time_turning_paths(void) {
    hm_shape *disc = hm_circle(12, 12, 11, NULL);
    hm_shape *canvas = hm_mask_new(24, 24, NULL);
    hm_mask_paint(canvas, disc, NULL, NULL, NULL);
    hm_shape *shapes[] = {hm_shape_copy(canvas, false, NULL), hm_rect(0, 4, 24, 16, NULL),
                          hm_capsule(6, 12, 18, 12, 6, NULL)};
    const char *const names[] = {"sprites", "boxes", "capsules"};
    for (size_t i = 0; i < 3; i++) {
        for (int far = 0; far < 2; far++) {
            double turn = far ? 0.5 : 0.05;
            bench_name name = bench_name_of("swept %s turning by %g, to no turn", names[i], turn);
            if (bench_wanted(name.text)) {
                race_shuttles(name.text, turning_crowd(shapes[i], turn),
                              turning_crowd(shapes[i], 0), far ? 0 : 4);
            }
        }
        hm_shape_release(shapes[i]);
    }
    hm_shape_release(canvas);
    hm_shape_release(disc);
}

/* ---- Queries ---- */

enum {
    QUERIES_A_ROUND = 10000
};

typedef struct {
    hm_world *world;
    hm_shape *shape;
    hm_pose from[QUERIES_A_ROUND];
    hm_vec moves[QUERIES_A_ROUND];
} query_set;

static query_set *query_set_new(double side) {
    bench_random random = {4};
    query_set *self = bench_alloc(1, sizeof *self);
    self->world = hm_world_new(NULL, NULL);
    self->shape = hm_rect(-8, -8, 16, 16, NULL);
    for (int i = 0; i < QUERIES_A_ROUND; i++) {
        self->from[i] = draw_place(&random, side);
        self->moves[i] = (hm_vec){400 * cos(i), 400 * sin(i)};
    }
    return self;
}

static void query_set_free(query_set *self) {
    hm_world_free(self->world);
    hm_shape_release(self->shape);
    free(self);
}

static size_t cast_rays(void *context) {
    const query_set *self = context;
    size_t hits = 0;
    for (int i = 0; i < QUERIES_A_ROUND; i++) {
        hm_hit hit;
        hm_vec from = {self->from[i].x, self->from[i].y};
        hits += hm_world_ray(self->world, from, self->moves[i], NULL, &hit, NULL) != 0;
    }
    return hits;
}

static void time_rays_among_bodies(void) {
    const char *name = "a ray among 10000 rotated boxes, to the unit";
    if (!bench_wanted(name) || bench_sprites(MEDIUM_SPRITES)->count == 0) {
        return;
    }
    const double side = 11200;
    bench_random random = {5};
    query_set *self = query_set_new(side);
    for (int i = 0; i < 10000; i++) {
        double width = bench_uniform(&random, 8, 64);
        double height = bench_uniform(&random, 8, 64);
        hm_pose at = draw_place(&random, side);
        hm_shape *box = hm_rect(-width / 2, -height / 2, width, height, NULL);
        add_body(self->world, box, hm_pose_make(at.x, at.y, i, 1, 1, 0, 0),
                 (hm_body_options){.flags = HM_BODY_STILL});
        hm_shape_release(box);
    }
    race(name, (bench_job){cast_rays, self, QUERIES_A_ROUND}, bench_unit_job(), 16);
    query_set_free(self);
}

static size_t find_nearest(void *context) {
    const query_set *self = context;
    const hm_filter filter = {.size = sizeof filter, .layers = 2};
    size_t sum = 0;
    for (int i = 0; i < QUERIES_A_ROUND; i++) {
        sum += (size_t)hm_world_nearest(self->world, self->shape, &self->from[i], HM_NO_LIMIT,
                                        &filter, NULL, NULL);
    }
    return sum;
}

static size_t cast_long_rays(void *context) {
    const query_set *self = context;
    const hm_filter filter = {.size = sizeof filter, .layers = 2};
    size_t sum = 0;
    for (int i = 0; i < QUERIES_A_ROUND; i++) {
        hm_vec from = {self->from[i].x, self->from[i].y};
        hm_vec move = {10 * self->moves[i].x, 10 * self->moves[i].y};
        sum += (size_t)hm_world_ray(self->world, from, move, &filter, NULL, NULL);
    }
    return sum;
}

static size_t list_overlapping(void *context) {
    const query_set *self = context;
    const hm_filter filter = {.size = sizeof filter, .layers = 2};
    size_t sum = 0;
    for (int i = 0; i < QUERIES_A_ROUND; i++) {
        hm_pose screen = {60, 0, 0, 60, self->from[i].x, self->from[i].y};
        sum += hm_world_overlapping(self->world, self->shape, &screen, &filter, NULL, 0, NULL);
    }
    return sum;
}

static query_set *few_among_many(size_t wanted, size_t others) {
    const double side = 16000;
    bench_random random = {6};
    query_set *self = query_set_new(side);
    for (size_t i = 0; i < wanted + others; i++) {
        add_body(self->world, self->shape, draw_place(&random, side),
                 (hm_body_options){.layers = i < wanted ? 2 : 1});
    }
    return self;
}

static void time_filtered(const char *what, size_t (*ask)(void *), size_t wanted) {
    bench_name name = bench_name_of("%s %zu among 100000, to those alone", what, wanted);
    if (!bench_wanted(name.text)) {
        return;
    }
    query_set *among = few_among_many(wanted, 100000);
    query_set *alone = few_among_many(wanted, 0);
    if (ask(among) != ask(alone)) {
        bench_fail("%s: the answers differ", name.text);
    }
    race(name.text, (bench_job){ask, among, QUERIES_A_ROUND},
         (bench_job){ask, alone, QUERIES_A_ROUND}, 1.5);
    query_set_free(among);
    query_set_free(alone);
}

int main(int argc, char **argv) {
    bench_start(argc, argv, "A world at play, a body or a query, beside the stated yardstick");
    for (scenery_kind kind = SCENERY_TERRAIN; kind <= SCENERY_ART_TILES; kind++) {
        time_barrage(kind, 0, 3.5);
        time_barrage(kind, HM_BODY_FAST, 7);
    }
    for (int length = 1000; length <= 10000; length *= 10) {
        time_long_paths("level", length, 0);
        time_long_paths("diagonal", length, BENCH_PI / 4);
        time_long_paths("vertical", length, BENCH_PI / 2);
    }
    time_turning_paths();
    time_rays_among_bodies();
    const size_t layer_sizes[] = {3, 100, 3000};
    for (size_t i = 0; i < 3; i++) {
        time_filtered("nearest of", find_nearest, layer_sizes[i]);
        time_filtered("a long ray at", cast_long_rays, layer_sizes[i]);
        time_filtered("a box over", list_overlapping, layer_sizes[i]);
    }
    return 0;
}
