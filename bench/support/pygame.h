/* The peer for masks: the installed pygame. Its C kernel is called directly, without Python. */
#ifndef BENCH_SUPPORT_PYGAME_H
#define BENCH_SUPPORT_PYGAME_H

#include "support/sprite_pairs.h"

typedef struct pygame_mask pygame_mask;

pygame_mask *pygame_mask_new(const hm_pixels *rgba);
void pygame_mask_free(pygame_mask *mask);
/* The kernels of Mask.draw and Mask.erase. */
void pygame_mask_draw(pygame_mask *onto, const pygame_mask *mask, int x, int y);
void pygame_mask_erase(pygame_mask *from, const pygame_mask *mask, int x, int y);

typedef struct pygame_pairs pygame_pairs;

/* pygame's form of pairs at whole offsets. Ends the program unless hm_overlaps agrees on each. */
pygame_pairs *pygame_pairs_new(const sprite_pairs *pairs);
void pygame_pairs_free(pygame_pairs *pairs);
/* Both return the sum of their answers. */
bench_job pygame_overlap_job(pygame_pairs *pairs);
bench_job pygame_area_job(pygame_pairs *pairs);

/* pygame.mask.from_surface on each sprite of a class. Its surfaces last for the program's life. */
bench_job pygame_from_surface_job(const sprite_class *from);

#endif
