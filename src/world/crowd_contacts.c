#include "world/crowd_contacts.h"

#include "base/alloc.h"
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"
#include "world/crowd_pairs.h"
#include "world/ignored_pairs.h"

/* How far a body is pressed into one that it touches, to find their normal. */
#define TOUCH_PROBE_DEPTH (100 * HM_TOUCH)
/* Contacts in a row often share a body, and would wait for each other. So the solver takes them in
 * turn from this many parts of the list. */
#define CROWD_SOLVER_STREAMS 8

/* A fixed, scattered point for each entry, so that bodies on one spot spread out all round. */
static hm_vec scatter_of_entry(uint32_t entry) {
    return vec(entry * 0xC13FA9A9U, entry * 0x91E10DA5U);
}

static hm_vec scattered_normal(const hm_crowd_contact *contact) {
    return vec_unit(vec_sub(scatter_of_entry(contact->a), scatter_of_entry(contact->b)));
}

static bool measure_crowd_circles(hm_crowd_pair pair, hm_crowd_contact *contact) {
    hm_vec apart = vec_sub(pair.a->centre, pair.b->centre);
    double distance = vec_length(apart);
    double radii = pair.a->half_size.x + pair.b->half_size.x;
    contact->gap = distance - radii;
    contact->normal =
        distance > HM_TOUCH ? vec_scale(apart, 1 / distance) : scattered_normal(contact);
    return contact->gap <= CROWD_MARGIN * radii;
}

static hm_placed placed_crowd_body(const hm_world *world, uint32_t entry) {
    return placed(world->state.cores[world->crowd.bodies[entry].slot].shape,
                  &world->crowd.poses[entry]);
}

static HM_NOINLINE push_outcome measure_crowd_shapes(const hm_world *world, hm_crowd_pair pair,
                                                     hm_crowd_contact *contact) {
    hm_placed a = placed_crowd_body(world, contact->a);
    hm_placed b = placed_crowd_body(world, contact->b);
    hm_vec half_sizes = vec_add(pair.a->half_size, pair.b->half_size);
    double margin = CROWD_MARGIN * min_of(half_sizes.x, half_sizes.y);
    hm_vec tie_break = vec_equal(pair.a->centre, pair.b->centre)
                           ? vec_scale(scattered_normal(contact), HM_TOUCH)
                           : vec(0, 0);
    hm_pose moved;
    hm_push_result push = {0};
    push_outcome outcome = hm_pair_push(placed_moved(a, tie_break, &moved), b, &push);
    contact->normal = push.normal;
    contact->gap = -push.depth - vec_dot(push.normal, tie_break);
    hm_distance_result nearest;
    if (outcome != PUSH_NONE || !hm_pair_distance(a, b, margin, &nearest)) {
        return outcome;
    }
    contact->gap = nearest.distance;
    if (nearest.distance > 0) {
        contact->normal = vec_unit(vec_sub(nearest.on_a, nearest.on_b));
        return PUSH_FOUND;
    }
    hm_vec toward = vec_unit(vec_sub(pair.b->centre, pair.a->centre));

    outcome = hm_pair_push(placed_moved(a, vec_scale(toward, TOUCH_PROBE_DEPTH), &moved), b, &push);
    contact->normal = push.normal;
    return outcome;
}

typedef struct {
    hm_world *world;
    hm_error *error;
} crowd_contact_search;

static bool crowd_pair_is_ignored(const hm_world *world, hm_crowd_pair pair) {
    const hm_crowd_body *bodies = world->crowd.bodies;
    return pair.a->ignores_some &&
           bodies_ignore_each_other(&world->state, bodies[pair.a->entry].slot,
                                    bodies[pair.b->entry].slot);
}

static bool add_crowd_contacts(void *context, const hm_crowd_pair *pairs, size_t count) {
    const crowd_contact_search *search = context;
    const hm_world *world = search->world;
    hm_crowd_contacts *list = &search->world->crowd.contacts;
    size_t added = list->count;
    if (!hm_reserve(&list->items, &list->capacity, added + count, sizeof *list->items,
                    search->error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        hm_crowd_pair pair = pairs[i];
        double inverse_weights = pair.a->inverse_weight + pair.b->inverse_weight;
        if (inverse_weights == 0 || crowd_pair_is_ignored(world, pair)) {
            continue;
        }
        hm_crowd_contact *contact = &list->items[added];
        contact->a = pair.a->entry;
        contact->b = pair.b->entry;
        contact->share_of_a = pair.a->inverse_weight / inverse_weights;
        contact->correction = 0;
        if (pair.a->is_circle && pair.b->is_circle) {
            added += measure_crowd_circles(pair, contact);
            continue;
        }
        push_outcome outcome = measure_crowd_shapes(world, pair, contact);
        if (!hm_check_push(outcome, search->error)) {
            return false;
        }
        added += outcome == PUSH_FOUND;
    }
    list->count = added;
    return added <= world->max_pairs ||
           hm_fail(search->error, HM_ERROR_LIMIT,
                   "the crowd has more contacts than max_pairs, which is %zu", world->max_pairs);
}

bool hm_find_crowd_contacts(hm_world *world, uint32_t count, hm_error *error) {
    crowd_contact_search search = {world, error};
    return hm_find_crowd_pairs(&world->crowd, count, add_crowd_contacts, &search);
}

/* ---- The solver ---- */

static inline void relax_contact(hm_crowd_contact *contact, hm_vec *pushes, double relaxation) {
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

void hm_relax_contacts(const hm_crowd_contacts *contacts, hm_vec *pushes, double relaxation) {
    size_t stride = contacts->count / CROWD_SOLVER_STREAMS + 1;
    for (size_t first = 0; first < stride; first++) {
        for (size_t i = first; i < contacts->count; i += stride) {
            relax_contact(&contacts->items[i], pushes, relaxation);
        }
    }
}
