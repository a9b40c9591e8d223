/* The shortest push between two masks.
 * Each pair of pixels forbids an octagon of moves. Starting from no move, we ask for a pair that
 * still overlaps, add its octagon, and go to the nearest move outside all those known so far. The
 * first move that leaves no overlap is the shortest. */
#include "mask/measure.h"

#include "base/simd.h"
#include "mask/affine.h"
#include "mask/pixel_pair.h"

#define PUSH_MOST_OCTAGONS 96
/* An edge this near a parallel one is flush with it, and neither covers the other. */
#define PUSH_LEEWAY (HM_TOUCH / 100)

/* The part of each of its eight edges that no other octagon covers. Edge i + 4 is opposite edge i.
 * All the octagons are alike, so one can cover only an end of another's edge, never just its
 * middle, and what stays open is one stretch. */
typedef struct {
    hm_vec centre;
    pixel_pair pair;
    double from[8], to[8]; /* along the edge, from its middle */
} push_octagon;

typedef struct {
    pixel_octagon shape;
    /* For each edge, its middle and its direction, and those along the normal of edges 0 to 3. */
    double middle_x[8], middle_y[8], along_x[8], along_y[8];
    double middle_height[4][8], per_rise[4][8], half_chord[4][8];
    push_octagon known[PUSH_MOST_OCTAGONS];
    int32_t count;
} push_search;

typedef struct {
    const push_octagon *octagon;
    int32_t edge;
    hm_vec move;
} push_exit;

static hm_vec push_edge_normal(const push_search *search, int32_t edge) {
    return vec_scale(search->shape.edges[edge & 3].normal, edge < 4 ? 1 : -1);
}

static void push_lay_out_edges(push_search *search) {
    const octagon_edge *edges = search->shape.edges;
    for (int i = 0; i < 8; i++) {
        hm_vec normal = push_edge_normal(search, i);
        hm_vec along = vec_turn_left(normal);
        hm_vec middle =
            vec_along(vec_scale(normal, edges[i & 3].height), along, edges[i & 3].middle);
        search->middle_x[i] = middle.x;
        search->middle_y[i] = middle.y;
        search->along_x[i] = along.x;
        search->along_y[i] = along.y;
        for (int axis = 0; axis < 4; axis++) {
            double rise = vec_dot(edges[axis].normal, along);
            double per_rise = fabs(rise) > 1e-100 ? 1 / rise : 1e100;
            search->middle_height[axis][i] = vec_dot(edges[axis].normal, middle);
            search->per_rise[axis][i] = per_rise;
            double leeway = fabs(rise) < 1e-3 ? PUSH_LEEWAY : 0;
            search->half_chord[axis][i] = (edges[axis].height - leeway) * fabs(per_rise);
        }
    }
}

HM_ALWAYS_INLINE void push_close(push_octagon *octagon, int32_t edge, double from, double to) {
    octagon->from[edge] = max_of(octagon->from[edge], from);
    octagon->to[edge] = min_of(octagon->to[edge], to);
}

/* By symmetry, what `other` covers of an edge of `one`, `one` covers of its opposite edge. */
HM_ALWAYS_INLINE void push_cover_each_other(const push_search *search, push_octagon *one,
                                            push_octagon *other) {
    double heights[4];
    for (int axis = 0; axis < 4; axis++) {
        heights[axis] =
            vec_dot(search->shape.edges[axis].normal, vec_sub(other->centre, one->centre));
    }
    double from[8];
    double to[8];
    HM_VECTOR_LOOP
    for (int i = 0; i < 8; i++) {
        double enter = -HM_FAR;
        double leave = HM_FAR;
        for (int axis = 0; axis < 4; axis++) {
            double middle =
                (heights[axis] - search->middle_height[axis][i]) * search->per_rise[axis][i];
            enter = max_of(enter, middle - search->half_chord[axis][i]);
            leave = min_of(leave, middle + search->half_chord[axis][i]);
        }
        double centre = enter + leave;
        from[i] = ((enter < leave) & (centre < 0)) ? leave : -HM_FAR;
        to[i] = ((enter < leave) & (centre >= 0)) ? enter : HM_FAR;
    }
    HM_VECTOR_LOOP
    for (int i = 0; i < 4; i++) {
        push_close(one, i, from[i], to[i]);
        push_close(one, i + 4, from[i + 4], to[i + 4]);
        push_close(other, i, from[i + 4], to[i + 4]);
        push_close(other, i + 4, from[i], to[i]);
    }
}

HM_ALWAYS_INLINE void push_add(push_search *search, pixel_pair pair) {
    push_octagon *added = &search->known[search->count++];
    added->centre = vec_negate(octagon_offset(&search->shape, pair));
    added->pair = pair;
    for (int i = 0; i < 8; i++) {
        added->to[i] = search->shape.edges[i & 3].half_length;
        added->from[i] = -added->to[i];
    }
    for (push_octagon *other = search->known; other < added; other++) {
        push_cover_each_other(search, added, other);
    }
}

/* The open point of an edge that is nearest to no move at all. */
HM_ALWAYS_INLINE hm_vec push_nearest_on(const push_search *search, const push_octagon *octagon,
                                        int32_t edge) {
    hm_vec middle = vec_add(octagon->centre, vec(search->middle_x[edge], search->middle_y[edge]));
    hm_vec along = vec(search->along_x[edge], search->along_y[edge]);
    return vec_along(middle, along,
                     clamp_to(-vec_dot(middle, along), octagon->from[edge], octagon->to[edge]));
}

HM_ALWAYS_INLINE push_exit push_nearest_exit(const push_search *search) {
    double least[8];
    double owners[8] = {0}; /* indices, as doubles so that they share vectors with the rest */
    for (int i = 0; i < 8; i++) {
        least[i] = HM_FAR;
    }
    for (int32_t index = 0; index < search->count; index++) {
        const push_octagon *octagon = &search->known[index];
        double owner = index;
        HM_VECTOR_LOOP
        for (int i = 0; i < 8; i++) {
            hm_vec move = push_nearest_on(search, octagon, i);
            double square = vec_dot(move, move) + (octagon->from[i] <= octagon->to[i] ? 0 : HM_FAR);
            owners[i] = max_of(owners[i], square < least[i] ? owner : 0);
            least[i] = min_of(square, least[i]);
        }
    }
    int32_t edge = 0;
    for (int i = 1; i < 8; i++) {
        edge = least[i] < least[edge] ? i : edge;
    }
    const push_octagon *octagon = &search->known[(int32_t)owners[edge]];
    return (push_exit){octagon, edge, push_nearest_on(search, octagon, edge)};
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static push_exit push_exit_with_avx2(push_search *search, pixel_pair pair) {
    push_add(search, pair);
    return push_nearest_exit(search);
}
#endif

/* The nearest way out once this pair's octagon is known too. */
static push_exit push_exit_with(push_search *search, pixel_pair pair) {
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        return push_exit_with_avx2(search, pair);
    }
#endif
    push_add(search, pair);
    return push_nearest_exit(search);
}

static hm_push_result push_result_of(const push_search *search, push_exit way) {
    hm_vec contact = hm_octagon_contact(&search->shape, way.octagon->pair.b,
                                        vec_sub(way.move, way.octagon->centre),
                                        push_edge_normal(search, way.edge));
    return (hm_push_result){way.move, vec_unit(way.move), vec_length(way.move), {contact, contact},
                            1,        HM_NO_MEMBER,       HM_NO_MEMBER};
}

fast_answer hm_masks_push(posed_mask a, posed_mask b, hm_push_result *result) {
    mask_witness witness;
    fast_answer overlap = hm_affine_masks_meet(a, b, -HM_TOUCH, &witness);
    if (overlap != FAST_YES) {
        return overlap;
    }
    push_search search;
    search.count = 0;
    hm_octagon_init(&search.shape, a.pose, b.pose);
    push_lay_out_edges(&search);
    push_exit way = {.move = {0, 0}};
    while (search.count < PUSH_MOST_OCTAGONS) {
        way = push_exit_with(&search,
                             hm_octagon_pair_up(&search.shape, a.mask, b.mask, witness, way.move));
        hm_pose pushed = pose_moved(a.pose, way.move);
        if (hm_affine_masks_meet((posed_mask){a.mask, &pushed}, b, -HM_TOUCH, &witness) ==
            FAST_NO) {
            *result = push_result_of(&search, way);
            return FAST_YES;
        }
    }
    return FAST_DECLINED;
}
