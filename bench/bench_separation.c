/* A crowd that chases one point, by hm_world_separate among walls, against the plain grid that a
 * game would write for itself, which knows only circles and has no walls. */
#include "support/scenery.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 600,
    SAMPLE_EVERY = 30, /* frames between counts of deep overlaps */
    RUNS = 2,          /* each frame is timed by its quicker run */
    GRID_PASSES = 4
};

#define SPEED 1.5
/* An overlap is deep past this part of the smaller radius. */
#define DEEP 0.5

typedef struct {
    const char *name;
    size_t count;
    double least_radius, most_radius;
    scenery_kind ground; /* SCENERY_KINDS: none */
    bool boxes;
    double target;
} scene;

typedef struct {
    double x, y, radius;
} disc;

static hm_vec step_toward(hm_vec goal, double x, double y) {
    hm_vec way = {goal.x - x, goal.y - y};
    double scale = SPEED / fmax(sqrt(way.x * way.x + way.y * way.y), SPEED);
    return (hm_vec){way.x * scale, way.y * scale};
}

/* ---- The plain grid ---- */

/* Each frame the discs are counting-sorted by cell, so that a row of cells is one run of memory. */
typedef struct {
    disc *discs, *spare;
    size_t count;
    uint32_t *cells;  /* of each disc */
    uint32_t *starts; /* of each cell, with a border all round */
    int side;
    double cells_per_unit;
} grid;

static grid grid_new(const disc *discs, size_t count, double most_radius) {
    int side = (int)(SCENERY_SIDE / (2 * most_radius)) + 3;
    grid made = {bench_alloc(count, sizeof(disc)),
                 bench_alloc(count, sizeof(disc)),
                 count,
                 bench_alloc(count, sizeof(uint32_t)),
                 bench_alloc((size_t)side * (size_t)side + 2, sizeof(uint32_t)),
                 side,
                 1 / (2 * most_radius)};
    memcpy(made.discs, discs, count * sizeof *discs);
    return made;
}

static void grid_free(grid *g) {
    free(g->discs);
    free(g->spare);
    free(g->cells);
    free(g->starts);
}

static uint32_t grid_cell(const grid *g, const disc *it) {
    int column = 1 + (int)(it->x * g->cells_per_unit);
    int row = 1 + (int)(it->y * g->cells_per_unit);
    column = column < 1 ? 1 : column > g->side - 2 ? g->side - 2 : column;
    row = row < 1 ? 1 : row > g->side - 2 ? g->side - 2 : row;
    return (uint32_t)(row * g->side + column);
}

static void grid_sort(grid *g) {
    size_t cell_count = (size_t)g->side * (size_t)g->side;
    memset(g->starts, 0, (cell_count + 2) * sizeof *g->starts);
    for (size_t i = 0; i < g->count; i++) {
        g->starts[grid_cell(g, &g->discs[i]) + 2]++;
    }
    for (size_t cell = 2; cell < cell_count + 2; cell++) {
        g->starts[cell] += g->starts[cell - 1];
    }
    for (size_t i = 0; i < g->count; i++) {
        uint32_t cell = grid_cell(g, &g->discs[i]);
        uint32_t at = g->starts[cell + 1]++;
        g->spare[at] = g->discs[i];
        g->cells[at] = cell;
    }
    disc *sorted = g->spare;
    g->spare = g->discs;
    g->discs = sorted;
}

static inline void relax_against(disc *a, disc *from, const disc *to) {
    for (disc *b = from; b < to; b++) {
        double x = a->x - b->x;
        double y = a->y - b->y;
        double reach = a->radius + b->radius;
        double square = x * x + y * y;
        if (square < reach * reach && square > 0) {
            double half = 0.5 * (reach / sqrt(square) - 1);
            a->x += x * half;
            a->y += y * half;
            b->x -= x * half;
            b->y -= y * half;
        }
    }
}

static void grid_frame(grid *g, hm_vec goal) {
    for (disc *it = g->discs; it < g->discs + g->count; it++) {
        hm_vec step = step_toward(goal, it->x, it->y);
        it->x += step.x;
        it->y += step.y;
    }
    grid_sort(g);
    for (int pass = 0; pass < GRID_PASSES; pass++) {
        for (size_t i = 0; i < g->count; i++) {
            const uint32_t *here = &g->starts[g->cells[i]];
            const uint32_t *below = here + g->side;
            disc a = g->discs[i];
            relax_against(&a, g->discs + i + 1, g->discs + here[2]);
            relax_against(&a, g->discs + below[-1], g->discs + below[2]);
            g->discs[i] = a;
        }
    }
}

/* ---- The world ---- */

typedef struct {
    hm_world *world;
    size_t count;
    hm_id *ids;
    hm_pose *poses;
    hm_vec *moves;
} horde;

static hm_shape *body_shape_new(const scene *s, double radius) {
    return s->boxes ? hm_rect(-radius, -radius, 2 * radius, 2 * radius, NULL)
                    : hm_circle(0, 0, radius, NULL);
}

static horde horde_new(const scene *s, const hm_shape *ground, const disc *discs) {
    horde made = {hm_world_new(NULL, NULL), s->count, bench_alloc(s->count, sizeof(hm_id)),
                  bench_alloc(s->count, sizeof(hm_pose)), bench_alloc(s->count, sizeof(hm_vec))};
    if (s->ground != SCENERY_KINDS) {
        hm_world_add(made.world, ground, NULL, &(hm_body_options){.flags = HM_BODY_STILL}, NULL);
    }
    hm_shape *shape = NULL;
    for (size_t i = 0; i < s->count; i++) {
        if (i == 0 || discs[i].radius != discs[i - 1].radius) {
            hm_shape_release(shape);
            shape = body_shape_new(s, discs[i].radius);
        }
        made.poses[i] = hm_pose_at(discs[i].x, discs[i].y);
        made.ids[i] = hm_world_add(made.world, shape, &made.poses[i], NULL, NULL);
    }
    hm_shape_release(shape);
    return made;
}

static void horde_free(horde *h) {
    hm_world_free(h->world);
    free(h->ids);
    free(h->poses);
    free(h->moves);
}

static void horde_frame(horde *h, hm_vec goal) {
    for (size_t i = 0; i < h->count; i++) {
        h->moves[i] = step_toward(goal, h->poses[i].x, h->poses[i].y);
    }
    hm_error error;
    if (!hm_world_separate(h->world, h->ids, h->moves, NULL, h->count, NULL, h->poses, &error)) {
        bench_fail("%s", error.message);
    }
}

/* ---- The race ---- */

static int by_x(const void *first, const void *second) {
    const disc *a = first;
    const disc *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

/* It reorders the discs. A box counts as the circle inside it. */
static size_t count_deep_overlaps(const scene *s, disc *discs) {
    qsort(discs, s->count, sizeof *discs, by_x);
    size_t deep = 0;
    for (const disc *a = discs, *end = discs + s->count; a < end; a++) {
        for (const disc *b = a + 1; b < end && b->x - a->x < 2 * s->most_radius; b++) {
            double least = a->radius + b->radius - DEEP * (a->radius < b->radius ? a : b)->radius;
            deep += (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y) < least * least;
        }
    }
    return deep;
}

typedef struct {
    double nanoseconds[FRAMES];
    size_t deep;
} record;

static void keep_quicker(record *r, int frame, double start) {
    double took = bench_nanoseconds() - start;
    r->nanoseconds[frame] = r->nanoseconds[frame] > 0 ? fmin(r->nanoseconds[frame], took) : took;
}

static void run_both(const scene *s, const hm_shape *ground, const disc *discs, hm_vec goal,
                     record *ours, record *peer) {
    horde h = horde_new(s, ground, discs);
    grid g = grid_new(discs, s->count, s->most_radius);
    disc *counted = bench_alloc(s->count, sizeof *counted);
    ours->deep = peer->deep = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_nanoseconds();
        horde_frame(&h, goal);
        keep_quicker(ours, frame, start);
        start = bench_nanoseconds();
        grid_frame(&g, goal);
        keep_quicker(peer, frame, start);
        if ((frame + 1) % SAMPLE_EVERY == 0) {
            for (size_t i = 0; i < s->count; i++) {
                counted[i] = (disc){h.poses[i].x, h.poses[i].y, discs[i].radius};
            }
            ours->deep += count_deep_overlaps(s, counted);
            memcpy(counted, g.discs, s->count * sizeof *counted);
            peer->deep += count_deep_overlaps(s, counted);
        }
    }
    free(counted);
    grid_free(&g);
    horde_free(&h);
}

static double mean_microseconds(const record *r, int from, int to) {
    double sum = 0;
    for (int frame = from; frame < to; frame++) {
        sum += r->nanoseconds[frame];
    }
    return sum / (to - from) / 1000;
}

static double slowest_microseconds(const record *r) {
    double slowest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        slowest = fmax(slowest, r->nanoseconds[frame]);
    }
    return slowest / 1000;
}

static void race(const scene *s) {
    hm_shape *ground = scenery_new(s->ground == SCENERY_KINDS ? SCENERY_TILES : s->ground, 1);
    hm_shape *largest = body_shape_new(s, s->most_radius);
    disc *discs = bench_alloc(s->count, sizeof *discs);
    bench_random random = {14};
    for (size_t i = 0; i < s->count; i++) {
        hm_vec place = scenery_open_place(&random, ground, largest);
        double radius = round(bench_uniform(&random, s->least_radius, s->most_radius));
        discs[i] = (disc){place.x, place.y, radius};
    }
    hm_vec goal = {SCENERY_SIDE / 2.0, SCENERY_SIDE / 2.0};
    while (scenery_is_rock(goal.x, goal.y)) {
        goal.y += SCENERY_CELL;
    }
    record ours = {0};
    record peer = {0};
    for (int run = 0; run < RUNS; run++) {
        run_both(s, ground, discs, goal, &ours, &peer);
    }
    bench_report_cost(bench_name_of("%s: mean frame", s->name).text,
                      mean_microseconds(&ours, 0, FRAMES), mean_microseconds(&peer, 0, FRAMES),
                      "us", s->target);
    bench_report_cost(bench_name_of("%s: first 30, scattered", s->name).text,
                      mean_microseconds(&ours, 0, 30), mean_microseconds(&peer, 0, 30), "us", 0);
    bench_report_cost(bench_name_of("%s: slowest frame", s->name).text, slowest_microseconds(&ours),
                      slowest_microseconds(&peer), "us", s->target);
    bench_report_cost(bench_name_of("%s: deep overlaps", s->name).text,
                      (double)ours.deep * SAMPLE_EVERY / FRAMES,
                      (double)peer.deep * SAMPLE_EVERY / FRAMES, "", s->target);
    free(discs);
    hm_shape_release(largest);
    hm_shape_release(ground);
}

int main(int argc, char **argv) {
    static const scene scenes[] = {
        {"3,000 circles, tiles", 3000, 6, 6, SCENERY_TILES, false, 1},
        {"3,000 circles, no walls", 3000, 6, 6, SCENERY_KINDS, false, 0},
        {"3,000 circles, terrain", 3000, 6, 6, SCENERY_TERRAIN, false, 0},
        {"10,000 circles, tiles", 10000, 4, 4, SCENERY_TILES, false, 0},
        {"3,000 mixed radii, tiles", 3000, 3, 12, SCENERY_TILES, false, 0},
        {"3,000 boxes, tiles", 3000, 6, 6, SCENERY_TILES, true, 0},
    };
    bench_start(argc, argv, "Chasing crowds, against a plain grid with four passes and no walls");
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        if (bench_wanted(scenes[i].name)) {
            race(&scenes[i]);
        }
    }
    return 0;
}
