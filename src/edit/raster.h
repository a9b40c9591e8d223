/* Draws one placed piece of a brush: the pixels whose centres it covers or touches. */
#ifndef HM_EDIT_RASTER_H
#define HM_EDIT_RASTER_H

#include "convex/convex.h"
#include "mask/edit.h"

typedef struct {
    hm_edit edit;
    bool solid; /* what covered pixels become */
} hm_canvas;

/* The pixels of a bitmap whose centres are in or touch a box. All 0 if there is none. */
hm_region hm_pixels_under(const hm_bitmap *bitmap, hm_aabb box);

void hm_draw_convex(hm_canvas *canvas, const hm_convex *placed);
/* `brush` must not be the canvas's own bitmap, and the pose must have area. */
void hm_draw_bitmap(hm_canvas *canvas, const hm_bitmap *brush, const hm_pose *pose);

#endif
