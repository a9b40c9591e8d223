/* Trigonometry from + − × ÷ and square roots alone, since each C library rounds its own way. */
#ifndef HM_BASE_TRIG_H
#define HM_BASE_TRIG_H

#include "base/vec.h"

/* (cos, sin). An angle within rounding of a quarter turn gives exact zeros and ones. */
hm_vec hm_direction(double angle);
/* The angle of a vector, from -π to π; 0 for (0, 0). */
double hm_angle_of(hm_vec v);

#endif
