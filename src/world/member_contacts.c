/* Members can meet only where their bodies do, or did at the last update. So those pairs are split
 * into members, and the results are merged with the last ones as the bodies' own are. */
#include "world/member_contacts.h"

#include "base/alloc.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/sort.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/members.h"
#include "world/ccd.h"
#include "world/ignored_pairs.h"
#include "world/path.h"

/* One body of a pair, and the part of it that is being tested. */
typedef struct {
    uint32_t slot;
    hm_placed whole, part;
    int32_t member; /* HM_NO_MEMBER while the part is the whole */
} pair_side;

typedef struct {
    hm_world *world;
    pair_side sides[2];
    bool sweeps;
    bool has_seam_hit;
    hm_hit seam_hit; /* of the whole bodies, where a point or segment may miss every member */
    bool failed;
    hm_error *error;
} member_pairing;

static bool is_listed_member_pair(const hm_world_state *state, const hm_member_pair *pair) {
    size_t low = 0;
    for (size_t high = state->member_contact_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = compare_member_pairs(&state->member_contacts[middle], pair);
        if (order == 0) {
            return true;
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    return false;
}

static bool parts_are_in_contact(const member_pairing *pairing) {
    const pair_side *a = &pairing->sides[0];
    const pair_side *b = &pairing->sides[1];
    if (pairing->world->count_touching) {
        return hm_pair_intersects(a->part, b->part);
    }
    bool may_lie_in_seam_of_b = b->member != HM_NO_MEMBER && a->part.shape->has_thin;
    return may_lie_in_seam_of_b ? hm_member_overlaps(b->part, b->whole, a->part)
                                : hm_member_overlaps(a->part, a->whole, b->part);
}

static bool sweep_parts(const member_pairing *pairing, hm_hit *hit) {
    const pair_side *a = &pairing->sides[0];
    const pair_side *b = &pairing->sides[1];
    if (hm_sweep_members(&pairing->world->state, a->slot, a->member, b->slot, b->member, hit)) {
        return true;
    }
    *hit = pairing->seam_hit;
    return pairing->has_seam_hit && (a->member == HM_NO_MEMBER || a->member == hit->member_a) &&
           (b->member == HM_NO_MEMBER || b->member == hit->member_b);
}

static void test_parts(member_pairing *pairing) {
    hm_world *world = pairing->world;
    const pair_side *sides = pairing->sides;
    hm_found_members found = {.pair = {{id_in_slot(&world->state, sides[0].slot),
                                        id_in_slot(&world->state, sides[1].slot)},
                                       sides[0].member,
                                       sides[1].member}};
    found.in_contact = parts_are_in_contact(pairing);
    found.swept = pairing->sweeps && !is_listed_member_pair(&world->state, &found.pair) &&
                  sweep_parts(pairing, &found.hit);
    if (pairing->failed || (!found.in_contact && !found.swept)) {
        return;
    }
    hm_found_members_list *list = &world->found_members;
    pairing->failed =
        !(list->count < world->max_pairs ||
          hm_fail(pairing->error, HM_ERROR_LIMIT,
                  "more than %zu pairs of members overlap, which is the limit set by max_pairs",
                  world->max_pairs)) ||
        !hm_reserve(&list->items, &list->capacity, list->count + 1, sizeof found, pairing->error);
    if (!pairing->failed) {
        list->items[list->count++] = found;
    }
}

/* An OBB round where the other side's part has been, as seen from this side's current pose. False
 * if that may be anywhere. */
static bool widen_to_path(const hm_world_state *state, const pair_side *own, const pair_side *other,
                          hm_obb *obb) {
    const hm_pose *own_start = straight_path_start(state, own->slot);
    const hm_pose *other_start = straight_path_start(state, other->slot);
    if (!own_start || (!other_start && !pose_equal(own_start, own->whole.pose))) {
        return false;
    }
    if (!other_start) {
        hm_path path;
        hm_path_of_body(state, other->slot, &path);
        hm_aabb box = hm_path_box(&path, other->whole.shape);
        hm_vec half = vec_scale(aabb_size(box), 0.5);
        *obb = (hm_obb){aabb_centre(box), {{half.x, 0}, {0, half.y}}, {{1, 0}, {0, 1}}, 0};
        return true;
    }
    hm_vec move = vec_sub(vec_sub(pose_origin(other->whole.pose), pose_origin(other_start)),
                          vec_sub(pose_origin(own->whole.pose), pose_origin(own_start)));
    hm_vec along = vec_unit(move);
    hm_vec across = vec_turn_left(along);
    *obb = (hm_obb){vec_along(obb->centre, move, -0.5),
                    {vec_scale(along, obb_half_width(obb, along) + vec_length(move) / 2),
                     vec_scale(across, obb_half_width(obb, across))},
                    {along, across},
                    0};
    return true;
}

static void split_side(member_pairing *pairing, int side);

static void take_member(member_pairing *pairing, int side, int32_t index, hm_placed member) {
    if (!pairing->failed && pose_in_range(member.pose)) {
        pairing->sides[side].member = index;
        pairing->sides[side].part = member;
        split_side(pairing, side + 1);
    }
}

static void take_member_of_a(void *pairing, int32_t index, hm_placed member) {
    take_member(pairing, 0, index, member);
}

static void take_member_of_b(void *pairing, int32_t index, hm_placed member) {
    take_member(pairing, 1, index, member);
}

/* Goes through the parts of this side and of those after it. */
static void split_side(member_pairing *pairing, int side) {
    if (side == 2) {
        test_parts(pairing);
        return;
    }
    const hm_world_state *state = &pairing->world->state;
    const pair_side *own = &pairing->sides[side];
    const pair_side *other = &pairing->sides[!side];
    hm_obb near;
    if (!(state->tags[own->slot].flags & HM_BODY_REPORT_MEMBERS) || !own->whole.shape->nesting) {
        split_side(pairing, side + 1);
    } else if (hm_obb_of_shape(other->part, &near)) {
        bool is_bounded = !pairing->sweeps || widen_to_path(state, own, other, &near);
        hm_visit_members(own->whole, is_bounded ? &near : NULL,
                         side ? take_member_of_b : take_member_of_a, pairing);
    }
}

static bool pair_up_members(hm_world *world, uint32_t a, uint32_t b, hm_error *error) {
    const hm_world_state *state = &world->state;
    uint32_t flags = state->tags[a].flags | state->tags[b].flags;
    if (!(flags & HM_BODY_REPORT_MEMBERS)) {
        return true;
    }
    hm_placed first = placed(state->cores[a].shape, &state->cores[a].pose);
    hm_placed second = placed(state->cores[b].shape, &state->cores[b].pose);
    member_pairing pairing = {
        .world = world,
        .sides = {{a, first, first, HM_NO_MEMBER}, {b, second, second, HM_NO_MEMBER}},
        .sweeps = flags & HM_BODY_FAST,
        .error = error};
    pairing.has_seam_hit = pairing.sweeps && (first.shape->has_thin || second.shape->has_thin) &&
                           hm_sweep_bodies(state, a, b, &pairing.seam_hit);
    split_side(&pairing, 0);
    return !pairing.failed;
}

/* A contact that has just ended, whose fast body may have crossed other members as it left. */
static bool may_have_crossed_members(const hm_world_state *state, hm_pair pair) {
    uint32_t a = slot_of_id(pair.a);
    uint32_t b = slot_of_id(pair.b);
    uint32_t either = state->tags[a].flags | state->tags[b].flags;
    uint32_t both = state->tags[a].flags & state->tags[b].flags;
    return either & HM_BODY_FAST && both & TAG_LIVE && !(either & HM_BODY_DISABLED) &&
           !(both & HM_BODY_STILL) && filters_allow_pair(state, a, b);
}

static bool find_members_of_pairs(hm_world *world, const hm_pair_keys *found, hm_error *error) {
    const hm_world_state *state = &world->state;
    uint32_t slot_mask = (1U << found->slot_bits) - 1;
    for (uint32_t i = 0; i < found->count; i++) {
        uint64_t key = found->keys[i];
        if (key >> 2 * found->slot_bits != PAIR_INSIDE &&
            !pair_up_members(world, (uint32_t)(key >> found->slot_bits) & slot_mask,
                             (uint32_t)key & slot_mask, error)) {
            return false;
        }
    }
    uint32_t next = 0;
    for (size_t i = 0; i < state->contacts.count && state->ccd_count > 0; i++) {
        hm_pair pair = state->contacts.pairs[i];
        uint64_t key =
            pair_key(PAIR_CONTACT, slot_of_id(pair.a), slot_of_id(pair.b), found->slot_bits);
        while (next < found->count && found->keys[next] < key) {
            next++;
        }
        bool has_ended = next == found->count || found->keys[next] != key;
        if (has_ended && may_have_crossed_members(state, pair) &&
            !pair_up_members(world, slot_of_id(pair.a), slot_of_id(pair.b), error)) {
            return false;
        }
    }
    return true;
}

bool hm_find_member_contacts(hm_world *world, const hm_pair_keys *found, hm_error *error) {
    hm_world_state *state = &world->state;
    world->found_members.count = 0;
    if (state->member_reporters > 0 && !find_members_of_pairs(world, found, error)) {
        return false;
    }
    size_t count = world->found_members.count;
    return hm_reserve(&state->member_contacts, &state->member_contact_capacity, count,
                      sizeof *state->member_contacts, error) &&
           hm_reserve(&state->member_events, &state->member_event_capacity,
                      2 * count + state->member_contact_count, sizeof *state->member_events, error);
}

static bool found_members_come_before(const void *a, const void *b, const void *context) {
    (void)context;
    return compare_member_pairs(&((const hm_found_members *)a)->pair,
                                &((const hm_found_members *)b)->pair) < 0;
}

static bool member_event_comes_before(const void *first, const void *second, const void *context) {
    (void)context;
    const hm_member_event *a = first;
    const hm_member_event *b = second;
    if (a->swept != b->swept || a->time != b->time) {
        return a->swept != b->swept ? a->swept : a->time < b->time;
    }
    return compare_member_pairs(&(hm_member_pair){{a->a, a->b}, a->member_a, a->member_b},
                                &(hm_member_pair){{b->a, b->b}, b->member_a, b->member_b}) < 0;
}

/* `hit` is NULL unless the begin was swept. */
static void add_member_event(hm_world_state *state, const hm_member_pair *pair, const hm_hit *hit) {
    hm_hit impact = hit ? *hit : (hm_hit){.time = 1};
    state->member_events[state->member_event_count++] =
        (hm_member_event){pair->ids.a,
                          pair->ids.b,
                          state->tags[slot_of_id(pair->ids.a)].user,
                          state->tags[slot_of_id(pair->ids.b)].user,
                          pair->member_a,
                          pair->member_b,
                          impact.time,
                          impact.point,
                          impact.normal,
                          hit != NULL};
}

/* The ends, in order: of the last contacts that were not found, and of those that only passed. */
static void add_member_ends(hm_world_state *state, const hm_found_members_list *found) {
    const hm_member_pair *last = state->member_contacts;
    size_t now = 0;
    for (size_t then = 0; now < found->count || then < state->member_contact_count;) {
        int order = now == found->count ? 1
                    : then == state->member_contact_count
                        ? -1
                        : compare_member_pairs(&found->items[now].pair, &last[then]);
        if (order > 0 || !found->items[now].in_contact) {
            add_member_event(state, order > 0 ? &last[then] : &found->items[now].pair, NULL);
        }
        now += order <= 0;
        then += order >= 0;
    }
}

void hm_publish_member_contacts(hm_world *world) {
    hm_world_state *state = &world->state;
    const hm_found_members_list *found = &world->found_members;
    hm_sort(found->items, found->count, sizeof *found->items, found_members_come_before, NULL);
    state->member_event_count = 0;
    for (size_t i = 0; i < found->count; i++) {
        const hm_found_members *members = &found->items[i];
        if (!is_listed_member_pair(state, &members->pair)) {
            add_member_event(state, &members->pair, members->swept ? &members->hit : NULL);
        }
    }
    state->member_begin_count = state->member_event_count;
    hm_sort(state->member_events, state->member_begin_count, sizeof *state->member_events,
            member_event_comes_before, NULL);
    add_member_ends(state, found);
    state->member_contact_count = 0;
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i].in_contact) {
            state->member_contacts[state->member_contact_count++] = found->items[i].pair;
        }
    }
}

const hm_member_event *hm_world_member_events(const hm_world *world, int32_t kind, size_t *count) {
    bool has_any =
        world && world->state.member_events && (kind == HM_EVENT_BEGAN || kind == HM_EVENT_ENDED);
    size_t start = has_any && kind == HM_EVENT_ENDED ? world->state.member_begin_count : 0;
    if (count) {
        *count = !has_any                 ? 0
                 : kind == HM_EVENT_BEGAN ? world->state.member_begin_count
                                          : world->state.member_event_count - start;
    }
    return has_any ? world->state.member_events + start : NULL;
}
