/* JSON, XML and Lua tables as one kind of tree, so that each format has one reader. */
#ifndef HM_FORMATS_DOCUMENT_H
#define HM_FORMATS_DOCUMENT_H

#include "arena.h"
#include "report.h"

enum {
    HM_NODE_CELLS = HM_NODE_ELEMENT + 1 /* a file's array of tile ids, kept as CSV text */
};

enum {
    MAX_QUERY_NESTING = 100
};

typedef struct {
    hm_node *node; /* NULL for XML's cell, which gets no node */
    const hm_node **tail;
} hm_open_node;

struct hm_document {
    hm_arena arena;
    const hm_node *root;
    hm_reader *reader;                        /* of a file, for its warnings; else NULL */
    const char *path;                         /* of a file; else NULL */
    hm_open_node open[MAX_QUERY_NESTING + 1]; /* the first stands for the whole */
    size_t depth, items, max_items;
    char *content; /* what the innermost node has held since its last child */
    size_t content_length, content_capacity;
    size_t file_bytes; /* where known: content need not outgrow it */
    hm_error error;
};

/* For a document that lies within something else. */
void hm_document_init(hm_document *document);
void hm_document_clear(hm_document *document);

/* A node of any type that has no children, for the caller to fill in. NULL on failure. */
hm_node *hm_document_add(hm_document *document, int32_t type, const char *name);
bool hm_document_add_string(hm_document *document, const char *name, const char *text);
bool hm_document_add_integer(hm_document *document, const char *name, int64_t value);
bool hm_document_add_numbers(hm_document *document, const char *name, const double *numbers,
                             size_t count);
bool hm_document_add_vec(hm_document *document, const char *name, hm_vec vec);
bool hm_document_add_box(hm_document *document, const char *name, hm_box box);
bool hm_document_add_copy(hm_document *document, const char *name, const hm_node *node);

/* Whether the open array is a map's cells, whose numbers are kept as text. */
bool hm_document_holds_cells(const hm_document *document);

/* NULL, with the error, for a document that failed or is not whole. */
const hm_node *hm_document_root(const hm_document *document, hm_error *error);

/* Checks HM_MAX_FILE_NESTING and HM_MAX_FILE_ITEMS. */
bool hm_check_nesting_and_items(hm_place place, size_t depth, size_t items, hm_error *error);

/* The first child of that name. A NULL node has no children. */
const hm_node *hm_node_get(const hm_node *node, const char *name);

static inline bool hm_is_uint32(double number) {
    return number >= 0 && number <= UINT32_MAX && number == (uint32_t)number;
}

#endif
