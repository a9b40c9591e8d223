/* What a slide leaves behind for others: its contacts, and the path of a fast character. */
#ifndef HM_MOVER_REPORT_H
#define HM_MOVER_REPORT_H

#include "mover/cast.h"

/* The corners of the path that a fast character slid, without its start and end. */
typedef struct {
    hm_vec corners[HM_MOST_WAYPOINTS - 2];
    int32_t count;
} hm_slid_path;

/* Adds a described touch. `time` is the fraction of the move that was used up. */
void hm_report_contact(const hm_character *character, hm_slide_result *result,
                       const hm_touch *touch, double time);
/* `path` may be NULL. */
void hm_report_corner(hm_slid_path *path, hm_vec at);
/* Lays the last leg of the path, which ended in the air at `above`, on the ground that it followed
 * down to `landed`. `path` may be NULL. */
void hm_report_descent(hm_character *character, hm_slid_path *path, hm_vec above, hm_vec landed);

#endif
