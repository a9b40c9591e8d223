/* Plain geometry on rings, and the checks that the tests of polygons and tracing share. */
#ifndef TESTS_SUPPORT_POLYGON_CHECKS_H
#define TESTS_SUPPORT_POLYGON_CHECKS_H

#include "support/check.h"

double signed_area(const hm_vec *corners, size_t count);
/* How many times the ring winds round a point that is not on it. */
int winding_number(const hm_vec *corners, size_t count, hm_vec point);
double distance_to_ring(const hm_vec *corners, size_t count, hm_vec point);

/* The sum of the areas of a polygon's stored parts, each of which is checked for soundness. */
double checked_area(const hm_shape *polygon);
/* How many of a polygon's stored parts have the point strictly inside. */
int parts_at(const hm_shape *polygon, hm_vec point);

hm_shape *listed_polygon_shape(const hm_polygons *list, size_t index);

/* Runs `attempt` refusing its first allocation, then its second, and so on until it needs no more.
 * It must fail with HM_ERROR_MEMORY each time until then, and free all that it allocates. */
void refuse_each_allocation(bool (*attempt)(void *context, hm_error *error), void *context);

#endif
