/* The two pieces that prove an answer. */
#ifndef HM_NARROWPHASE_WITNESS_H
#define HM_NARROWPHASE_WITNESS_H

#include "narrowphase/traversal.h"

typedef struct {
    hm_piece a, b;
    double gap;
    hm_vec normal; /* out of b */
} hm_witness;

#endif
