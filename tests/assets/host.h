/* A host of the reader, as a binding is one: it meets needs between calls, with C's own codecs. */
#ifndef TESTS_ASSETS_HOST_H
#define TESTS_ASSETS_HOST_H

#include <hitmask/assets.h>
#include <hitmask/reader.h>

/* Start it with the first two fields. */
typedef struct {
    hm_reader *reader;
    hm_assets_options files; /* with no `read` hook, they come from the disk */
    hm_assets *images;
    int rounds;          /* of needs, so far */
    int64_t pixels_read; /* so far. It gives the reader just an image's size, and then regions. */
} host;

/* Meets or refuses each need of a call that failed with `error`. False if that had another cause,
 * or memory ran out. */
bool host_meets_needs(host *self, hm_error *error);
void host_free(host *self);

/* The document of a query or a shape. NULL if memory ran out. */
hm_document *document_of(const char *json, hm_error *error);
/* Whether two trees have the same names and values. */
bool trees_equal(const hm_node *a, const hm_node *b);

#endif
