/* A pixel of a against a pixel of b, in the world.
 * They meet when the offset between their centres lies in their Minkowski difference, an octagon
 * that is the same for every pair of pixels of two posed masks. */
#ifndef HM_MASK_PIXEL_PAIR_H
#define HM_MASK_PIXEL_PAIR_H

#include "mask/posed.h"

typedef struct {
    hm_pixel a, b;
} pixel_pair;

/* An edge of the octagon. The opposite one is its mirror image through the centre. */
typedef struct {
    hm_vec normal;
    double height;              /* along the normal */
    double middle, half_length; /* along vec_turn_left(normal) */
} octagon_edge;

typedef struct {
    hm_pose a, b;  /* moved so that b's origin is (0, 0) */
    hm_vec origin; /* where b's origin was */
    octagon_edge edges[4];
} pixel_octagon;

/* How far an offset is outside the octagon, and which way; negative inside. */
typedef struct {
    double gap;
    hm_vec normal; /* out of b's pixel */
} pixel_gap;

void hm_octagon_init(pixel_octagon *octagon, const hm_pose *a, const hm_pose *b);
/* The true distance, for an offset outside the octagon. */
pixel_gap hm_octagon_distance(const pixel_octagon *octagon, hm_vec offset);
/* The point of b's pixel that faces a's across `normal`, were a's at `offset` from it. */
hm_vec hm_octagon_contact(const pixel_octagon *octagon, hm_pixel b, hm_vec offset, hm_vec normal);
/* A witness with the pixel of the other mask that it meets, when a has moved by `move`. */
pixel_pair hm_octagon_pair_up(const pixel_octagon *octagon, const hm_mask *a, const hm_mask *b,
                              mask_witness witness, hm_vec move);
/* A point in both of two pixels that meet, where a's is at `offset` from b's. */
hm_vec hm_octagon_point_in_both(const pixel_octagon *octagon, hm_pixel b, hm_vec offset);
/* A point in both masks, near a witness. */
hm_vec hm_octagon_shared_point(const pixel_octagon *octagon, const hm_mask *a, const hm_mask *b,
                               mask_witness witness);

/* A pixel of a against any axis-aligned box in b's space, which takes the place of b's pixel
 * (0, 0). The octagon's edges are linear in the box's width and height. */
typedef struct {
    pixel_octagon fitted;
    hm_pose b;
    octagon_edge of_pixel[4], per_width[4], per_height[4];
} box_octagon;

void hm_box_octagon_init(box_octagon *octagon, const hm_pose *a, const hm_pose *b);

static inline void box_octagon_fit(box_octagon *octagon, const hm_aabb *box) {
    hm_vec size = aabb_size(*box);
    const hm_pose *b = &octagon->b;
    hm_vec corner = pose_vector(b, box->min);
    octagon->fitted.b =
        (hm_pose){b->a * size.x, b->b * size.x, b->c * size.y, b->d * size.y, corner.x, corner.y};
    for (int i = 0; i < 4; i++) {
        octagon_edge *edge = &octagon->fitted.edges[i];
        const octagon_edge *pixel = &octagon->of_pixel[i];
        const octagon_edge *x = &octagon->per_width[i];
        const octagon_edge *y = &octagon->per_height[i];
        edge->height = pixel->height + x->height * size.x + y->height * size.y;
        edge->middle = pixel->middle + x->middle * size.x + y->middle * size.y;
        edge->half_length = pixel->half_length + x->half_length * size.x + y->half_length * size.y;
    }
}

static inline hm_vec octagon_offset(const pixel_octagon *octagon, pixel_pair pair) {
    return vec_sub(pixel_centre(&octagon->a, pair.a), pixel_centre(&octagon->b, pair.b));
}

static inline double octagon_edge_gap(const octagon_edge *edge, hm_vec offset) {
    return fabs(vec_dot(edge->normal, offset)) - edge->height;
}

/* The normal of the edge or of its opposite, whichever faces `offset`. */
static inline hm_vec octagon_edge_facing(const octagon_edge *edge, hm_vec offset) {
    return vec_dot(edge->normal, offset) < 0 ? vec_negate(edge->normal) : edge->normal;
}

/* The widest gap across an edge: minus the depth inside, and at most the distance outside. */
static inline double octagon_gap(const pixel_octagon *octagon, hm_vec offset) {
    const octagon_edge *edges = octagon->edges;
    return max_of(max_of(octagon_edge_gap(edges, offset), octagon_edge_gap(edges + 1, offset)),
                  max_of(octagon_edge_gap(edges + 2, offset), octagon_edge_gap(edges + 3, offset)));
}

#endif
