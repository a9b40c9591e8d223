/* Drops a ring's repeated and collinear corners, spikes included. */
#include "base/alloc.h"
#include "shape/decompose.h"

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

bool hm_rings_add_cleaned(hm_rings *rings, const hm_vec *corners, size_t count, hm_error *error) {
    kept_corner *kept = hm_alloc_array(count, sizeof *kept, error);
    if (!kept) {
        return false;
    }
    size_t first;
    size_t end = keep_true_corners(corners, count, kept, &first);
    bool good = hm_reserve(&rings->corners, &rings->corner_capacity, rings->corner_count + count,
                           sizeof *corners, error);
    if (good && first < end) {
        hm_vec *added = rings->corners + rings->corner_count;
        for (size_t i = first; i < end; i++) {
            added[i - first] = kept[i].at;
        }
        if ((hm_ring_area(added, end - first) > 0) != (rings->ring_count == 0)) {
            reverse_corners(added, end - first);
        }
        rings->corner_count += end - first;
    }
    hm_free(kept);
    return good && hm_rings_close(rings, error);
}
