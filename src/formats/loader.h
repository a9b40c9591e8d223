/* One load of an atlas or a map, and reading values out of its files. */
#ifndef HM_FORMATS_LOADER_H
#define HM_FORMATS_LOADER_H

#include "reader.h"

/* One load of an atlas or a map. The first error sticks, and after it the getters below give their
 * fallbacks, so a reader need only check before it relies on what it has read. */
typedef struct {
    hm_reader *reader;
    hm_arena kept;    /* becomes the result's */
    hm_arena scratch; /* is freed when the load ends */
    hm_list linked;   /* the entries whose documents it has used */
    hm_error error;
} hm_loader;

static inline bool load_ok(const hm_loader *loader) {
    return loader->error.code == HM_OK;
}

/* Where to report: nowhere once there is an error. */
static inline hm_error *load_error(hm_loader *loader) {
    return load_ok(loader) ? &loader->error : NULL;
}

/* These report a cause at a place, and are false. */
#define damaged(loader, ...) fail_at(load_error(loader), HM_ERROR_FORMAT, __VA_ARGS__)
#define over_limit(loader, ...) fail_at(load_error(loader), HM_ERROR_LIMIT, __VA_ARGS__)

/* Notes something that was skipped or assumed. */
#define warn(loader, ...)                                                                          \
    ((void)(load_ok(loader) && hm_warn_at((loader)->reader, &(loader)->error, __VA_ARGS__)))

/* Zeroed memory, and a copy of a string ("" on failure), that last as long as the result. */
void *hm_keep_array(hm_loader *loader, size_t count, size_t item_size);
void *hm_keep_item(hm_loader *loader, hm_list *list, size_t item_size);
const char *hm_keep_text(hm_loader *loader, const char *text);

/* Why a file that was meant as JSON or XML came as plain text; NULL if that is not known. */
const char *hm_why_unparsed(const hm_node *root);

/* The entry of a path that the file at `place` holds. Nothing is read. */
hm_entry *hm_linked_entry(hm_loader *loader, hm_place place, const char *link);
/* The file that a text names. One that is not there gives NULL and no error: `absence` then says
 * why, with the link's place. */
const hm_node *hm_linked_file(hm_loader *loader, const hm_node *link, hm_error *absence);
/* Lets go of the documents that the load used, where codecs can make them again. */
void hm_close_files(hm_loader *loader);

/* The image at a path or in a data URI, and one that is just base64. Neither is decoded yet. */
hm_entry *hm_linked_image(hm_loader *loader, hm_place place, const char *link);
hm_entry *hm_embedded_image(hm_loader *loader, hm_place place, const char *base64);

/* Check HM_MAX_FILE_NESTING and HM_MAX_FILE_ITEMS. */
bool hm_check_document_size(hm_loader *loader, hm_place place, size_t depth, size_t items);

/* Reads a decimal number and the blanks round it, whatever the locale, and moves past them. */
bool hm_scan_number(const char **text, double *number);
const char *hm_skip_blanks(const char *text);
/* The place of the byte `at`, in a text that starts at `place`. */
hm_place hm_place_within(hm_place place, const char *text, const char *at);
/* Into scratch memory. */
bool hm_decode_base64(hm_loader *loader, hm_place place, const char *text, hm_bytes *bytes);

/* The getters accept a NULL node, which has no children. */

/* As hm_node_get, but a missing child is an error. */
const hm_node *hm_node_need(hm_loader *loader, const hm_node *node, const char *name);
bool hm_node_has_text(const hm_node *node, const char *name, const char *text);

const char *hm_node_text(hm_loader *loader, const hm_node *node, const char *name);
/* Numbers may be written as strings. They are within HM_MAX_COORDINATE. */
double hm_node_number(hm_loader *loader, const hm_node *node, const char *name, double fallback);
double hm_node_need_number(hm_loader *loader, const hm_node *node, const char *name);
hm_vec hm_node_point(hm_loader *loader, const hm_node *node, const char *x, const char *y);
/* A whole number of at least `least`. */
int32_t hm_node_int(hm_loader *loader, const hm_node *node, const char *name, int32_t least,
                    int32_t fallback);
int32_t hm_node_need_int(hm_loader *loader, const hm_node *node, const char *name, int32_t least);
bool hm_node_flag(hm_loader *loader, const hm_node *node, const char *name, bool fallback);
/* For the fields that a file can do without: one of the wrong type is a warning, and is taken as
 * absent. An optional number may also be true or false. */
const char *hm_node_optional_text(hm_loader *loader, const hm_node *node, const char *name);
double hm_node_optional_number(hm_loader *loader, const hm_node *node, const char *name,
                               double fallback);
/* A number, or the word true or false in either case. */
bool hm_node_as_number_or_flag(const hm_node *node, double *number);
/* The value of a number or a bool, or of a text that is just a number. */
bool hm_node_as_number(const hm_node *node, double *number);

/* Walks a list that JSON keeps under `key`, and XML as child elements called `element`. */
const hm_node *hm_node_first(hm_loader *loader, const hm_node *node, const char *key,
                             const char *element);
const hm_node *hm_node_next(const hm_node *item);
int32_t hm_node_count(const hm_node *first);

#endif
