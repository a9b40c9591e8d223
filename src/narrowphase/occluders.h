/* Adding a shape to an envelope from front to back, so that what is hidden is never opened. */
#ifndef HM_NARROWPHASE_OCCLUDERS_H
#define HM_NARROWPHASE_OCCLUDERS_H

#include "narrowphase/envelope.h"
#include "narrowphase/placed.h"

/* A view at most a quarter turn wide. */
typedef struct {
    hm_vec eye;
    hm_pose turn; /* from offsets from the eye to the envelope's space, and back again */
    double tolerance;
    hm_envelope envelope;
} hm_sector;

/* A pose that places a shape in the envelope's space instead. */
static inline hm_pose pose_in_sector(const hm_sector *sector, const hm_pose *pose) {
    hm_pose from_eye = pose_moved(pose, vec_negate(sector->eye));
    return pose_compose(&sector->turn, &from_eye);
}

/* Boxes are grown by this, so that nothing that touches the eye is passed over. */
#define HM_SECTOR_MARGIN (2 * HM_TOUCH)

typedef struct {
    hm_placed placed;
    /* If set, it says which members of the outermost shape are there. */
    bool (*keeps_member)(const void *context, int32_t member);
    const void *context;
    /* If set, what is one-way blocks only with the edges that face this way. Of length 1. */
    const hm_vec *up;
    bool one_way; /* all of it is */
} hm_occluder;

void hm_sector_add(hm_sector *sector, const hm_occluder *occluder);

#endif
