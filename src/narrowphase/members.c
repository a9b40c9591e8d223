/* Which members of a group or tile grid a shape overlaps. */
#include "base/error.h"
#include "base/top_k.h"
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/traversal.h"

typedef struct {
    hm_local_pair pair;
    hm_obb round_b;
    hm_top_k lowest;
} member_listing;

static bool member_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const int32_t *)a < *(const int32_t *)b;
}

static bool member_overlaps(const member_listing *listing, const hm_instance *instance) {
    hm_placed member = placed(instance->shape, &instance->pose);
    hm_witness witness;
    bool in_range = pose_in_range(member.pose) && pose_in_range(listing->pair.b.pose);
    if ((in_range ? hm_pair_overlaps : hm_general_overlaps)(member, listing->pair.b)) {
        return true;
    }
    /* A point or segment in the seam between members enters neither, and is in both. */
    return listing->pair.b.shape->has_thin &&
           hm_find_nearest(member, listing->pair.b, 0, &witness) &&
           hm_lies_in_seam(&witness.b.convex, &witness.a, listing->pair.a);
}

static void list_members_under(member_listing *listing, const hm_node *node) {
    hm_traversal traversal = {.limit = HM_TOUCH};
    if (hm_score_gap(&traversal, &node->obb, &listing->round_b) > traversal.limit) {
        return;
    }
    if (node->instance->origin.member != HM_NO_MEMBER) {
        if (member_overlaps(listing, node->instance)) {
            hm_top_k_offer(&listing->lowest, &node->instance->origin.member);
        }
        return;
    }
    hm_node children[2];
    hm_instance instance;
    int count = hm_node_split(node, children, &instance);
    for (int i = 0; i < count; i++) {
        list_members_under(listing, &children[i]);
    }
}

size_t hm_overlapping_members(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                              const hm_pose *at_b, int32_t *members, size_t capacity,
                              hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) ||
        (capacity && !hm_check_given(members, "members", error))) {
        return 0;
    }
    if (a->form != FORM_GROUP && a->form != FORM_TILES) {
        hm_report(error, HM_ERROR_ARGUMENT, "a has no members: it is no group or tile grid");
        return 0;
    }
    clear_error(error);
    member_listing listing = {.lowest = {members, capacity, sizeof *members, member_is_lower, 0}};
    hm_node roots[2];
    hm_instance instances[2];
    hm_pair_localise(&listing.pair, placed(a, at_a), placed(b, at_b));
    if (hm_node_root(&roots[0], &instances[0], listing.pair.a) &&
        hm_node_root(&roots[1], &instances[1], listing.pair.b)) {
        listing.round_b = roots[1].obb;
        list_members_under(&listing, &roots[0]);
    }
    return hm_top_k_finish(&listing.lowest);
}
