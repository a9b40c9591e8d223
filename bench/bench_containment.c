/* Containment where it holds, and areas where the overlap is deep. */
#include "support/encounters.h"
#include "support/scenery.h"

#include <math.h>
#include <stdlib.h>

enum {
    NOISE_SIDE = 512,
    NOISE_CALLS = 50,
    PLACE_COUNT = 200
};

static size_t masks_shared(void *masks) {
    hm_shape **pair = masks;
    size_t sum = 0;
    for (int i = 0; i < NOISE_CALLS; i++) {
        sum += hm_shared(pair[0], NULL, pair[1], NULL, &(hm_shared_result){0}, NULL);
    }
    return sum;
}

static size_t masks_contain(void *masks) {
    hm_shape **pair = masks;
    size_t sum = 0;
    for (int i = 0; i < NOISE_CALLS; i++) {
        sum += hm_contains(pair[0], NULL, pair[1], NULL);
    }
    return sum;
}

static size_t masks_relate(void *masks) {
    hm_shape **pair = masks;
    size_t sum = 0;
    for (int i = 0; i < NOISE_CALLS; i++) {
        sum += hm_relate(pair[0], NULL, pair[1], NULL, NULL);
    }
    return sum;
}

static void race(const char *name, bench_job ours, bench_job peer, double most) {
    double times[2];
    if (bench_wanted(name)) {
        bench_race((bench_job[]){ours, peer}, 2, times);
        bench_report_cost(name, times[0], times[1], "ns", most);
    }
}

/* A mask of noise and its copy: every pixel has to be compared. */
static void run_aligned_masks(void) {
    bench_random random = {1};
    hm_shape *masks[2] = {hm_mask_new(NOISE_SIDE, NOISE_SIDE, NULL), NULL};
    for (int i = 0; i < NOISE_SIDE * NOISE_SIDE; i++) {
        hm_mask_set(masks[0], i % NOISE_SIDE, i / NOISE_SIDE, bench_uniform(&random, 0, 1) < 0.55,
                    NULL, NULL);
    }
    masks[1] = hm_shape_copy(masks[0], false, NULL);
    bench_job shared = {masks_shared, masks, NOISE_CALLS};
    race("aligned masks: contains, against shared", (bench_job){masks_contain, masks, NOISE_CALLS},
         shared, 2);
    race("aligned masks: relate, against shared", (bench_job){masks_relate, masks, NOISE_CALLS},
         shared, 3);
    hm_shape_release(masks[0]);
    hm_shape_release(masks[1]);
}

typedef struct {
    const hm_shape *ground;
    const hm_shape *bodies[PLACE_COUNT];
    hm_pose poses[PLACE_COUNT];
} placements;

static size_t bodies_within(void *context) {
    const placements *all = context;
    size_t count = 0;
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        count += hm_contains(all->ground, NULL, all->bodies[i], &all->poses[i]);
    }
    return count;
}

static size_t bodies_shared(void *context) {
    const placements *all = context;
    size_t count = 0;
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        count += hm_shared(all->ground, NULL, all->bodies[i], &all->poses[i],
                           &(hm_shared_result){0}, NULL);
    }
    return count;
}

/* Rotated bodies at random places that overlap the ground, and are wholly inside it or not. */
static void place_bodies(placements *all, body_kind kind, bool inside) {
    bench_random random = {2};
    for (size_t i = 0; i < PLACE_COUNT;) {
        double x = bench_uniform(&random, 0, SCENERY_SIDE);
        double y = bench_uniform(&random, 0, SCENERY_SIDE);
        all->bodies[i] = bench_body(kind, i % BODY_VARIANTS);
        all->poses[i] = hm_pose_make(x, y, bench_uniform(&random, 0, 2 * BENCH_PI), 1, 1, 0, 0);
        uint32_t relations = hm_relate(all->ground, NULL, all->bodies[i], &all->poses[i], NULL);
        i += (relations & HM_OVERLAPS) && (relations & HM_CONTAINS ? inside : !inside);
    }
}

static void run_ground(const char *name, hm_shape *ground) {
    static const body_kind kinds[] = {BODY_CIRCLE, BODY_BOX, BODY_SPRITE, BODY_GROUP};
    static placements all;
    all.ground = ground;
    for (size_t i = 0; i < 2 * sizeof kinds / sizeof *kinds; i++) {
        bool inside = i % 2 == 0;
        bench_name row = bench_name_of("%s %s %s", body_names[kinds[i / 2]],
                                       inside ? "inside" : "partly in", name);
        bench_name contains = bench_name_of("%s: contains", row.text);
        bench_name area = bench_name_of("%s: area", row.text);
        if (bench_wanted(contains.text) || bench_wanted(area.text)) {
            place_bodies(&all, kinds[i / 2], inside);
            race(contains.text, (bench_job){bodies_within, &all, PLACE_COUNT}, bench_unit_job(), 0);
            race(area.text, (bench_job){bodies_shared, &all, PLACE_COUNT}, bench_unit_job(), 0);
        }
    }
    hm_shape_release(ground);
}

static hm_shape *star_new(void) {
    hm_vec corners[40];
    for (int i = 0; i < 40; i++) {
        double radius = i % 2 ? 500 : 900;
        corners[i] = (hm_vec){1024 + radius * cos(i * BENCH_PI / 20),
                              1024 + radius * sin(i * BENCH_PI / 20)};
    }
    return hm_polygon(corners, 40, NULL);
}

/* Slabs that overlap at their ends. */
static hm_shape *slabs_new(void) {
    hm_shape *slab = hm_rect(0, 0, 520, 300, NULL);
    const hm_shape *members[16];
    hm_pose poses[16];
    for (int i = 0; i < 16; i++) {
        members[i] = slab;
        poses[i] = hm_pose_at(500 * (i & 3), 500 * (i >> 2));
    }
    hm_shape *group = hm_group(members, poses, 16, NULL);
    hm_shape_release(slab);
    return group;
}

typedef struct {
    hm_shape *grid, *cover;
    int32_t *members;
    size_t count;
} member_job;

static size_t list_members(void *context) {
    const member_job *job = context;
    return hm_overlapping_members(job->grid, NULL, job->cover, NULL, job->members, job->count,
                                  NULL);
}

/* A box over every cell of a full grid. */
static member_job member_job_new(int32_t side) {
    size_t count = (size_t)side * (size_t)side;
    uint32_t *cells = bench_alloc(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        cells[i] = 1;
    }
    hm_tiles_options options = {
        .columns = side, .rows = side, .cell_width = 1, .cell_height = 1, .cells = cells};
    member_job job = {hm_tiles(&options, NULL), hm_rect(0, 0, side, side, NULL),
                      bench_alloc(count, sizeof(int32_t)), count};
    free(cells);
    return job;
}

static void run_members(void) {
    const char *name = "overlapping members, each: 512 beside 64 wide";
    if (!bench_wanted(name)) {
        return;
    }
    member_job jobs[2] = {member_job_new(512), member_job_new(64)};
    double times[2];
    bench_race((bench_job[]){{list_members, &jobs[0], jobs[0].count},
                             {list_members, &jobs[1], jobs[1].count}},
               2, times);
    bench_report_cost(name, times[0], times[1], "ns", 2);
    for (int i = 0; i < 2; i++) {
        hm_shape_release(jobs[i].grid);
        hm_shape_release(jobs[i].cover);
        free(jobs[i].members);
    }
}

int main(int argc, char **argv) {
    static const scenery_kind levels[] = {SCENERY_TERRAIN, SCENERY_TILES, SCENERY_ART_TILES,
                                          SCENERY_SLOPED_TILES};
    bench_start(argc, argv,
                "Containment and deep areas, against pygame's aligned pair unless stated");
    run_aligned_masks();
    run_members();
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        run_ground(scenery_names[levels[i]], scenery_new(levels[i], 1));
    }
    run_ground("a polygon", star_new());
    run_ground("a group", slabs_new());
    return 0;
}
