/* Rays, distances, pushes and sweeps on masks. The yardstick for sprites is hm_overlaps on rotated,
 * grazing pairs of the same sprites; for terrain it is a loop over the ray's pixels. */
#include "support/sprite_pairs.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_PAIRS = 10000,
    STRETCH = 4096,
    TERRAIN_RAYS = 1000
};

typedef struct {
    sprite_pairs pairs;
    hm_vec *moves;
} measuring;

static size_t cast_rays(void *context) {
    const measuring *job = context;
    const sprite_pairs *pairs = &job->pairs;
    size_t hits = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        hm_hit hit;
        hm_vec from = {pairs->at_a[i].x, pairs->at_a[i].y};
        hits += hm_ray(from, job->moves[i], pairs->b[i], &pairs->at_b[i], &hit, NULL);
    }
    return hits;
}

static size_t measure_distances(void *context) {
    const sprite_pairs *pairs = &((measuring *)context)->pairs;
    size_t found = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        hm_distance_result result;
        found += hm_distance(pairs->a[i], &pairs->at_a[i], pairs->b[i], &pairs->at_b[i],
                             HM_NO_LIMIT, &result, NULL);
    }
    return found;
}

static size_t push_pairs(void *context) {
    const sprite_pairs *pairs = &((measuring *)context)->pairs;
    size_t found = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        hm_push_result result;
        found += hm_push(pairs->a[i], &pairs->at_a[i], pairs->b[i], &pairs->at_b[i], &result, NULL);
    }
    return found;
}

static size_t sweep_pairs(void *context) {
    const measuring *job = context;
    const sprite_pairs *pairs = &job->pairs;
    size_t hits = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        hm_hit hit;
        hits += hm_sweep(pairs->a[i], &pairs->at_a[i], job->moves[i], pairs->b[i], &pairs->at_b[i],
                         (hm_vec){0, 0}, &hit, NULL);
    }
    return hits;
}

static hm_vec random_direction(bench_random *random) {
    double angle = bench_uniform(random, 0, 2 * BENCH_PI);
    return (hm_vec){cos(angle), sin(angle)};
}

static hm_vec image_point(const hm_shape *mask, const hm_pose *pose, double across, double down) {
    return hm_pose_apply(pose, (hm_vec){across * hm_mask_width(mask), down * hm_mask_height(mask)});
}

/* Gives pair i a move of 400 px from a random direction that takes `own`, a point of a, through a
 * random point of b's image halfway. */
static void aim(measuring *job, size_t i, hm_vec own, bench_random *random) {
    sprite_pairs *pairs = &job->pairs;
    hm_vec direction = random_direction(random);
    double across = bench_uniform(random, 0, 1);
    hm_vec target = image_point(pairs->b[i], &pairs->at_b[i], across, bench_uniform(random, 0, 1));
    pairs->at_a[i].x += target.x - own.x - 200 * direction.x;
    pairs->at_a[i].y += target.y - own.y - 200 * direction.y;
    job->moves[i] = (hm_vec){400 * direction.x, 400 * direction.y};
}

static void aim_ray(measuring *job, size_t i, bench_random *random) {
    aim(job, i, (hm_vec){job->pairs.at_a[i].x, job->pairs.at_a[i].y}, random);
}

static void aim_sprite(measuring *job, size_t i, bench_random *random) {
    aim(job, i, image_point(job->pairs.a[i], &job->pairs.at_a[i], 0.5, 0.5), random);
}

/* Moves a along its path to `past` pixels beyond its first contact with b. */
static void stop_near_contact(measuring *job, size_t i, double past, bench_random *random) {
    sprite_pairs *pairs = &job->pairs;
    hm_hit hit;
    do {
        aim_sprite(job, i, random);
    } while (!hm_sweep(pairs->a[i], &pairs->at_a[i], job->moves[i], pairs->b[i], &pairs->at_b[i],
                       (hm_vec){0, 0}, &hit, NULL));
    pairs->at_a[i].x += job->moves[i].x * (hit.time + past / 400);
    pairs->at_a[i].y += job->moves[i].y * (hit.time + past / 400);
}

static void place_near(measuring *job, size_t i, bench_random *random) {
    stop_near_contact(job, i, -bench_uniform(random, 0, 2), random);
}

static void place_apart(measuring *job, size_t i, bench_random *random) {
    stop_near_contact(job, i, -bench_uniform(random, 0, 128), random);
}

static void place_sunk(measuring *job, size_t i, bench_random *random) {
    sprite_pairs *pairs = &job->pairs;
    do {
        stop_near_contact(job, i, bench_uniform(random, 0, 2), random);
    } while (!hm_overlaps(pairs->a[i], &pairs->at_a[i], pairs->b[i], &pairs->at_b[i]));
}

typedef struct {
    const char *name;
    void (*place)(measuring *job, size_t i, bench_random *random);
    size_t (*run)(void *context);
    double target;
} measure_row;

static const measure_row measure_rows[] = {
    {"ray, medium", aim_ray, cast_rays, 1},
    {"distance, medium, up to 2 px apart", place_near, measure_distances, 20},
    {"distance, medium, up to 128 px apart", place_apart, measure_distances, 20},
    {"push, medium, up to 2 px deep", place_sunk, push_pairs, 20},
    {"sweep, medium", aim_sprite, sweep_pairs, 20},
};

static void run_row(const measure_row *row) {
    const sprite_class *medium = bench_sprites(MEDIUM_SPRITES);
    if (!medium->count || !bench_wanted(row->name)) {
        return;
    }
    size_t count = bench_pair_count() < MOST_PAIRS ? bench_pair_count() : MOST_PAIRS;
    sprite_pairs grazing = sprite_pairs_new(medium, GRAZING, TURNED, count);
    measuring job = {sprite_pairs_new(medium, SCATTERED, TURNED, count),
                     bench_alloc(count, sizeof(hm_vec))};
    bench_random random = {1};
    for (size_t i = 0; i < count; i++) {
        row->place(&job, i, &random);
    }
    bench_job jobs[] = {{row->run, &job, count}, sprite_pairs_overlap_job(&grazing)};
    double times[2];
    bench_race(jobs, 2, times);
    bench_report_cost(row->name, times[0], times[1], "ns", row->target);
    free(job.moves);
    sprite_pairs_free(&job.pairs);
    sprite_pairs_free(&grazing);
}

/* Each ray runs from the left edge of the sky to a wall at its right, above rolling ground. */
typedef struct {
    uint8_t *alpha;
    hm_shape *mask;
    double from_y[TERRAIN_RAYS], to_y[TERRAIN_RAYS];
} terrain_rays;

static size_t cast_terrain_rays(void *context) {
    const terrain_rays *rays = context;
    size_t columns = 0;
    for (int i = 0; i < TERRAIN_RAYS; i++) {
        hm_hit hit;
        hm_vec move = {STRETCH, rays->to_y[i] - rays->from_y[i]};
        hm_ray((hm_vec){0, rays->from_y[i]}, move, rays->mask, NULL, &hit, NULL);
        columns += (size_t)(hit.point.x + 0.5);
    }
    return columns;
}

/* Reads one byte a column, as a game would for itself. */
static size_t step_terrain_rays(void *context) {
    const terrain_rays *rays = context;
    size_t columns = 0;
    for (int i = 0; i < TERRAIN_RAYS; i++) {
        int32_t y = (int32_t)(rays->from_y[i] * 65536);
        int32_t step = (int32_t)((rays->to_y[i] - rays->from_y[i]) * 65536 / STRETCH);
        int32_t x = 0;
        for (; x < STRETCH && !rays->alpha[(y >> 16) * STRETCH + x]; x++) {
            y += step;
        }
        columns += (size_t)x;
    }
    return columns;
}

static void run_terrain_row(const char *name, double most_climb) {
    if (!bench_wanted(name)) {
        return;
    }
    terrain_rays *rays = bench_alloc(1, sizeof *rays);
    rays->alpha = bench_alloc(STRETCH, STRETCH);
    for (int x = 0; x < STRETCH; x++) {
        for (int y = x == STRETCH - 1 ? 0 : (int)(2200 + 100 * sin(x / 90.0)); y < STRETCH; y++) {
            rays->alpha[y * STRETCH + x] = 1;
        }
    }
    hm_pixels pixels = {rays->alpha, STRETCH, STRETCH, 0, HM_PIXELS_ALPHA};
    rays->mask = hm_mask_from_pixels(&pixels, NULL, NULL);
    bench_random random = {1};
    for (int i = 0; i < TERRAIN_RAYS; i++) {
        rays->from_y[i] = bench_uniform(&random, most_climb + 1, 2090);
        rays->to_y[i] = rays->from_y[i] - bench_uniform(&random, 0, most_climb);
    }
    if (cast_terrain_rays(rays) != step_terrain_rays(rays)) {
        bench_fail("%s: the ray and the loop disagree", name);
    }
    bench_job jobs[] = {{cast_terrain_rays, rays, TERRAIN_RAYS},
                        {step_terrain_rays, rays, TERRAIN_RAYS}};
    double times[2];
    bench_race(jobs, 2, times);
    bench_report_speedup(name, times[0], times[1], "ns", 10);
    hm_shape_release(rays->mask);
    free(rays->alpha);
    free(rays);
}

int main(int argc, char **argv) {
    bench_start(argc, argv,
                "Measures on rotated masks, beside a grazing overlap or a loop over pixels");
    for (size_t i = 0; i < sizeof measure_rows / sizeof *measure_rows; i++) {
        run_row(&measure_rows[i]);
    }
    run_terrain_row("ray, 4096 px of empty terrain, level", 0);
    run_terrain_row("ray, 4096 px of empty terrain, climbing", 1000);
    return 0;
}
