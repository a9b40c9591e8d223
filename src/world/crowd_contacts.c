#include "world/crowd_contacts.h"

#include "base/alloc.h"
#include "base/compiler.h"
#include "base/radix_sort.h"
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"
#include "world/ignored_pairs.h"

#define CROWD_PROXY_BATCH 256U
/* How far a body is pressed into one that it touches, to find their normal. */
#define TOUCH_PROBE_DEPTH (100 * HM_TOUCH)

static hm_vec crowd_body_centre(const hm_crowd_buffers *crowd, uint32_t entry) {
    return vec_add(pose_origin(&crowd->poses[entry]), crowd->bodies[entry].centre);
}

/* ---- Near pairs ---- */

static void place_crowd_proxies(hm_world *world, uint32_t count) {
    hm_crowd_buffers *crowd = &world->crowd;
    for (uint32_t entry = count; entry < crowd->proxy_count; entry++) {
        hm_broadphase_remove(crowd->broadphase, entry);
    }
    crowd->proxy_count = count;
    for (uint32_t entry = 0; entry < count;) {
        hm_proxy_move moves[CROWD_PROXY_BATCH];
        size_t batched = 0;
        for (; entry < count && batched < CROWD_PROXY_BATCH; entry++) {
            const hm_crowd_body *body = &crowd->bodies[entry];
            const hm_body_core *core = &world->state.cores[body->slot];
            hm_vec centre = crowd_body_centre(crowd, entry);
            hm_aabb box = {vec_sub(centre, body->half_size), vec_add(centre, body->half_size)};
            hm_broadphase_add(crowd->broadphase, entry,
                              (hm_proxy_filter){core->layers, core->ignores, false});
            moves[batched++] = (hm_proxy_move){
                body->is_absent ? fbox_none()
                                : fbox_around(aabb_grown(box, crowd_body_margin(body))),
                entry, false};
        }
        hm_broadphase_move(crowd->broadphase, moves, batched);
    }
}

typedef struct {
    hm_world *world;
    int entry_bits;
    hm_error *error;
    bool failed;
} crowd_pair_search;

/* Keys sort by b - a first, so that pairs in a row seldom share a body, and the processor can
 * work on several at once. The keys' array has as many spare, for sorting. */
static bool list_crowd_pairs(void *context, const hm_pair_batch *batch) {
    crowd_pair_search *search = context;
    hm_crowd_buffers *crowd = &search->world->crowd;
    size_t needed = crowd->pair_count + batch->candidate_count;
    search->failed =
        search->failed ||
        !(needed <= search->world->max_pairs
              ? hm_reserve(&crowd->pair_keys, &crowd->pair_capacity, 2 * needed,
                           sizeof *crowd->pair_keys, search->error)
              : hm_fail(search->error, HM_ERROR_LIMIT,
                        "the crowd has more than max_pairs (%zu) pairs", search->world->max_pairs));
    for (size_t i = 0; !search->failed && i < batch->candidate_count; i++) {
        hm_proxy_pair pair = batch->candidates[i];
        crowd->pair_keys[crowd->pair_count++] =
            (uint64_t)(pair.b - pair.a) << search->entry_bits | pair.a;
    }
    return !search->failed;
}

/* ---- Their contacts ---- */

/* A fixed, scattered point for each entry, so that circles on one spot spread out all round. */
static hm_vec scatter_of_entry(uint32_t entry) {
    return vec(entry * 0xC13FA9A9U, entry * 0x91E10DA5U);
}

static bool measure_crowd_circles(const hm_crowd_buffers *crowd, double margin,
                                  hm_crowd_contact *contact) {
    hm_vec apart =
        vec_sub(crowd_body_centre(crowd, contact->a), crowd_body_centre(crowd, contact->b));
    double distance = vec_length(apart);
    contact->gap =
        distance - (crowd->bodies[contact->a].half_size.x + crowd->bodies[contact->b].half_size.x);
    contact->normal =
        distance > HM_TOUCH
            ? vec_scale(apart, 1 / distance)
            : vec_unit(vec_sub(scatter_of_entry(contact->a), scatter_of_entry(contact->b)));
    return contact->gap <= margin;
}

static push_outcome measure_crowd_shapes(const hm_crowd_buffers *crowd, double margin,
                                         hm_crowd_contact *contact) {
    hm_placed a = placed(crowd->bodies[contact->a].shape, &crowd->poses[contact->a]);
    hm_placed b = placed(crowd->bodies[contact->b].shape, &crowd->poses[contact->b]);
    hm_push_result push = {0};
    push_outcome outcome = hm_pair_push(a, b, &push);
    contact->normal = push.normal;
    contact->gap = -push.depth;
    hm_distance_result nearest;
    if (outcome != PUSH_NONE || !hm_pair_distance(a, b, margin, &nearest)) {
        return outcome;
    }
    contact->gap = nearest.distance;
    if (nearest.distance > 0) {
        contact->normal = vec_unit(vec_sub(nearest.on_a, nearest.on_b));
        return PUSH_FOUND;
    }
    hm_vec toward = vec_unit(
        vec_sub(crowd_body_centre(crowd, contact->b), crowd_body_centre(crowd, contact->a)));
    hm_pose pressed;
    outcome =
        hm_pair_push(placed_moved(a, vec_scale(toward, TOUCH_PROBE_DEPTH), &pressed), b, &push);
    contact->normal = push.normal;
    return outcome;
}

/* There must be room for it. */
static bool add_crowd_contact(hm_world *world, uint32_t first, uint32_t second, hm_error *error) {
    hm_crowd_buffers *crowd = &world->crowd;
    const hm_crowd_body *a = &crowd->bodies[first];
    const hm_crowd_body *b = &crowd->bodies[second];
    double inverse_weights = a->inverse_weight + b->inverse_weight;
    if (inverse_weights == 0 || bodies_ignore_each_other(&world->state, a->slot, b->slot)) {
        return true;
    }
    hm_crowd_contact *contact = &crowd->contacts[crowd->contact_count];
    contact->a = first;
    contact->b = second;
    contact->share_of_a = a->inverse_weight / inverse_weights;
    contact->correction = 0;
    double margin = crowd_body_margin(a) + crowd_body_margin(b);
    if (a->is_circle && b->is_circle) {
        crowd->contact_count += measure_crowd_circles(crowd, margin, contact);
        return true;
    }
    push_outcome outcome = measure_crowd_shapes(crowd, margin, contact);
    crowd->contact_count += outcome == PUSH_FOUND;
    return hm_check_push(outcome, error);
}

bool hm_find_crowd_contacts(hm_world *world, uint32_t count, hm_error *error) {
    hm_crowd_buffers *crowd = &world->crowd;
    place_crowd_proxies(world, count);
    if (!hm_broadphase_rebuild(crowd->broadphase, error)) {
        return false;
    }
    crowd_pair_search search = {world, highest_bit(count) + 1, error, false};
    hm_broadphase_find_pairs(crowd->broadphase, list_crowd_pairs, &search);
    if (search.failed || crowd->pair_count == 0) {
        return !search.failed;
    }
    bool good =
        hm_reserve(&crowd->contacts, &crowd->contact_capacity,
                   crowd->contact_count + crowd->pair_count, sizeof *crowd->contacts, error);
    const uint64_t *keys = hm_radix_sort(crowd->pair_keys, crowd->pair_keys + crowd->pair_count,
                                         (uint32_t)crowd->pair_count);
    for (size_t i = 0; good && i < crowd->pair_count; i++) {
        uint32_t a = (uint32_t)keys[i] & ((1U << search.entry_bits) - 1);
        good = add_crowd_contact(world, a, a + (uint32_t)(keys[i] >> search.entry_bits), error);
    }
    return good;
}

/* ---- The solver ---- */

void hm_relax_crowd(hm_crowd_buffers *crowd, double relaxation) {
    hm_vec *pushes = crowd->pushes;
    for (size_t i = 0; i < crowd->contact_count; i++) {
        hm_crowd_contact *contact = &crowd->contacts[i];
        hm_vec a = pushes[contact->a];
        hm_vec b = pushes[contact->b];
        hm_vec normal = contact->normal;
        double gap = contact->gap + vec_dot(normal, vec_sub(a, b));
        double step = max_of(-relaxation * gap, -contact->correction);
        double step_of_a = step * contact->share_of_a;
        contact->correction += step;
        pushes[contact->a] = vec_along(a, normal, step_of_a);
        pushes[contact->b] = vec_along(b, normal, step_of_a - step);
    }
}
