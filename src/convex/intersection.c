#include "convex/intersection.h"

/* How closely arcs are followed, for the thickness of the area that they bound. */
#define INTERSECTION_FLATNESS 2e-4
/* A round piece that leaves out less than this part of a polygon holds all of it. */
#define INTERSECTION_ROUNDING 1e-12

void hm_intersection_from_box(hm_intersection *intersection, hm_aabb box) {
    hm_vec *corners = intersection->clip.corners;
    intersection->round_count = 0;
    intersection->clip.count = 4;
    corners[0] = box.min;
    corners[1] = vec(box.max.x, box.min.y);
    corners[2] = box.max;
    corners[3] = vec(box.min.x, box.max.y);
}

bool hm_intersection_cut_to_box(hm_intersection *intersection, hm_aabb box) {
    hm_clip *clip = &intersection->clip;
    hm_clip_cut(clip, box.min, vec(-1, 0), NULL);
    hm_clip_cut(clip, box.min, vec(0, -1), NULL);
    hm_clip_cut(clip, box.max, vec(1, 0), NULL);
    hm_clip_cut(clip, box.max, vec(0, 1), NULL);
    return clip->count > 2;
}

bool hm_intersection_add(hm_intersection *intersection, const hm_convex *piece) {
    hm_clip *clip = &intersection->clip;
    if (!convex_is_round(piece)) {
        hm_clip_to_convex(clip, piece);
        return hm_clip_area(clip) > 0;
    }
    hm_clip_measure shared = empty_clip_measure(HM_FAR);
    hm_clip_add_measure(&shared, clip, piece, NULL);
    if (shared.area <= 0 || aabb_is_none(shared.bounds)) {
        return false;
    }
    if (shared.area >= hm_clip_area(clip) * (1 - INTERSECTION_ROUNDING)) {
        return true;
    }
    intersection->rounds[intersection->round_count++] = piece;
    return hm_intersection_cut_to_box(intersection, aabb_grown(shared.bounds, HM_TOUCH));
}

typedef struct {
    const hm_intersection *whole;
    int32_t rounds_left;
    double flatness;
    hm_clip_measure *sum;
} chord_splitting;

static bool measure_within_rounds(void *context, const hm_clip *clip) {
    chord_splitting inner = *(const chord_splitting *)context;
    const hm_convex *const *rounds = inner.whole->rounds;
    if (inner.rounds_left == 2) {
        hm_clip_add_measure(inner.sum, clip, rounds[0], rounds[1]);
        return true;
    }
    hm_splitter splitter = {
        .inside = measure_within_rounds, .context = &inner, .flatness = inner.flatness};
    return hm_clip_split(clip, rounds[--inner.rounds_left], &splitter);
}

double hm_intersection_area(const hm_intersection *intersection) {
    int32_t count = intersection->round_count;
    hm_clip_measure two = empty_clip_measure(HM_FAR);
    hm_clip_add_measure(&two, &intersection->clip, count > 0 ? intersection->rounds[0] : NULL,
                        count > 1 ? intersection->rounds[1] : NULL);
    if (count <= 2 || two.area <= 0 || aabb_is_none(two.bounds)) {
        return two.area;
    }
    hm_vec size = aabb_size(two.bounds);
    hm_intersection narrowed = *intersection;
    hm_clip_measure all = empty_clip_measure(HM_FAR);
    chord_splitting splitting = {intersection, count,
                                 INTERSECTION_FLATNESS * two.area / (size.x + size.y), &all};
    hm_intersection_cut_to_box(&narrowed, aabb_grown(two.bounds, HM_TOUCH));
    measure_within_rounds(&splitting, &narrowed.clip);
    return all.area;
}
