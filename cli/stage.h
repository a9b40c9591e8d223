/* A picture of placed shapes: a ruled background, framed to fit them, over a legend. */
#ifndef HITMASK_CLI_STAGE_H
#define HITMASK_CLI_STAGE_H

#include "paint.h"

#define PICTURE_HELP                                                                               \
    "  --picture FILE       draw a PNG\n"                                                          \
    "  --width N            its width in pixels, from 200 to 2000 (default 720)\n"

enum {
    LEGEND_ENTRIES = 16
};

/* Start it as {0}; say what it must show and what the legend holds, and then open it. */
typedef struct {
    painter brush;
    bool has_extent;
    hm_box extent;
    struct {
        char text[64];
        colour ink;
    } legend[LEGEND_ENTRIES];
    size_t legend_count;
} stage;

bool picture_width(const hm_node *options, int32_t *width, hm_failure *why);

void stage_include(stage *set, hm_box box);
void stage_include_figure(stage *set, const hm_figure *placed);
/* An ink of 0 gives text alone. Entries past the last are dropped. */
void stage_label(stage *set, colour ink, const char *text);
/* The same, followed by a number. */
void stage_measure(stage *set, colour ink, const char *name, double number);

/* Call stage_close whether or not it succeeds. */
bool stage_open(stage *set, const hm_node *options, hm_assets *files, hm_failure *why);
/* Saves the picture if it was `drawn`, and frees it. */
bool stage_close(stage *set, bool drawn, const char *path, hm_failure *why);

#endif
