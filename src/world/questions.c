/* Asking the world. Ties go to the lower id, so no answer depends on the state of the indexes. */
#include "base/error.h"
#include "world/shortlist.h"
#include "world/world.h"

/* Enough cache lines for a convex shape, asked for together instead of one after another. */
#define SHAPE_LINES_FETCHED 5

typedef struct world_question world_question;

struct world_question {
    const hm_world *world;
    const hm_shape *shape; /* NULL for a point or ray */
    const hm_pose *pose;
    hm_probe probe;
    void (*consider)(world_question *question, const hm_body_core *body, hm_id id);
    hm_id skip;
    hm_shortlist list;
    hm_id best;
    hm_hit hit;
    hm_distance_result distance;
};

static bool consider_slot(void *context, uint32_t slot) {
    world_question *question = context;
    hm_id id = id_in_slot(question->world, slot);
    if (id != question->skip) {
        const hm_body_core *body = &question->world->cores[slot];
        for (size_t line = 0; line < SHAPE_LINES_FETCHED; line++) {
            HM_PREFETCH((const char *)body->shape + 64 * line);
        }
        question->consider(question, body, id);
    }
    return true;
}

static bool put_question(world_question *question, const hm_filter *filter, hm_error *error) {
    hm_filter chosen;
    if (!hm_check_given(question->world, "world", error) ||
        !hm_read_options(&chosen, sizeof chosen, HM_FIRST_FILTER_SIZE, filter, "filter", error) ||
        !hm_world_catch_up(question->world, error)) {
        return false;
    }
    clear_error(error);
    question->skip = chosen.skip;
    if (!aabb_is_none(question->probe.box)) {
        hm_world_search(question->world, &question->probe,
                        chosen.layers ? chosen.layers : UINT32_MAX, consider_slot, question);
    }
    return true;
}

static bool ask_with_shape(world_question *question, const hm_shape *shape, const hm_pose *pose,
                           hm_error *error) {
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error)) {
        return false;
    }
    question->shape = shape;
    question->pose = pose_or_identity(pose);
    question->probe.box =
        aabb_is_none(shape->box) ? aabb_none() : pose_box(question->pose, shape->box);
    return true;
}

static bool ask_with_point(world_question *question, hm_vec point, const char *name,
                           hm_error *error) {
    question->probe.box = (hm_aabb){point, point};
    return hm_check_point(point, name, error);
}

/* ---- Lists of bodies ---- */

static bool id_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const hm_id *)a < *(const hm_id *)b;
}

static size_t list_bodies(world_question *question, const hm_filter *filter, hm_id *ids,
                          size_t capacity, hm_error *error) {
    question->list = (hm_shortlist){ids, capacity, sizeof *ids, id_is_lower, 0};
    bool asked = (capacity == 0 || hm_check_given(ids, "ids", error)) &&
                 put_question(question, filter, error);
    return asked ? hm_shortlist_finish(&question->list) : 0;
}

/* A point on an edge belongs to the body that lies toward +x and +y, as with pixels. The step is
 * clear of the band where touching is unsure, and along no slope that a game is likely to have. */
static void consider_point(world_question *question, const hm_body_core *body, hm_id id) {
    const hm_shape *point = question->shape;
    const hm_pose *pose = question->pose;
    hm_pose stepped = pose_moved(pose, vec(2e-4, 1.8274e-4));
    bool is_line = body->shape->has_thin && body->shape->form == FORM_CONVEX;
    if (hm_overlaps(point, pose, body->shape, &body->pose) ||
        (hm_intersects(point, pose, body->shape, &body->pose) &&
         (is_line || hm_overlaps(point, &stepped, body->shape, &body->pose)))) {
        hm_shortlist_offer(&question->list, &id);
    }
}

size_t hm_world_at_point(const hm_world *world, hm_vec point, const hm_filter *filter, hm_id *ids,
                         size_t capacity, hm_error *error) {
    static const hm_shape origin = {.form = FORM_CONVEX,
                                    .kind = HM_KIND_POINT,
                                    .is_convex = true,
                                    .has_thin = true,
                                    .as.convex.count = 1};
    hm_pose pose = pose_moved(&identity_pose, point);
    world_question question = {
        .world = world, .shape = &origin, .pose = &pose, .consider = consider_point};
    return ask_with_point(&question, point, "point", error)
               ? list_bodies(&question, filter, ids, capacity, error)
               : 0;
}

static void consider_overlap(world_question *question, const hm_body_core *body, hm_id id) {
    if (hm_overlaps(question->shape, question->pose, body->shape, &body->pose)) {
        hm_shortlist_offer(&question->list, &id);
    }
}

size_t hm_world_overlapping(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                            const hm_filter *filter, hm_id *ids, size_t capacity, hm_error *error) {
    world_question question = {.world = world, .consider = consider_overlap};
    return ask_with_shape(&question, shape, pose, error)
               ? list_bodies(&question, filter, ids, capacity, error)
               : 0;
}

static void consider_within(world_question *question, const hm_body_core *body, hm_id id) {
    if (hm_contains(question->shape, question->pose, body->shape, &body->pose)) {
        hm_shortlist_offer(&question->list, &id);
    }
}

size_t hm_world_within(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                       const hm_filter *filter, hm_id *ids, size_t capacity, hm_error *error) {
    world_question question = {.world = world, .consider = consider_within};
    return ask_with_shape(&question, shape, pose, error)
               ? list_bodies(&question, filter, ids, capacity, error)
               : 0;
}

/* ---- The nearest body ---- */

/* Makes a body the best so far if its time or distance beats the probe's limit. */
static bool takes_the_lead(world_question *question, hm_id id, double measure) {
    double limit = question->probe.limit;
    if (question->best && (measure > limit || (measure == limit && id > question->best))) {
        return false;
    }
    question->best = id;
    question->probe.limit = measure;
    return true;
}

static void consider_distance(world_question *question, const hm_body_core *body, hm_id id) {
    /* The slack keeps rounding from hiding a tie. */
    double limit = question->probe.limit + (question->best ? HM_TOUCH : 0);
    hm_distance_result result;
    if (hm_distance(question->shape, question->pose, body->shape, &body->pose, limit, &result,
                    NULL) &&
        takes_the_lead(question, id, result.distance)) {
        question->distance = result;
    }
}

hm_id hm_world_nearest(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                       double limit, const hm_filter *filter, hm_distance_result *result,
                       hm_error *error) {
    world_question question = {.world = world,
                               .probe = {.kind = PROBE_NEAR, .limit = min_of(limit, HM_NO_LIMIT)},
                               .consider = consider_distance};
    if (!(limit >= 0)) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "limit is %g, and must be 0 or more", limit);
    }
    if (!ask_with_shape(&question, shape, pose, error) || !put_question(&question, filter, error)) {
        return 0;
    }
    if (result) {
        *result = question.distance;
    }
    return question.best;
}

/* ---- Rays and sweeps ---- */

static bool cast_at_body(const world_question *question, const hm_body_core *body, hm_hit *hit) {
    const hm_probe *probe = &question->probe;
    return question->shape
               ? hm_sweep(question->shape, question->pose, probe->move, body->shape, &body->pose,
                          vec(0, 0), hit, NULL)
               : hm_ray(probe->box.min, probe->move, body->shape, &body->pose, hit, NULL);
}

static void consider_first_hit(world_question *question, const hm_body_core *body, hm_id id) {
    hm_hit hit;
    if (cast_at_body(question, body, &hit) && takes_the_lead(question, id, hit.time)) {
        question->hit = hit;
    }
}

static void consider_every_hit(world_question *question, const hm_body_core *body, hm_id id) {
    hm_body_hit found = {.id = id};
    if (cast_at_body(question, body, &found.hit)) {
        hm_shortlist_offer(&question->list, &found);
    }
}

static bool hit_is_earlier(const void *first, const void *second, const void *context) {
    (void)context;
    const hm_body_hit *a = first;
    const hm_body_hit *b = second;
    return a->hit.time != b->hit.time ? a->hit.time < b->hit.time : a->id < b->id;
}

static world_question cast_question(const hm_world *world, hm_vec move) {
    return (world_question){.world = world,
                            .probe = {.kind = PROBE_SWEEP, .move = move, .limit = 1}};
}

static hm_id find_first_hit(world_question *question, const hm_filter *filter, hm_hit *hit,
                            hm_error *error) {
    question->consider = consider_first_hit;
    if (!hm_check_move(question->probe.move, "move", error) ||
        !put_question(question, filter, error)) {
        return 0;
    }
    if (hit) {
        *hit = question->hit;
    }
    return question->best;
}

static size_t list_hits(world_question *question, const hm_filter *filter, hm_body_hit *hits,
                        size_t capacity, hm_error *error) {
    question->consider = consider_every_hit;
    question->list = (hm_shortlist){hits, capacity, sizeof *hits, hit_is_earlier, 0};
    bool asked = hm_check_move(question->probe.move, "move", error) &&
                 (capacity == 0 || hm_check_given(hits, "hits", error)) &&
                 put_question(question, filter, error);
    return asked ? hm_shortlist_finish(&question->list) : 0;
}

hm_id hm_world_ray(const hm_world *world, hm_vec from, hm_vec move, const hm_filter *filter,
                   hm_hit *hit, hm_error *error) {
    world_question question = cast_question(world, move);
    return ask_with_point(&question, from, "from", error)
               ? find_first_hit(&question, filter, hit, error)
               : 0;
}

hm_id hm_world_sweep(const hm_world *world, const hm_shape *shape, const hm_pose *pose, hm_vec move,
                     const hm_filter *filter, hm_hit *hit, hm_error *error) {
    world_question question = cast_question(world, move);
    return ask_with_shape(&question, shape, pose, error)
               ? find_first_hit(&question, filter, hit, error)
               : 0;
}

size_t hm_world_ray_all(const hm_world *world, hm_vec from, hm_vec move, const hm_filter *filter,
                        hm_body_hit *hits, size_t capacity, hm_error *error) {
    world_question question = cast_question(world, move);
    return ask_with_point(&question, from, "from", error)
               ? list_hits(&question, filter, hits, capacity, error)
               : 0;
}

size_t hm_world_sweep_all(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                          hm_vec move, const hm_filter *filter, hm_body_hit *hits, size_t capacity,
                          hm_error *error) {
    world_question question = cast_question(world, move);
    return ask_with_shape(&question, shape, pose, error)
               ? list_hits(&question, filter, hits, capacity, error)
               : 0;
}
