/* Shapes in an archive. Each is stored as what it was made from, and read by making it again. */
#ifndef HM_EDIT_SHAPE_ARCHIVE_H
#define HM_EDIT_SHAPE_ARCHIVE_H

#include "base/archive.h"
#include "shape/shape_set.h"

/* The shapes of one archive, which refer to each other by their places in it. */
typedef struct {
    hm_shape_set set; /* when writing; when hashing, only those that may change */
    uint64_t *hashes; /* when hashing: of each in the set */
    hm_shape **made;  /* when reading */
    size_t made_count;
} hm_shape_table;

/* Writes or hashes the set, or reads the shapes. */
void hm_archive_shape_table(hm_archive *archive, hm_shape_table *table);
/* A shape of the table. To read one, pass NULL: the result is borrowed, and NULL after a failure.
 */
const hm_shape *hm_archive_shape(hm_archive *archive, const hm_shape_table *table,
                                 const hm_shape *shape);
void hm_shape_table_free(hm_shape_table *table);

#endif
