#include "edit/raster.h"

/* A centre this near to a brush touches it. */
#define RASTER_MARGIN (HM_TOUCH / 2)

/* From `start` up to `end`. */
typedef struct {
    int32_t start, end;
} pixel_span;

/* The pixels, of `count`, whose centres are from low to high. */
static pixel_span centres_between(double low, double high, int32_t count) {
    return (pixel_span){count - (int32_t)clamp_to(count + 0.5 - low, 0, count),
                        (int32_t)clamp_to(high + 0.5, 0, count)};
}

hm_region hm_pixels_under(const hm_bitmap *bitmap, hm_aabb box) {
    box = aabb_grown(box, RASTER_MARGIN);
    pixel_span across = centres_between(box.min.x, box.max.x, bitmap->width);
    pixel_span down = centres_between(box.min.y, box.max.y, bitmap->height);
    if (across.start >= across.end || down.start >= down.end) {
        return (hm_region){0, 0, 0, 0};
    }
    return (hm_region){across.start, down.start, across.end - across.start, down.end - down.start};
}

static void draw_row_between(hm_canvas *canvas, int32_t y, double low, double high) {
    pixel_span span = centres_between(low, high, canvas->edit.bitmap->width);
    if (span.start < span.end) {
        edit_span(&canvas->edit, span.start, span.end, y, canvas->solid);
    }
}

static void draw_straight_edged(hm_canvas *canvas, const hm_convex *convex) {
    hm_region region = hm_pixels_under(canvas->edit.bitmap, hm_convex_bounds(convex));
    int32_t edge_count = convex->count > 1 ? convex->count : 0;
    for (int32_t y = region.y; y < region.y + region.height; y++) {
        double low = region.x;
        double high = region.x + region.width;
        for (int32_t i = 0; i < edge_count; i++) {
            hm_vec normal = convex->normals[i];
            double room = RASTER_MARGIN - normal.y * (y + 0.5 - convex->corners[i].y);
            if (normal.x > 0) {
                high = min_of(high, convex->corners[i].x + room / normal.x);
            } else if (normal.x < 0) {
                low = max_of(low, convex->corners[i].x + room / normal.x);
            }
        }
        draw_row_between(canvas, y, low, high);
    }
}

/* The ellipse that takes (1, 0) to `across` and (0, 1) to `down`. */
static void draw_ellipse(hm_canvas *canvas, hm_vec centre, hm_vec across, hm_vec down) {
    double square = across.y * across.y + down.y * down.y;
    double half_height = sqrt(square);
    double lean = (across.x * across.y + down.x * down.y) / square;
    double widening = vec_cross(across, down) / square;
    pixel_span rows = centres_between(centre.y - half_height, centre.y + half_height,
                                      canvas->edit.bitmap->height);
    for (int32_t y = rows.start; y < rows.end; y++) {
        double rise = y + 0.5 - centre.y;
        double middle = centre.x + lean * rise;
        double half = widening * sqrt(max_of((half_height - rise) * (half_height + rise), 0));
        draw_row_between(canvas, y, middle - half, middle + half);
    }
}

/* Gives the rounding's axes, widened by the margin in its narrowest direction. */
static void widened_rounding(const hm_convex *convex, hm_vec axes[2]) {
    hm_vec across = convex->stretched ? convex->axes[0] : vec(convex->radius, 0);
    hm_vec down = convex->stretched ? convex->axes[1] : vec(0, convex->radius);
    /* Adding the nearest rotation lengthens both of an ellipse's radii by the same amount. */
    hm_vec turn = vec_unit(vec_add(across, vec_turn_right(down)));
    axes[0] = vec_along(across, turn, RASTER_MARGIN);
    axes[1] = vec_along(down, vec_turn_left(turn), RASTER_MARGIN);
}

/* What lies between a capsule's two round ends. */
static void draw_capsule_body(hm_canvas *canvas, const hm_convex *capsule) {
    const hm_vec *ends = capsule->corners;
    hm_vec out = hm_convex_rounding(capsule, capsule->normals[0]);
    hm_vec cap = vec_unit(vec_turn_left(out));
    hm_convex body = {.count = 4,
                      .corners = {vec_add(ends[0], out), vec_add(ends[1], out),
                                  vec_sub(ends[1], out), vec_sub(ends[0], out)},
                      .normals = {capsule->normals[0], cap, capsule->normals[1], vec_negate(cap)}};
    draw_straight_edged(canvas, &body);
}

void hm_draw_convex(hm_canvas *canvas, const hm_convex *placed) {
    if (!convex_is_round(placed)) {
        draw_straight_edged(canvas, placed);
        return;
    }
    hm_vec axes[2];
    widened_rounding(placed, axes);
    for (int32_t i = 0; i < placed->count; i++) {
        draw_ellipse(canvas, placed->corners[i], axes[0], axes[1]);
    }
    if (placed->count == 2) {
        draw_capsule_body(canvas, placed);
    }
}

/* Puts the brush's pixel (0, 0) on the canvas's pixel (left, top). */
static void draw_whole_words(hm_canvas *canvas, const hm_bitmap *brush, int32_t left, int32_t top) {
    int32_t start = max_int(left, 0);
    int32_t end = min_int(left + brush->width, canvas->edit.bitmap->width);
    int32_t bottom = min_int(top + brush->height, canvas->edit.bitmap->height);
    for (int32_t x = start; x < end; x = (x | 63) + 1) {
        uint64_t inside = span_bits(x >> 6, x, end);
        for (int32_t y = max_int(top, 0); y < bottom; y++) {
            uint64_t bits = bitmap_bits_from(brush, x - left, y - top) << (x & 63);
            edit_bits(&canvas->edit, x >> 6, y, bits & inside, canvas->solid);
        }
    }
}

/* The pixels, of `count`, that are within `margin` of a coordinate. */
static pixel_span pixels_around(double at, double margin, int32_t count) {
    return centres_between(at - 0.5 - margin, at + 0.5 + margin, count);
}

/* A brush half a pixel off the grid has centres on its pixels' edges, and covers both sides. */
static void draw_moved_bitmap(hm_canvas *canvas, const hm_bitmap *brush, hm_vec origin) {
    hm_vec first = {ceil(origin.x - 0.5 - RASTER_MARGIN), ceil(origin.y - 0.5 - RASTER_MARGIN)};
    for (int32_t top = (int32_t)first.y; top <= origin.y + 0.5 + RASTER_MARGIN; top++) {
        for (int32_t left = (int32_t)first.x; left <= origin.x + 0.5 + RASTER_MARGIN; left++) {
            draw_whole_words(canvas, brush, left, top);
        }
    }
}

static bool brush_covers(const hm_bitmap *brush, hm_vec at, hm_vec margin) {
    pixel_span across = pixels_around(at.x, margin.x, brush->width);
    pixel_span down = pixels_around(at.y, margin.y, brush->height);
    for (int32_t y = down.start; y < down.end; y++) {
        for (int32_t x = across.start; x < across.end; x++) {
            if (bitmap_get(brush, x, y)) {
                return true;
            }
        }
    }
    return false;
}

static void draw_sampled_bitmap(hm_canvas *canvas, const hm_bitmap *brush, const hm_pose *pose,
                                hm_region region) {
    hm_pose back;
    if (!hm_pose_invert(pose, &back)) {
        return;
    }
    hm_vec margin = {min_of(RASTER_MARGIN * vec_length(vec(back.a, back.c)), 1),
                     min_of(RASTER_MARGIN * vec_length(vec(back.b, back.d)), 1)};
    int32_t end = region.x + region.width;
    for (int32_t y = region.y; y < region.y + region.height; y++) {
        uint64_t bits = 0;
        for (int32_t x = region.x; x < end; x++) {
            hm_vec at = pose_vector(&back, vec_sub(vec(x + 0.5, y + 0.5), pose_origin(pose)));
            bits |= (uint64_t)brush_covers(brush, at, margin) << (x & 63);
            if ((x & 63) == 63 || x == end - 1) {
                edit_bits(&canvas->edit, x >> 6, y, bits, canvas->solid);
                bits = 0;
            }
        }
    }
}

void hm_draw_bitmap(hm_canvas *canvas, const hm_bitmap *brush, const hm_pose *pose) {
    hm_aabb whole = {{0, 0}, {brush->width, brush->height}};
    hm_region region = hm_pixels_under(canvas->edit.bitmap, pose_box(pose, whole));
    if (region.width == 0) {
        return;
    }
    if (pose_only_moves(pose)) {
        draw_moved_bitmap(canvas, brush, pose_origin(pose));
    } else {
        draw_sampled_bitmap(canvas, brush, pose, region);
    }
}
