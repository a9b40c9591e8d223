#include "support/sprite_pairs.h"

#include <math.h>
#include <stdlib.h>

const char *const spread_names[SPREAD_COUNT] = {"scattered", "grazing"};
const char *const posing_names[POSING_COUNT] = {"whole", "fractional", "turned", "uneven"};

/* A sprite with its image's centre at the origin. */
typedef struct {
    const hm_shape *mask;
    hm_shape *rectangle;
    hm_pose pose;
    hm_vec reach; /* of the placed rectangle, on each axis */
} centred_sprite;

static centred_sprite centre_sprite(const bench_sprite *sprite, pair_posing posing,
                                    bench_random *random) {
    double width = sprite->pixels.width;
    double height = sprite->pixels.height;
    double angle = posing >= TURNED ? bench_uniform(random, 0, 2 * BENCH_PI) : 0;
    double scale_x = posing == UNEVEN ? exp2(bench_uniform(random, -1, 1)) : 1;
    double scale_y = posing == UNEVEN ? exp2(bench_uniform(random, -1, 1)) : 1;
    hm_pose pose = hm_pose_make(0, 0, angle, scale_x, scale_y, width / 2, height / 2);
    hm_vec reach = {(fabs(pose.a) * width + fabs(pose.c) * height) / 2,
                    (fabs(pose.b) * width + fabs(pose.d) * height) / 2};
    return (centred_sprite){sprite->mask, hm_rect(0, 0, width, height, NULL), pose, reach};
}

typedef struct {
    centred_sprite a, b;
    pair_posing posing;
    hm_vec centre; /* of a */
    hm_pose at_a, at_b;
} pair_draft;

static hm_pose centred_at(const centred_sprite *sprite, double x, double y, pair_posing posing) {
    hm_pose pose = sprite->pose;
    pose.x = posing == WHOLE ? round(pose.x + x) : pose.x + x;
    pose.y = posing == WHOLE ? round(pose.y + y) : pose.y + y;
    return pose;
}

static void put_b(pair_draft *draft, double x, double y) {
    draft->at_b = centred_at(&draft->b, draft->centre.x + x, draft->centre.y + y, draft->posing);
}

/* How far apart the centres can be on each axis while the rectangles meet. */
static hm_vec meeting_reach(const pair_draft *draft) {
    return (hm_vec){draft->a.reach.x + draft->b.reach.x + 1,
                    draft->a.reach.y + draft->b.reach.y + 1};
}

static bool scatter(pair_draft *draft, bench_random *random) {
    hm_vec reach = meeting_reach(draft);
    do {
        double x = bench_uniform(random, -reach.x, reach.x);
        double y = bench_uniform(random, -reach.y, reach.y);
        put_b(draft, x, y);
    } while (!hm_overlaps(draft->a.rectangle, &draft->at_a, draft->b.rectangle, &draft->at_b));
    return true;
}

static bool overlaps_at(pair_draft *draft, hm_vec direction, double distance) {
    put_b(draft, direction.x * distance, direction.y * distance);
    return hm_overlaps(draft->a.mask, &draft->at_a, draft->b.mask, &draft->at_b);
}

/* False if b passes a without touching it. */
static bool graze(pair_draft *draft, bench_random *random) {
    double angle = bench_uniform(random, 0, 2 * BENCH_PI);
    hm_vec direction = {cos(angle), sin(angle)};
    hm_vec reach = meeting_reach(draft);
    double start = fmin(reach.x / fabs(direction.x), reach.y / fabs(direction.y));
    double contact = start;
    while (!overlaps_at(draft, direction, contact)) {
        if (--contact < -start) {
            return false;
        }
    }
    for (int halvings = 1; halvings <= 4; halvings++) {
        double step = ldexp(1, -halvings);
        contact += overlaps_at(draft, direction, contact + step) ? step : 0;
    }
    double distance = contact + bench_uniform(random, -2, 2);
    put_b(draft, direction.x * distance, direction.y * distance);
    return true;
}

static bool draw_pair(sprite_pairs *pairs, size_t i, pair_spread spread, pair_posing posing,
                      bench_random *random) {
    pairs->sprite_a[i] = bench_index(random, pairs->from->count);
    pairs->sprite_b[i] = bench_index(random, pairs->from->count);
    pair_draft draft = {.posing = posing};
    draft.a = centre_sprite(&pairs->from->sprites[pairs->sprite_a[i]], posing, random);
    draft.b = centre_sprite(&pairs->from->sprites[pairs->sprite_b[i]], posing, random);
    draft.centre.x = bench_uniform(random, 0, 1920);
    draft.centre.y = bench_uniform(random, 0, 1080);
    draft.at_a = centred_at(&draft.a, draft.centre.x, draft.centre.y, posing);
    bool placed = spread == SCATTERED ? scatter(&draft, random) : graze(&draft, random);
    pairs->a[i] = draft.a.mask;
    pairs->b[i] = draft.b.mask;
    pairs->at_a[i] = draft.at_a;
    pairs->at_b[i] = draft.at_b;
    hm_shape_release(draft.a.rectangle);
    hm_shape_release(draft.b.rectangle);
    return placed;
}

sprite_pairs sprite_pairs_new(const sprite_class *from, pair_spread spread, pair_posing posing,
                              size_t count) {
    sprite_pairs pairs = {.from = from,
                          .count = count,
                          .a = bench_alloc(count, sizeof *pairs.a),
                          .b = bench_alloc(count, sizeof *pairs.b),
                          .at_a = bench_alloc(count, sizeof *pairs.at_a),
                          .at_b = bench_alloc(count, sizeof *pairs.at_b),
                          .sprite_a = bench_alloc(count, sizeof *pairs.sprite_a),
                          .sprite_b = bench_alloc(count, sizeof *pairs.sprite_b),
                          .results = bench_alloc(count, sizeof *pairs.results)};
    bench_random random = {1};
    for (size_t i = 0; i < count;) {
        i += draw_pair(&pairs, i, spread, posing, &random);
    }
    return pairs;
}

void sprite_pairs_free(sprite_pairs *pairs) {
    free(pairs->a);
    free(pairs->b);
    free(pairs->at_a);
    free(pairs->at_b);
    free(pairs->sprite_a);
    free(pairs->sprite_b);
    free(pairs->results);
}

static size_t count_overlaps(void *context) {
    const sprite_pairs pairs = *(const sprite_pairs *)context;
    size_t hits = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        hits += hm_overlaps(pairs.a[i], &pairs.at_a[i], pairs.b[i], &pairs.at_b[i]);
    }
    return hits;
}

bench_job sprite_pairs_overlap_job(sprite_pairs *pairs) {
    return (bench_job){count_overlaps, pairs, pairs->count};
}
