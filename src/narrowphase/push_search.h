/* The push for shapes of many pieces. */
#ifndef HM_NARROWPHASE_PUSH_SEARCH_H
#define HM_NARROWPHASE_PUSH_SEARCH_H

#include "narrowphase/placed.h"

typedef bool (*hm_overlap_test)(hm_placed a, hm_placed b);

/* For shapes in local coordinates that overlap, with the earlier form as a. `overlaps` is a quick
 * test of that. With NULL, every step goes by the general traversal. False if memory ran out. */
bool hm_search_push(hm_placed a, hm_placed b, hm_overlap_test overlaps, hm_push_result *result);

#endif
