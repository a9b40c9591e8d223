/* Shapes as queries, scenes and flags write them. */
#ifndef HITMASK_CLI_SHAPES_H
#define HITMASK_CLI_SHAPES_H

#include "library.h"

#define PLAIN_KINDS "point segment circle ellipse capsule rect polygon"

typedef struct {
    hm_shape *shape;
    hm_pose pose;
} figure;

/* Reads a shape with its placement. `into->shape` is a new reference, or NULL on failure. */
bool figure_read(library *files, json_t *object, figure *into, failure *why);
/* The same shape, borrowed, after a move. */
figure figure_moved(const figure *placed, hm_vec move);

#endif
