/* The visibility polygon against a fan of 720 rays, and outlines as the scenery round them grows.
 */
#include "support/scenery.h"

#include <math.h>

enum {
    EYES = 64,
    RAYS = 720,
    MOST_CORNERS = 40000
};

static hm_vec corners[MOST_CORNERS];
static hm_edge edges[MOST_CORNERS];

/* With a world, the shape is not used. */
typedef struct {
    const hm_shape *shape;
    hm_pose pose;
    const hm_world *world;
    double radius;
    hm_sight_options options;
    hm_vec eyes[EYES], moves[RAYS];
    size_t first_eye, eye_count;
} outlook;

static size_t cast_polygons(void *context) {
    const outlook *it = context;
    size_t count = 0;
    for (size_t i = it->first_eye; i < it->first_eye + it->eye_count; i++) {
        count += it->world ? hm_world_sight(it->world, it->eyes[i], it->radius, &it->options, NULL,
                                            corners, MOST_CORNERS, NULL)
                           : hm_sight(it->eyes[i], it->radius, it->shape, &it->pose, &it->options,
                                      corners, MOST_CORNERS, NULL);
    }
    return count;
}

static size_t cast_rays(void *context) {
    const outlook *it = context;
    size_t hits = 0;
    hm_hit hit;
    for (size_t i = it->first_eye; i < it->first_eye + it->eye_count; i++) {
        for (size_t ray = 0; ray < RAYS; ray++) {
            hits +=
                it->world
                    ? hm_world_ray(it->world, it->eyes[i], it->moves[ray], NULL, &hit, NULL) != 0
                    : hm_ray(it->eyes[i], it->moves[ray], it->shape, &it->pose, &hit, NULL);
        }
    }
    return hits;
}

static void race_rays(const char *name, outlook *it, double target) {
    double time[2];
    bench_job jobs[2] = {{cast_polygons, it, it->eye_count}, {cast_rays, it, it->eye_count}};
    bench_race(jobs, 2, time);
    bench_report_speedup(name, time[0] / 1000, time[1] / 1000, "us", target);
}

static size_t slowest_eye(outlook *it) {
    size_t slowest = 0;
    double longest = 0;
    it->eye_count = 1;
    for (it->first_eye = 0; it->first_eye < EYES; it->first_eye++) {
        double best = INFINITY;
        for (int round = 0; round < 5; round++) {
            double start = bench_nanoseconds();
            cast_polygons(it);
            best = fmin(best, bench_nanoseconds() - start);
        }
        slowest = best > longest ? it->first_eye : slowest;
        longest = fmax(longest, best);
    }
    return slowest;
}

typedef struct {
    const char *name;
    double radius, turn, spread;
    size_t bodies; /* circles and boxes, all over the scenery */
    double target;
} variation;

static hm_world *populate(const outlook *it, size_t bodies, bench_random *random) {
    hm_shape *shapes[2] = {hm_circle(0, 0, 3, NULL), hm_rect(-3, -3, 6, 6, NULL)};
    hm_world *world = hm_world_new(NULL, NULL);
    hm_world_add(world, it->shape, &it->pose, &(hm_body_options){.flags = HM_BODY_STILL}, NULL);
    for (size_t i = 0; i < bodies; i++) {
        double x = bench_uniform(random, 0, SCENERY_SIDE);
        hm_pose pose = hm_pose_at(x, bench_uniform(random, 0, SCENERY_SIDE));
        hm_world_add(world, shapes[i % 2], &pose, NULL, NULL);
    }
    hm_world_update(world, NULL);
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
    return world;
}

static void time_sight(scenery_kind kind, variation how) {
    bench_name name = bench_name_of("sight, %s%s", scenery_names[kind], how.name);
    if (!bench_wanted(name.text)) {
        return;
    }
    bench_random random = {1};
    hm_shape *ground = scenery_new(kind, 1);
    hm_shape *head = hm_circle(0, 0, 2, NULL);
    outlook it = {.shape = ground,
                  .pose = hm_pose_make(0, 0, how.turn, 1, 1, 0, 0),
                  .radius = how.radius,
                  .options = {.spread = how.spread},
                  .eye_count = EYES};
    for (size_t i = 0; i < EYES; i++) {
        it.eyes[i] = hm_pose_apply(&it.pose, scenery_open_place(&random, ground, head));
    }
    for (int ray = 0; ray < RAYS; ray++) {
        double angle = ((ray + 0.5) / RAYS - 0.5) * (how.spread > 0 ? how.spread : 2 * BENCH_PI);
        it.moves[ray] = (hm_vec){how.radius * cos(angle), how.radius * sin(angle)};
    }
    hm_world *world = how.bodies ? populate(&it, how.bodies, &random) : NULL;
    it.world = world;
    race_rays(name.text, &it, how.target);
    if (how.target > 0) {
        it.first_eye = slowest_eye(&it);
        race_rays(bench_name_of("%s, slowest eye", name.text).text, &it, 0);
    }
    hm_world_free(world);
    hm_shape_release(head);
    hm_shape_release(ground);
}

static size_t outline_screen(void *shape) {
    return hm_shape_edges(shape, NULL, &(hm_box){0, 0, 640, 360}, 0.25, edges, MOST_CORNERS, NULL);
}

/* The peer is a mask of just what is in the view. */
static void time_edges(void) {
    const char *name = "edges of a 640 x 360 view of the terrain";
    if (!bench_wanted(name)) {
        return;
    }
    hm_shape *terrain = scenery_new(SCENERY_TERRAIN, 1);
    hm_shape *screen = hm_mask_new(640, 360, NULL);
    hm_mask_paint(screen, terrain, NULL, NULL, NULL);
    double time[2];
    bench_race((bench_job[]){{outline_screen, terrain, 1}, {outline_screen, screen, 1}}, 2, time);
    bench_report_cost(name, time[0] / 1000, time[1] / 1000, "us", 0);
    hm_shape_release(screen);
    hm_shape_release(terrain);
}

int main(int argc, char **argv) {
    static const variation variations[] = {
        {", rotated", .radius = 400, .turn = 0.4},
        {", 30 degree cone", .radius = 400, .spread = BENCH_PI / 6},
        {", radius 100", .radius = 100},
        {", radius 2000", .radius = 2000},
        {", 1,000 bodies", .radius = 400, .bodies = 1000},
        {", 20,000 bodies", .radius = 400, .bodies = 20000}};
    bench_start(argc, argv, "Sight at radius 400 against 720 rays; edges against the view alone");
    for (scenery_kind kind = 0; kind < SCENERY_KINDS; kind++) {
        time_sight(kind, (variation){"", .radius = 400, .target = kind <= SCENERY_TILES});
    }
    for (size_t i = 0; i < sizeof variations / sizeof *variations; i++) {
        time_sight(SCENERY_TERRAIN, variations[i]);
        time_sight(SCENERY_TILES, variations[i]);
    }
    time_edges();
    return 0;
}
