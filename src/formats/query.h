/* Queries: shapes as they are written, and what can be asked about two of them. */
#ifndef HM_FORMATS_QUERY_H
#define HM_FORMATS_QUERY_H

#include "fields.h"
#include "reader.h"

#define PLAIN_KINDS "point segment circle ellipse capsule rect polygon"

typedef struct {
    hm_shape *shape;
    hm_pose pose;
} hm_figure;

/* Reads a shape with its placement. `into->shape` is a new reference, or NULL on failure. */
bool hm_figure_read(hm_reader *reader, const hm_node *object, hm_figure *into, hm_failure *why);

/* ---- Shapes from files ---- */

/* A new reference to the shape that `object` describes. `kind` is "image", "atlas" or "map". */
hm_shape *hm_file_shape_read(hm_reader *reader, const char *kind, const hm_node *object,
                             hm_failure *why);
/* Where a mask's colours lie; NULL if it has none. Valid until the next shape is read. */
const hm_frame *hm_file_shape_art(const hm_reader *reader, const hm_shape *mask);

/* The layer that `object` names or numbers. */
const hm_layer *hm_layer_read(const hm_map *map, const hm_node *object, hm_failure *why);
/* How `object` chops its image. Leaves `sheet->size` 0 if it does not. */
bool hm_sheet_read(const hm_node *object, hm_sheet *sheet, hm_failure *why);
bool hm_mask_options_read(const hm_node *object, hm_mask_options *options, hm_failure *why);

/* ---- Questions ---- */

typedef struct {
    hm_figure a, b;
    bool moves;
    hm_vec move;
    unsigned measured, found; /* a bit for each measure that was taken, and that was not "none" */
    hm_shared_result shared;
    hm_distance_result gap;
    hm_push_result push;
    hm_hit hit;
} hm_query_pair;

/* Reads "a", "b" and "move". Call hm_query_pair_free whether or not it succeeds. */
bool hm_query_pair_read(hm_reader *reader, const hm_node *query, hm_query_pair *two,
                        hm_failure *why);
void hm_query_pair_free(hm_query_pair *two);

/* These add answers to the open object of `out`. Each measure is taken once, and only if needed. */
/* The questions in a list; with none, the five relations. */
bool hm_answer_questions(hm_query_pair *two, const hm_node *ask, hm_document *out, hm_failure *why);
/* Every question that applies to this pair. */
bool hm_answer_everything(hm_query_pair *two, hm_document *out, hm_failure *why);

#endif
