/* Drops a ring's repeated and collinear corners, spikes included. */
#include "base/alloc.h"
#include "shape/decompose.h"

#include <string.h>

/* A ring settles in a few. This bounds the time and the drift of one that is built not to. */
#define MOST_CLEANING_PASSES 32

typedef struct {
    hm_vec at;
    double drift; /* how far the edge that ends here may lie from the corners that it replaced */
} kept_corner;

/* The drift of an edge from a straight to c. */
static double drift_without(kept_corner a, kept_corner b, kept_corner c) {
    hm_vec ab = vec_sub(b.at, a.at);
    hm_vec bc = vec_sub(c.at, b.at);
    hm_vec ac = vec_sub(c.at, a.at);
    double longest = sqrt(max_of(max_of(vec_dot(ab, ab), vec_dot(bc, bc)), vec_dot(ac, ac)));
    double thickness = longest > 0 ? fabs(vec_cross(ab, bc)) / longest : 0;
    return max_of(b.drift, c.drift) + thickness;
}

/* Whether b can go, in which case c takes on its drift. */
static bool absorb_corner(kept_corner a, kept_corner b, kept_corner *c, double tolerance) {
    double drift = drift_without(a, b, *c);
    if (drift <= tolerance) {
        c->drift = drift;
    }
    return drift <= tolerance;
}

/* Keeps products of coordinates from underflowing. */
static double zero_if_tiny(double value) {
    return fabs(value) < 1e-100 ? 0 : value;
}

/* Leaves the corners that matter in kept[*first] up to the index that it returns. */
static size_t keep_true_corners(const hm_vec *corners, size_t count, kept_corner *kept,
                                size_t *first) {
    double tolerance = 2 * rounding_within(hm_ring_bounds(corners, count));
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        kept_corner next = {{zero_if_tiny(corners[i].x), zero_if_tiny(corners[i].y)}, 0};
        while (end >= 2 && absorb_corner(kept[end - 2], kept[end - 1], &next, tolerance)) {
            end--;
        }
        kept[end++] = next;
    }
    size_t start = 0;
    while (end - start >= 3) {
        if (absorb_corner(kept[end - 2], kept[end - 1], &kept[start], tolerance)) {
            end--;
        } else if (absorb_corner(kept[end - 1], kept[start], &kept[start + 1], tolerance)) {
            start++;
        } else {
            break;
        }
    }
    *first = end - start >= 3 ? start : end;
    return end;
}

static void reverse_corners(hm_vec *corners, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        hm_vec kept = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = kept;
    }
}

/* One pass, in place. False if it left the ring as it was. */
static bool clean_ring_once(hm_vec *corners, size_t *count, bool is_outline, kept_corner *kept) {
    size_t first;
    size_t end = keep_true_corners(corners, *count, kept, &first);
    bool has_shrunk = end - first < *count;
    *count = end - first;
    for (size_t i = first; i < end; i++) {
        corners[i - first] = kept[i].at;
    }
    bool is_backward = *count > 0 && (hm_ring_area(corners, *count) > 0) != is_outline;
    if (is_backward) {
        reverse_corners(corners, *count);
    }
    return has_shrunk || is_backward;
}

bool hm_rings_add_cleaned(hm_rings *rings, const hm_vec *corners, size_t count, hm_error *error) {
    kept_corner *kept = hm_alloc_array(count, sizeof *kept, error);
    bool good = kept && hm_reserve(&rings->corners, &rings->corner_capacity,
                                   rings->corner_count + count, sizeof *corners, error);
    if (good && count > 0) {
        hm_vec *added =
            memcpy(rings->corners + rings->corner_count, corners, count * sizeof *added);
        /* It goes on until nothing changes, so that a polygon made from another's corners, as one
         * from bytes is, has the same bits. */
        bool changed = true;
        for (int pass = 0; changed && count > 0 && pass < MOST_CLEANING_PASSES; pass++) {
            changed = clean_ring_once(added, &count, rings->ring_count == 0, kept);
        }
        rings->corner_count += count;
    }
    hm_free(kept);
    return good && hm_rings_close(rings, error);
}
