/* Levels and shapes as games really have them, each beside its plain case. */
#include "support/encounters.h"
#include "support/scenery.h"

#define MOST_COST 3

static const body_kind bodies[] = {BODY_POINT, BODY_CIRCLE, BODY_BOX, BODY_SPRITE};
static hm_shape *levels[SCENERY_KINDS];
static encounters plain;
static encounters varied;

static bench_name row_name(const char *variation, body_kind body, scenery_kind level) {
    return bench_name_of("%s, %s in %s", variation, body_names[body], scenery_names[level]);
}

static void race(const char *name, bench_job ours, bench_job peer) {
    double times[2];
    bench_race((bench_job[]){ours, peer}, 2, times);
    bench_report_cost(name, times[0], times[1], "ns", MOST_COST);
}

/* Makes `varied` from a copy of `plain`, which is in `level`. */
typedef void (*pair_variation)(body_kind body, scenery_kind level, const void *context);

/* Reports the question for which the variation costs the most. */
static void run_variation(const char *title, scenery_kind level, pair_variation vary,
                          const void *context) {
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        bench_name name = row_name(title, bodies[i], level);
        if (!bench_wanted(name.text)) {
            continue;
        }
        encounters_in_level(&plain, bodies[i], levels[level], 1);
        varied = plain;
        vary(bodies[i], level, context);
        double worst[2] = {0, 1};
        pair_question dearest = ASK_OVERLAPS;
        for (pair_question question = 0; question < QUESTION_COUNT; question++) {
            double times[2];
            bench_race(
                (bench_job[]){encounters_job(&varied, question), encounters_job(&plain, question)},
                2, times);
            if (times[0] / times[1] > worst[0] / worst[1]) {
                worst[0] = times[0];
                worst[1] = times[1];
                dearest = question;
            }
        }
        bench_report_cost(bench_name_of("%s: %s", name.text, question_names[dearest]).text,
                          worst[0], worst[1], "ns", MOST_COST);
    }
}

static void vary_pose(body_kind body, scenery_kind level, const void *pose) {
    (void)body;
    (void)level;
    encounters_transform(&varied, pose);
}

static void vary_tiles(body_kind body, scenery_kind level, const void *other_level) {
    (void)level;
    encounters_in_level(&varied, body, other_level, 1);
}

static void vary_unit(body_kind body, scenery_kind level, const void *small_level) {
    (void)level;
    encounters_in_level(&varied, body, small_level, 1.0 / 16);
}

static void group_the_level(body_kind body, scenery_kind level, const void *group) {
    (void)body;
    (void)level;
    for (size_t i = 0; i < ENCOUNTER_COUNT; i++) {
        varied.pairs[i].b = group;
    }
}

static void group_the_bodies(body_kind body, scenery_kind level, const void *unused) {
    static hm_shape *groups[BODY_VARIANTS];
    (void)level;
    (void)unused;
    for (size_t variant = 0; variant < BODY_VARIANTS; variant++) {
        const hm_shape *shape = bench_body(body, variant);
        hm_shape_release(groups[variant]);
        groups[variant] = hm_group(&shape, NULL, 1, NULL);
        for (size_t i = 0; i < ENCOUNTER_COUNT; i++) {
            varied.pairs[i].a = plain.pairs[i].a == shape ? groups[variant] : varied.pairs[i].a;
        }
    }
}

typedef struct {
    double back; /* in pixels from touching */
    hm_vec normals[ENCOUNTER_COUNT];
} rebounds;

/* Every other one bounces off the surface, and the rest go on into it. */
static size_t sweep_from_surface(void *context) {
    const rebounds *from = context;
    size_t hits = 0;
    for (size_t i = 0; i < ENCOUNTER_COUNT; i++) {
        const encounter *pair = &plain.pairs[i];
        hm_vec normal = from->normals[i];
        double bounce = i % 2 ? -2 * (pair->step.x * normal.x + pair->step.y * normal.y) : 0;
        hm_vec move = {16 * (pair->step.x + bounce * normal.x),
                       16 * (pair->step.y + bounce * normal.y)};
        hm_pose start = pair->touching;
        start.x -= pair->step.x * from->back;
        start.y -= pair->step.y * from->back;
        hm_hit hit;
        hits += hm_sweep(pair->a, &start, move, pair->b, NULL, (hm_vec){0, 0}, &hit, NULL);
    }
    return hits;
}

static void run_on_surface(body_kind body, scenery_kind level) {
    static rebounds on;
    static rebounds off;
    bench_name name = row_name("sweep from the surface", body, level);
    if (!bench_wanted(name.text)) {
        return;
    }
    encounters_in_level(&plain, body, levels[level], 1);
    for (size_t i = 0; i < ENCOUNTER_COUNT; i++) {
        const encounter *pair = &plain.pairs[i];
        hm_hit hit;
        hm_sweep(pair->a, &pair->touching, pair->step, pair->b, NULL, (hm_vec){0, 0}, &hit, NULL);
        on.normals[i] = off.normals[i] = hit.normal;
    }
    off.back = 0.01;
    race(name.text, (bench_job){sweep_from_surface, &on, ENCOUNTER_COUNT},
         (bench_job){sweep_from_surface, &off, ENCOUNTER_COUNT});
}

static void run_level(scenery_kind level) {
    hm_pose rotated = hm_pose_make(50, 20, 0.6, 1, 1, 0, 0);
    run_variation("rotated", level, vary_pose, &rotated);
    run_variation("scaled", level, vary_pose, &(hm_pose){2.5, 0, 0, 2.5, 0, 0});
    run_variation("flipped", level, vary_pose, &(hm_pose){-1, 0, 0, 1, 0, 0});
    hm_shape *group = hm_group((const hm_shape *[]){levels[level]}, NULL, 1, NULL);
    run_variation("grouped level", level, group_the_level, group);
    hm_shape_release(group);
    run_variation("grouped body", level, group_the_bodies, NULL);
    if (level == SCENERY_TERRAIN) {
        run_variation("1/16 units", level, vary_pose, &(hm_pose){1.0 / 16, 0, 0, 1.0 / 16, 0, 0});
    } else {
        hm_shape *small = scenery_new(level, 1.0 / 16);
        run_variation("1/16 units", level, vary_unit, small);
        hm_shape_release(small);
    }
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        run_on_surface(bodies[i], level);
    }
}

int main(int argc, char **argv) {
    bench_start(argc, argv, "Variations, each beside its plain case");
    for (scenery_kind level = 0; level < SCENERY_KINDS; level++) {
        levels[level] = scenery_new(level, 1);
    }
    for (scenery_kind level = 0; level < SCENERY_KINDS; level++) {
        if (level <= SCENERY_ART_TILES) {
            run_level(level);
        } else {
            run_variation(scenery_names[level], SCENERY_ART_TILES, vary_tiles, levels[level]);
        }
    }
    return 0;
}
