/* The reader: the files that it knows of, and how it gets what it lacks. */
#ifndef HM_FORMATS_READER_H
#define HM_FORMATS_READER_H

#include "document.h"
#include "names.h"
#include "path.h"

/* Pixels or inflated bytes that a host has given for the call in hand. */
typedef struct hm_part {
    hm_bytes bytes;
    hm_pixels pixels;
    int32_t x, y;
    struct hm_part *next;
} hm_part;

typedef struct {
    int32_t code; /* HM_OK: there is none */
    int32_t line;
    const char *cause;
} hm_refusal;

/* A file, or something that lies within one. */
typedef struct hm_entry {
    const char *path; /* resolved */
    hm_bytes bytes;   /* of a file that is in memory, or embedded in another */
    hm_document *document;
    bool is_image;
    hm_pixels image; /* its data is NULL while just its size is known */
    const hm_atlas *atlas;
    const hm_map *map;
    hm_arena arena; /* holds the atlas or the map */
    /* A file that is no document may still be an image, and the other way round. */
    hm_refusal document_refusal, other_refusal;
    int32_t needed_as; /* the kind of its latest need; 0 if it has had none */
    hm_part *parts;
    uint64_t parts_era; /* the parts are gone unless this is the reader's */
    uint64_t needed_in; /* the latest call that listed it as a need */
    void *codecs_data;
    struct hm_entry *next;
} hm_entry;

static inline hm_entry *entry_of_image(const hm_pixels *image) {
    return (hm_entry *)((const char *)image - offsetof(hm_entry, image));
}

/* What meets each need at once, where C has the codecs. `path` is the entry's, as it was written.
 */
typedef struct {
    /* Gives the entry its document, or finds that it is an image. */
    bool (*document)(hm_reader *reader, hm_entry *entry, const char *path, hm_error *error);
    /* Gives the entry its image: unless `decoded`, perhaps just its size. */
    bool (*image)(hm_reader *reader, hm_entry *entry, const char *path, bool decoded,
                  hm_error *error);
    /* For an image of which just the size was given. */
    hm_shape *(*mask)(hm_reader *reader, hm_entry *entry, const hm_mask_options *options,
                      hm_error *error);
    /* Writes no more than the need's count, and gives one more than that if there is too much. */
    bool (*inflate)(const hm_need *need, uint8_t *out, size_t *count, hm_error *error);
} hm_codecs;

/* A shape that a query took from a file, with where its colours lie if it is a mask. */
typedef struct {
    hm_shape *shape;
    hm_frame art;
} hm_file_shape;

typedef struct {
    hm_arena arena;
    hm_names by_description;
    hm_list shapes; /* of pointers to hm_file_shape */
    int64_t pixels;
} hm_shape_cache;

struct hm_reader {
    hm_reader_options options; /* with the limits filled in */
    const hm_codecs *codecs;   /* NULL: needs are listed for the host */
    const char *base_path;     /* a query's relative paths start beside this file */
    hm_arena arena;
    hm_names by_path, embedded;
    hm_list paths;
    hm_entry *entries;
    hm_names warned;
    hm_list warnings;

    uint64_t call;   /* counts the calls that can have needs */
    bool is_lacking; /* this call has a need, so its result will be thrown away */
    hm_list needs;
    hm_arena needs_arena;
    uint64_t parts_era;
    hm_arena parts_arena;

    hm_shape_cache cache;
    hm_document result;
};

/* For a reader that lies within something else. The options are whole. */
void hm_reader_init(hm_reader *reader, hm_reader_options options);
void hm_reader_clear(hm_reader *reader);
void hm_shape_cache_clear(hm_shape_cache *cache);

/* The entry for a caller's path; a blank one if it is new. It checks the arguments. */
hm_entry *hm_reader_entry(hm_reader *reader, const char *path, hm_error *error);
/* The entry for what lies within a file. Equal names stand for equal bytes. */
hm_entry *hm_reader_embed(hm_reader *reader, const char *name, hm_bytes bytes, hm_error *error);
bool hm_entry_hold_bytes(hm_reader *reader, hm_entry *entry, hm_bytes bytes, hm_error *error);
void hm_entry_drop_document(hm_entry *entry);
/* The root of its document. One that ran out of memory is dropped, to be fetched again. */
const hm_node *hm_entry_root(hm_entry *entry, hm_error *error);
/* Replaces the entry's document with an empty one. */
hm_document *hm_entry_new_document(hm_reader *reader, hm_entry *entry, hm_error *error);

/* Adds a warning, unless it is there already. False if memory ran out. */
PRINTF_LIKE(4)
bool hm_warn_at(hm_reader *reader, hm_error *error, hm_place place, const char *format, ...);

/* Checks an image's size against HM_MAX_SIDE and `max_pixels`. */
bool hm_check_pixel_count(hm_place place, int64_t width, int64_t height, size_t max_pixels,
                          hm_error *error);

/* ---- Needs ---- */

/* These go round each public call that can have needs. hm_end_call is false, with the error, if it
 * had any: a reader carries on past a lack, so that the host can meet many needs at once. */
void hm_begin_call(hm_reader *reader);
bool hm_end_call(hm_reader *reader, hm_error *error);

/* Each of these gives what is there, or else has the codecs make it, or else lists a need and fails
 * with HM_ERROR_NEEDS. */

/* Leaves an image with no document. */
bool hm_fetch_document(hm_reader *reader, hm_entry *entry, const char *path, hm_error *error);
/* `decoded` is as in hm_codecs. */
const hm_pixels *hm_fetch_image(hm_reader *reader, hm_entry *entry, const char *path, bool decoded,
                                hm_error *error);
/* A mask of `options.region` of a fetched image. With `whole`, a host is asked for all the image.
 */
hm_shape *hm_fetch_mask(hm_reader *reader, hm_entry *entry, hm_mask_options options, bool whole,
                        hm_error *error);
/* As hm_codecs.inflate. An error has no place. */
bool hm_fetch_inflated(hm_reader *reader, hm_need need, uint8_t *out, size_t *count,
                       hm_error *error);

/* Whether a fetch failed just because the file is not there, or not there yet. */
static inline bool is_absence(const hm_error *error) {
    return error->code == HM_ERROR_FILE || error->code == HM_ERROR_NEEDS;
}

/* ---- Loading ---- */

/* The values are those of HM_FILE_IMAGE and its kin. */
typedef enum {
    ANY_FILE,
    IMAGE_FILE,
    ATLAS_FILE,
    MAP_FILE
} hm_file_kind;

hm_file_kind hm_entry_kind(const hm_entry *entry);
/* The entry of a file of the wanted kind, with its atlas or map read. */
hm_entry *hm_load_file(hm_reader *reader, const char *path, hm_file_kind wanted, hm_error *error);

#endif
