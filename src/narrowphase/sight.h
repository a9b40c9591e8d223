/* The visibility polygon, worked out one sector at a time so that it needs no working memory. */
#ifndef HM_NARROWPHASE_SIGHT_H
#define HM_NARROWPHASE_SIGHT_H

#include "narrowphase/occluders.h"

/* Adds whatever may block the sector, in the same order every time. */
typedef void (*hm_sector_filler)(const void *context, hm_sector *sector);

/* hm_sight for any source of shapes. It checks the arguments that it takes. */
size_t hm_cast_sight(hm_vec eye, double radius, const hm_sight_options *options,
                     hm_sector_filler fill, const void *context, hm_vec *fan, size_t capacity,
                     hm_error *error);

#endif
