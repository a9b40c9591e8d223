/* What a character can stand on, step up and come down onto. */
#ifndef HM_MOVER_FOOTING_H
#define HM_MOVER_FOOTING_H

#include "mover/blockers.h"

/* Whether a contact bears it: a floor, or the corner of a step under a round foot. */
bool hm_character_is_borne(const hm_character *character, const hm_pose *pose,
                           const hm_body_hit *contact);
/* Goes up, ahead and down again. Returns the fraction of `ahead` that it got; 0 if it cannot.
 * The landing's id is 0 if it stepped over something narrow, with a drop behind. */
double hm_character_step_up(const hm_character *character, hm_pose *pose, hm_vec ahead,
                            hm_body_hit *landing);
/* Comes down onto a floor within `distance`, if there is one. */
bool hm_character_settle(const hm_character *character, hm_pose *pose, double distance,
                         hm_body_hit *floor);
/* Comes down onto ground that has fallen away, but not by a cliff, since it stood at `from`. */
bool hm_character_follow_ground(const hm_character *character, const hm_pose *from, hm_pose *pose,
                                hm_body_hit *floor);

#endif
