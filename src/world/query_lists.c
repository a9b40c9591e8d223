/* The queries that list bodies, lowest id first. */
#include "base/top_k.h"
#include "world/query.h"

/* A point on an edge is tried again this far toward +x and +y. The step is well over HM_TOUCH, and
 * along no slope that a game is likely to have. */
#define PICKING_STEP ((hm_vec){2e-4, 1.8274e-4})

typedef struct {
    hm_world_query query;
    bool (*is_listed)(hm_placed shape, const hm_filtered_body *body);
    hm_top_k list;
} listing_query;

static bool id_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const hm_id *)a < *(const hm_id *)b;
}

static bool consider_for_list(hm_world_query *query, const hm_filtered_body *body) {
    listing_query *listing = (listing_query *)query;
    if (listing->is_listed(query->shape, body)) {
        hm_top_k_offer(&listing->list, &body->id);
    }
    return true;
}

static size_t list_bodies(listing_query *listing, const hm_filter *given, hm_id *ids,
                          size_t capacity, hm_error *error) {
    hm_filter filter;
    if ((capacity && !hm_check_given(ids, "ids", error)) ||
        !hm_prepare_queries(listing->query.world, &filter, given, error)) {
        return 0;
    }
    listing->list = (hm_top_k){ids, capacity, sizeof *ids, id_is_lower, 0};
    listing->query.filter = &filter;
    listing->query.consider = consider_for_list;
    hm_run_query(&listing->query);
    return hm_top_k_finish(&listing->list);
}

/* A point on an edge belongs to the body that lies toward +x and +y, as with pixels. */
static bool point_picks_body(hm_placed point, const hm_filtered_body *body) {
    hm_pose stepped;
    return hm_filtered_overlaps(point, body) ||
           (hm_filtered_intersects(point, body) &&
            (hm_filtered_touches_thin(point, body) ||
             hm_filtered_overlaps(placed_moved(point, PICKING_STEP, &stepped), body)));
}

size_t hm_world_at_point(const hm_world *world, hm_vec point, const hm_filter *filter, hm_id *ids,
                         size_t capacity, hm_error *error) {
    if (!hm_check_point(point, "point", error)) {
        return 0;
    }
    listing_query listing = {.query.world = world, .is_listed = point_picks_body};
    hm_set_query_point(&listing.query, point);
    return list_bodies(&listing, filter, ids, capacity, error);
}

size_t hm_world_overlapping(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                            const hm_filter *filter, hm_id *ids, size_t capacity, hm_error *error) {
    if (!hm_check_placed(shape, pose, error)) {
        return 0;
    }
    listing_query listing = {.query.world = world, .is_listed = hm_filtered_overlaps};
    set_query_shape(&listing.query, shape, pose);
    return list_bodies(&listing, filter, ids, capacity, error);
}

size_t hm_world_within(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                       const hm_filter *filter, hm_id *ids, size_t capacity, hm_error *error) {
    if (!hm_check_placed(shape, pose, error)) {
        return 0;
    }
    listing_query listing = {.query.world = world, .is_listed = hm_filtered_contains};
    set_query_shape(&listing.query, shape, pose);
    return list_bodies(&listing, filter, ids, capacity, error);
}

size_t hm_world_bodies(const hm_world *world, hm_id *ids, size_t capacity, hm_error *error) {
    if (!hm_check_given(world, "world", error) ||
        (capacity && !hm_check_given(ids, "ids", error))) {
        return 0;
    }
    clear_error(error);
    const hm_world_state *state = &world->state;
    size_t written = 0;
    for (uint32_t slot = 0; slot < state->slot_count && written < capacity; slot++) {
        if (state->tags[slot].flags & TAG_LIVE) {
            ids[written++] = id_in_slot(state, slot);
        }
    }
    return state->body_count;
}
