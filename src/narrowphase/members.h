/* Finding the members of a group or tile grid that meet something. */
#ifndef HM_NARROWPHASE_MEMBERS_H
#define HM_NARROWPHASE_MEMBERS_H

#include "narrowphase/node.h"

/* The member's pose lasts for the call. */
typedef void (*hm_member_visitor)(void *context, int32_t index, hm_placed member);

/* Visits, in no fixed order, the members whose bounds meet an OBB; with NULL, all of them. */
void hm_visit_members(hm_placed shape, const hm_obb *near, hm_member_visitor visit, void *context);
/* A point or segment in the seam between two members of `whole` overlaps both. */
bool hm_member_overlaps(hm_placed member, hm_placed whole, hm_placed other);
/* The OBB of a shape's bounds, or false if it is empty. */
bool hm_obb_of_shape(hm_placed shape, hm_obb *obb);

#endif
