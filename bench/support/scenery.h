/* One square of caverns, about a third rock, as terrain and as several kinds of tile level. */
#ifndef BENCH_SUPPORT_SCENERY_H
#define BENCH_SUPPORT_SCENERY_H

#include "support/harness.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCENERY_SIDE = 2048,
    SCENERY_CELL = 16,
    SCENERY_CELLS = SCENERY_SIDE / SCENERY_CELL
};

/* From SCENERY_ART_TILES on, they differ in the tile of a cell that is open above. */
typedef enum {
    SCENERY_TERRAIN,   /* an editable mask */
    SCENERY_TILES,     /* whole cells */
    SCENERY_ART_TILES, /* masks with a ragged top */
    SCENERY_FLIPPED_TILES,
    SCENERY_SLOPED_TILES,
    SCENERY_OVERSIZE_TILES,
    SCENERY_ONE_WAY_TILES,
    SCENERY_KINDS
} scenery_kind;

extern const char *const scenery_names[SCENERY_KINDS];

bool scenery_is_rock(double x, double y);
/* Whether the tile levels have a tile there. */
bool scenery_has_tile(int column, int row);

/* The caller releases it. A pixel is `unit` wide in a tile level; terrain is always in pixels. */
hm_shape *scenery_new(scenery_kind kind, double unit);

/* A place for `body` that is clear of `ground`, which is in pixels and not posed. */
hm_vec scenery_open_place(bench_random *random, const hm_shape *ground, const hm_shape *body);

/* The yardstick of most rows: pygame's C kernel on two aligned medium sprites whose rectangles
 * overlap. It lasts for the program's life. */
bench_job bench_unit_job(void);

#ifdef __cplusplus
}
#endif

#endif
