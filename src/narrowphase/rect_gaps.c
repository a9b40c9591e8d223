#include "narrowphase/rect_gaps.h"

#define WINDOW_MOST_SQUARES (192 * 192)
#define MARGIN_LEAST_PIXELS 2
#define MARGIN_MOST_PIXELS 14
/* A grid of whole cells has no pixels, and counts this many to a cell. */
#define MARGIN_PIXELS_A_CELL 8

void hm_project_piece(hm_projected_piece *projected) {
    const hm_convex *piece = &projected->piece;
    projected->box = hm_convex_bounds(piece);
    for (int32_t i = 0; piece->count > 1 && i < piece->count; i++) {
        hm_vec normal = piece->normals[i];
        double rounding = piece->stretched ? vec_dot(ellipse_support(piece->axes, normal), normal)
                                           : piece->radius;
        projected->heights[i] = vec_dot(piece->corners[i], normal) + rounding;
    }
}

static inline hm_vec way_to_rect(hm_vec point, const hm_aabb *rect) {
    return vec(clamp_to(point.x, rect->min.x, rect->max.x) - point.x,
               clamp_to(point.y, rect->min.y, rect->max.y) - point.y);
}

/* The nearest point of a rectangle, in the ellipse's own measure, is on one of the two sides that
 * face its centre. */
static void narrow_gaps_of_ellipse(const hm_convex *piece, hm_vec centre, const hm_aabb *rects,
                                   int32_t count, double *gaps) {
    const hm_vec *axes = piece->axes;
    double xx = axes[0].x * axes[0].x + axes[1].x * axes[1].x;
    double xy = axes[0].x * axes[0].y + axes[1].x * axes[1].y;
    double yy = axes[0].y * axes[0].y + axes[1].y * axes[1].y;
    hm_vec slopes = {xy / xx, xy / yy};
    double size = sqrt(xx + yy);
    double scale = size / vec_cross(axes[0], axes[1]);
    for (int32_t i = 0; i < count; i++) {
        hm_vec low = vec_sub(rects[i].min, centre);
        hm_vec high = vec_sub(rects[i].max, centre);
        hm_vec nearest = {clamp_to(0, low.x, high.x), clamp_to(0, low.y, high.y)};
        const hm_vec points[2] = {{nearest.x, clamp_to(nearest.x * slopes.x, low.y, high.y)},
                                  {clamp_to(nearest.y * slopes.y, low.x, high.x), nearest.y}};
        double least = HM_FAR;
        for (int side = 0; side < 2; side++) {
            hm_vec round = {vec_cross(points[side], axes[1]), vec_cross(axes[0], points[side])};
            least = min_of(least, vec_dot(round, round));
        }
        gaps[i] = max_of(gaps[i], sqrt(least) * scale - size);
    }
}

/* The further axis that a round end needs: from its centre to the rectangle. */
static void narrow_gaps_of_round_end(hm_vec end, hm_vec other_end, double radius,
                                     const hm_aabb *rects, int32_t count, double *gaps) {
    for (int32_t i = 0; i < count; i++) {
        hm_vec way = way_to_rect(end, &rects[i]);
        double gap = vec_length(way) - radius;
        gaps[i] = vec_dot(way, vec_sub(other_end, end)) <= 0 ? max_of(gaps[i], gap) : gaps[i];
    }
}

void hm_rect_gaps(const hm_projected_piece *projected, hm_vec shift, const hm_aabb *rects,
                  int32_t count, double *gaps) {
    const hm_convex *piece = &projected->piece;
    hm_vec low = vec_add(projected->box.min, shift);
    hm_vec high = vec_add(projected->box.max, shift);
    for (int32_t i = 0; i < count; i++) {
        gaps[i] = max_of(max_of(rects[i].min.x - high.x, low.x - rects[i].max.x),
                         max_of(rects[i].min.y - high.y, low.y - rects[i].max.y));
    }
    for (int32_t face = 0; piece->count > 1 && face < piece->count; face++) {
        hm_vec normal = piece->normals[face];
        double height = projected->heights[face] + vec_dot(shift, normal);
        for (int32_t i = 0; i < count; i++) {
            double lowest = min_of(rects[i].min.x * normal.x, rects[i].max.x * normal.x) +
                            min_of(rects[i].min.y * normal.y, rects[i].max.y * normal.y);
            gaps[i] = max_of(gaps[i], lowest - height);
        }
    }
    if (piece->stretched && piece->count == 1) {
        narrow_gaps_of_ellipse(piece, vec_add(piece->corners[0], shift), rects, count, gaps);
    }
    for (int32_t end = 0; piece->radius > 0 && end < piece->count; end++) {
        narrow_gaps_of_round_end(vec_add(piece->corners[end], shift),
                                 vec_add(piece->corners[piece->count - 1 - end], shift),
                                 piece->radius, rects, count, gaps);
    }
}

hm_aabb hm_heightened_rect(const hm_aabb *rects, int32_t count, int32_t index) {
    hm_aabb rect = rects[index];
    for (int32_t i = index + 1; i < count; i++) {
        bool spans = (rects[i].min.x <= rect.min.x) & (rects[i].max.x >= rect.max.x);
        rect.max.y = (spans & (rects[i].min.y == rect.max.y)) ? rects[i].max.y : rect.max.y;
    }
    for (int32_t i = index; i-- > 0;) {
        bool spans = (rects[i].min.x <= rect.min.x) & (rects[i].max.x >= rect.max.x);
        rect.min.y = (spans & (rects[i].max.y == rect.min.y)) ? rects[i].min.y : rect.min.y;
    }
    return rect;
}

double hm_push_margin(const hm_shape *grid, double wanted) {
    double pixel = grid_has_pixels(grid) ? grid_pixel_size(grid)
                                         : grid->as.tiles.cell_size.y / MARGIN_PIXELS_A_CELL;
    return clamp_to(wanted, MARGIN_LEAST_PIXELS * pixel, MARGIN_MOST_PIXELS * pixel) +
           HM_PUSH_BOX_MARGIN;
}

bool hm_push_gather(const hm_shape *grid, bool skip_one_way, hm_aabb window, hm_gathered *got) {
    hm_vec size = aabb_size(window);
    hm_vec square = grid_has_pixels(grid) ? vec(grid_pixel_size(grid), grid_pixel_size(grid))
                                          : grid->as.tiles.cell_size;
    return size.x * size.y <= WINDOW_MOST_SQUARES * square.x * square.y &&
           hm_gather(grid, window, skip_one_way ? ONE_WAY_SKIPPED : ONE_WAY_SOLID, got);
}
