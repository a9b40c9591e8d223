/* What a mask costs to make and to keep, and what a huge one costs to test. */
#include "support/pygame.h"

#include <math.h>
#include <stdlib.h>

enum {
    TERRAIN_SIDE = 4096,
    PIECE_SIDE = 256,
    PROBE_COUNT = 20000
};

static hm_shape *mask_or_fail(const hm_pixels *pixels, const hm_mask_options *options) {
    hm_error error;
    hm_shape *mask = hm_mask_from_pixels(pixels, options, &error);
    if (!mask) {
        bench_fail("%s", error.message);
    }
    return mask;
}

static size_t build_masks(void *context) {
    const sprite_class *from = context;
    for (size_t i = 0; i < from->count; i++) {
        hm_shape_release(mask_or_fail(&from->sprites[i].pixels, NULL));
    }
    return from->count;
}

static void time_building(sprite_class from) {
    bench_name name = bench_name_of("building a mask, %s", from.name);
    if (from.count && bench_wanted(name.text)) {
        bench_job jobs[] = {{build_masks, &from, from.count}, pygame_from_surface_job(&from)};
        double times[2];
        bench_race(jobs, 2, times);
        bench_report_cost(name.text, times[0] / 1000, times[1] / 1000, "us", 3);
    }
}

static double mask_bytes(const hm_pixels *pixels) {
    size_t before = bench_bytes_held();
    hm_shape *mask = mask_or_fail(pixels, NULL);
    size_t bytes = bench_bytes_held() - before;
    hm_shape_release(mask);
    return (double)bytes;
}

/* Reports the sprite that comes nearest to its allowance. */
static void weigh_sprites(const sprite_class *from, double per_pixel, double kilobytes) {
    bench_name name =
        bench_name_of("memory, %s, to %g B a pixel + %g KB", from->name, per_pixel, kilobytes);
    if (!from->count || !bench_wanted(name.text)) {
        return;
    }
    double worst = 0;
    double worst_allowance = 1;
    for (size_t i = 0; i < from->count; i++) {
        const hm_pixels *pixels = &from->sprites[i].pixels;
        double bytes = mask_bytes(pixels);
        double allowance = per_pixel * pixels->width * pixels->height + 1024 * kilobytes;
        if (bytes / allowance > worst / worst_allowance) {
            worst = bytes;
            worst_allowance = allowance;
        }
    }
    bench_report_cost(name.text, worst, worst_allowance, "B", 1);
}

/* Poles, planks and sizes just past a step of the storage, which the drawn sprites lack. */
static void weigh_ovals(void) {
    static const int32_t sides[] = {24, 33, 48, 65, 128, 129, 256};
    enum {
        SIDE_COUNT = sizeof sides / sizeof *sides,
        OVAL_COUNT = SIDE_COUNT * SIDE_COUNT
    };
    bench_sprite ovals[OVAL_COUNT];
    for (int i = 0; i < OVAL_COUNT; i++) {
        int32_t width = sides[i % SIDE_COUNT];
        int32_t height = sides[i / SIDE_COUNT];
        uint8_t *alpha = bench_alloc((size_t)width, (size_t)height);
        for (int32_t y = 0; y < height; y++) {
            for (int32_t x = 0; x < width; x++) {
                alpha[y * width + x] =
                    hypot((x + 0.5) / width - 0.5, (y + 0.5) / height - 0.5) < 0.5;
            }
        }
        ovals[i] = (bench_sprite){.pixels = {alpha, width, height, 0, HM_PIXELS_ALPHA}};
    }
    weigh_sprites(&(sprite_class){.name = "ovals", .sprites = ovals, .count = OVAL_COUNT}, 1.5,
                  1.2);
    for (int i = 0; i < OVAL_COUNT; i++) {
        free((void *)ovals[i].pixels.data);
    }
}

/* Rolling ground over caves, with its surface near the middle row. */
static uint8_t *draw_terrain(void) {
    uint8_t *alpha = bench_alloc(TERRAIN_SIDE, TERRAIN_SIDE);
    for (int x = 0; x < TERRAIN_SIDE; x++) {
        double surface = TERRAIN_SIDE / 2.0 + 50 * sin(x / 90.0) + 12 * sin(x / 17.0);
        double cave_size = sin(x / 23.0);
        for (int y = (int)surface; y < TERRAIN_SIDE; y++) {
            alpha[y * TERRAIN_SIDE + x] = cave_size * sin(y / 19.0) < 0.6;
        }
    }
    return alpha;
}

typedef struct {
    const hm_shape *probe;
    const hm_pose *poses;
    const hm_shape *ground;
    hm_pose at_ground;
} probing;

static size_t count_probe_hits(void *context) {
    const probing *job = context;
    size_t hits = 0;
    for (size_t i = 0; i < PROBE_COUNT; i++) {
        hits += hm_overlaps(job->probe, &job->poses[i], job->ground, &job->at_ground);
    }
    return hits;
}

/* The same probes against the whole terrain, and against the piece that they all lie in. */
static void time_probes(const char *name, const hm_pixels *terrain, const hm_shape *probe,
                        double most_turn) {
    if (!bench_wanted(name)) {
        return;
    }
    const int32_t corner = (TERRAIN_SIDE - PIECE_SIDE) / 2;
    const double margin = 60;
    hm_pose *poses = bench_alloc(PROBE_COUNT, sizeof *poses);
    bench_random random = {1};
    for (size_t i = 0; i < PROBE_COUNT; i++) {
        double x = corner + bench_uniform(&random, margin, PIECE_SIDE - margin);
        double y = corner + bench_uniform(&random, margin, PIECE_SIDE - margin);
        poses[i] = hm_pose_make(x, y, bench_uniform(&random, 0, most_turn), 1, 1, 0, 0);
    }
    hm_mask_options part = {.region = {corner, corner, PIECE_SIDE, PIECE_SIDE}};
    hm_shape *whole = mask_or_fail(terrain, NULL);
    hm_shape *piece = mask_or_fail(terrain, &part);
    probing on_whole = {probe, poses, whole, hm_pose_at(0, 0)};
    probing on_piece = {probe, poses, piece, hm_pose_at(corner, corner)};
    if (count_probe_hits(&on_whole) != count_probe_hits(&on_piece)) {
        bench_fail("%s: the terrain and its piece disagree", name);
    }
    bench_job jobs[] = {{count_probe_hits, &on_whole, PROBE_COUNT},
                        {count_probe_hits, &on_piece, PROBE_COUNT}};
    double times[2];
    bench_race(jobs, 2, times);
    bench_report_cost(name, times[0], times[1], "ns", 3);
    hm_shape_release(whole);
    hm_shape_release(piece);
    free(poses);
}

static void measure_terrain(void) {
    uint8_t *alpha = draw_terrain();
    hm_pixels terrain = {alpha, TERRAIN_SIDE, TERRAIN_SIDE, 0, HM_PIXELS_ALPHA};
    const char *name = "memory, 4096 x 4096 terrain, to 16 MB";
    if (bench_wanted(name)) {
        bench_report_cost(name, mask_bytes(&terrain) / (1 << 20), 16, "MB", 1);
    }
    hm_shape *circle = hm_circle(0, 0, 8, NULL);
    time_probes("terrain to its 256 x 256 piece, circle", &terrain, circle, 0);
    hm_shape_release(circle);
    const sprite_class *small = bench_sprites(SMALL_SPRITES);
    if (small->count) {
        const hm_shape *sprite = small->sprites[0].mask;
        time_probes("terrain to its 256 x 256 piece, sprite", &terrain, sprite, 0);
        time_probes("terrain to its 256 x 256 piece, rotated sprite", &terrain, sprite,
                    2 * BENCH_PI);
    }
    free(alpha);
}

int main(int argc, char **argv) {
    bench_start(argc, argv, "Masks, beside pygame.mask.from_surface or the stated yardstick");
    bench_count_memory(true);
    for (int size = 0; size < SPRITE_CLASS_COUNT; size++) {
        time_building(*bench_sprites(size));
    }
    for (int size = 0; size < SPRITE_CLASS_COUNT; size++) {
        weigh_sprites(bench_sprites(size), 4, 2);
        weigh_sprites(bench_sprites(size), 1.5, 1.2);
    }
    weigh_ovals();
    measure_terrain();
    return 0;
}
