/* hitmask: 2D collision detection for shapes and sprites, exact to the pixel under any pose.
 * SPDX-License-Identifier: MIT
 *
 * Conventions:
 * - A NULL pose is the identity, NULL options are the defaults, and a NULL error is allowed.
 * - A call that fails fills `error`, returns NULL, 0 or false, and changes nothing.
 * - A call that looks for something also returns false or 0 when there is none. It then sets
 *   `error->code` to HM_OK, which tells "none" from a failure.
 * - A call that lists things writes at most `capacity` of them and returns how many there are.
 * - Option structs start with `size`: set it to the struct's sizeof. Fields left 0 are defaults.
 *   A `size` of 0 stands for the struct as it was first released.
 * - Angles are radians, and a positive one turns +x toward +y. */
#ifndef HITMASK_HITMASK_H
#define HITMASK_HITMASK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef HM_API
#if defined(_WIN32) && defined(HM_BUILD_SHARED)
#define HM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HM_API __attribute__((visibility("default")))
#else
#define HM_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Version, limits and errors ============================================================== */

#define HM_VERSION_MAJOR 0
#define HM_VERSION_MINOR 2
#define HM_VERSION_PATCH 0

#define HM_TOUCH 1e-6         /* a gap or overlap under this counts as touching */
#define HM_MAX_COORDINATE 1e9 /* the largest magnitude of a coordinate, size or pose entry */
#define HM_MAX_MOVE 1e15      /* the largest magnitude of a move on either axis */
#define HM_MAX_TURN 1000.0    /* the most radians that a motion turns */
#define HM_MAX_SIDE 32768     /* the most pixels along a mask, or cells along a tile grid */
#define HM_MAX_CELLS 67108864 /* the most cells in a tile grid */
#define HM_MAX_NESTING 32     /* the most groups and tile grids inside one another */

/* The version of the library that is running, such as "0.2.0". */
HM_API const char *hm_version(void);

enum {
    HM_OK = 0,
    HM_ERROR_ARGUMENT = 1, /* NULL, not a number, or a value that makes no sense */
    HM_ERROR_RANGE = 2,    /* a coordinate or index out of range */
    HM_ERROR_LIMIT = 3,    /* more than a stated limit allows */
    HM_ERROR_MEMORY = 4,   /* the allocator refused */
    HM_ERROR_STALE_ID = 5, /* no such body, or one that was removed */
    HM_ERROR_FILE = 6,     /* a file could not be read */
    HM_ERROR_FORMAT = 7,   /* a file is damaged, or of a kind that is not supported */
    HM_ERROR_NOT_FOUND = 8 /* no frame, layer or image has that name */
};

typedef struct {
    int32_t code;
    char message[252];
} hm_error;

/* ==== Memory and instruction set ============================================================== */

typedef struct {
    uint32_t size;
    void *(*allocate)(void *user, size_t bytes); /* aligned as malloc's; NULL when it cannot */
    void (*release)(void *user, void *block);    /* never given NULL */
    void *user;
} hm_allocator;

/* Replaces malloc and free; NULL restores them. Call it while the library holds no memory. */
HM_API bool hm_set_allocator(const hm_allocator *allocator, hm_error *error);
/* Memory from the current allocator, for code that builds on the library. */
HM_API void *hm_alloc(size_t bytes, hm_error *error);
HM_API void hm_free(void *block);

/* The instruction set in use: "avx2", "neon", "wasm" or "plain". All give the same answers. */
HM_API const char *hm_simd(void);
/* Forces one by name, or the best with "auto". Fails if this machine lacks it. */
HM_API bool hm_set_simd(const char *name, hm_error *error);

/* ==== Poses =================================================================================== */

typedef struct {
    double x, y;
} hm_vec;

/* Any affine map: x' = a·x + c·y + pose.x, y' = b·x + d·y + pose.y.
 * One with no area makes the shape empty. */
typedef struct {
    double a, b, c, d, x, y;
} hm_pose;

/* Only moves. */
HM_API hm_pose hm_pose_at(double x, double y);
/* Takes away the pivot, scales, turns, then moves, so that the pivot lands on (x, y).
 * A negative scale flips. Quarter turns are exact. */
HM_API hm_pose hm_pose_make(double x, double y, double angle, double scale_x, double scale_y,
                            double pivot_x, double pivot_y);
/* The pose that applies `inner` first and then `outer`. */
HM_API hm_pose hm_pose_compose(const hm_pose *outer, const hm_pose *inner);
/* False, leaving `inverse` alone, for a pose with no area. */
HM_API bool hm_pose_invert(const hm_pose *pose, hm_pose *inverse);
HM_API hm_vec hm_pose_apply(const hm_pose *pose, hm_vec point);
/* Radians from degrees. Whole turns are kept. */
HM_API double hm_radians(double degrees);

/* ==== Circles and upright rectangles as plain values ========================================== */

typedef struct {
    double x, y, radius;
} hm_disc;

typedef struct {
    double x, y, width, height;
} hm_box;

/* These answer as hm_intersects and its kin do for hm_circle and hm_rect. Bad numbers give false.
 */
HM_API bool hm_disc_intersects(hm_disc a, hm_disc b);
HM_API bool hm_disc_overlaps(hm_disc a, hm_disc b);
HM_API bool hm_disc_contains(hm_disc a, hm_disc b);
HM_API bool hm_disc_encloses(hm_disc a, hm_disc b);
HM_API bool hm_box_intersects(hm_box a, hm_box b);
HM_API bool hm_box_overlaps(hm_box a, hm_box b);
HM_API bool hm_box_contains(hm_box a, hm_box b);
HM_API bool hm_box_encloses(hm_box a, hm_box b);

/* ==== Shapes ================================================================================== */

/* Counted references: share a shape freely between poses, groups, worlds and threads. */
typedef struct hm_shape hm_shape;

enum {
    HM_KIND_POINT = 1,
    HM_KIND_SEGMENT = 2,
    HM_KIND_CIRCLE = 3,
    HM_KIND_ELLIPSE = 4,
    HM_KIND_CAPSULE = 5,
    HM_KIND_RECT = 6,
    HM_KIND_POLYGON = 7,
    HM_KIND_MASK = 8,
    HM_KIND_GROUP = 9,
    HM_KIND_TILES = 10
};

HM_API hm_shape *hm_point(double x, double y, hm_error *error);
HM_API hm_shape *hm_segment(double x1, double y1, double x2, double y2, hm_error *error);
HM_API hm_shape *hm_circle(double x, double y, double radius, hm_error *error);
HM_API hm_shape *hm_ellipse(double x, double y, double radius_x, double radius_y, hm_error *error);
HM_API hm_shape *hm_capsule(double x1, double y1, double x2, double y2, double radius,
                            hm_error *error);
HM_API hm_shape *hm_rect(double x, double y, double width, double height, hm_error *error);
/* Convex or not, in either winding. */
HM_API hm_shape *hm_polygon(const hm_vec *corners, size_t count, hm_error *error);
/* `corners` holds the rings one after another: the outline, then each hole. Rings may touch. */
HM_API hm_shape *hm_polygon_with_holes(const hm_vec *corners, const size_t *ring_sizes,
                                       size_t ring_count, hm_error *error);
/* The union of placed shapes, with no seam between flush ones. `poses` may be NULL. */
HM_API hm_shape *hm_group(const hm_shape *const *members, const hm_pose *poses, size_t count,
                          hm_error *error);

/* Adds a reference and returns the shape. Both accept NULL. */
HM_API hm_shape *hm_shape_retain(const hm_shape *shape);
HM_API void hm_shape_release(hm_shape *shape);

/* The HM_KIND that it was made as; 0 for NULL. */
HM_API int32_t hm_shape_kind(const hm_shape *shape);
/* The smallest upright rectangle round the placed shape. None for an empty one. */
HM_API bool hm_shape_bounds(const hm_shape *shape, const hm_pose *pose, hm_box *bounds,
                            hm_error *error);
/* The placed shape's area. Looks for nothing, so it is false only on failure. */
HM_API bool hm_shape_area(const hm_shape *shape, const hm_pose *pose, double *area,
                          hm_error *error);

/* A member is a group's entry, or a tile grid's cell numbered row by row. */
#define HM_NO_MEMBER (-1)
HM_API int32_t hm_shape_member_count(const hm_shape *shape);
/* The member, borrowed, and its pose within the shape. None for an empty cell. */
HM_API const hm_shape *hm_shape_member(const hm_shape *shape, int32_t index, hm_pose *pose,
                                       hm_error *error);

#define HM_MAX_GEOMETRY 5 /* the most numbers that hm_shape_geometry lists */

/* Lists the numbers that a point, segment, circle, ellipse, capsule or rectangle was made from, in
 * the order of its call. Any other shape has none. */
HM_API size_t hm_shape_geometry(const hm_shape *shape, double *numbers, size_t capacity);
/* A polygon's corners, ring after ring, borrowed: the outline with a positive area and then its
 * holes, without repeated or collinear corners. NULL for a shape that is no polygon. */
HM_API const hm_vec *hm_polygon_corners(const hm_shape *polygon, const size_t **ring_sizes,
                                        size_t *ring_count);

/* ==== Masks =================================================================================== */

/* A rectangle of pixels or cells. */
typedef struct {
    int32_t x, y, width, height;
} hm_region;

/* Channels are named in the order of their bytes in memory. */
enum {
    HM_PIXELS_RGBA = 0,
    HM_PIXELS_BGRA = 1,
    HM_PIXELS_ARGB = 2,
    HM_PIXELS_ABGR = 3,
    HM_PIXELS_RGB = 4, /* three bytes, opaque: for colour keys */
    HM_PIXELS_BGR = 5,
    HM_PIXELS_ALPHA = 6,    /* one byte */
    HM_PIXELS_BITS_MSB = 7, /* one bit, leftmost pixel in a byte's high bit, as in PNG and PBM */
    HM_PIXELS_BITS_LSB = 8
};

/* An image in the caller's memory, row 0 first. */
typedef struct {
    const void *data;
    int32_t width, height;
    size_t stride_bytes; /* 0: rows are packed */
    int32_t format;      /* an HM_PIXELS value */
} hm_pixels;

/* How an atlas turned a frame when it packed it. */
enum {
    HM_STORED_UPRIGHT = 0,
    HM_STORED_CLOCKWISE = 1,
    HM_STORED_HALF_TURN = 2,
    HM_STORED_COUNTERCLOCKWISE = 3
};

typedef struct {
    uint32_t size;
    uint8_t threshold;          /* a pixel is solid when its alpha is above this */
    bool use_key;               /* pixels of exactly the colour `key` are clear */
    uint32_t key;               /* 0xRRGGBB */
    hm_region region;           /* the pixels to read, as they lie in the image; all 0: every one */
    int32_t stored;             /* an HM_STORED value: the turn to undo */
    int32_t offset_x, offset_y; /* where the upright region's top left lands in the mask */
    int32_t width, height;      /* of the mask, for a trimmed frame; 0: just enough */
} hm_mask_options;

HM_API hm_shape *hm_mask_from_rgba(const uint8_t *rgba, int32_t width, int32_t height,
                                   size_t stride_bytes, uint8_t threshold, hm_error *error);
HM_API hm_shape *hm_mask_from_pixels(const hm_pixels *pixels, const hm_mask_options *options,
                                     hm_error *error);

/* These give 0 or false for a shape that is no mask, and a pixel outside the mask is clear. */
HM_API int32_t hm_mask_width(const hm_shape *mask);
HM_API int32_t hm_mask_height(const hm_shape *mask);
HM_API bool hm_mask_get(const hm_shape *mask, int32_t x, int32_t y);
HM_API int64_t hm_mask_count(const hm_shape *mask);
/* Writes 255 for each solid pixel of `region` (NULL: the whole mask) and 0 for each clear one. */
HM_API bool hm_mask_read(const hm_shape *mask, const hm_region *region, uint8_t *alpha,
                         size_t stride_bytes, hm_error *error);

/* How a sprite sheet is chopped: give columns and rows, or the cell's size. */
typedef struct {
    uint32_t size;
    int32_t columns, rows;
    int32_t cell_width, cell_height;
    int32_t margin, spacing;
} hm_sheet;

/* The number of frames in an image of this size; 0 on failure. */
HM_API int32_t hm_sheet_frame_count(const hm_sheet *sheet, int32_t width, int32_t height,
                                    hm_error *error);
/* Where a frame lies. Frames count from 0, row by row. */
HM_API bool hm_sheet_frame_region(const hm_sheet *sheet, int32_t width, int32_t height,
                                  int32_t frame, hm_region *region, hm_error *error);
/* One frame, with its top left at (0, 0). `options->region` must be all 0. */
HM_API hm_shape *hm_mask_from_sheet(const hm_pixels *pixels, const hm_sheet *sheet, int32_t frame,
                                    const hm_mask_options *options, hm_error *error);

/* ==== Editing masks =========================================================================== */

/* An edit needs an editable mask and must not run beside a call that reads it. Groups and worlds
 * that hold the mask see the edit. `changed` (optional) gets the smallest region round the pixels
 * that changed: all 0 when none did. */

/* A clear, editable mask. */
HM_API hm_shape *hm_mask_new(int32_t width, int32_t height, hm_error *error);
/* A private copy of a mask or tile grid. A fixed one is quicker to test than an editable one. */
HM_API hm_shape *hm_shape_copy(const hm_shape *shape, bool editable, hm_error *error);
HM_API bool hm_shape_is_editable(const hm_shape *shape);

HM_API bool hm_mask_set(hm_shape *mask, int32_t x, int32_t y, bool solid, hm_region *changed,
                        hm_error *error);
/* Replaces a block of pixels, solid and clear alike, with an image whose top left lands on (x, y).
 * What falls outside the mask is left out. */
HM_API bool hm_mask_write(hm_shape *mask, int32_t x, int32_t y, const hm_pixels *pixels,
                          uint8_t threshold, hm_region *changed, hm_error *error);
/* These change the pixels whose centres `brush` covers. `pose` places it in the mask's pixels. */
HM_API bool hm_mask_paint(hm_shape *mask, const hm_shape *brush, const hm_pose *pose,
                          hm_region *changed, hm_error *error);
HM_API bool hm_mask_erase(hm_shape *mask, const hm_shape *brush, const hm_pose *pose,
                          hm_region *changed, hm_error *error);
HM_API bool hm_mask_fill(hm_shape *mask, bool solid, hm_region *changed, hm_error *error);
HM_API bool hm_mask_invert(hm_shape *mask, hm_region *changed, hm_error *error);
/* Makes solid each pixel whose centre is within `radius` of a solid pixel's. */
HM_API bool hm_mask_grow(hm_shape *mask, double radius, hm_region *changed, hm_error *error);
/* Clears each pixel whose centre is within `radius` of a clear pixel's. Outside counts as clear. */
HM_API bool hm_mask_shrink(hm_shape *mask, double radius, hm_region *changed, hm_error *error);
/* A new mask of a's size: the solid pixels of the mask a whose centres b covers. */
HM_API hm_shape *hm_mask_shared(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                const hm_pose *at_b, hm_error *error);

/* ==== From masks to shapes ==================================================================== */

/* A group with one mask for each connected piece, each placed where it was, ordered by first pixel.
 * With `diagonal`, pixels that share only a corner are connected. */
HM_API hm_shape *hm_mask_pieces(const hm_shape *mask, bool diagonal, hm_error *error);
/* The same for a region, as if the pixels outside it were clear, at a cost that follows its size.
 */
HM_API hm_shape *hm_mask_pieces_in(const hm_shape *mask, const hm_region *region, bool diagonal,
                                   hm_error *error);
/* The centre of the solid area. None for an empty mask. */
HM_API bool hm_mask_centroid(const hm_shape *mask, hm_vec *centroid, hm_error *error);

/* A list of polygons, each as hm_polygon_with_holes takes it. */
typedef struct hm_polygons hm_polygons;

/* The convex hull: one polygon, or none for an empty mask. */
HM_API hm_polygons *hm_mask_hull(const hm_shape *mask, hm_error *error);
/* Each piece's outline with its holes: exact at tolerance 0, else within it and never crossing. */
HM_API hm_polygons *hm_mask_outlines(const hm_shape *mask, double tolerance, hm_error *error);
/* The same for a region, as if the pixels outside it were clear. */
HM_API hm_polygons *hm_mask_outlines_in(const hm_shape *mask, const hm_region *region,
                                        double tolerance, hm_error *error);
/* A polygon as convex parts of at most `max_corners` corners (3 or more; 0 is no cap). */
HM_API hm_polygons *hm_polygon_split(const hm_shape *polygon, int32_t max_corners, hm_error *error);

HM_API size_t hm_polygons_count(const hm_polygons *polygons);
/* The corners of one polygon, ring after ring, borrowed. NULL past the end. */
HM_API const hm_vec *hm_polygons_get(const hm_polygons *polygons, size_t index,
                                     const size_t **ring_sizes, size_t *ring_count);
HM_API void hm_polygons_free(hm_polygons *polygons);

/* ==== Tile grids ============================================================================== */

/* A cell holds a tile id, or 0 for nothing, with these flags as Tiled stores them.
 * The diagonal flip (swapping x and y) comes first. */
#define HM_TILE_FLIP_X 0x80000000U
#define HM_TILE_FLIP_Y 0x40000000U
#define HM_TILE_FLIP_DIAGONAL 0x20000000U
#define HM_TILE_ID_BITS 0x0FFFFFFFU

/* What one tile id looks like. The tile sits on its cell's bottom left corner. */
typedef struct {
    uint32_t id;
    bool one_way;          /* hm_world_slide is stopped by it only from above */
    const hm_shape *shape; /* measured from the tile's top left; NULL: the whole cell */
    double width, height;  /* of the box that the tile flips within; 0: the cell's */
    hm_vec offset;         /* added after flipping */
} hm_tile;

typedef struct {
    uint32_t size;
    int32_t columns, rows;
    double cell_width, cell_height;
    hm_vec origin;         /* the top left of cell (0, 0) */
    const uint32_t *cells; /* columns × rows, row by row; NULL: all empty */
    const hm_tile *tiles;
    size_t tile_count;
    bool unlisted_empty; /* ids that `tiles` lacks are empty instead of whole cells */
    bool editable;
} hm_tiles_options;

/* The union of a grid's tiles, with no seam between flush ones. */
HM_API hm_shape *hm_tiles(const hm_tiles_options *options, hm_error *error);
/* These give 0 for a shape that is no tile grid, and for a cell outside it. */
HM_API int32_t hm_tiles_columns(const hm_shape *tiles);
HM_API int32_t hm_tiles_rows(const hm_shape *tiles);
HM_API uint32_t hm_tiles_get(const hm_shape *tiles, int32_t column, int32_t row);
/* Changes one cell of an editable grid. */
HM_API bool hm_tiles_set(hm_shape *tiles, int32_t column, int32_t row, uint32_t cell,
                         hm_error *error);
/* Fills in options that would make the grid as it is now. Set their `size` first. The cells and
 * tiles are borrowed; the tiles are sorted by id, and have their defaults filled in. */
HM_API bool hm_tiles_geometry(const hm_shape *tiles, hm_tiles_options *options, hm_error *error);

/* ==== Yes or no =============================================================================== */

/* These give false for a NULL shape or a bad pose; hm_relate says why. */

/* a and b share a point. Touching counts. */
HM_API bool hm_intersects(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                          const hm_pose *at_b);
/* a and b share area, or a point or segment enters the other. Touching does not count. */
HM_API bool hm_overlaps(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                        const hm_pose *at_b);
/* No point of b is outside a. */
HM_API bool hm_contains(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                        const hm_pose *at_b);
/* b contains a. */
HM_API bool hm_within(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                      const hm_pose *at_b);
/* a contains b, and b stays clear of a's edge. */
HM_API bool hm_encloses(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                        const hm_pose *at_b);

enum {
    HM_INTERSECTS = 1,
    HM_OVERLAPS = 2,
    HM_CONTAINS = 4,
    HM_WITHIN = 8, /* b contains a */
    HM_ENCLOSES = 16,
    HM_ENCLOSED = 32, /* b encloses a */
    HM_INVALID = 64   /* comes alone, with `error` filled */
};

/* Every relation at once, as the bits above. */
HM_API uint32_t hm_relate(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                          const hm_pose *at_b, hm_error *error);

/* hm_overlaps for `count` pairs, and quicker. Either array of poses may be NULL.
 * Returns how many pairs overlap. */
HM_API size_t hm_overlaps_batch(const hm_shape *const *a, const hm_pose *at_a,
                                const hm_shape *const *b, const hm_pose *at_b, size_t count,
                                bool *results);

/* Lists the members of the group or tile grid a that overlap b, lowest first. */
HM_API size_t hm_overlapping_members(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                     const hm_pose *at_b, int32_t *members, size_t capacity,
                                     hm_error *error);

/* ==== Measures ================================================================================ */

/* In every result, `member_a` and `member_b` are HM_NO_MEMBER unless that shape has members.
 * A result is all 0 when there is none, and unchanged on failure. */

typedef struct {
    double area;
    hm_box bounds;
} hm_shared_result;

/* The shared area and the smallest upright rectangle round it. None where the area is 0. */
HM_API bool hm_shared(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                      const hm_pose *at_b, hm_shared_result *result, hm_error *error);

/* One point that a and b share, for a few times the cost of hm_intersects. None when they are
 * apart. */
HM_API bool hm_shared_point(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                            const hm_pose *at_b, hm_vec *point, hm_error *error);

typedef struct {
    double distance; /* 0 when they intersect */
    hm_vec on_a, on_b;
    int32_t member_a, member_b;
} hm_distance_result;

#define HM_NO_LIMIT 1e300

/* The gap and the nearest points. None when it is over `limit`, or a shape is empty. */
HM_API bool hm_distance(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                        const hm_pose *at_b, double limit, hm_distance_result *result,
                        hm_error *error);

typedef struct {
    hm_vec push;   /* the move of a that ends the overlap: normal × depth */
    hm_vec normal; /* of length 1 */
    double depth;
    hm_vec contacts[2];    /* on b's edge; the first is where a touches it after the push */
    int32_t contact_count; /* 2 for convex shapes that lie face to face, else 1 */
    int32_t member_a, member_b;
} hm_push_result;

/* None when they do not overlap. */
HM_API bool hm_push(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
                    hm_push_result *result, hm_error *error);

/* The outward unit normal near `point`, averaged over `radius`, so that a mask's stairs read as the
 * slope that they draw. The weight fades out at 1.5 radii. None where no edge is that near, or
 * the edges cancel. */
HM_API bool hm_smooth_normal(const hm_shape *shape, const hm_pose *pose, hm_vec point,
                             double radius, hm_vec *normal, hm_error *error);

/* ==== Rays and sweeps ========================================================================= */

typedef struct {
    double time;   /* from 0 to 1 */
    hm_vec point;  /* where they meet */
    hm_vec normal; /* of length 1, out of b; (0, 0) if they start overlapping */
    int32_t member_a, member_b;
    bool starts_overlapping;
} hm_hit;

/* When a, moving by `move_a`, would begin to overlap b, moving by `move_b`.
 * None if it never does: sliding along an edge, leaving it or ending in a touch is free. */
HM_API bool hm_sweep(const hm_shape *a, const hm_pose *at_a, hm_vec move_a, const hm_shape *b,
                     const hm_pose *at_b, hm_vec move_b, hm_hit *hit, hm_error *error);
/* The sweep of a point, from `from` to `from + move`, against the shape as b. */
HM_API bool hm_ray(hm_vec from, hm_vec move, const hm_shape *shape, const hm_pose *pose,
                   hm_hit *hit, hm_error *error);

/* hm_ray and hm_sweep for `count` entries, against a shape that stays put. They return how many
 * hit. A miss has an infinite `time` and is otherwise 0. One bad entry writes nothing, and the
 * error names it. `poses` may be NULL. */
HM_API size_t hm_ray_batch(const hm_vec *starts, const hm_vec *moves, size_t count,
                           const hm_shape *shape, const hm_pose *pose, hm_hit *hits,
                           hm_error *error);
HM_API size_t hm_sweep_batch(const hm_shape *const *shapes, const hm_pose *poses,
                             const hm_vec *moves, size_t count, const hm_shape *shape,
                             const hm_pose *pose, hm_hit *hits, hm_error *error);

/* A steady turn about a pivot that travels in a straight line. */
typedef struct {
    hm_vec move;
    double turn;  /* may be more than a whole turn */
    hm_vec pivot; /* in the shape's own coordinates */
} hm_motion;

/* The motion that takes `from` to `to` the short way round. They must have the same scale. */
HM_API hm_motion hm_motion_between(const hm_pose *from, const hm_pose *to, hm_vec pivot);
/* Where a motion has taken `start` at `time`. */
HM_API hm_pose hm_pose_during(const hm_pose *start, const hm_motion *motion, double time);
/* hm_sweep for shapes that turn too; a NULL motion stays put. The time is never late, and early by
 * no more than lets any point travel `tolerance` (above 0). */
HM_API bool hm_sweep_turning(const hm_shape *a, const hm_pose *at_a, const hm_motion *motion_a,
                             const hm_shape *b, const hm_pose *at_b, const hm_motion *motion_b,
                             double tolerance, hm_hit *hit, hm_error *error);

/* ==== The world =============================================================================== */

typedef struct hm_world hm_world;
typedef uint64_t hm_id; /* 0 is no body; below 2^53; a stale id is recognised */

typedef struct {
    hm_id a, b;
} hm_pair;

typedef struct {
    uint32_t size;
    int32_t threads;     /* for updates and batches; 0 or 1: only the caller's */
    size_t max_pairs;    /* an update that finds more fails; 0: 16,777,216 */
    bool count_touching; /* bodies pair when they intersect, not only when they overlap */
} hm_world_options;

enum {
    HM_BODY_STILL = 1,          /* rarely moves; two still bodies make no pair */
    HM_BODY_FAST = 2,           /* is swept from its pose at the last update */
    HM_BODY_REPORT_INSIDE = 4,  /* reports the bodies that come wholly inside it */
    HM_BODY_ONE_WAY = 8,        /* hm_world_slide is stopped by it only from above */
    HM_BODY_DISABLED = 16,      /* keeps its id, but makes no pair and answers no query */
    HM_BODY_REPORT_MEMBERS = 32 /* each member of its group or tile grid has events of its own */
};

/* Two bodies pair unless either ignores all the other's layers. */
typedef struct {
    uint32_t size;
    uint32_t flags;   /* HM_BODY bits */
    uint32_t layers;  /* 0: the first */
    uint32_t ignores; /* 0: none */
    uint64_t user;
} hm_body_options;

HM_API hm_world *hm_world_new(const hm_world_options *options, hm_error *error);
HM_API void hm_world_free(hm_world *world);

HM_API hm_id hm_world_add(hm_world *world, const hm_shape *shape, const hm_pose *pose,
                          const hm_body_options *options, hm_error *error);
HM_API bool hm_world_remove(hm_world *world, hm_id id, hm_error *error);
/* One bad id or pose moves nothing, and the error names its entry. */
HM_API bool hm_world_move(hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                          hm_error *error);
/* A move that a fast body is not swept along, and that carries no rider. */
HM_API bool hm_world_teleport(hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                              hm_error *error);
/* These keep the body's id and its contacts. */
HM_API bool hm_world_set_shape(hm_world *world, hm_id id, const hm_shape *shape, hm_error *error);
HM_API bool hm_world_set_layers(hm_world *world, hm_id id, uint32_t layers, uint32_t ignores,
                                hm_error *error);
/* Turns the given HM_BODY bits on or off, and leaves the others. */
HM_API bool hm_world_set_flags(hm_world *world, hm_id id, uint32_t flags, bool on, hm_error *error);
HM_API bool hm_world_set_user(hm_world *world, hm_id id, uint64_t user, hm_error *error);
/* While `on`, the two bodies make no pair and do not block each other's slides, whatever their
 * layers. It lasts until either is removed. */
HM_API bool hm_world_ignore_pair(hm_world *world, hm_id a, hm_id b, bool on, hm_error *error);

typedef struct {
    const hm_shape *shape; /* borrowed */
    hm_pose pose;
    uint64_t user;
    uint32_t flags, layers, ignores;
} hm_body;

HM_API bool hm_world_body(const hm_world *world, hm_id id, hm_body *body, hm_error *error);
HM_API size_t hm_world_body_count(const hm_world *world);
/* Lists every body, disabled ones too, lowest id first. */
HM_API size_t hm_world_bodies(const hm_world *world, hm_id *ids, size_t capacity, hm_error *error);

/* Once a frame: finds the pairs and events. They stay readable until the next update or restore,
 * whatever else is called. A failed update can be tried again. */
HM_API bool hm_world_update(hm_world *world, hm_error *error);

/* Every pair that overlaps, once. */
HM_API const hm_pair *hm_world_pairs(const hm_world *world, size_t *count);

typedef struct {
    uint64_t a, b;
} hm_user_pair;

/* The user values of those pairs, in the same order. */
HM_API const hm_user_pair *hm_world_pair_users(const hm_world *world, size_t *count);

enum {
    HM_EVENT_BEGAN = 0,
    HM_EVENT_ENDED = 1,   /* exactly one for each HM_EVENT_BEGAN */
    HM_EVENT_ENTERED = 2, /* b came wholly inside a, which has HM_BODY_REPORT_INSIDE */
    HM_EVENT_EXITED = 3   /* b stopped being wholly inside a */
};

typedef struct {
    hm_id a, b;
    uint64_t user_a, user_b;
    double time;  /* of a fast body's begin, from 0 to 1 through the frame; else 1 */
    hm_vec point; /* of a fast body's begin */
    bool swept;   /* the time and point were measured */
} hm_event;

/* The events of one HM_EVENT kind. Swept begins come first, earliest first. */
HM_API const hm_event *hm_world_events(const hm_world *world, int32_t kind, size_t *count);

typedef struct {
    hm_id a, b;
    uint64_t user_a, user_b;
    int32_t member_a, member_b; /* HM_NO_MEMBER for a body that does not report members */
    double time;                /* as in hm_event */
    hm_vec point, normal;       /* of a fast body's begin; the normal is out of b */
    bool swept;
} hm_member_event;

/* The HM_EVENT_BEGAN or HM_EVENT_ENDED events of each member, for pairs in which a body has
 * HM_BODY_REPORT_MEMBERS. They come besides the bodies' own, and in the same kind of order. */
HM_API const hm_member_event *hm_world_member_events(const hm_world *world, int32_t kind,
                                                     size_t *count);

typedef struct {
    hm_vec normal; /* of length 1, out of b; (0, 0) if a path began inside b and has left it */
    hm_vec point;  /* on b's edge */
    double depth;  /* how far a must move along the normal to be clear; 0 for a touch or impact */
    int32_t member_a, member_b;
    bool swept; /* this is the impact of the last update's swept begin */
} hm_contact;

/* The details of a pair or a begin. For a swept begin they are those of its impact, even if a body
 * has since been removed. Otherwise they are measured now: none if the two bodies are apart. */
HM_API bool hm_world_contact(const hm_world *world, hm_id a, hm_id b, hm_contact *contact,
                             hm_error *error);

/* ==== Asking the world ======================================================================== */

/* Queries see a move at once. Between an update or sync and the next change they may run on many
 * threads. */

/* Brings the indexes up to date, as the first query after a change would. */
HM_API bool hm_world_sync(const hm_world *world, hm_error *error);

/* What one-way bodies and tiles are to a query. */
enum {
    HM_ONE_WAY_SOLID = 0,
    HM_ONE_WAY_ABSENT = 1,
    HM_ONE_WAY_FROM_ABOVE = 2 /* solid to a ray or sweep that meets its top, and else absent */
};

typedef struct {
    uint32_t size;
    uint32_t layers;       /* only bodies on one of these; 0: any */
    hm_id skip;            /* a body to leave out */
    const hm_id *skip_ids; /* more of them */
    size_t skip_count;
    /* Is asked about a body with HM_NO_MEMBER, and then about its members. What it rejects is
     * absent. It may be asked in any order and more than once, and must not change the world. */
    bool (*accept)(void *user, hm_id id, int32_t member);
    void *user;
    hm_vec up;       /* for HM_ONE_WAY_FROM_ABOVE; (0, 0): (0, -1), as on a screen */
    int32_t one_way; /* an HM_ONE_WAY value */
} hm_filter;

/* Lists the bodies at a point. On the line between flush bodies, it is in just one of them. */
HM_API size_t hm_world_at_point(const hm_world *world, hm_vec point, const hm_filter *filter,
                                hm_id *ids, size_t capacity, hm_error *error);
/* Lists the bodies that overlap a shape. */
HM_API size_t hm_world_overlapping(const hm_world *world, const hm_shape *shape,
                                   const hm_pose *pose, const hm_filter *filter, hm_id *ids,
                                   size_t capacity, hm_error *error);
/* Lists the bodies that a shape contains. */
HM_API size_t hm_world_within(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                              const hm_filter *filter, hm_id *ids, size_t capacity,
                              hm_error *error);
/* The body nearest to a shape, as b, no further than `limit`. `result` may be NULL. */
HM_API hm_id hm_world_nearest(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                              double limit, const hm_filter *filter, hm_distance_result *result,
                              hm_error *error);

typedef struct {
    hm_id id;
    hm_distance_result result; /* with the body as b */
} hm_body_distance;

/* The `k` nearest bodies, nearest first. Returns how many it wrote. */
HM_API size_t hm_world_nearest_k(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                                 double limit, const hm_filter *filter, hm_body_distance *results,
                                 size_t k, hm_error *error);

typedef struct {
    hm_id id;
    hm_hit hit; /* with the body as b */
} hm_body_hit;

/* The first body hit. `hit` may be NULL. */
HM_API hm_id hm_world_ray(const hm_world *world, hm_vec from, hm_vec move, const hm_filter *filter,
                          hm_hit *hit, hm_error *error);
HM_API hm_id hm_world_sweep(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                            hm_vec move, const hm_filter *filter, hm_hit *hit, hm_error *error);
/* Whether a ray hits anything, for line of sight. It stops at the first body that it finds. */
HM_API bool hm_world_ray_any(const hm_world *world, hm_vec from, hm_vec move,
                             const hm_filter *filter, hm_error *error);
/* These list every body hit, earliest first. */
HM_API size_t hm_world_ray_all(const hm_world *world, hm_vec from, hm_vec move,
                               const hm_filter *filter, hm_body_hit *hits, size_t capacity,
                               hm_error *error);
HM_API size_t hm_world_sweep_all(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                                 hm_vec move, const hm_filter *filter, hm_body_hit *hits,
                                 size_t capacity, hm_error *error);
/* The first body hit by each entry, as in hm_ray_batch; a miss has the id 0. `skips` (optional) has
 * a body to leave out for each, such as its owner. They run on the world's threads, as does the
 * filter's `accept`, so a world takes one batch at a time. */
HM_API size_t hm_world_ray_batch(hm_world *world, const hm_vec *starts, const hm_vec *moves,
                                 const hm_id *skips, size_t count, const hm_filter *filter,
                                 hm_body_hit *hits, hm_error *error);
HM_API size_t hm_world_sweep_batch(hm_world *world, const hm_shape *const *shapes,
                                   const hm_pose *poses, const hm_vec *moves, const hm_id *skips,
                                   size_t count, const hm_filter *filter, hm_body_hit *hits,
                                   hm_error *error);

/* ==== Sight and outlines ====================================================================== */

/* These give a curve as chords with their ends on it, none further from it than `tolerance`.
 * A tolerance of 0 stands for 1/1000 of the curve's radius. */

typedef struct {
    uint32_t size;
    double direction; /* of the middle of a cone */
    double spread;    /* the cone's whole angle; 0, or a whole turn or more: all round */
    double tolerance; /* for the rim and for round shapes */
} hm_sight_options;

/* Lists the corners of the visibility polygon: all that rays from `eye` reach within `radius`.
 * They make a triangle fan: the eye, and then the boundary by rising angle, with no need to close
 * it. An eye on a surface sees the open side, and one inside a shape sees none. */
HM_API size_t hm_sight(hm_vec eye, double radius, const hm_shape *shape, const hm_pose *pose,
                       const hm_sight_options *options, hm_vec *fan, size_t capacity,
                       hm_error *error);
HM_API size_t hm_world_sight(const hm_world *world, hm_vec eye, double radius,
                             const hm_sight_options *options, const hm_filter *filter, hm_vec *fan,
                             size_t capacity, hm_error *error);

/* It runs with the solid on its right on a screen, so a top edge runs toward +x. */
typedef struct {
    hm_vec from, to;
} hm_edge;

typedef struct {
    hm_id id;
    hm_edge edge;
} hm_body_edge;

/* Lists the edges of a shape's outline, cut to `view` (NULL: all of them), for a debug overlay.
 * Pixels and whole cells show no seams. A point is one edge of no length. */
HM_API size_t hm_shape_edges(const hm_shape *shape, const hm_pose *pose, const hm_box *view,
                             double tolerance, hm_edge *edges, size_t capacity, hm_error *error);
/* The same for every body in the view. A body's edges come together. */
HM_API size_t hm_world_edges(const hm_world *world, const hm_box *view, double tolerance,
                             const hm_filter *filter, hm_body_edge *edges, size_t capacity,
                             hm_error *error);

/* ==== Moving a character ====================================================================== */

typedef struct {
    uint32_t size;
    uint32_t layers;       /* only bodies on one of these block; 0: all that it would pair with */
    hm_vec up;             /* (0, 0): (0, -1), as on a screen */
    double step_height;    /* walks up ledges this high */
    double max_slope;      /* the steepest floor; 0: 45 degrees */
    double snap_distance;  /* stays on ground that falls away by this much; 0: the step height */
    bool drop_through;     /* ignores one-way bodies and tiles */
    bool top_down;         /* there is no up: everything is a wall */
    double nudge_distance; /* shifts this far round a corner or into an opening; 0: never */
    bool ladders;          /* a stack of one-way tiles or bodies holds only at its top */
} hm_slide_options;

/* Stands for zero in `max_slope` and `snap_distance`, where 0 chooses the default. */
#define HM_SLIDE_ZERO 1e-30

#define HM_SLIDE_CONTACTS 8

typedef struct {
    hm_pose pose;        /* where the body now is */
    hm_vec moved;        /* how far it went, with the ride on a platform */
    hm_id floor;         /* the body that it stands on, or 0 */
    hm_vec floor_normal; /* (0, 0) without a floor */
    bool on_floor, on_wall, on_ceiling;
    bool stuck; /* it overlapped something at the start, and did not move: see hm_world_unstick */
    int32_t contact_count;
    hm_body_hit contacts[HM_SLIDE_CONTACTS];
} hm_slide_result;

/* Moves a body as far as it can go, sliding along what it hits. `result` may be NULL. */
HM_API bool hm_world_slide(hm_world *world, hm_id id, hm_vec move, const hm_slide_options *options,
                           hm_slide_result *result, hm_error *error);
/* Slides each body in turn, exactly as so many calls of hm_world_slide would. `results` may be
 * NULL. On failure no body has moved. */
HM_API bool hm_world_slide_batch(hm_world *world, const hm_id *ids, const hm_vec *moves,
                                 size_t count, const hm_slide_options *options,
                                 hm_slide_result *results, hm_error *error);
/* The result that hm_world_slide would give if the body had this shape and pose (NULL: its own).
 * Nothing changes, but it must not run beside another call on the world. */
HM_API bool hm_world_try_slide(hm_world *world, hm_id id, const hm_shape *shape,
                               const hm_pose *pose, hm_vec move, const hm_slide_options *options,
                               hm_slide_result *result, hm_error *error);

typedef struct {
    hm_pose pose; /* where the body now is */
    hm_vec moved; /* (0, 0) if it was free, or is crushed */
    bool crushed; /* there is no way out, so it has stayed */
    int32_t body_count;
    hm_id bodies[HM_SLIDE_CONTACTS]; /* if crushed: those it is in, then those it is pressed on */
} hm_push_out_result;

/* Moves a body out of everything that blocks it, never across anything that it did not overlap.
 * `result` may be NULL. False only on failure. */
HM_API bool hm_world_push_out(hm_world *world, hm_id id, const hm_slide_options *options,
                              hm_push_out_result *result, hm_error *error);
/* hm_world_push_out, giving only the move. `moved` may be NULL. */
HM_API bool hm_world_unstick(hm_world *world, hm_id id, const hm_slide_options *options,
                             hm_vec *moved, hm_error *error);

/* ==== Crowds ================================================================================== */

typedef struct {
    uint32_t size;
    int32_t passes;         /* more leave less overlap in a deep crowd; 0: 4 */
    const hm_filter *walls; /* which other bodies stop the crowd; NULL: all that it pairs with */
} hm_separate_options;

/* Makes each body's move, and then pushes those that overlap apart, never into or through a wall.
 * Of two bodies the heavier gives way less, and one of infinite weight not at all. A body that
 * starts inside a wall stays there. `moves` and `weights` may be NULL, and so may `poses`, which
 * gets where the bodies now are. One bad entry moves nothing, and the error names it. */
HM_API bool hm_world_separate(hm_world *world, const hm_id *ids, const hm_vec *moves,
                              const double *weights, size_t count,
                              const hm_separate_options *options, hm_pose *poses, hm_error *error);

/* ==== Rollback ================================================================================ */

/* A world's whole state at one moment, with the contents of the editable masks and tile grids that
 * its bodies hold at any depth. It keeps their shapes alive. */
typedef struct hm_snapshot hm_snapshot;

/* Empty, and reusable. */
HM_API hm_snapshot *hm_snapshot_new(hm_error *error);
HM_API void hm_snapshot_free(hm_snapshot *snapshot);

/* Saving, restoring and freeing a snapshot count as edits of those editable shapes: none may run
 * beside another call that uses them. */

/* Replaces what the snapshot held. */
HM_API bool hm_world_save(hm_world *world, hm_snapshot *snapshot, hm_error *error);
/* Afterwards the same calls give the same results as they did after the save, and the pairs and
 * events are those of that moment. Snapshots may be restored any number of times, in any order. */
HM_API bool hm_world_restore(hm_world *world, const hm_snapshot *snapshot, hm_error *error);

typedef struct {
    const hm_shape *shape; /* an editable mask or tile grid, borrowed */
    hm_region region;      /* of its pixels or cells */
} hm_shape_region;

/* What the last restore changed in editable shapes, for redrawing. The regions do not overlap. */
HM_API const hm_shape_region *hm_world_restored_regions(const hm_world *world, size_t *count);

/* A hash of all that a snapshot would hold, the same on every platform, to detect a desync.
 * It is below 2^53, and 0 only on failure. */
HM_API uint64_t hm_world_checksum(hm_world *world, hm_error *error);

/* ==== Shapes and worlds as bytes ============================================================== */

/* The format is versioned and the same on every platform. A shape that is shared is stored once.
 * The writers return how many bytes it takes, and write only if `capacity` holds them all. */
HM_API size_t hm_shape_to_bytes(const hm_shape *shape, void *bytes, size_t capacity,
                                hm_error *error);
HM_API hm_shape *hm_shape_from_bytes(const void *bytes, size_t size, hm_error *error);
HM_API size_t hm_world_to_bytes(const hm_world *world, void *bytes, size_t capacity,
                                hm_error *error);
/* A world with the same ids and checksum, and shapes of its own. `options` gives its threads, and
 * may replace its `max_pairs`; `count_touching` is as it was. */
HM_API hm_world *hm_world_from_bytes(const void *bytes, size_t size,
                                     const hm_world_options *options, hm_error *error);

#ifdef __cplusplus
}
#endif

#endif
