/* The shape is brought into the mask's pixels, where it covers one span of any band of rows. Bands
 * whose span holds nothing solid are passed over, and the rest are split down to single rows. The
 * touching band is allowed for by shrinking or growing the pixels, never the shape. */
#include "mask/convex_scan.h"

#include "base/compiler.h"

/* Past this many pixels, the general routine's use of the pyramid wins. */
#define SCAN_MOST_PIXELS (512 * 512)
/* Further from the mask than this, doubles no longer resolve the touching band. */
#define SCAN_FURTHEST 1e6

/* The line x = through.x + slope × (y − through.y). */
typedef struct {
    hm_vec through;
    double slope;
} scan_edge;

/* The left of a polygon, or its right with every x negated. */
typedef struct {
    hm_vec tip; /* where x is least */
    int32_t count;
    scan_edge edges[HM_CONVEX_CORNERS];
} scan_flank;

/* A polygon or an ellipse, in the mask's pixels. */
typedef struct {
    double top, bottom;
    scan_flank flanks[2];
    bool round;
    scan_edge spine; /* of an ellipse: from its centre through the middle of each level chord */
    double half_height,
        aspect; /* the level chord through its centre is `aspect` times its height */
    bool stout; /* it cannot hide in the seam between two shrunken pixels */
} scan_piece;

static inline double scan_edge_at(const scan_edge *edge, double y) {
    return edge->through.x + edge->slope * (y - edge->through.y);
}

static void scan_polygon(scan_piece *piece, const hm_vec *corners, int32_t count,
                         const hm_pose *map) {
    bool flipped = pose_determinant(map) < 0;
    double area = 0;
    piece->round = false;
    piece->top = HM_FAR;
    piece->bottom = -HM_FAR;
    for (int side = 0; side < 2; side++) {
        piece->flanks[side].tip = vec(HM_FAR, 0);
        piece->flanks[side].count = 0;
    }
    for (int32_t i = 0; i < count; i++) {
        hm_vec at = pose_point(map, corners[i]);
        hm_vec local_edge = vec_sub(corners[ring_next(i, count)], corners[i]);
        hm_vec edge = pose_vector(map, local_edge);
        area += vec_cross(vec_sub(corners[i], corners[0]), local_edge) / 2;
        piece->top = min_of(piece->top, at.y);
        piece->bottom = max_of(piece->bottom, at.y);
        for (int side = 0; side < 2; side++) {
            scan_flank *flank = &piece->flanks[side];
            double x = side ? -at.x : at.x;
            flank->tip.y = x < flank->tip.x ? at.y : flank->tip.y;
            flank->tip.x = min_of(x, flank->tip.x);
        }
        if (fabs(edge.y) > 1e-100) {
            int side = (edge.y > 0) != flipped;
            double sign = 1 - 2 * side;
            scan_flank *flank = &piece->flanks[side];
            flank->edges[flank->count++] = (scan_edge){{sign * at.x, at.y}, sign * edge.x / edge.y};
        }
    }
    double size = piece->bottom - piece->top - piece->flanks[0].tip.x - piece->flanks[1].tip.x;
    piece->stout = size > 1 && area * fabs(pose_determinant(map)) > 0.02 * size * size;
}

static void scan_circle(scan_piece *piece, hm_vec local_centre, double radius, const hm_pose *map) {
    hm_vec centre = pose_point(map, local_centre);
    hm_vec to_x = vec(map->a, map->c);
    hm_vec to_y = vec(map->b, map->d);
    double half_width = radius * vec_length(to_x);
    double tip_drop = radius * vec_dot(to_x, to_y) / vec_length(to_x);
    piece->round = true;
    piece->half_height = radius * vec_length(to_y);
    piece->aspect = fabs(pose_determinant(map)) / vec_dot(to_y, to_y);
    piece->spine = (scan_edge){centre, vec_dot(to_x, to_y) / vec_dot(to_y, to_y)};
    piece->top = centre.y - piece->half_height;
    piece->bottom = centre.y + piece->half_height;
    piece->flanks[0].tip = vec(centre.x - half_width, centre.y - tip_drop);
    piece->flanks[1].tip = vec(-centre.x - half_width, centre.y + tip_drop);
    piece->stout = half_width > 0.5;
}

/* The least x of a flank between two heights. */
HM_ALWAYS_INLINE double scan_flank_between(const scan_piece *piece, int side, double top,
                                           double bottom) {
    const scan_flank *flank = &piece->flanks[side];
    double y = clamp_to(flank->tip.y, top, bottom);
    double x = flank->tip.x;
    if (piece->round) {
        double drop = y - piece->spine.through.y;
        double square = (piece->half_height - drop) * (piece->half_height + drop);
        double middle = scan_edge_at(&piece->spine, y);
        return (side ? -middle : middle) - piece->aspect * sqrt(max_of(square, 0));
    }
    for (int32_t i = 0; i < flank->count; i++) {
        x = max_of(x, scan_edge_at(&flank->edges[i], y));
    }
    /* An edge that is nearly level cannot be trusted to find the tip again. */
    return y == flank->tip.y ? flank->tip.x : x;
}

typedef struct {
    const scan_piece *piece;
    const hm_bitmap *bitmap;
    hm_vec reach; /* of a pixel from its centre */
} piece_scan;

/* Whether the span of the rows from `row` to before `end` holds a solid pixel in any of them. */
HM_ALWAYS_INLINE bool scan_band(const piece_scan *scan, int32_t row, int32_t end) {
    double top = row + 0.5 - scan->reach.y;
    double bottom = end - 0.5 + scan->reach.y;
    double left = scan_flank_between(scan->piece, 0, top, bottom);
    double right = -scan_flank_between(scan->piece, 1, top, bottom);
    int32_t end_x = centres_before(right + scan->reach.x, scan->bitmap->width);
    uint64_t found = 0;
    for (int32_t x = centres_before(left - scan->reach.x, scan->bitmap->width); x < end_x;
         x = (x | 63) + 1) {
        const uint64_t *words = bitmap_strip(scan->bitmap, x >> 6);
        uint64_t columns = 0;
        for (int32_t y = row; y < end; y++) {
            columns |= words[y];
        }
        found |= columns >> (x & 63) << max_int(64 - (end_x - x), 0);
    }
    return found != 0;
}

static bool scan_rows(const piece_scan *scan, int32_t first, int32_t end) {
    for (int32_t band = first; band < end; band += 16) {
        int32_t band_end = min_int(band + 16, end);
        if (!scan_band(scan, band, band_end)) {
            continue;
        }
        for (int32_t part = band; part < band_end; part += 4) {
            int32_t part_end = min_int(part + 4, band_end);
            if (!scan_band(scan, part, part_end)) {
                continue;
            }
            for (int32_t row = part; row < part_end; row++) {
                if (scan_band(scan, row, row + 1)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static fast_answer scan_once(const scan_piece *piece, posed_mask mask, double gap) {
    const hm_bitmap *bitmap = &mask.mask->bitmap;
    piece_scan scan = {piece, bitmap, pixel_reach(mask.pose, gap)};
    double left = piece->flanks[0].tip.x;
    double right = -piece->flanks[1].tip.x;
    if (!(fabs(left) + fabs(right) + fabs(piece->top) + fabs(piece->bottom) < SCAN_FURTHEST)) {
        return FAST_DECLINED;
    }
    int32_t first = centres_before(piece->top - scan.reach.y, bitmap->height);
    int32_t end = centres_before(piece->bottom + scan.reach.y, bitmap->height);
    if ((end - first) * min_of(right - left + 64, bitmap->width) > SCAN_MOST_PIXELS) {
        return FAST_DECLINED;
    }
    return scan_rows(&scan, first, end) ? FAST_YES : FAST_NO;
}

/* A thin piece that only touches each pixel may still lie in a seam, inside the mask. */
static fast_answer scan_meets(const scan_piece *piece, posed_mask mask, double gap) {
    fast_answer answer = scan_once(piece, mask, gap);
    bool may_be_in_seam = answer == FAST_NO && gap < 0 && !piece->stout;
    return may_be_in_seam && scan_once(piece, mask, -gap) != FAST_NO ? FAST_DECLINED : answer;
}

/* A circle at each end, and the box between. */
static fast_answer scan_capsule(const hm_convex *capsule, const hm_pose *map, posed_mask mask,
                                double gap) {
    const hm_vec *ends = capsule->corners;
    scan_piece piece;
    scan_circle(&piece, ends[0], capsule->radius, map);
    fast_answer answer = scan_meets(&piece, mask, gap);
    if (capsule->count == 1 || answer != FAST_NO) {
        return answer;
    }
    scan_circle(&piece, ends[1], capsule->radius, map);
    answer = scan_meets(&piece, mask, gap);
    if (answer != FAST_NO) {
        return answer;
    }
    hm_vec out = vec_scale(capsule->normals[0], capsule->radius);
    const hm_vec box[4] = {vec_add(ends[0], out), vec_add(ends[1], out), vec_sub(ends[1], out),
                           vec_sub(ends[0], out)};
    bool stout = piece.stout;
    scan_polygon(&piece, box, 4, map);
    piece.stout = stout;
    return scan_meets(&piece, mask, gap);
}

static bool pose_keeps_circles(const hm_pose *pose) {
    return (pose->a == pose->d && pose->b == -pose->c) ||
           (pose->a == -pose->d && pose->b == pose->c);
}

fast_answer hm_convex_meets_mask(const hm_convex *convex, const hm_pose *pose, posed_mask mask,
                                 double gap) {
    /* Ellipses have a touching band of their own, which the general routine keeps. */
    if (!pose_is_tame(mask.pose) || !pose_has_area(pose) || convex->stretched ||
        (convex->radius > 0 && !pose_keeps_circles(pose))) {
        return FAST_DECLINED;
    }
    hm_pose map = pose_relative(pose, mask.pose);
    if (convex->radius > 0) {
        return scan_capsule(convex, &map, mask, gap);
    }
    scan_piece piece;
    scan_polygon(&piece, convex->corners, convex->count, &map);
    return scan_meets(&piece, mask, gap);
}
