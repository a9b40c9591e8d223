/* Saving and restoring a crowd, beside its update; and large terrain, beside small. */
#include "support/crowd_players.h"

#include <math.h>

enum {
    RING = 8,
    CROWD = 10000,
    FRAMES = 64,
    CRATERS = 512
};

static void ring_fill(hm_snapshot *ring[RING], hm_world *world) {
    for (int i = 0; i < RING; i++) {
        ring[i] = hm_snapshot_new(NULL);
        if (!ring[i] || !hm_world_save(world, ring[i], NULL)) {
            bench_fail("cannot save the world");
        }
    }
}

static void ring_free(hm_snapshot *ring[RING]) {
    for (int i = 0; i < RING; i++) {
        hm_snapshot_free(ring[i]);
    }
}

typedef enum {
    TIME_UPDATE,
    TIME_SAVE,
    TIME_CHECKSUM,
    TIME_RESTORE,
    TIME_COUNT
} crowd_time;

/* Adds the time since `*since` to `total`, and starts the next. */
static void lap(double *since, double *total) {
    double now = bench_nanoseconds();
    *total += (now - *since) / FRAMES / 1000;
    *since = now;
}

/* Each frame is saved, and then played again from the oldest snapshot. */
static void play_crowd(our_player *player, hm_snapshot *ring[RING], double times[TIME_COUNT]) {
    for (int frame = 0; frame < FRAMES; frame++) {
        crowd_step(&player->crowd);
        for (size_t i = 0; i < CROWD; i++) {
            player->poses[i] = crowd_pose(&player->crowd, i);
        }
        hm_world_move(player->world, player->ids, player->poses, CROWD, NULL);
        double since = bench_nanoseconds();
        hm_world_update(player->world, NULL);
        lap(&since, &times[TIME_UPDATE]);
        hm_world_save(player->world, ring[frame % RING], NULL);
        lap(&since, &times[TIME_SAVE]);
        player->checksum += hm_world_checksum(player->world, NULL);
        lap(&since, &times[TIME_CHECKSUM]);
        hm_world_restore(player->world, ring[(frame + 1) % RING], NULL);
        hm_world_update(player->world, NULL);
        lap(&since, &times[TIME_RESTORE]);
        hm_world_restore(player->world, ring[frame % RING], NULL);
        hm_world_update(player->world, NULL);
    }
}

static void run_crowd(void) {
    if (!bench_wanted("10,000 bodies: save, checksum, restore and update")) {
        return;
    }
    our_player *player = our_player_new(EVEN, CROWD, 1);
    hm_snapshot *ring[RING];
    double best[TIME_COUNT] = {0};
    our_frame(player);
    ring_fill(ring, player->world);
    for (int round = 0; round < 5; round++) {
        double times[TIME_COUNT] = {0};
        play_crowd(player, ring, times);
        for (int i = 0; i < TIME_COUNT; i++) {
            best[i] = round ? fmin(best[i], times[i]) : times[i];
        }
    }
    bench_report_cost("10,000 bodies: save", best[TIME_SAVE], best[TIME_UPDATE], "us", 0.5);
    bench_report_cost("10,000 bodies: checksum", best[TIME_CHECKSUM], best[TIME_UPDATE], "us", 0);
    bench_report_cost("10,000 bodies: restore and update", best[TIME_RESTORE], best[TIME_UPDATE],
                      "us", 3);
    ring_free(ring);
    our_player_free(player);
}

typedef struct {
    hm_world *world;
    hm_shape *terrain, *crater;
    hm_snapshot *ring[RING];
    bench_random random;
    bool rewinds;
} terrain_game;

static terrain_game terrain_game_new(int32_t side, bool rewinds) {
    terrain_game game = {hm_world_new(NULL, NULL),
                         hm_mask_new(side, side, NULL),
                         hm_circle(0, 0, 20, NULL),
                         {0},
                         {1},
                         rewinds};
    hm_mask_fill(game.terrain, true, NULL, NULL);
    hm_world_add(game.world, game.terrain, NULL, NULL, NULL);
    return game;
}

static void terrain_game_free(terrain_game *game) {
    ring_free(game->ring);
    hm_world_free(game->world);
    hm_shape_release(game->terrain);
    hm_shape_release(game->crater);
}

/* Every other crater is filled in, so that small terrain does not wear away. */
static size_t play_craters(void *context) {
    terrain_game *game = context;
    size_t saved = 0;
    for (int frame = 0; frame < CRATERS; frame++) {
        hm_pose at = hm_pose_at(bench_uniform(&game->random, 0, hm_mask_width(game->terrain)), 0);
        at.y = bench_uniform(&game->random, 0, hm_mask_height(game->terrain));
        if (game->rewinds && frame % RING == 0) {
            hm_world_restore(game->world, game->ring[RING / 2], NULL);
        }
        (frame % 2 ? hm_mask_paint : hm_mask_erase)(game->terrain, game->crater, &at, NULL, NULL);
        hm_world_update(game->world, NULL);
        saved += hm_world_save(game->world, game->ring[frame % RING], NULL);
    }
    return saved;
}

static void run_terrain(const char *name, bool rewinds) {
    if (!bench_wanted(name)) {
        return;
    }
    terrain_game large = terrain_game_new(4096, rewinds);
    terrain_game small = terrain_game_new(256, rewinds);
    double times[2];
    ring_fill(large.ring, large.world);
    ring_fill(small.ring, small.world);
    bench_race((bench_job[]){{play_craters, &large, CRATERS}, {play_craters, &small, CRATERS}}, 2,
               times);
    bench_report_cost(name, times[0], times[1], "ns", 2);
    terrain_game_free(&large);
    terrain_game_free(&small);
}

static void run_terrain_memory(void) {
    const char *name = "terrain ring, beyond one copy, beside 1 MB";
    if (!bench_wanted(name)) {
        return;
    }
    bench_count_memory(true);
    terrain_game game = terrain_game_new(4096, false);
    hm_world_update(game.world, NULL);
    size_t without_ring = bench_bytes_held();
    ring_fill(game.ring, game.world);
    play_craters(&game);
    double beyond = (double)(bench_bytes_held() - without_ring) - 4096.0 * 4096 / 8;
    terrain_game_free(&game);
    bench_count_memory(false);
    bench_report_cost(name, beyond / 1000, 1000, "KB", 1);
}

int main(int argc, char **argv) {
    bench_start(argc, argv,
                "Rollback with a ring of 8 snapshots, beside an update or small terrain");
    run_crowd();
    run_terrain("terrain: a crater and a save, 4096 beside 256", false);
    run_terrain("terrain: the same, rewound every 8 frames", true);
    run_terrain_memory();
    return 0;
}
