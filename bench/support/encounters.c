#include "support/encounters.h"

#include "support/scenery.h"
#include "support/sprites.h"

#include <math.h>

const char *const body_names[BODY_KINDS] = {"point",   "circle",  "box",    "capsule",
                                            "ellipse", "concave", "sprite", "group"};
const char *const question_names[QUESTION_COUNT] = {"overlaps", "contains", "push",
                                                    "area",     "distance", "sweep"};

static hm_shape *star_new(double size) {
    enum {
        CORNERS = 14
    };
    hm_vec corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        double angle = 2 * BENCH_PI * i / CORNERS;
        double radius = size * (i % 2 ? 0.8 : 1.5);
        corners[i] = (hm_vec){radius * cos(angle), radius * sin(angle)};
    }
    return hm_polygon(corners, CORNERS, NULL);
}

static hm_shape *group_new(size_t variant, double size) {
    const hm_shape *members[] = {bench_body(BODY_CIRCLE, variant), bench_body(BODY_BOX, variant),
                                 bench_body(BODY_CAPSULE, variant),
                                 bench_body(BODY_SPRITE, variant)};
    const hm_pose poses[] = {hm_pose_at(0, -size), hm_pose_at(-size / 2, 0), hm_pose_at(size, 0),
                             hm_pose_at(-2 * size, size)};
    return hm_group(members, poses, 4, NULL);
}

static const hm_shape *body_new(body_kind kind, size_t variant) {
    double size = 8 + 1.5 * (double)variant;
    const sprite_class *medium = bench_sprites(MEDIUM_SPRITES);
    switch (kind) {
    case BODY_POINT:
        return hm_point(0, 0, NULL);
    case BODY_CIRCLE:
        return hm_circle(0, 0, size, NULL);
    case BODY_BOX:
        return hm_rect(0, 0, size, 2 * size, NULL);
    case BODY_CAPSULE:
        return hm_capsule(0, 0, 0, size, size / 2, NULL);
    case BODY_ELLIPSE:
        return hm_ellipse(0, 0, size, size / 2, NULL);
    case BODY_CONCAVE:
        return star_new(size);
    case BODY_SPRITE:
        if (!medium->count) {
            bench_fail("the sprite folder has no medium sprite");
        }
        return medium->sprites[variant * medium->count / BODY_VARIANTS].mask;
    default:
        return group_new(variant, size);
    }
}

const hm_shape *bench_body(body_kind kind, size_t variant) {
    static const hm_shape *made[BODY_KINDS][BODY_VARIANTS];
    if (!made[kind][variant]) {
        made[kind][variant] = body_new(kind, variant);
    }
    return made[kind][variant];
}

static hm_pose spun_at(bench_random *random, const hm_shape *shape, hm_vec middle, double scale) {
    hm_box box;
    hm_shape_bounds(shape, NULL, &box, NULL);
    return hm_pose_make(middle.x, middle.y, bench_uniform(random, 0, 2 * BENCH_PI), scale, scale,
                        box.x + box.width / 2, box.y + box.height / 2);
}

static hm_pose stepped(const hm_pose *pose, hm_vec step, double steps) {
    return (hm_pose){
        pose->a, pose->b, pose->c, pose->d, pose->x + step.x * steps, pose->y + step.y * steps};
}

/* Brings a in from its start until it touches. False unless it had a clear run first. */
static bool run_up(encounter *pair, const hm_pose *start) {
    const double steps = 260;
    const double least_steps = 40;
    hm_hit hit;
    hm_sweep(pair->a, start, (hm_vec){pair->step.x * steps, pair->step.y * steps}, pair->b,
             &pair->at_b, (hm_vec){0, 0}, &hit, NULL);
    pair->touching = stepped(start, pair->step, hit.time * steps);
    return hit.time * steps > least_steps;
}

static void begin_encounter(bench_random *random, encounter *pair, body_kind a, double unit) {
    double heading = bench_uniform(random, 0, 2 * BENCH_PI);
    pair->a = bench_body(a, bench_index(random, BODY_VARIANTS));
    pair->step = (hm_vec){unit * cos(heading), unit * sin(heading)};
    pair->offset = bench_uniform(random, 0, 1);
}

void encounters_of_bodies(encounters *made, body_kind a, body_kind b) {
    bench_random random = {1};
    for (encounter *pair = made->pairs; pair < made->pairs + ENCOUNTER_COUNT;) {
        begin_encounter(&random, pair, a, 1);
        pair->b = bench_body(b, bench_index(&random, BODY_VARIANTS));
        pair->at_b = spun_at(&random, pair->b, (hm_vec){0, 0}, 1);
        hm_pose start =
            spun_at(&random, pair->a, (hm_vec){-220 * pair->step.x, -220 * pair->step.y}, 1);
        pair += run_up(pair, &start);
    }
}

void encounters_in_level(encounters *made, body_kind a, const hm_shape *level, double unit) {
    bench_random random = {2};
    for (encounter *pair = made->pairs; pair < made->pairs + ENCOUNTER_COUNT;) {
        begin_encounter(&random, pair, a, unit);
        pair->b = level;
        pair->at_b = hm_pose_at(0, 0);
        double x = bench_uniform(&random, 0.15, 0.85) * SCENERY_SIDE * unit;
        double y = bench_uniform(&random, 0.15, 0.85) * SCENERY_SIDE * unit;
        hm_pose start = spun_at(&random, pair->a, (hm_vec){x, y}, unit);
        pair += run_up(pair, &start);
    }
}

void encounters_transform(encounters *all, const hm_pose *pose) {
    hm_pose linear = {pose->a, pose->b, pose->c, pose->d, 0, 0};
    for (encounter *pair = all->pairs; pair < all->pairs + ENCOUNTER_COUNT; pair++) {
        pair->touching = hm_pose_compose(pose, &pair->touching);
        pair->at_b = hm_pose_compose(pose, &pair->at_b);
        pair->step = hm_pose_apply(&linear, pair->step);
    }
}

static bool ask(const encounter *pair, pair_question question) {
    double steps = question == ASK_OVERLAPS  ? 4 * pair->offset - 2
                   : question < ASK_DISTANCE ? 0.05 + 1.95 * pair->offset
                                             : -1 - 20 * pair->offset;
    hm_pose at_a = stepped(&pair->touching, pair->step, steps);
    hm_push_result push;
    hm_shared_result shared;
    hm_distance_result distance;
    hm_hit hit;
    switch (question) {
    case ASK_OVERLAPS:
        return hm_overlaps(pair->a, &at_a, pair->b, &pair->at_b);
    case ASK_CONTAINS:
        return hm_contains(pair->b, &pair->at_b, pair->a, &at_a);
    case ASK_PUSH:
        return hm_push(pair->a, &at_a, pair->b, &pair->at_b, &push, NULL);
    case ASK_AREA:
        return hm_shared(pair->a, &at_a, pair->b, &pair->at_b, &shared, NULL);
    case ASK_DISTANCE:
        return hm_distance(pair->a, &at_a, pair->b, &pair->at_b, HM_NO_LIMIT, &distance, NULL);
    default:
        return hm_sweep(pair->a, &at_a, (hm_vec){16 * pair->step.x, 16 * pair->step.y}, pair->b,
                        &pair->at_b, (hm_vec){0, 0}, &hit, NULL);
    }
}

static size_t ask_all(void *context) {
    const encounters *all = context;
    size_t found = 0;
    for (size_t i = 0; i < ENCOUNTER_COUNT; i++) {
        found += ask(&all->pairs[i], all->question);
    }
    return found;
}

bench_job encounters_job(encounters *all, pair_question question) {
    all->question = question;
    return (bench_job){ask_all, all, ENCOUNTER_COUNT};
}
