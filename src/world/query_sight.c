/* The visibility polygon in a world. Bodies are added nearest first, so that near ones hide far
 * ones, and so that no bit of the answer depends on the broad phase's order. */
#include "base/top_k.h"
#include "narrowphase/sight.h"
#include "world/query.h"

/* The bodies that one search of the broad phase keeps. */
#define SIGHT_BATCH 256

typedef struct {
    double square_distance; /* of its box */
    uint32_t slot;
} sighted_body;

typedef struct {
    const hm_world *world;
    hm_filter filter;
} sight_source;

typedef struct {
    const sight_source *source;
    const hm_sector *sector;
    hm_aabb searched, area; /* the bodies that meet the first are done */
    sighted_body last_added;
    hm_top_k nearest;
} sight_search;

static bool seen_is_nearer(const void *first, const void *second, const void *context) {
    (void)context;
    const sighted_body *a = first;
    const sighted_body *b = second;
    return a->square_distance != b->square_distance ? a->square_distance < b->square_distance
                                                    : a->slot < b->slot;
}

static bool offer_body_in_sight(void *context, uint32_t slot) {
    sight_search *search = context;
    const hm_world_state *state = &search->source->world->state;
    const hm_body_core *core = &state->cores[slot];
    if (body_is_empty(core)) {
        return true;
    }
    hm_aabb in_world = pose_box(&core->pose, core->shape->box);
    if (!aabb_meets(in_world, search->area) || aabb_meets(in_world, search->searched)) {
        return true;
    }
    hm_pose pose = pose_in_sector(search->sector, &core->pose);
    hm_aabb box = aabb_grown(pose_box(&pose, core->shape->box), HM_SECTOR_MARGIN);
    hm_vec gap = {max_of(max_of(box.min.x, -box.max.x), 0), max_of(box.min.y, 0)};
    sighted_body body = {vec_dot(gap, gap), slot};
    const sighted_body *cutoff = top_k_cutoff(&search->nearest);
    if (seen_is_nearer(&search->last_added, &body, NULL) &&
        (!cutoff || seen_is_nearer(&body, cutoff, NULL)) &&
        hm_envelope_may_see(&search->sector->envelope, box)) {
        hm_top_k_offer(&search->nearest, &body);
    }
    return true;
}

static bool body_keeps_member(const void *context, int32_t member) {
    const hm_filtered_body *body = context;
    return filter_takes_member(body->filter, body->id, member);
}

static void add_body_to_sector(const sight_source *source, uint32_t slot, hm_sector *sector) {
    if (!hm_filter_takes_body(&source->filter, &source->world->state, slot)) {
        return;
    }
    hm_filtered_body body = filtered_body(&source->filter, &source->world->state, slot);
    hm_occluder occluder = {body.placed, body.by_member ? body_keeps_member : NULL, &body, NULL,
                            body.one_way};
    if (source->filter.one_way == HM_ONE_WAY_FROM_ABOVE) {
        occluder.placed.skip_one_way = false;
        occluder.up = &source->filter.up;
    }
    hm_sector_add(sector, &occluder);
}

static void add_bodies_in_area(sight_search *search, hm_sector *sector) {
    sighted_body bodies[SIGHT_BATCH];
    hm_box_query query = {.kind = QUERY_OVERLAP, .box = search->area};
    search->last_added.square_distance = -1;
    /* A full batch may have turned others away. */
    for (size_t offered = SIGHT_BATCH; offered >= SIGHT_BATCH;) {
        search->nearest = (hm_top_k){bodies, SIGHT_BATCH, sizeof *bodies, seen_is_nearer, 0};
        hm_world_search(search->source->world, &query, search->source->filter.layers,
                        offer_body_in_sight, search);
        offered = hm_top_k_finish(&search->nearest);
        for (size_t i = 0; i < offered && i < SIGHT_BATCH; i++) {
            add_body_to_sector(search->source, bodies[i].slot, sector);
            search->last_added = bodies[i];
        }
    }
}

/* The search grows in steps, since in a crowd or a room the first few leave little to look for. */
static void fill_sector_with_bodies(const void *context, hm_sector *sector) {
    static const double shares[] = {0, 0.125, 0.25, 0.5, 1};
    sight_search search = {.source = context, .sector = sector, .area = aabb_none()};
    hm_pose to_world = pose_moved(&sector->turn, sector->eye);
    for (size_t step = 0; step < sizeof shares / sizeof *shares; step++) {
        hm_aabb open = hm_envelope_bounds(&sector->envelope);
        open = (hm_aabb){vec_scale(open.min, shares[step]), vec_scale(open.max, shares[step])};
        search.searched = search.area;
        search.area =
            aabb_union(search.area, aabb_grown(pose_box(&to_world, open), HM_SECTOR_MARGIN));
        add_bodies_in_area(&search, sector);
    }
}

size_t hm_world_sight(const hm_world *world, hm_vec eye, double radius,
                      const hm_sight_options *options, const hm_filter *filter, hm_vec *fan,
                      size_t capacity, hm_error *error) {
    sight_source source = {.world = world};
    if (!hm_prepare_queries(world, &source.filter, filter, error)) {
        return 0;
    }
    return hm_cast_sight(eye, radius, options, fill_sector_with_bodies, &source, fan, capacity,
                         error);
}
