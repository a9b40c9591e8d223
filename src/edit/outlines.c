/* Follows the edges between solid and clear pixels, with the solid on the left. */
#include "base/alloc.h"
#include "base/error.h"
#include "edit/crop.h"
#include "edit/simplify.h"
#include "mask/runs.h"
#include "shape/mask_checks.h"

typedef struct {
    const hm_bitmap *bitmap;
    hm_runs runs;
    hm_bitmap passed; /* the pixels whose left edge is in a ring already */
    hm_rings rings;
    bool *is_hole;
    size_t hole_capacity;
} outline_tracer;

typedef struct {
    int32_t x, y;
} lattice_point;

/* Headings go round from +x toward +y, so adding 1 turns left. */
enum {
    HEADING_UP = 3
};

static const lattice_point heading_steps[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
/* The pixel ahead and to the left of a corner. */
static const lattice_point heading_pixels[4] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};

/* Where two pixels of one piece share only a corner, the ring crosses from one to the other. That
 * way rings may touch each other, but none touches itself. */
static int next_heading(const outline_tracer *tracer, lattice_point at, int heading,
                        int32_t piece) {
    int right = (heading + 3) & 3;
    bool left_solid = bitmap_get(tracer->bitmap, at.x + heading_pixels[heading].x,
                                 at.y + heading_pixels[heading].y);
    int32_t x = at.x + heading_pixels[right].x;
    int32_t y = at.y + heading_pixels[right].y;
    if (bitmap_get(tracer->bitmap, x, y) &&
        (left_solid || hm_piece_at(&tracer->runs, x, y) == piece)) {
        return right;
    }
    return left_solid ? heading : (heading + 1) & 3;
}

/* Starts up the left end of a run. No earlier run is in this ring, so it turns at the top. */
static bool trace_ring(outline_tracer *tracer, const hm_run *run, hm_error *error) {
    lattice_point at = {run->start, run->y + 1};
    int heading = HEADING_UP;
    while (heading != HEADING_UP || !bitmap_get(&tracer->passed, at.x, at.y - 1)) {
        at = (lattice_point){at.x + heading_steps[heading].x, at.y + heading_steps[heading].y};
        if (heading == HEADING_UP) {
            bitmap_strip(&tracer->passed, at.x >> 6)[at.y] |= (uint64_t)1 << (at.x & 63);
        }
        int next = next_heading(tracer, at, heading, run->piece);
        if (next != heading && !hm_rings_add(&tracer->rings, vec(at.x, at.y), error)) {
            return false;
        }
        heading = next;
    }
    return hm_rings_close(&tracer->rings, error);
}

static bool trace_piece(outline_tracer *tracer, int32_t first, hm_error *error) {
    const hm_run *runs = tracer->runs.runs;
    for (int32_t run = first; run != HM_NO_RUN; run = runs[run].next) {
        if (bitmap_get(&tracer->passed, runs[run].start, runs[run].y)) {
            continue;
        }
        size_t ring = tracer->rings.ring_count;
        if (!hm_reserve(&tracer->is_hole, &tracer->hole_capacity, ring + 1, sizeof(bool), error) ||
            !trace_ring(tracer, &runs[run], error)) {
            return false;
        }
        tracer->is_hole[ring] = run != first;
    }
    return true;
}

static bool has_edge_above(const hm_bitmap *bitmap, int32_t solid_x, int32_t clear_x, int32_t y) {
    return bitmap_get(bitmap, solid_x, y - 1) && !bitmap_get(bitmap, clear_x, y - 1);
}

/* Two for each vertical edge, which starts at an end of a run unless the row above has it too. */
static size_t count_ring_corners(const outline_tracer *tracer) {
    size_t edges = 0;
    for (int32_t i = 0; i < tracer->runs.count; i++) {
        hm_run run = tracer->runs.runs[i];
        edges += !has_edge_above(tracer->bitmap, run.start, run.start - 1, run.y);
        edges += !has_edge_above(tracer->bitmap, run.end - 1, run.end, run.y);
    }
    return 2 * edges;
}

static hm_polygons *outlines_of_bitmap(const hm_bitmap *bitmap, hm_vec corner, double tolerance,
                                       hm_error *error) {
    outline_tracer tracer = {.bitmap = bitmap};
    /* The corners are most of the memory, and growing their list would hold two copies at once. */
    bool good = hm_runs_from_bitmap(&tracer.runs, bitmap, false, error) &&
                hm_reserve(&tracer.rings.corners, &tracer.rings.corner_capacity,
                           count_ring_corners(&tracer), sizeof(hm_vec), error) &&
                hm_bitmap_init(&tracer.passed, bitmap->width, bitmap->height, error);
    for (int32_t run = 0; good && run < tracer.runs.count; run++) {
        good = tracer.runs.runs[run].piece != run || trace_piece(&tracer, run, error);
    }
    hm_runs_free(&tracer.runs);
    hm_bitmap_free(&tracer.passed);
    good =
        good && (tolerance == 0 || hm_simplify_outlines(&tracer.rings, bitmap, tolerance, error));
    for (size_t i = 0; i < tracer.rings.corner_count; i++) {
        tracer.rings.corners[i] = vec_add(tracer.rings.corners[i], corner);
    }
    hm_polygons *polygons =
        good ? hm_polygons_from_rings(&tracer.rings, tracer.is_hole, error) : NULL;
    hm_rings_free(&tracer.rings);
    hm_free(tracer.is_hole);
    return polygons;
}

hm_polygons *hm_mask_outlines(const hm_shape *mask, double tolerance, hm_error *error) {
    return hm_check_mask(mask, "mask", error) && hm_check_length(tolerance, "tolerance", error)
               ? outlines_of_bitmap(&mask->as.mask.bitmap, vec(0, 0), tolerance, error)
               : NULL;
}

hm_polygons *hm_mask_outlines_in(const hm_shape *mask, const hm_region *region, double tolerance,
                                 hm_error *error) {
    hm_bitmap cropped;
    hm_vec corner;
    if (!hm_check_length(tolerance, "tolerance", error) ||
        !hm_crop_mask(mask, region, &cropped, &corner, error)) {
        return NULL;
    }
    hm_polygons *polygons = outlines_of_bitmap(&cropped, corner, tolerance, error);
    hm_bitmap_free(&cropped);
    return polygons;
}
