/* Pushes 7 to 30 pixels deep, against pushes up to 2 pixels deep of the same pairs. */
#include "support/encounters.h"
#include "support/scenery.h"

#define LEAST_DEPTH 7
#define MOST_DEPTH 30
/* Only two sprites have a target. */
#define SPRITES_TARGET 10

typedef struct {
    const encounter *pairs[ENCOUNTER_COUNT];
    hm_pose poses[ENCOUNTER_COUNT];
    size_t count;
} deep_pairs;

static size_t push_deep_pairs(void *context) {
    const deep_pairs *deep = context;
    size_t found = 0;
    for (size_t i = 0; i < deep->count; i++) {
        const encounter *pair = deep->pairs[i];
        hm_push_result push;
        found += hm_push(pair->a, &deep->poses[i], pair->b, &pair->at_b, &push, NULL);
    }
    return found;
}

/* Carries each pair on past its first contact, and keeps those whose push is in the range. */
static void sink_pairs(const encounters *all, deep_pairs *deep) {
    deep->count = 0;
    for (const encounter *pair = all->pairs; pair < all->pairs + ENCOUNTER_COUNT; pair++) {
        double steps = LEAST_DEPTH + 1.5 * MOST_DEPTH * pair->offset;
        hm_pose pose = pair->touching;
        pose.x += steps * pair->step.x;
        pose.y += steps * pair->step.y;
        hm_push_result push;
        if (hm_push(pair->a, &pose, pair->b, &pair->at_b, &push, NULL) &&
            push.depth >= LEAST_DEPTH && push.depth <= MOST_DEPTH) {
            deep->pairs[deep->count] = pair;
            deep->poses[deep->count++] = pose;
        }
    }
}

/* Both sprites unrotated. A pair that then misses its partner is dealt again. */
static void align_pairs(encounters *all) {
    bench_random random = {3};
    for (encounter *pair = all->pairs; pair < all->pairs + ENCOUNTER_COUNT; pair++) {
        const double steps = 400;
        hm_vec move = {steps * pair->step.x, steps * pair->step.y};
        hm_pose start;
        hm_hit hit;
        pair->at_b = hm_pose_at(0, 0);
        do {
            double x = bench_uniform(&random, -50, 50);
            start = hm_pose_at(x - move.x / 2, bench_uniform(&random, -50, 50) - move.y / 2);
        } while (!hm_sweep(pair->a, &start, move, pair->b, NULL, (hm_vec){0, 0}, &hit, NULL));
        pair->touching = hm_pose_at(start.x + hit.time * move.x, start.y + hit.time * move.y);
    }
}

static void run_row(const char *name, encounters *all, double target) {
    static deep_pairs deep;
    sink_pairs(all, &deep);
    if (deep.count) {
        bench_job jobs[] = {{push_deep_pairs, &deep, deep.count}, encounters_job(all, ASK_PUSH)};
        double times[2];
        bench_race(jobs, 2, times);
        bench_report_cost(name, times[0], times[1], "ns", target);
    }
}

int main(int argc, char **argv) {
    static encounters all;
    bench_start(argc, argv, "A push 7 to 30 px deep, against one up to 2 px deep");
    for (body_kind a = 0; a < BODY_KINDS; a++) {
        for (body_kind b = a > BODY_CONCAVE ? a : BODY_CONCAVE; b < BODY_KINDS; b++) {
            bench_name name = bench_name_of("%s with %s", body_names[a], body_names[b]);
            if (bench_wanted(name.text)) {
                encounters_of_bodies(&all, a, b);
                run_row(name.text, &all, a == BODY_SPRITE && b == BODY_SPRITE ? SPRITES_TARGET : 0);
            }
        }
    }
    if (bench_wanted("sprite with sprite, aligned")) {
        encounters_of_bodies(&all, BODY_SPRITE, BODY_SPRITE);
        align_pairs(&all);
        run_row("sprite with sprite, aligned", &all, SPRITES_TARGET);
    }
    for (scenery_kind kind = 0; kind <= SCENERY_ART_TILES; kind++) {
        hm_shape *level = NULL;
        for (body_kind a = 0; a < BODY_KINDS; a++) {
            bench_name name = bench_name_of("%s in %s", body_names[a], scenery_names[kind]);
            if (bench_wanted(name.text)) {
                level = level ? level : scenery_new(kind, 1);
                encounters_in_level(&all, a, level, 1);
                run_row(name.text, &all, 0);
            }
        }
        hm_shape_release(level);
    }
    return 0;
}
