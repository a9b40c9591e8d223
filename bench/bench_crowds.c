/* Whole frames of many moving bodies, and queries among them. */
#define _POSIX_C_SOURCE 200809L
#include "support/crowd_players.h"
#include "support/sprites.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    WARM_UP_FRAMES = 15,
    QUERIES_A_ROUND = 20000
};

typedef struct {
    size_t (*frame)(void *player);
    void *player;
    size_t frames;
} frame_round;

static void play_round(const frame_round *round) {
    for (size_t i = 0; i < round->frames; i++) {
        round->frame(round->player);
    }
}

/* Mean nanoseconds a body a frame, for two players who take turns. The peer's work comes in
 * waves, as its fat boxes run out, so the best turn would flatter it. */
static void race_frames(frame_round rounds[2], const size_t bodies[2], double times[2]) {
    const int turns = 6;
    for (size_t i = 0; i < 2; i++) {
        double start = bench_nanoseconds();
        rounds[i].frame(rounds[i].player);
        rounds[i].frames = (size_t)fmax(8, 2e7 / (bench_nanoseconds() - start + 1));
        times[i] = 0;
    }
    for (int turn = 0; turn < 2 * turns; turn++) {
        frame_round *round = &rounds[turn % 2];
        double start = bench_nanoseconds();
        play_round(round);
        times[turn % 2] +=
            (bench_nanoseconds() - start) / turns / (double)(round->frames * bodies[turn % 2]);
    }
}

static our_player *warmed_up(crowd_kind kind, size_t count, int32_t threads) {
    our_player *ours = our_player_new(kind, count, threads);
    play_round(&(frame_round){our_frame, ours, WARM_UP_FRAMES});
    return ours;
}

static bool can_run(crowd_kind kind, const char *name) {
    return bench_wanted(name) && (kind < SPRITES || bench_sprites(MEDIUM_SPRITES)->count > 0);
}

/* Chipmunk counts boxes that only touch, and knows nothing of a sprite but its box. */
static void check_pairs(const char *name, crowd_kind kind, size_t ours, size_t peer) {
    if (ours > peer || (kind < SPRITES && peer - ours > 2)) {
        bench_fail("%s: %zu pairs, and Chipmunk finds %zu", name, ours, peer);
    }
}

/* Returns the peer's mean frame if it is too slow to finish the warm-up, and otherwise 0. */
static double warm_up_both(const char *name, our_player *ours, peer_player *peer) {
    const double patience = 2e9;
    double spent = 0;
    int peer_frames = 0;
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++) {
        size_t pairs = our_frame(ours);
        if (spent < patience) {
            double start = bench_nanoseconds();
            check_pairs(name, ours->crowd.kind, pairs, peer_frame(peer));
            spent += bench_nanoseconds() - start;
            peer_frames++;
        }
    }
    return spent < patience ? 0 : spent / peer_frames;
}

static void race_chipmunk(crowd_kind kind, size_t count, double target) {
    bench_name name = bench_name_of("crowd of %zu, %s", count, crowd_names[kind]);
    if (!can_run(kind, name.text)) {
        return;
    }
    our_player *ours = our_player_new(kind, count, 1);
    peer_player *peer = peer_player_new(kind, count);
    double slow_frame = warm_up_both(name.text, ours, peer);
    frame_round rounds[] = {{our_frame, ours, 0}, {peer_frame, peer, 0}};
    if (slow_frame > 0) {
        rounds[1] = rounds[0];
    }
    double times[2];
    race_frames(rounds, (size_t[]){count, count}, times);
    if (slow_frame > 0) {
        times[1] = slow_frame / (double)count;
        name = bench_name_of("%s (peer: 2 s)", name.text);
    }
    bench_report_speedup(name.text, times[0], times[1], "ns", target);
    our_player_free(ours);
    peer_player_free(peer);
}

static void race_even_crowd(crowd_kind kind, size_t count, size_t even_count, double target) {
    bench_name name =
        bench_name_of("%zu, %s, to our %zu boxes", count, crowd_names[kind], even_count);
    if (!bench_wanted(name.text)) {
        return;
    }
    our_player *hard = warmed_up(kind, count, 1);
    our_player *even = warmed_up(EVEN, even_count, 1);
    double times[2];
    race_frames((frame_round[]){{our_frame, hard, 0}, {our_frame, even, 0}},
                (size_t[]){count, even_count}, times);
    bench_report_cost(name.text, times[0], times[1], "ns", target);
    our_player_free(hard);
    our_player_free(even);
}

/* Plays the same frames in three worlds and keeps each frame's quickest time, which takes out
 * the machine's noise and leaves the library's own slow frames. */
static void time_slowest_frame(size_t count, size_t frames, double peer_target) {
    bench_name to_mean = bench_name_of("slowest frame of %zu boxes, to our mean", count);
    bench_name to_peer = bench_name_of("slowest frame of %zu boxes, to their mean", count);
    if (!bench_wanted(to_mean.text) && !bench_wanted(to_peer.text)) {
        return;
    }
    const size_t worlds = 3;
    double *times = bench_alloc(frames, sizeof *times);
    double peer_mean = INFINITY;
    peer_player *peer = peer_player_new(EVEN, count);
    play_round(&(frame_round){peer_frame, peer, WARM_UP_FRAMES});
    for (size_t world = 0; world < worlds; world++) {
        our_player *ours = warmed_up(EVEN, count, 1);
        for (size_t i = 0; i < frames; i++) {
            double start = bench_nanoseconds();
            our_frame(ours);
            double time = (bench_nanoseconds() - start) / (double)count;
            times[i] = world == 0 ? time : fmin(times[i], time);
        }
        our_player_free(ours);
        /* The peer too gets the best of three tries. */
        frame_round round = {peer_frame, peer, frames / worlds};
        double start = bench_nanoseconds();
        play_round(&round);
        peer_mean = fmin(peer_mean, (bench_nanoseconds() - start) / (double)(round.frames * count));
    }
    double mean = 0;
    double slowest = 0;
    for (size_t i = 0; i < frames; i++) {
        mean += times[i] / (double)frames;
        slowest = fmax(slowest, times[i]);
    }
    bench_report_cost(to_mean.text, slowest, mean, "ns", 1.4);
    bench_report_speedup(to_peer.text, slowest, peer_mean, "ns", peer_target);
    peer_player_free(peer);
    free(times);
}

static void weigh_world(size_t count) {
    bench_name name = bench_name_of("memory a body, %zu boxes, to 256 B", count);
    if (!bench_wanted(name.text)) {
        return;
    }
    bench_count_memory(true);
    our_player *ours = warmed_up(EVEN, count, 1);
    size_t with_world = bench_bytes_held();
    hm_world_free(ours->world);
    ours->world = NULL;
    bench_report_cost(name.text, (double)(with_world - bench_bytes_held()) / (double)count, 256,
                      "B", 1);
    our_player_free(ours);
    bench_count_memory(false);
}

static double wall_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* By the wall clock, so it needs two idle cores. */
static void race_threads(size_t count) {
    bench_name name = bench_name_of("two threads to one, %zu turning sprites", count);
    if (!can_run(TURNING, name.text)) {
        return;
    }
    our_player *players[] = {warmed_up(TURNING, count, 2), warmed_up(TURNING, count, 1)};
    double best[] = {INFINITY, INFINITY};
    const size_t frames = 48;
    for (int round = 0; round < 2 * 5; round++) {
        double start = wall_nanoseconds();
        play_round(&(frame_round){our_frame, players[round % 2], frames});
        best[round % 2] =
            fmin(best[round % 2], (wall_nanoseconds() - start) / (double)(frames * count));
    }
    if (players[0]->checksum != players[1]->checksum) {
        bench_fail("%s: the results differ", name.text);
    }
    bench_report_speedup(name.text, best[0], best[1], "ns", 1.6);
    our_player_free(players[0]);
    our_player_free(players[1]);
}

/* ---- One move, then one query ---- */

typedef struct {
    void *player;
    double ray_range; /* on each axis; 0 for a point query */
    bool far;         /* the body goes anywhere, not one frame's step */
    bench_random random;
} query_round;

typedef struct {
    size_t body;
    hm_vec from, move;
} query_step;

static query_step draw_step(query_round *round, crowd *among) {
    double side = among->pens[0].width;
    double draws[4];
    for (size_t i = 0; i < 4; i++) {
        draws[i] = bench_uniform(&round->random, 0, 1);
    }
    query_step step = {
        bench_index(&round->random, among->count),
        {draws[0] * side, draws[1] * side},
        {(2 * draws[2] - 1) * round->ray_range, (2 * draws[3] - 1) * round->ray_range}};
    crowd_body *body = &among->bodies[step.body];
    body->at = round->far ? (hm_vec){draws[2] * side, draws[3] * side}
                          : (hm_vec){body->at.x + body->velocity.x, body->at.y + body->velocity.y};
    return step;
}

static size_t our_queries(void *context) {
    query_round *round = context;
    our_player *ours = round->player;
    size_t found = 0;
    for (int i = 0; i < QUERIES_A_ROUND; i++) {
        query_step step = draw_step(round, &ours->crowd);
        hm_pose pose = crowd_pose(&ours->crowd, step.body);
        hm_world_move(ours->world, &ours->ids[step.body], &pose, 1, NULL);
        hm_id ids[16];
        hm_hit hit;
        found += round->ray_range > 0
                     ? hm_world_ray(ours->world, step.from, step.move, NULL, &hit, NULL) != 0
                     : hm_world_at_point(ours->world, step.from, NULL, ids, 16, NULL);
    }
    return found;
}

typedef struct {
    cpVect from, to;
    size_t found;
} peer_query;

static cpFloat peer_ray_hits(void *query, void *body, void *unused) {
    (void)unused;
    peer_query *ray = query;
    cpFloat time = cpBBSegmentQuery(((const peer_body *)body)->box, ray->from, ray->to);
    ray->found |= time <= 1;
    return cpfmin(time, 1);
}

static cpCollisionID peer_point_hits(void *query, void *body, cpCollisionID id, void *unused) {
    (void)unused;
    peer_query *point = query;
    point->found += cpBBContainsVect(((const peer_body *)body)->box, point->from);
    return id;
}

static size_t peer_queries(void *context) {
    query_round *round = context;
    peer_player *peer = round->player;
    size_t found = 0;
    for (int i = 0; i < QUERIES_A_ROUND; i++) {
        query_step step = draw_step(round, &peer->crowd);
        peer_follow(peer, step.body);
        cpSpatialIndexReindexObject(peer->moving, &peer->bodies[step.body], step.body);
        cpVect from = {step.from.x, step.from.y};
        peer_query query = {from, cpvadd(from, cpv(step.move.x, step.move.y)), 0};
        if (round->ray_range > 0) {
            cpSpatialIndexSegmentQuery(peer->moving, &query, query.from, query.to, 1, peer_ray_hits,
                                       NULL);
        } else {
            cpSpatialIndexQuery(peer->moving, &query, cpBBNewForCircle(from, 0), peer_point_hits,
                                NULL);
        }
        found += query.found;
    }
    return found;
}

static void race_queries(const char *what, double ray_range, bool far) {
    const size_t count = 100000;
    bench_name name =
        bench_name_of("%s, then %s, among %zu", far ? "a jump" : "a move", what, count);
    if (!bench_wanted(name.text)) {
        return;
    }
    query_round ours = {our_player_new(EVEN, count, 1), ray_range, far, {1}};
    query_round peer = {peer_player_new(EVEN, count), ray_range, far, {1}};
    check_pairs(name.text, EVEN, our_frame(ours.player), peer_frame(peer.player));
    check_pairs(name.text, EVEN, our_queries(&ours), peer_queries(&peer));
    bench_job jobs[] = {{our_queries, &ours, QUERIES_A_ROUND},
                        {peer_queries, &peer, QUERIES_A_ROUND}};
    double times[2];
    bench_race(jobs, 2, times);
    bench_report_speedup(name.text, times[0], times[1], "ns", 1);
    our_player_free(ours.player);
    peer_player_free(peer.player);
}

int main(int argc, char **argv) {
    bench_start(argc, argv,
                "Crowds, a body a frame, beside Chipmunk's cpBBTree or the stated yardstick");
    race_chipmunk(EVEN, 1000, 2);
    race_chipmunk(EVEN, 10000, 3);
    race_chipmunk(EVEN, 100000, 6);
    for (crowd_kind kind = CLUSTERS; kind < CROWD_KIND_COUNT; kind++) {
        /* Chipmunk is quadratic in a swarm and under a cover: seconds a frame for 10,000 bullets,
         * and minutes for 100,000 covered boxes. */
        size_t most = crowd_is_of_bullets(kind) ? 1000 : kind == COVERED ? 10000 : 100000;
        for (size_t count = 1000; count <= most; count *= 10) {
            race_chipmunk(kind, count,
                          kind < SPRITES                      ? 1
                          : kind == TURNING && count == 10000 ? 0.5
                                                              : 0);
        }
    }
    race_even_crowd(BULLETS, 10000, 10000, 1);
    race_even_crowd(BULLETS_WIDE, 10000, 10000, 1);
    race_even_crowd(BULLETS_AFAR, 10000, 10000, 1);
    race_even_crowd(MOSTLY_STILL, 100000, 100000, 0.1);
    race_even_crowd(EVEN, 1000000, 100000, 2);
    weigh_world(1000000);
    time_slowest_frame(10000, 120, 4);
    time_slowest_frame(100000, 45, 8);
    for (int far = 0; far < 2; far++) {
        race_queries("a point", 0, far);
        race_queries("a short ray", 200, far);
        race_queries("a long ray", 10000, far);
    }
    race_threads(100000);
    return 0;
}
