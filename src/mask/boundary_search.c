/* A simultaneous descent of two trees of circles. The floats here only choose which pairs to visit,
 * and always err toward visiting. Their frame has x along the search's direction, and each mask's
 * middle at x = 0 so that a long way between the masks costs no digits. */
#include "mask/boundary_search.h"

#include "base/simd.h"

#include <string.h>

enum {
    BOUNDARY_PIXEL_LEVEL = -1
};

typedef struct {
    const hm_mask *mask;
    float a, b, c, d, x, y; /* from a pixel of the solid region to its centre in the frame */
    float scale;            /* for radii */
    double middle_x;        /* what was taken off x */
    double radius;          /* no centre is further from (0, 0) */
} boundary_side;

typedef struct {
    boundary_side a, b;
    boundary_search *search;
    double start; /* where a's move begins, along x */
    double slack; /* for rounding */
    float from, to, gap;
    uint32_t changes; /* how often the limits were lowered */
} boundary_walk;

/* Circles of one level, from `first` on. The level above the top is the whole mask. */
typedef struct {
    float x[8], y[8], radius[8];
    int32_t level, first, count;
} boundary_nodes;

static hm_vec boundary_middle(posed_mask side) {
    return pose_vector(side.pose, aabb_centre(mask_solid_box(side.mask)));
}

static boundary_side boundary_side_of(posed_mask side, hm_vec direction, hm_vec middle) {
    hm_pose rotation = {direction.x, -direction.y, direction.y, direction.x, 0, 0};
    hm_pose map = pose_compose(&rotation, side.pose);
    hm_vec half = vec_scale(aabb_size(mask_solid_box(side.mask)), 0.5);
    hm_vec corner = pose_vector(&map, vec(0.5 - half.x, 0.5 - half.y));
    double scale = sqrt(pose_stretch_squared(side.pose));
    double across = vec_cross(direction, middle);
    return (boundary_side){side.mask,
                           (float)map.a,
                           (float)map.b,
                           (float)map.c,
                           (float)map.d,
                           (float)corner.x,
                           (float)(corner.y + across),
                           (float)scale,
                           vec_dot(direction, middle),
                           scale * vec_length(half) + fabs(across)};
}

static inline void boundary_take_limits(boundary_walk *walk) {
    const boundary_search *search = walk->search;
    double ahead = walk->a.radius + walk->b.radius;
    float to = (float)min_of(walk->start + search->travel, max_of(walk->start, ahead));
    float gap = (float)(min_of(search->gap, 1e18) * (1 + 1e-6) + walk->slack);
    walk->changes += (to != walk->to) | (gap != walk->gap);
    walk->to = to;
    walk->gap = gap;
}

HM_ALWAYS_INLINE void boundary_place(const boundary_side *side, boundary_nodes *nodes, int i,
                                     float x, float y, float radius) {
    nodes->x[i] = side->a * x + side->c * y + side->x;
    nodes->y[i] = side->b * x + side->d * y + side->y;
    nodes->radius[i] = radius * side->scale;
}

HM_ALWAYS_INLINE void boundary_open(const boundary_side *restrict side, int32_t level,
                                    int32_t index, boundary_nodes *restrict nodes) {
    const hm_boundary *boundary = &side->mask->boundary;
    nodes->level = level - 1;
    nodes->first = 8 * index;
    int32_t x[8];
    int32_t y[8];
    float radius[8];
    if (level > 0) {
        const hm_circles *group = boundary_level(boundary, nodes->level) + index;
        nodes->count = min_int(boundary_circle_count(boundary, nodes->level) - nodes->first, 8);
        for (int i = 0; i < 8; i++) {
            x[i] = group->x[i];
            y[i] = group->y[i];
            radius[i] = (float)group->radius[i] * HM_BOUNDARY_RADIUS_UNIT;
        }
    } else {
        hm_pixel centre = circle_centre(boundary_level(boundary, 0), index);
        nodes->count = chain_length(&boundary->chains[index]);
        for (int i = 0; i < 8; i++) {
            x[i] = centre.x + chain_offset_x(&boundary->chains[index], i);
            y[i] = centre.y + chain_offset_y(&boundary->chains[index], i);
            radius[i] = HM_PIXEL_RADIUS;
        }
    }
    HM_VECTOR_LOOP
    for (int i = 0; i < 8; i++) {
        boundary_place(side, nodes, i, (float)x[i], (float)y[i], radius[i]);
    }
}

static inline hm_pixel boundary_pixel_of(const hm_mask *mask, int32_t index) {
    const hm_chain *chain = &mask->boundary.chains[index >> 3];
    hm_pixel centre = circle_centre(boundary_level(&mask->boundary, 0), index >> 3);
    return (hm_pixel){mask->solid.x + centre.x + chain_offset_x(chain, index & 7),
                      mask->solid.y + centre.y + chain_offset_y(chain, index & 7)};
}

/* Opens circle i, unless the other mask's circles are of a higher level and go first. */
HM_ALWAYS_INLINE void boundary_step_down(const boundary_side *side, const boundary_nodes *from,
                                         int32_t i, int32_t other_level, boundary_nodes *to) {
    if (from->level >= other_level) {
        boundary_open(side, from->level, from->first + i, to);
    } else {
        *to = (boundary_nodes){{from->x[i]}, {from->y[i]},    {from->radius[i]},
                               from->level,  from->first + i, 1};
    }
}

/* The 64 pairs of two sets of circles, taken in the order of their keys. */
typedef struct {
    boundary_nodes a, b;
    uint32_t keys[64]; /* nearer is lower, and the low six bits say which pair it is */
    uint32_t next_key; /* those below have been taken */
    uint32_t changes;  /* of the limits, when the keys were made */
} boundary_pairs;

#define BOUNDARY_CULLED 0x7FFFFFFFU

HM_ALWAYS_INLINE void boundary_rank_pairs(const boundary_walk *restrict walk,
                                          boundary_pairs *restrict pairs) {
    const boundary_nodes *a = &pairs->a;
    const boundary_nodes *b = &pairs->b;
    for (int32_t row = 0; row < 8; row++) {
        HM_VECTOR_LOOP
        for (int32_t column = 0; column < 8; column++) {
            float x = b->x[column] - a->x[row];
            float y = b->y[column] - a->y[row];
            float radii = b->radius[column] + walk->gap + a->radius[row];
            float past_from = x > walk->from ? x : walk->from;
            float beyond = x - (past_from < walk->to ? past_from : walk->to);
            int32_t wanted =
                (beyond * beyond + y * y <= radii * radii) & (row < a->count) & (column < b->count);
            /* The bits of floats that are not negative sort as the floats do. */
            float way = (x - walk->from) * (x - walk->from) + y * y;
            uint32_t bits;
            memcpy(&bits, &way, sizeof bits);
            pairs->keys[8 * row + column] = (bits & ~63U) | (uint32_t)(8 * row + column) |
                                            ((uint32_t)(wanted - 1) & BOUNDARY_CULLED);
        }
    }
    pairs->changes = walk->changes;
}

/* Returns the next pair that is not culled, as 8 × a's place + b's, or -1. */
HM_ALWAYS_INLINE int32_t boundary_take_pair(const boundary_walk *walk, boundary_pairs *pairs) {
    if (pairs->changes != walk->changes) {
        boundary_rank_pairs(walk, pairs);
    }
    /* Keys that were taken wrap round to the top. */
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < 64; i++) {
        uint32_t ahead = pairs->keys[i] - pairs->next_key;
        least = ahead < least ? ahead : least;
    }
    uint32_t key = least + pairs->next_key;
    if (least >= BOUNDARY_CULLED - pairs->next_key) {
        return -1;
    }
    pairs->next_key = key + 1;
    return (int32_t)(key & 63);
}

static boundary_nodes boundary_root(const boundary_side *side) {
    return (boundary_nodes){{0}, {0}, {(float)side->radius}, side->mask->boundary.top_level + 1,
                            0,   1};
}

HM_ALWAYS_INLINE void boundary_descend(boundary_walk *walk) {
    boundary_pairs stack[HM_BOUNDARY_LEVELS + 2];
    boundary_pairs *pairs = stack;
    pairs->a = boundary_root(&walk->a);
    pairs->b = boundary_root(&walk->b);
    for (int32_t pair = 0;; pair = boundary_take_pair(walk, pairs)) {
        const boundary_nodes *a = &pairs->a;
        const boundary_nodes *b = &pairs->b;
        if (pair < 0) {
            if (--pairs == stack) {
                return;
            }
        } else if (a->level == BOUNDARY_PIXEL_LEVEL) {
            walk->search->visit(
                walk->search, (pixel_pair){boundary_pixel_of(walk->a.mask, a->first + (pair >> 3)),
                                           boundary_pixel_of(walk->b.mask, b->first + (pair & 7))});
            boundary_take_limits(walk);
        } else {
            pairs++;
            boundary_step_down(&walk->a, a, pair >> 3, b->level, &pairs->a);
            boundary_step_down(&walk->b, b, pair & 7, a->level, &pairs->b);
            pairs->next_key = 0;
            pairs->changes = walk->changes - 1;
        }
    }
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static void boundary_descend_avx2(boundary_walk *walk) {
    boundary_descend(walk);
}
#endif

void hm_boundary_search(posed_mask a, posed_mask b, boundary_search *search) {
    hm_vec between = vec_add(vec_sub(pose_origin(a.pose), pose_origin(b.pose)),
                             vec_sub(boundary_middle(a), boundary_middle(b)));
    boundary_walk walk = {.a = boundary_side_of(a, search->direction, between),
                          .b = boundary_side_of(b, search->direction, vec(0, 0)),
                          .search = search};
    double radii = walk.a.radius + walk.b.radius;
    walk.start = walk.a.middle_x;
    /* Only the last stretch of a long move can matter. */
    walk.from = (float)max_of(walk.start, min_of(walk.start + search->travel, -radii));
    walk.slack = 2e-6 * (radii + fabsf(walk.from)) + HM_TOUCH;
    boundary_take_limits(&walk);
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        boundary_descend_avx2(&walk);
        return;
    }
#endif
    boundary_descend(&walk);
}
