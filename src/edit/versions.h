/* Saved versions of an editable mask or tile grid. Each is a copy-on-write tree of pages, so it
 * costs only the pages in which it differs from the others. */
#ifndef HM_EDIT_VERSIONS_H
#define HM_EDIT_VERSIONS_H

#include "shape/shape.h"

typedef struct hm_page_node hm_page_node;

/* It holds a reference to the shape. */
typedef struct {
    hm_shape *shape;
    hm_page_node *root;
} hm_saved_shape;

/* Saves the shape as it is now. Only the first version copies all of it. */
bool hm_save_version(hm_shape *shape, hm_saved_shape *version, hm_error *error);
void hm_release_version(hm_saved_shape *version);
/* The two steps of giving the shape its saved contents. The first changes nothing that can be seen,
 * and returns the most regions that the second can change. The second appends those to the `count`
 * in `regions`, and returns the new count. */
size_t hm_mark_pages_to_restore(const hm_saved_shape *version);
size_t hm_restore_version(const hm_saved_shape *version, hm_shape_region *regions, size_t count);

/* A hash of an editable shape's contents. With a version saved, it reads only the edited pages. */
uint64_t hm_contents_hash(const hm_shape *shape);

#endif
