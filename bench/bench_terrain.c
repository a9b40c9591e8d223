/* Erasing a crater from solid ground, then testing a small shape against its rim. */
#include "support/pygame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    RADIUS = 32,
    CRATER_SIDE = 2 * RADIUS,
    CRATER_COUNT = 9,
    BATCH_COUNT = 200,
    ROUND_COUNT = 25
};

typedef struct {
    int32_t side;
    hm_shape *ground, *crater, *probe;
    pygame_mask *peer_ground, *peer_crater;
    bench_random random;
    hm_pose places[CRATER_COUNT];
} minefield;

static pygame_mask *peer_crater_new(void) {
    static uint8_t rgba[CRATER_SIDE][CRATER_SIDE][4];
    for (int y = 0; y < CRATER_SIDE; y++) {
        for (int x = 0; x < CRATER_SIDE; x++) {
            rgba[y][x][3] = hypot(x + 0.5 - RADIUS, y + 0.5 - RADIUS) <= RADIUS;
        }
    }
    return pygame_mask_new(&(hm_pixels){rgba, CRATER_SIDE, CRATER_SIDE, 0, HM_PIXELS_RGBA});
}

static minefield minefield_new(int32_t side) {
    size_t pixel_count = (size_t)side * (size_t)side;
    uint8_t *rgba = memset(bench_alloc(pixel_count, 4), UINT8_MAX, pixel_count * 4);
    minefield field = {.side = side,
                       .ground = hm_mask_new(side, side, NULL),
                       .crater = hm_circle(0, 0, RADIUS, NULL),
                       .probe = hm_circle(RADIUS - 4, 0, 8, NULL),
                       .peer_ground =
                           pygame_mask_new(&(hm_pixels){rgba, side, side, 0, HM_PIXELS_RGBA}),
                       .peer_crater = peer_crater_new()};
    free(rgba);
    hm_error error;
    if (!hm_mask_fill(field.ground, true, NULL, &error)) {
        bench_fail("%s", error.message);
    }
    return field;
}

static void minefield_free(minefield *field) {
    hm_shape_release(field->ground);
    hm_shape_release(field->crater);
    hm_shape_release(field->probe);
    pygame_mask_free(field->peer_ground);
    pygame_mask_free(field->peer_crater);
}

/* One crater somewhere in each ninth of the ground, so that each digs only fresh pixels. */
static void choose_places(minefield *field) {
    double third = floor(field->side / 3.0);
    for (int i = 0; i < CRATER_COUNT; i++) {
        int column = i % 3;
        int row = i / 3;
        double x = third * column + bench_uniform(&field->random, RADIUS, third - RADIUS);
        double y = third * row + bench_uniform(&field->random, RADIUS, third - RADIUS);
        field->places[i] = hm_pose_at(x, y);
    }
}

static void dig_and_test(minefield *field, const hm_pose *at) {
    hm_region changed;
    if (!hm_mask_erase(field->ground, field->crater, at, &changed, NULL) ||
        changed.width < CRATER_SIDE - 1 || !hm_overlaps(field->probe, at, field->ground, NULL)) {
        bench_fail("the crater at (%g, %g) is wrong", at->x, at->y);
    }
}

static void refill(minefield *field, const hm_pose *at) {
    hm_mask_paint(field->ground, field->crater, at, NULL, NULL);
}

static void peer_dig(minefield *field, const hm_pose *at) {
    pygame_mask_erase(field->peer_ground, field->peer_crater, (int)at->x - RADIUS,
                      (int)at->y - RADIUS);
}

static void peer_refill(minefield *field, const hm_pose *at) {
    pygame_mask_draw(field->peer_ground, field->peer_crater, (int)at->x - RADIUS,
                     (int)at->y - RADIUS);
}

typedef void (*crater_step)(minefield *field, const hm_pose *at);

/* Nanoseconds a crater. Refilling is not timed, and reading the clock is taken off. */
static double time_craters(minefield *field, crater_step dig, crater_step undo) {
    double total = 0;
    for (int batch = 0; batch < BATCH_COUNT; batch++) {
        choose_places(field);
        double idle = bench_nanoseconds();
        double start = bench_nanoseconds();
        for (int i = 0; i < CRATER_COUNT; i++) {
            dig(field, &field->places[i]);
        }
        total += bench_nanoseconds() - start - (start - idle);
        for (int i = 0; i < CRATER_COUNT; i++) {
            undo(field, &field->places[i]);
        }
    }
    return total / (BATCH_COUNT * CRATER_COUNT);
}

int main(int argc, char **argv) {
    const char *by_size = "crater and test, 4096 x 4096 to 256 x 256";
    const char *by_peer = "crater and test, 4096 x 4096, to Mask.erase";
    bench_start(argc, argv, "Terrain, beside a small one and the C kernel of pygame's Mask.erase");
    if (!bench_wanted(by_size) && !bench_wanted(by_peer)) {
        return 0;
    }
    minefield large = minefield_new(4096);
    minefield small = minefield_new(256);
    double on_large = INFINITY;
    double on_small = INFINITY;
    double peer = INFINITY;
    for (int round = 0; round < ROUND_COUNT; round++) {
        on_large = fmin(on_large, time_craters(&large, dig_and_test, refill));
        on_small = fmin(on_small, time_craters(&small, dig_and_test, refill));
        peer = fmin(peer, time_craters(&large, peer_dig, peer_refill));
    }
    bench_report_cost(by_size, on_large, on_small, "ns", 2);
    bench_report_cost(by_peer, on_large, peer, "ns", 200);
    minefield_free(&large);
    minefield_free(&small);
    return 0;
}
