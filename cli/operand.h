/* Shapes and files named on the command line, in the form that a query gives them. */
#ifndef HITMASK_CLI_OPERAND_H
#define HITMASK_CLI_OPERAND_H

#include "command.h"
#include "output.h"

/* A file, KIND:NUMBERS or JSON, joined with the flags that follow it, as the field `name`. */
bool add_operand(hm_document *into, const char *name, hm_assets *files, const arguments *given,
                 size_t index, hm_failure *why);

enum {
    MAX_FRAMES = 65536
};

/* The masks in one file: an image, or the frames of a sheet or atlas. */
typedef struct {
    hm_assets *files;
    const char *path, *kind;
    hm_document fields;
    const hm_node *source; /* the file with its flags, as a query writes a shape */
    int32_t count;
    int32_t columns;       /* of a sheet; else 0 */
    bool is_whole;         /* every frame of a sheet or atlas is wanted */
    const hm_atlas *atlas; /* or NULL */
} frame_list;

/* Of the first operand. A map has no frames. Call frame_list_free whether or not it succeeds. */
bool frame_list_open(hm_assets *files, const arguments *given, frame_list *list, hm_failure *why);
void frame_list_free(frame_list *list);
/* Makes one mask, and an object with its "frame" if it is one, "width", "height" and "pixels". */
json_t *frame_list_get(frame_list *list, int32_t index, hm_figure *mask, hm_failure *why);
/* What to call the frame that an object from frame_list_get describes; "" for a whole image. */
const char *frame_label(const json_t *entry, char digits[16]);

/* Where frames go on a page. */
typedef struct {
    size_t columns, rows;
    double width, height; /* of the largest frame; at least 1 */
} frame_grid;

frame_grid frame_grid_of(const frame_list *list, const json_t *entries);

#endif
