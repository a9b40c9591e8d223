/* Douglas and Peucker's method, with Saalfeld's condition: an edge may replace a chain only if the
 * chain's hull holds no other corner. Corners are counted straight from the pixels. */
#include "edit/simplify.h"

#include "base/alloc.h"
#include "edit/row_hull.h"
#include "mask/edit.h"

typedef struct {
    const hm_bitmap *bitmap;
    double tolerance;
    hm_row_hull hull;
    const hm_vec *corners; /* of the ring in hand */
    size_t count;
    bool *kept;
} ring_simplifier;

/* Index `count` is the first corner again. */
static hm_vec outline_corner(const ring_simplifier *ring, size_t index) {
    return ring->corners[index == ring->count ? 0 : index];
}

static uint64_t word_or_clear(const hm_bitmap *bitmap, int32_t strip, int32_t y) {
    bool inside = strip >= 0 && strip < bitmap->strip_count && y >= 0 && y < bitmap->height;
    return inside ? bitmap_strip(bitmap, strip)[y] : 0;
}

/* The outlines' corners from (start, y) up to (end, y). Where two touch, both count. */
static size_t count_outline_corners(const hm_bitmap *bitmap, int32_t start, int32_t end,
                                    int32_t y) {
    size_t count = 0;
    for (int32_t strip = start >> 6; start < end && strip <= (end - 1) >> 6; strip++) {
        uint64_t above = word_or_clear(bitmap, strip, y - 1);
        uint64_t below = word_or_clear(bitmap, strip, y);
        uint64_t edge_above = above ^ (above << 1 | word_or_clear(bitmap, strip - 1, y - 1) >> 63);
        uint64_t edge_below = below ^ (below << 1 | word_or_clear(bitmap, strip - 1, y) >> 63);
        uint64_t wanted = span_bits(strip, start, end);
        count += (size_t)bit_count((edge_above ^ edge_below) & wanted);
        count += 2 * (size_t)bit_count(edge_above & edge_below & (above ^ below) & wanted);
    }
    return count;
}

static size_t outline_corners_at(const hm_bitmap *bitmap, hm_vec at) {
    return count_outline_corners(bitmap, (int32_t)at.x, (int32_t)at.x + 1, (int32_t)at.y);
}

static bool chain_is_alone(ring_simplifier *ring, size_t from, size_t to) {
    hm_row_hull *hull = &ring->hull;
    hm_vec end = outline_corner(ring, to);
    hm_aabb box = aabb_with(hm_ring_bounds(ring->corners + from, to - from), end);
    hm_row_hull_start(hull, (int32_t)box.min.y, (int32_t)box.max.y);
    for (size_t i = from; i <= to; i++) {
        hm_vec corner = outline_corner(ring, i);
        row_hull_add(hull, (int32_t)corner.x, (int32_t)corner.y);
    }
    hm_row_hull_finish(hull);
    size_t own = to - from - 1 + outline_corners_at(ring->bitmap, ring->corners[from]) +
                 outline_corners_at(ring->bitmap, end);
    size_t found = 0;
    for (int32_t y = hull->top; y <= hull->bottom && found <= own; y++) {
        found += count_outline_corners(ring->bitmap, -hull->extents[HULL_LEFT][y],
                                       hull->extents[HULL_RIGHT][y] + 1, y);
    }
    return found == own;
}

/* The corner between two others that is furthest from the edge joining them. Of equals it takes
 * the one nearest the middle, so that a regular zigzag is halved instead of peeled. */
static size_t furthest_from_chord(const ring_simplifier *ring, size_t from, size_t to,
                                  double *distance) {
    hm_vec chord = vec_sub(outline_corner(ring, to), ring->corners[from]);
    size_t best = from;
    double best_square = -1;
    for (size_t i = from + 1; i < to; i++) {
        hm_vec offset = vec_sub(ring->corners[i], ring->corners[from]);
        double fraction = nearest_fraction(offset, chord);
        hm_vec beyond = vec_along(offset, chord, -fraction);
        double across = vec_cross(chord, offset);
        double square = fraction > 0 && fraction < 1 ? across * across / vec_dot(chord, chord)
                                                     : vec_dot(beyond, beyond);
        if (square > best_square || (square == best_square && i - from < to - best)) {
            best = i;
            best_square = square;
        }
    }
    *distance = sqrt(max_of(best_square, 0));
    return best;
}

/* Three corners far apart. The first of a traced ring is at its top already. */
static void keep_ring_anchors(ring_simplifier *ring) {
    double before;
    double after;
    size_t opposite = furthest_from_chord(ring, 0, ring->count, &before);
    size_t early = furthest_from_chord(ring, 0, opposite, &before);
    size_t late = furthest_from_chord(ring, opposite, ring->count, &after);
    ring->kept[0] = ring->kept[opposite] = ring->kept[before > after ? early : late] = true;
}

static void choose_ring_corners(ring_simplifier *ring) {
    keep_ring_anchors(ring);
    for (size_t from = 0; from < ring->count;) {
        size_t to = from + 1;
        while (to < ring->count && !ring->kept[to]) {
            to++;
        }
        double distance;
        size_t furthest = furthest_from_chord(ring, from, to, &distance);
        if (to == from + 1 || (distance <= ring->tolerance && chain_is_alone(ring, from, to))) {
            from = to;
        } else {
            ring->kept[furthest] = true;
        }
    }
}

bool hm_simplify_outlines(hm_rings *rings, const hm_bitmap *bitmap, double tolerance,
                          hm_error *error) {
    bool *kept = hm_alloc_zeroed(rings->corner_count, sizeof *kept, error);
    ring_simplifier ring = {
        .bitmap = bitmap, .tolerance = tolerance, .corners = rings->corners, .kept = kept};
    if (!kept || !hm_row_hull_init(&ring.hull, bitmap->height, error)) {
        hm_free(kept);
        return false;
    }
    size_t total = 0;
    for (size_t index = 0; index < rings->ring_count; index++) {
        ring.count = rings->sizes[index];
        choose_ring_corners(&ring);
        rings->sizes[index] = 0;
        for (size_t i = 0; i < ring.count; i++) {
            if (ring.kept[i]) {
                rings->corners[total++] = ring.corners[i];
                rings->sizes[index]++;
            }
        }
        ring.corners += ring.count;
        ring.kept += ring.count;
    }
    rings->corner_count = rings->closed_corners = total;
    hm_row_hull_free(&ring.hull);
    hm_free(kept);
    return true;
}
