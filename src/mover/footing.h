/* What holds a character up: floors, steps, and ground that falls away. */
#ifndef HM_MOVER_FOOTING_H
#define HM_MOVER_FOOTING_H

#include "mover/cast.h"

typedef struct {
    hm_touch touch;
    /* The bodies that have an equal claim to carry it. */
    uint32_t bearers[HM_MOST_FOOTHOLDS];
    int32_t bearer_count;
} hm_floor;

/* Whether a described touch is on pixel stairs that draw a wall or ceiling. */
static inline bool touch_is_pixel_wall(const hm_character *character, const hm_touch *touch) {
    return !vec_equal(touch->slope, touch->hit.normal) &&
           !character_stands_on(character, touch->slope);
}

/* How far ahead a step is looked over. */
static inline double step_lookahead(const hm_character *character, double height) {
    return height < character->size * character->grade ? height / character->grade
                                                       : character->size;
}

/* Whether it is held up: by a floor, or by the steep edge of a step that it could take. */
bool hm_touch_bears(hm_character *character, hm_touch *touch);
/* Whether a floor runs right up to what it touched, as at a crest that meets a sprite's side. */
bool hm_touch_is_on_crest(hm_character *character, const hm_touch *touch);
/* Lifts it from a described touch just enough to go on along the level unit `ahead`. */
bool hm_step_up(hm_character *character, const hm_touch *touch, hm_vec ahead, hm_vec *at);
/* The offset at which an obstacle stops being too steep to walk up along the level unit `ahead`. */
hm_vec hm_top_of_steep_side(const hm_character *character, int32_t obstacle, hm_vec ahead);
/* The floor that is within the slop below it. */
bool hm_find_floor(hm_character *character, hm_vec at, hm_floor *floor);
/* The floor up to `reach` below it, unless a cliff lies under the level `run` that led here. */
bool hm_find_floor_below(hm_character *character, hm_vec at, hm_vec run, double reach,
                         hm_floor *floor);

#endif
