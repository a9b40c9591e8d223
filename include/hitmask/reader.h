/* The reader of atlases, maps and queries, for bindings to other languages.
 * SPDX-License-Identifier: MIT
 *
 * The reader knows what the formats mean. Its host opens files, parses JSON and XML, decodes images
 * and inflates data. A call that lacks any of that fails with HM_ERROR_NEEDS: the host meets or
 * refuses each need, and makes the same call again. The conventions of assets.h hold. */
#ifndef HITMASK_READER_H
#define HITMASK_READER_H

#include <hitmask/formats.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Documents =============================================================================== */

enum {
    HM_NODE_NULL = 0,
    HM_NODE_BOOL = 1, /* its number is 0 or 1 */
    HM_NODE_NUMBER = 2,
    HM_NODE_INTEGER = 3, /* a number that counts something; only results have these */
    HM_NODE_TEXT = 4,
    HM_NODE_ARRAY = 5,
    HM_NODE_OBJECT = 6,
    HM_NODE_ELEMENT = 7 /* of XML: its attributes are its first children */
};

typedef struct {
    const char *path; /* NULL: no file */
    int32_t line;     /* from 1; 0: not known */
} hm_place;

/* One value in a tree. */
typedef struct hm_node {
    int32_t type;     /* an HM_NODE value */
    const char *name; /* its key in an object; else "" */
    const char *text; /* "" where there is none */
    double number;
    const struct hm_node *first, *next; /* its first child and its next sibling, or NULL */
    hm_place place;
} hm_node;

/* A tree that a host builds, in the order of the file. */
typedef struct hm_document hm_document;

/* For a query or a shape. A file's document comes from hm_reader_add_document. */
HM_API hm_document *hm_document_new(hm_error *error);
HM_API void hm_document_free(hm_document *document);

/* Each adds a child to the innermost open node, or else the root. Strings are UTF-8 and are copied,
 * and a NULL name is "". The first failure sticks: these then give false, so that a walk can stop,
 * and the call that reads the document reports it. */
HM_API bool hm_document_add_null(hm_document *document, const char *name);
HM_API bool hm_document_add_bool(hm_document *document, const char *name, bool value);
HM_API bool hm_document_add_number(hm_document *document, const char *name, double value);
/* A string, an XML attribute, or as the root, a whole file that is neither JSON nor XML. */
HM_API bool hm_document_add_text(hm_document *document, const char *name, const char *text,
                                 size_t length);
/* Starts an HM_NODE_ARRAY, HM_NODE_OBJECT or HM_NODE_ELEMENT. `line` is 0 where it is not known. */
HM_API bool hm_document_open(hm_document *document, int32_t type, const char *name, int32_t line);
/* The text within the open element, in any number of pieces. */
HM_API bool hm_document_add_content(hm_document *document, const char *text, size_t length);
HM_API bool hm_document_close(hm_document *document);

/* ==== The reader ============================================================================== */

/* Holds the files that it was given and what it has made of them. */
typedef struct hm_reader hm_reader;

typedef struct {
    uint32_t size;
    bool join_chunks;  /* a tile layer is one grid, however far apart its chunks lie */
    size_t max_pixels; /* lowers HM_MAX_IMAGE_PIXELS */
    size_t max_cells;  /* lowers HM_MAX_MAP_CELLS */
} hm_reader_options;

HM_API hm_reader *hm_reader_new(const hm_reader_options *options, hm_error *error);
HM_API void hm_reader_free(hm_reader *reader);

/* These two last as long as the reader. */
HM_API const hm_atlas *hm_reader_atlas(hm_reader *reader, const char *path, hm_error *error);
HM_API const hm_map *hm_reader_map(hm_reader *reader, const char *path, hm_error *error);

/* All that an atlas or a map holds, and the answer to a query as `hitmask query` gives it. Each
 * tree lasts until the next of these three calls. A bad query is answered, with an "error". */
HM_API const hm_node *hm_reader_describe_atlas(hm_reader *reader, const char *path,
                                               hm_error *error);
HM_API const hm_node *hm_reader_describe_map(hm_reader *reader, const char *path, hm_error *error);
HM_API const hm_node *hm_reader_query(hm_reader *reader, const hm_document *query, hm_error *error);

/* A shape as a query writes it, such as {"atlas": "a.json", "frame": 3}. Its placement goes to
 * `pose`, which is optional. */
HM_API hm_shape *hm_reader_shape(hm_reader *reader, const hm_document *shape, hm_pose *pose,
                                 hm_error *error);

/* As hm_assets_warning and hm_assets_path. */
HM_API int32_t hm_reader_warning_count(const hm_reader *reader);
HM_API const char *hm_reader_warning(const hm_reader *reader, int32_t index);
HM_API int32_t hm_reader_path_count(const hm_reader *reader);
HM_API const char *hm_reader_path(const hm_reader *reader, int32_t index);

/* ==== What the reader needs =================================================================== */

#define HM_ERROR_NEEDS 100 /* the code of a call that can go on once its needs are met */

enum {
    HM_NEED_DOCUMENT = 1, /* hm_reader_add_document */
    HM_NEED_IMAGE = 2,    /* hm_reader_add_image */
    HM_NEED_PIXELS = 3,   /* hm_reader_add_pixels, for an image that was added as just a size */
    HM_NEED_INFLATED = 4  /* hm_reader_add_inflated */
};

typedef struct {
    int32_t kind;            /* an HM_NEED value */
    const char *path;        /* resolved; or a made-up name, for what lies within a file */
    const void *bytes;       /* the data to inflate, or an embedded image file; else NULL */
    size_t byte_count;       /* of those */
    const char *compression; /* "zlib" (which may be gzip), "gzip" or "zstd"; else "" */
    size_t inflated_count;   /* the right number of bytes: inflate no more than one past it */
    hm_region region;        /* of the pixels */
} hm_need;

/* The needs of the latest call. They last until the next call that can have needs. */
HM_API int32_t hm_reader_need_count(const hm_reader *reader);
HM_API const hm_need *hm_reader_need(const hm_reader *reader, int32_t index);

/* An empty document for the host to fill. The reader owns it. Files may also be added unasked. */
HM_API hm_document *hm_reader_add_document(hm_reader *reader, const char *path, hm_error *error);
/* The pixels are borrowed until hm_reader_free. With NULL data, just the size counts, and the
 * reader asks for each region as it needs it. */
HM_API bool hm_reader_add_image(hm_reader *reader, const char *path, const hm_pixels *image,
                                hm_error *error);
/* These two are copied, and kept until a call ends without needs. `pixels` holds just the region
 * that was asked for, whose top left is (x, y). */
HM_API bool hm_reader_add_pixels(hm_reader *reader, const char *path, int32_t x, int32_t y,
                                 const hm_pixels *pixels, hm_error *error);
HM_API bool hm_reader_add_inflated(hm_reader *reader, const char *path, const void *bytes,
                                   size_t byte_count, hm_error *error);
/* Says that a need cannot be met: `code` is HM_ERROR_FILE for a file that is not there, and
 * otherwise HM_ERROR_FORMAT or HM_ERROR_LIMIT. The reader does without it, or fails with `cause`.
 */
HM_API bool hm_reader_refuse(hm_reader *reader, const char *path, int32_t code, int32_t line,
                             const char *cause, hm_error *error);
/* Adds a warning of the host's own, such as a decoder's. */
HM_API bool hm_reader_warn(hm_reader *reader, const char *path, int32_t line, const char *cause,
                           hm_error *error);

#ifdef __cplusplus
}
#endif

#endif
