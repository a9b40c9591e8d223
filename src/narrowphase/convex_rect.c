#include "narrowphase/convex_rect.h"

/* A side that slants less than this is level or vertical but for rounding. */
#define LEAST_SLANT 1e-13
/* An ellipse's area, as a share of its bounds', below which it is too slender to map to a circle.
 */
#define LEAST_ELLIPSE_FILL 1e-4

HM_ALWAYS_INLINE void map_polygon(convex_in_grid *convex, const hm_vec *corners,
                                  const hm_vec *normals, int32_t count) {
    const hm_pose map = convex->map;
    double sign = pose_determinant(&map) < 0 ? -1 : 1;
    const hm_pose cofactors = {sign * map.d, -sign * map.c, -sign * map.b, sign * map.a, 0, 0};
    hm_aabb box = aabb_none();
    int32_t side_count = 0;
    for (int32_t i = 0; i < count; i++) {
        hm_vec corner = convex->corners[i] = pose_point(&map, corners[i]);
        hm_vec normal = pose_vector(&cofactors, normals[i]);
        box = aabb_with(box, corner);
        convex->sides[side_count] = (slanted_side){normal, vec_dot(normal, corner), i};
        side_count += min_of(fabs(normal.x), fabs(normal.y)) >
                      LEAST_SLANT * max_of(fabs(normal.x), fabs(normal.y));
    }
    convex->corner_count = count;
    convex->side_count = count > 1 ? side_count : 0;
    convex->box = convex->polygon_box = box;
}

/* The box between a capsule's ends. `out` is the point of an end where its side begins. */
static void map_capsule_middle(convex_in_grid *convex, const hm_convex *capsule) {
    const hm_vec *ends = capsule->corners;
    hm_vec normal = capsule->normals[0];
    hm_vec out = hm_convex_rounding(capsule, normal);
    const hm_vec corners[4] = {vec_add(ends[0], out), vec_add(ends[1], out), vec_sub(ends[1], out),
                               vec_sub(ends[0], out)};
    const hm_vec normals[4] = {normal, vec_turn_left(out), vec_negate(normal), vec_turn_right(out)};
    map_polygon(convex, corners, normals, 4);
}

static bool map_rounded(convex_in_grid *convex, const hm_convex *source) {
    const hm_pose *map = &convex->map;
    hm_vec across = pose_vector(map, source->stretched ? source->axes[0] : vec(source->radius, 0));
    hm_vec down = pose_vector(map, source->stretched ? source->axes[1] : vec(0, source->radius));
    hm_vec squares = {across.x * across.x + down.x * down.x, across.y * across.y + down.y * down.y};
    hm_vec half = {sqrt(squares.x), sqrt(squares.y)};
    double product = across.x * across.y + down.x * down.y;
    double determinant = vec_cross(across, down);
    if (!(fabs(determinant) > LEAST_ELLIPSE_FILL * half.x * half.y &&
          half.x > LEAST_SIZE_IN_TOUCHES * convex->touch.x &&
          half.y > LEAST_SIZE_IN_TOUCHES * convex->touch.y)) {
        return false;
    }
    double inverse = 1 / determinant;
    convex->ellipse = (centred_ellipse){
        half,
        product == 0 ? vec(0, 0) : vec(product / squares.y, product / squares.x),
        {vec_scale(vec_turn_right(down), inverse), vec_scale(vec_turn_left(across), inverse)}};
    convex->end_count = source->count;
    convex->corner_count = convex->side_count = 0;
    hm_vec first = convex->ends[0] = pose_point(map, source->corners[0]);
    hm_aabb centres = {first, first};
    if (source->count == 2) {
        convex->ends[1] = pose_point(map, source->corners[1]);
        centres = aabb_with(centres, convex->ends[1]);
        map_capsule_middle(convex, source);
    }
    convex->box = (hm_aabb){vec_sub(centres.min, half), vec_add(centres.max, half)};
    return true;
}

bool hm_convex_into_grid(convex_in_grid *convex, const hm_convex *source, const hm_shape *grid) {
    if (!convex_is_round(source)) {
        convex->end_count = 0;
        map_polygon(convex, source->corners, source->normals, source->count);
    } else if (!map_rounded(convex, source)) {
        return false;
    }
    return touch_is_resolved(grid, convex->touch, convex->box);
}

/* Narrows `span`, the part of a path that is kept, to where one coordinate is between two values.
 */
static void clip_span(hm_vec *span, double from, double move, double low, double high) {
    double per_unit = fabs(move) > 1e-100 ? 1 / move : 1e100;
    double first = (low - from) * per_unit;
    double second = (high - from) * per_unit;
    *span = vec(max_of(span->x, min_of(first, second)), min_of(span->y, max_of(first, second)));
}

/* If no side of the polygon meets the rectangle, the rectangle is inside it. */
static hm_vec polygon_point_in_rect(const convex_in_grid *convex, hm_aabb rect) {
    hm_aabb grown = rect_grown(convex, rect, 1);
    for (int32_t i = 0; i < convex->corner_count; i++) {
        hm_vec from = convex->corners[i];
        hm_vec side = vec_sub(convex->corners[ring_next(i, convex->corner_count)], from);
        hm_vec span = {0, 1};
        clip_span(&span, from.x, side.x, grown.min.x, grown.max.x);
        clip_span(&span, from.y, side.y, grown.min.y, grown.max.y);
        if (span.x <= span.y) {
            return point_clamped(vec_along(from, side, (span.x + span.y) / 2), rect);
        }
    }
    return aabb_centre(rect);
}

hm_vec hm_point_shared_with_rect(const convex_in_grid *convex, hm_aabb rect) {
    for (int32_t i = 0; i < convex->end_count; i++) {
        hm_aabb from_end = rect_from(rect, convex->ends[i]);
        if (ellipse_meets_rect(&convex->ellipse, rect_grown(convex, from_end, 1))) {
            return vec_add(convex->ends[i], ellipse_first_point(&convex->ellipse, from_end));
        }
    }
    return polygon_point_in_rect(convex, rect);
}
