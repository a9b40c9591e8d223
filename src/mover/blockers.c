#include "mover/blockers.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/sort.h"
#include "base/trig.h"
#include "mover/one_way.h"
#include "narrowphase/bounds.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/exposed.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/sweep.h"
#include "narrowphase/traversal.h"

bool hm_character_init(hm_character *character, const hm_world *world, hm_id id,
                       const hm_slide_options *options, hm_error *error) {
    *character = (hm_character){.world = world, .slot = slot_of_id(id)};
    hm_slide_options *chosen = &character->options;
    if (!hm_check_body(world, id, error) ||
        !hm_read_options(chosen, sizeof *chosen, HM_FIRST_SLIDE_OPTIONS_SIZE, options, "options",
                         error) ||
        !hm_check_point(chosen->up, "options.up", error) ||
        !hm_check_length(chosen->step_height, "options.step_height", error) ||
        !hm_check_length(chosen->snap_distance, "options.snap_distance", error) ||
        !hm_check_length(chosen->max_slope, "options.max_slope", error)) {
        return false;
    }
    if (chosen->max_slope >= HM_PI / 2) {
        return hm_fail(error, HM_ERROR_ARGUMENT,
                       "options.max_slope is %g radians, and must be under a quarter turn",
                       chosen->max_slope);
    }
    chosen->up = vec_equal(chosen->up, vec(0, 0)) ? vec(0, -1) : vec_unit(chosen->up);
    chosen->max_slope = chosen->max_slope > 0 ? chosen->max_slope : HM_PI / 4;
    chosen->snap_distance = chosen->snap_distance > 0 ? chosen->snap_distance : chosen->step_height;
    /* A slope of exactly the limit is a floor, whichever way its normal was rounded. */
    character->least_floor_rise = hm_direction(chosen->max_slope).x * (1 - 1e-4);
    character->shape = world->state.cores[character->slot].shape;
    return hm_world_sync(world, error);
}

hm_vec hm_character_foot(const hm_character *character, const hm_pose *pose) {
    hm_vec foot;
    hm_furthest_point(placed(character->shape, pose), vec_negate(character->options.up), &foot);
    return foot;
}

typedef struct blocker_search blocker_search;

struct blocker_search {
    const hm_character *character;
    hm_placed self;
    hm_box_query probe;
    bool (*consider)(blocker_search *search, hm_placed body, bool one_way); /* false stops */
    hm_id considered;
    bool found;
    hm_body_hit first;
    hm_id *near;
    size_t near_count, near_capacity;
    hm_error *error;
};

static bool consider_blocker(void *context, uint32_t slot) {
    blocker_search *search = context;
    const hm_character *character = search->character;
    const hm_world *world = character->world;
    const hm_body_core *body = &world->state.cores[slot];
    search->considered = id_in_slot(&world->state, slot);
    if (slot == character->slot || search->considered == character->ignored ||
        (character->only && search->considered != character->only) ||
        (!character->options.layers && !layers_pair(&world->state.cores[character->slot], body))) {
        return true;
    }
    return search->consider(search, (hm_placed){body->shape, &body->pose, true},
                            world->state.tags[slot].flags & HM_BODY_ONE_WAY);
}

static void search_blockers(blocker_search *search) {
    uint32_t layers = search->character->options.layers;
    if (!aabb_is_none(search->probe.box)) {
        hm_world_search(search->character->world, &search->probe, layers ? layers : UINT32_MAX,
                        consider_blocker, search);
    }
}

static blocker_search blocker_search_from(const hm_character *character, const hm_pose *pose) {
    const hm_shape *shape = character->shape;
    hm_aabb box = aabb_is_none(shape->box) ? shape->box : pose_box(pose, shape->box);
    return (blocker_search){.character = character, .self = placed(shape, pose), .probe.box = box};
}

static bool go_on_unless_inside(blocker_search *search, hm_placed body, bool one_way) {
    search->found = !one_way && hm_pair_overlaps(search->self, body);
    return !search->found;
}

bool hm_character_is_stuck(const hm_character *character, const hm_pose *pose) {
    blocker_search search = blocker_search_from(character, pose);
    search.consider = go_on_unless_inside;
    search_blockers(&search);
    return search.found;
}

static bool go_on_while_clear(blocker_search *search, hm_placed body, bool one_way) {
    (void)one_way;
    search->found = hm_pair_overlaps(search->self, placed(body.shape, body.pose));
    return !search->found;
}

bool hm_character_is_clear(const hm_character *character, const hm_pose *pose) {
    blocker_search search = blocker_search_from(character, pose);
    search.consider = go_on_while_clear;
    search_blockers(&search);
    return !search.found;
}

/* A hit of corner on corner gives way when pressed, and its normal may belong to the seam
 * between two bodies. */
static bool hit_is_firm(const blocker_search *search, const hm_body_hit *hit) {
    const hm_body_core *body = &search->character->world->state.cores[slot_of_id(hit->id)];
    hm_pose pose;
    hm_hit pressed;
    return hm_pair_sweep(
        placed_moved(search->self, vec_scale(search->probe.move, hit->hit.time), &pose),
        vec_scale(hit->hit.normal, -100 * HM_TOUCH), placed(body->shape, &body->pose), &pressed);
}

/* The last ties go to the lower id, so that no answer depends on the state of the indexes. */
static bool hit_comes_first(const blocker_search *search, const hm_body_hit *hit, double tie) {
    const hm_body_hit *first = &search->first;
    if (hit->hit.starts_overlapping != first->hit.starts_overlapping) {
        return hit->hit.starts_overlapping;
    }
    if (fabs(hit->hit.time - first->hit.time) > tie) {
        return hit->hit.time < first->hit.time;
    }
    bool firm = hit_is_firm(search, hit);
    return firm == hit_is_firm(search, first) ? hit->id < first->id : firm;
}

static void offer_blocker(blocker_search *search, const hm_hit *hit) {
    hm_body_hit offered = {search->considered, *hit};
    double tie = HM_TOUCH / 10 / (vec_length(search->probe.move) + HM_TOUCH);
    if (!search->found || hit_comes_first(search, &offered, tie)) {
        search->found = true;
        search->first = offered;
        search->probe.limit = hit->time + tie;
    }
}

static void sweep_one_way(blocker_search *search, const hm_instance *instance) {
    hm_hit hit;
    if (hm_one_way_stops(search->character, search->self.pose, search->probe.move,
                         placed(instance->shape, &instance->pose), &hit)) {
        hit.member_b = instance->origin.member;
        offer_blocker(search, &hit);
    }
}

/* Each one-way tile or member is a platform of its own: being inside one does not open the next. */
static void sweep_one_way_parts(blocker_search *search, const hm_node *node, hm_aabb path) {
    const hm_instance *instance = node->instance;
    hm_vec reach = {obb_half_width(&node->obb, vec(1, 0)), obb_half_width(&node->obb, vec(0, 1))};
    hm_vec centre = node->obb.centre;
    if (!aabb_meets(path, (hm_aabb){vec_sub(centre, reach), vec_add(centre, reach)})) {
        return;
    }
    if (instance->one_way && !instance->shape->nesting) {
        sweep_one_way(search, instance);
    } else if (instance->one_way || instance->shape->has_one_way) {
        hm_node children[2];
        hm_instance inner;
        int count = hm_node_split(node, children, &inner);
        for (int i = 0; i < count; i++) {
            sweep_one_way_parts(search, &children[i], path);
        }
    }
}

static bool sweep_solid(const blocker_search *search, hm_placed body, hm_hit *hit) {
    const hm_character *character = search->character;
    if (!character->is_free || both_are(FORM_MASK, character->shape, body.shape)) {
        return hm_pair_sweep(search->self, search->probe.move, body, hit) &&
               !(hit->starts_overlapping && character->leaves_overlaps);
    }
    hm_local_pair pair;
    hm_pair_localise(&pair, search->self, body);
    if (!hm_sweep_apart(pair.a, search->probe.move, pair.b, hit)) {
        return false;
    }
    hit->point = vec_add(hit->point, pair.origin);
    return true;
}

static bool sweep_blocker(blocker_search *search, hm_placed body, bool one_way) {
    hm_hit hit;
    hm_vec move = search->probe.move;
    if (!one_way && sweep_solid(search, body, &hit)) {
        offer_blocker(search, &hit);
    }
    if (search->character->options.drop_through || search->character->options.top_down) {
        return true;
    }
    hm_node root;
    hm_instance instance;
    hm_aabb box = search->probe.box;
    hm_aabb path = aabb_union(box, (hm_aabb){vec_add(box.min, move), vec_add(box.max, move)});
    if ((one_way || body.shape->has_one_way) &&
        hm_node_root(&root, &instance, placed(body.shape, body.pose))) {
        instance.one_way = one_way;
        sweep_one_way_parts(search, &root, aabb_grown(path, HM_TOUCH));
    }
    return true;
}

bool hm_character_sweep(const hm_character *character, const hm_pose *pose, hm_vec move,
                        hm_body_hit *first) {
    blocker_search search = blocker_search_from(character, pose);
    search.consider = sweep_blocker;
    search.probe.kind = QUERY_SWEEP;
    search.probe.move = move;
    search.probe.limit = 1;
    search_blockers(&search);
    *first = search.first;
    return search.found;
}

bool hm_character_probe(const hm_character *character, const hm_pose *pose, hm_vec move,
                        hm_body_hit *first) {
    hm_character wary = *character;
    wary.is_free = false;
    return hm_character_sweep(&wary, pose, move, first);
}

typedef struct {
    const hm_character *character;
    const hm_pose *pose;
} character_at;

static bool sweep_near_character(const void *context, hm_vec offset, hm_vec move, hm_hit *hit) {
    const character_at *at = context;
    hm_pose pose = pose_moved(at->pose, offset);
    hm_body_hit stop;
    bool stopped = hm_character_probe(at->character, &pose, move, &stop);
    *hit = stop.hit;
    return stopped;
}

hm_vec hm_character_exposed_normal(const hm_character *character, const hm_pose *pose,
                                   hm_vec direction, hm_vec normal) {
    return hm_exposed_normal(sweep_near_character, &(character_at){character, pose}, direction,
                             normal);
}

bool hm_character_plumb(const hm_character *character, hm_vec ledge, hm_vec ahead,
                        hm_body_hit *ground) {
    hm_shape dot;
    hm_shape_init_convex(&dot, &(hm_convex){.count = 1}, HM_KIND_POINT);
    hm_character plumb = *character;
    plumb.shape = &dot;
    plumb.passes_steps = true;
    hm_vec up = character->options.up;
    hm_vec before = vec_along(ledge, vec_unit(ahead), -FLOOR_REACH / 2);
    hm_pose start = pose_moved(&identity_pose, vec_along(before, up, FLOOR_REACH));
    hm_vec drop = vec_scale(up, -character->options.step_height - 2 * FLOOR_REACH);
    return hm_character_probe(&plumb, &start, drop, ground) &&
           character_stands_on(character, ground->hit.normal);
}

/* An index may hold a larger box than the body's, and an extra member would change the push. */
static bool gather_blocker(blocker_search *search, hm_placed body, bool one_way) {
    if (one_way || !aabb_meets(search->probe.box, pose_box(body.pose, body.shape->box))) {
        return true;
    }
    search->found = hm_reserve(&search->near, &search->near_capacity, search->near_count + 1,
                               sizeof *search->near, search->error);
    if (search->found) {
        search->near[search->near_count++] = search->considered;
    }
    return search->found;
}

static bool blocker_id_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const hm_id *)a < *(const hm_id *)b;
}

hm_shape *hm_character_surroundings(const hm_character *character, hm_aabb box, hm_error *error) {
    blocker_search search = {.character = character,
                             .probe.box = box,
                             .consider = gather_blocker,
                             .found = true,
                             .error = error};
    search_blockers(&search);
    size_t count = search.near_count;
    const hm_shape **shapes = search.found ? hm_alloc_array(count, sizeof *shapes, error) : NULL;
    hm_pose *poses = shapes ? hm_alloc_array(count, sizeof *poses, error) : NULL;
    hm_sort(search.near, count, sizeof *search.near, blocker_id_is_lower, NULL);
    for (size_t i = 0; poses && i < count; i++) {
        const hm_body_core *body = &character->world->state.cores[slot_of_id(search.near[i])];
        shapes[i] = body->shape;
        poses[i] = body->pose;
    }
    hm_shape *group = poses ? hm_group(shapes, poses, count, error) : NULL;
    hm_free(poses);
    hm_free(shapes);
    hm_free(search.near);
    return group;
}
