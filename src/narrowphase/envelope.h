/* The nearest surface in each direction of a narrow view: an exact, one-dimensional depth buffer.
 * The eye is at the origin and looks along +y. A direction is its slope x / y. Along a straight
 * edge the inverse depth 1 / y is linear in the slope, so the envelope is a list of linear spans.
 */
#ifndef HM_NARROWPHASE_ENVELOPE_H
#define HM_NARROWPHASE_ENVELOPE_H

#include "base/vec.h"

#define HM_ENVELOPE_SPANS 512
#define HM_CHAIN_POINTS 128

/* Above this inverse depth, a direction is blocked at the eye itself. */
#define HM_INVERSE_DEPTH_AT_EYE 1e50

/* It ends at the next span's slope. */
typedef struct {
    double slope;
    double inverse_from, inverse_to;
} hm_envelope_span;

/* When it fills up it gives up its last spans, and the caller covers those directions anew. */
typedef struct {
    double radius;
    int32_t count;
    /* With room for one more chain. The entry after the last span holds the last slope. */
    hm_envelope_span spans[HM_ENVELOPE_SPANS + HM_CHAIN_POINTS + 1];
} hm_envelope;

static inline double envelope_first_slope(const hm_envelope *envelope) {
    return envelope->spans[0].slope;
}

static inline double envelope_last_slope(const hm_envelope *envelope) {
    return envelope->spans[envelope->count].slope;
}

/* Starts with one span beyond the radius. The slopes are from -1 to 1. */
void hm_envelope_init(hm_envelope *envelope, double first_slope, double last_slope, double radius);
/* The ends may come in either order. */
void hm_envelope_add_edge(hm_envelope *envelope, hm_vec from, hm_vec to);
/* The edges between 2 to HM_CHAIN_POINTS points: much quicker than one by one.
 * An edge along which the slope falls faces away, and may be left out. */
void hm_envelope_add_chain(hm_envelope *envelope, const hm_vec *points, int32_t count);
/* Blocks, at the eye, the directions that go against all the normals. */
void hm_envelope_block(hm_envelope *envelope, const hm_vec *normals, int32_t count);
/* False only if all of the box is outside the view, beyond the radius or hidden. */
bool hm_envelope_may_see(const hm_envelope *envelope, hm_aabb box);
/* A box round all that can still be seen. */
hm_aabb hm_envelope_bounds(const hm_envelope *envelope);

#endif
