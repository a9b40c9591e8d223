/* hm_overlaps on two masks. pygame cannot rotate a mask or place it between pixels, so its time at
 * whole offsets is the yardstick for every row. */
#include "support/pygame.h"

static size_t count_batch(void *context) {
    const sprite_pairs *pairs = context;
    return hm_overlaps_batch(pairs->a, pairs->at_a, pairs->b, pairs->at_b, pairs->count,
                             pairs->results);
}

static bench_job batch_job(sprite_pairs *pairs) {
    count_batch(pairs);
    for (size_t i = 0; i < pairs->count; i++) {
        if (pairs->results[i] !=
            hm_overlaps(pairs->a[i], &pairs->at_a[i], pairs->b[i], &pairs->at_b[i])) {
            bench_fail("hm_overlaps_batch and hm_overlaps disagree on pair %zu", i);
        }
    }
    return (bench_job){count_batch, pairs, pairs->count};
}

static size_t sum_shared_areas(void *context) {
    const sprite_pairs *pairs = context;
    size_t sum = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        hm_shared_result shared;
        hm_shared(pairs->a[i], &pairs->at_a[i], pairs->b[i], &pairs->at_b[i], &shared, NULL);
        sum += (size_t)shared.area;
    }
    return sum;
}

/* hm_shared also gives the bounds, which pygame's call does not. */
static void run_area_row(const sprite_class *from) {
    bench_name name = bench_name_of("shared area, %s, scattered", from->name);
    if (!from->count || !bench_wanted(name.text)) {
        return;
    }
    sprite_pairs pairs = sprite_pairs_new(from, SCATTERED, WHOLE, bench_pair_count());
    pygame_pairs *peer = pygame_pairs_new(&pairs);
    bench_job jobs[] = {{sum_shared_areas, &pairs, pairs.count}, pygame_area_job(peer)};
    if (sum_shared_areas(&pairs) != jobs[1].run(peer)) {
        bench_fail("%s: pygame and hm_shared disagree", name.text);
    }
    double times[2];
    bench_race(jobs, 2, times);
    bench_report_speedup(name.text, times[0], times[1], "ns", 0);
    sprite_pairs_free(&pairs);
    pygame_pairs_free(peer);
}

typedef struct {
    const char *name;
    pair_posing posing;
    bench_job (*job)(sprite_pairs *pairs);
    void (*report)(const char *name, double ours, double peer, const char *unit, double target);
    double targets[SPREAD_COUNT];
} row_kind;

static const row_kind row_kinds[] = {
    {"aligned whole", WHOLE, sprite_pairs_overlap_job, bench_report_speedup, {1.2, 1.2}},
    {"aligned batch", WHOLE, batch_job, bench_report_speedup, {2, 2}},
    {"aligned fractional", FRACTIONAL, sprite_pairs_overlap_job, bench_report_speedup, {0.8, 0.8}},
    {"rotated", TURNED, sprite_pairs_overlap_job, bench_report_cost, {8, 20}},
    {"uneven scale", UNEVEN, sprite_pairs_overlap_job, bench_report_cost, {16, 40}},
};

static void run_row(const row_kind *kind, const sprite_class *from, pair_spread spread) {
    bench_name name = bench_name_of("%s, %s, %s", kind->name, from->name, spread_names[spread]);
    if (!from->count || !bench_wanted(name.text)) {
        return;
    }
    sprite_pairs whole = sprite_pairs_new(from, spread, WHOLE, bench_pair_count());
    pygame_pairs *peer = pygame_pairs_new(&whole);
    sprite_pairs_free(&whole);
    sprite_pairs pairs = sprite_pairs_new(from, spread, kind->posing, bench_pair_count());
    bench_job jobs[] = {kind->job(&pairs), pygame_overlap_job(peer)};
    double times[2];
    bench_race(jobs, 2, times);
    kind->report(name.text, times[0], times[1], "ns", kind->targets[spread]);
    sprite_pairs_free(&pairs);
    pygame_pairs_free(peer);
}

int main(int argc, char **argv) {
    bench_start(argc, argv, "Sprite pairs, beside pygame's C kernel at whole offsets");
    for (size_t kind = 0; kind < sizeof row_kinds / sizeof *row_kinds; kind++) {
        for (int size = 0; size < SPRITE_CLASS_COUNT; size++) {
            run_row(&row_kinds[kind], bench_sprites(size), SCATTERED);
            run_row(&row_kinds[kind], bench_sprites(size), GRAZING);
        }
    }
    for (int size = 0; size < SPRITE_CLASS_COUNT; size++) {
        run_area_row(bench_sprites(size));
    }
    return 0;
}
