/* The distinct shapes that some shapes hold at any depth, each after those that it holds. */
#ifndef HM_SHAPE_SHAPE_SET_H
#define HM_SHAPE_SHAPE_SET_H

#include "shape/shape.h"

/* It holds no references. All 0 is empty. */
typedef struct {
    const hm_shape **shapes;
    size_t count, capacity;
    uint32_t *table; /* by address, with linear probing: an index in `shapes` plus 1, or 0 */
    size_t table_size;
} hm_shape_set;

/* With `only_changing`, it leaves out the shapes that neither are nor hold an editable one. */
bool hm_shape_set_add(hm_shape_set *set, const hm_shape *shape, bool only_changing,
                      hm_error *error);
/* The shape must be in the set. */
uint32_t hm_shape_set_index(const hm_shape_set *set, const hm_shape *shape);
/* Keeps the memory. */
void hm_shape_set_clear(hm_shape_set *set);
void hm_shape_set_free(hm_shape_set *set);

#endif
