#include "narrowphase/members.h"

#include "base/top_k.h"
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/local_pair.h"

typedef struct {
    const hm_obb *near;
    hm_member_visitor visit;
    void *context;
} member_search;

static void visit_members_under(const member_search *search, const hm_node *node) {
    hm_traversal traversal = {.limit = 2 * HM_TOUCH};
    const hm_instance *own = node->instance;
    if (search->near && hm_score_gap(&traversal, &node->obb, search->near) > traversal.limit) {
        return;
    }
    if (own->origin.member != HM_NO_MEMBER) {
        search->visit(search->context, own->origin.member, placed(own->shape, &own->pose));
        return;
    }
    hm_node children[2];
    hm_instance instance;
    int count = hm_node_split(node, children, &instance);
    for (int i = 0; i < count; i++) {
        visit_members_under(search, &children[i]);
    }
}

void hm_visit_members(hm_placed shape, const hm_obb *near, hm_member_visitor visit, void *context) {
    hm_node root;
    hm_instance instance;
    if (hm_node_root(&root, &instance, shape)) {
        visit_members_under(&(member_search){near, visit, context}, &root);
    }
}

bool hm_obb_of_shape(hm_placed shape, hm_obb *obb) {
    hm_node root;
    hm_instance instance;
    bool found = hm_node_root(&root, &instance, shape);
    if (found) {
        *obb = root.obb;
    }
    return found;
}

bool hm_member_overlaps(hm_placed member, hm_placed whole, hm_placed other) {
    bool in_range = pose_in_range(member.pose) && pose_in_range(other.pose);
    if ((in_range ? hm_pair_overlaps : hm_general_overlaps)(member, other)) {
        return true;
    }
    hm_witness witness;
    return other.shape->has_thin && hm_find_nearest(member, other, 0, &witness) &&
           hm_lies_in_seam(&witness.b.convex, &witness.a, whole);
}

typedef struct {
    hm_local_pair pair;
    hm_top_k lowest;
} member_listing;

static bool member_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const int32_t *)a < *(const int32_t *)b;
}

static void list_if_overlapping(void *context, int32_t index, hm_placed member) {
    member_listing *listing = context;
    if (hm_member_overlaps(member, listing->pair.a, listing->pair.b)) {
        hm_top_k_offer(&listing->lowest, &index);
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
    hm_obb near;
    hm_pair_localise(&listing.pair, placed(a, at_a), placed(b, at_b));
    if (hm_obb_of_shape(listing.pair.b, &near)) {
        hm_visit_members(listing.pair.a, &near, list_if_overlapping, &listing);
    }
    return hm_top_k_finish(&listing.lowest);
}
