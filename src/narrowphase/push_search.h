/* The push for shapes of many pieces. */
#ifndef HM_NARROWPHASE_PUSH_SEARCH_H
#define HM_NARROWPHASE_PUSH_SEARCH_H

#include "narrowphase/placed.h"

/* For shapes in local coordinates. It may find a push for an overlap that counts as touching.
 * `by_traversal` finds the pieces the slow way, which the tests hold the other to. */
push_outcome hm_search_push(hm_placed a, hm_placed b, bool by_traversal, hm_push_result *result);

#endif
