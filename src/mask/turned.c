/* One mask, the visitor, is looked up in the distance field of the other, the host. Floats rule out
 * what is far and accept what is deep; the few pixels left are tested exactly, in doubles. */
#include "mask/turned.h"

#include "mask/probe.h"
#include "mask/turned_exact.h"

/* ---- Looking into the host's field ---- */

/* For visitor pixels counted from (x, y). */
HM_ALWAYS_INLINE field_view turned_view(const hm_pose *to_host, int32_t x, int32_t y,
                                        const hm_mask *host) {
    const float inset = 1.0F / 1024;
    hm_vec origin = pose_point(to_host, vec(x + 0.5, y + 0.5));
    return (field_view){(float)to_host->a,
                        (float)to_host->b,
                        (float)to_host->c,
                        (float)to_host->d,
                        (float)(origin.x - host->solid.x),
                        (float)(origin.y - host->solid.y),
                        (float)host->solid.width - inset,
                        (float)host->solid.height - inset,
                        (float)(pose_stretch_squared(to_host) * 1.03),
                        host->solid.width,
                        host->field.cells};
}

static inline uint64_t turned_low_bits(int32_t count) {
    return UINT64_MAX >> max_int(64 - count, 0);
}

/* ---- A visitor with a rim ---- */

/* Up to 64 circles of one level that may reach the host. */
typedef struct {
    int32_t level, first;
    uint64_t near;
} turned_batch;

HM_ALWAYS_INLINE bool turned_chains_meet(const turned_pair *pair, const field_view *view,
                                         turned_batch batch, probe_kernels probe) {
    const hm_mask *visitor = pair->visitor.mask;
    turned_doubt doubts[64];
    int32_t count = 0;
    for (uint64_t near = batch.near; near; near &= near - 1) {
        int32_t index = batch.first + lowest_bit(near);
        hm_pixel centre = circle_centre(rim_level(&visitor->rim, 0), index);
        chain_probe pixels = {visitor->rim.chains + index, centre.x, centre.y, 1, HM_PIXEL_RADIUS};
        probe_result found = probe.chain(view, pixels);
        doubts[count] = (turned_doubt){pixels.chain, pixels.x + visitor->solid.x,
                                       pixels.y + visitor->solid.y, found.near};
        if (found.inside) {
            return turned_found(pair, turned_first_doubt(&doubts[count], found.inside));
        }
        count += found.near != 0;
    }
    return turned_settle(pair, doubts, count);
}

static inline hm_pixel turned_circle_centre(const hm_mask *mask, const hm_circles *circles,
                                            int32_t index) {
    hm_pixel centre = circle_centre(circles, index);
    return (hm_pixel){mask->solid.x + centre.x, mask->solid.y + centre.y};
}

/* Probes the groups of eight that `groups` picks, to fill `batch`. True on finding an overlap. */
HM_ALWAYS_INLINE bool turned_probe_batch(const turned_pair *pair, const field_view *view,
                                         uint32_t groups, turned_batch *batch,
                                         probe_kernels probe) {
    const hm_rim *rim = &pair->visitor.mask->rim;
    const hm_circles *circles = rim_level(rim, batch->level) + (batch->first >> 3);
    uint64_t near = 0;
    uint64_t inside = 0;
    for (; groups; groups &= groups - 1) {
        int32_t group = lowest_bit(groups);
        probe_result found = probe.circles(view, circles + group);
        near |= (uint64_t)found.near << (8 * group);
        inside |= (uint64_t)found.inside << (8 * group);
    }
    batch->near = near & turned_low_bits(rim_circle_count(rim, batch->level) - batch->first);
    return inside && turned_found(pair, turned_circle_centre(pair->visitor.mask, circles,
                                                             lowest_bit(inside)));
}

HM_ALWAYS_INLINE bool turned_rim_meets(const turned_pair *pair, const field_view *view,
                                       probe_kernels probe) {
    const hm_rim *rim = &pair->visitor.mask->rim;
    turned_batch stack[HM_RIM_LEVELS];
    turned_batch *batch = stack;
    *batch = (turned_batch){.level = max_int(rim->top_level - 1, 0)};
    uint32_t groups = (uint32_t)turned_low_bits((rim_circle_count(rim, batch->level) + 7) >> 3);
    for (;;) {
        if (turned_probe_batch(pair, view, groups, batch, probe)) {
            return true;
        }
        if (batch->level == 0 && turned_chains_meet(pair, view, *batch, probe)) {
            return true;
        }
        for (; batch->level == 0 || !batch->near; batch--) {
            if (batch == stack) {
                return false;
            }
        }
        int32_t parent = lowest_bit(batch->near) & ~7;
        groups = (uint32_t)(batch->near >> parent & 0xFF);
        batch->near ^= (uint64_t)groups << parent;
        batch[1] = (turned_batch){batch->level - 1, 8 * (batch->first + parent), 0};
        batch++;
    }
}

/* A piece of the host that the visitor's rim does not meet is wholly inside or wholly outside. */
HM_ALWAYS_INLINE bool turned_seed_inside(const turned_pair *pair, probe_kernels probe) {
    const hm_mask *host = pair->host.mask;
    hm_pose to_visitor = pose_relative(pair->host.pose, pair->visitor.pose);
    field_view view = turned_view(&to_visitor, host->solid.x, host->solid.y, pair->visitor.mask);
    const hm_circles *seeds = host->rim.circles;
    for (int32_t group = 0; group < host->rim.seed_groups; group++) {
        uint32_t inside = probe.circles(&view, seeds + group).inside;
        if (inside) {
            pair->witness->of_a = !pair->witness->of_a;
            return turned_found(pair,
                                turned_circle_centre(host, seeds + group, lowest_bit(inside)));
        }
    }
    return false;
}

/* ---- A visitor that goes by its bitmap ---- */

static const hm_chain turned_row_of_eight = {{0x88, 0x89, 0x8A, 0x8B, 0x8C, 0x8D, 0x8E, 0x8F}};

/* The 8 × 8 pixels at (x, y) in the block at (left, top). */
HM_ALWAYS_INLINE bool turned_cell_meets(const turned_pair *pair, const field_view *view,
                                        int32_t left, int32_t top, int32_t cell,
                                        probe_kernels probe) {
    int32_t x = 8 * (cell & 7);
    int32_t y = cell & ~7;
    const uint64_t *rows = bitmap_strip(&pair->visitor.mask->bitmap, left >> 6) + top;
    turned_doubt doubts[8];
    int32_t count = 0;
    for (int32_t row = y; row < y + 8; row++) {
        uint32_t solid = (uint32_t)(rows[row] >> x & 0xFF);
        if (solid) {
            probe_result found =
                probe.chain(view, (chain_probe){&turned_row_of_eight, x, row, 1, HM_PIXEL_RADIUS});
            if (found.inside & solid) {
                return turned_found(
                    pair, (hm_pixel){left + x + lowest_bit(found.inside & solid), top + row});
            }
            doubts[count] =
                (turned_doubt){&turned_row_of_eight, left + x, top + row, found.near & solid};
            count += (found.near & solid) != 0;
        }
    }
    return turned_settle(pair, doubts, count);
}

/* The block of 64 × 64 pixels at (left, top), in the rows of cells that `wanted` picks. */
HM_ALWAYS_INLINE bool turned_block_meets(const turned_pair *pair, int32_t left, int32_t top,
                                         uint64_t wanted, probe_kernels probe) {
    hm_block block = hm_bitmap_block(&pair->visitor.mask->bitmap, 1, left >> 6, top >> 6);
    field_view view = turned_view(&pair->to_host, left, top, pair->host.mask);
    uint64_t near = 0;
    uint64_t inside = 0;
    for (uint64_t rest = block.any & wanted; rest;) {
        int32_t y = lowest_bit(rest) & ~7;
        rest &= ~((uint64_t)0xFF << y);
        probe_result found = probe.chain(
            &view, (chain_probe){&turned_row_of_eight, 4, y + 4, 8, 9 * HM_PIXEL_RADIUS});
        near |= (uint64_t)found.near << y;
        inside |= (uint64_t)found.inside << y;
    }
    if (inside & block.full) {
        int32_t cell = lowest_bit(inside & block.full);
        return turned_found(pair, (hm_pixel){left + 8 * (cell & 7) + 4, top + (cell & ~7) + 4});
    }
    for (near &= block.any; near; near &= near - 1) {
        if (turned_cell_meets(pair, &view, left, top, lowest_bit(near), probe)) {
            return true;
        }
    }
    return false;
}

/* Costs what the host covers, however large the visitor is. */
HM_ALWAYS_INLINE bool turned_blocks_meet(const turned_pair *pair, probe_kernels probe) {
    const hm_bitmap *bitmap = &pair->visitor.mask->bitmap;
    hm_pose to_visitor = pose_relative(pair->host.pose, pair->visitor.pose);
    hm_aabb reach = aabb_grown(pose_box(&to_visitor, mask_solid_box(pair->host.mask)), 0.6);
    int32_t first_x = centres_before(reach.min.x, bitmap->width);
    int32_t first_y = centres_before(reach.min.y, bitmap->height);
    int32_t end_x = centres_before(reach.max.x, bitmap->width);
    int32_t end_y = centres_before(reach.max.y, bitmap->height);
    for (int32_t top = first_y & ~63; top < end_y; top += 64) {
        uint64_t wanted = turned_low_bits((end_y - top + 7) & ~7) &
                          UINT64_MAX << (max_int(first_y - top, 0) & ~7);
        for (int32_t left = first_x & ~63; left < end_x; left += 64) {
            if (turned_block_meets(pair, left, top, wanted, probe)) {
                return true;
            }
        }
    }
    return false;
}

/* ---- The pair ---- */

/* A host's seeds are all looked up, however small the visitor is, so they must be few. */
static inline bool turned_has_plain_rim(const hm_mask *mask) {
    return mask->rim.circles && mask->rim.seed_groups <= 8;
}

/* The circle round the visitor misses the box round the host. */
HM_ALWAYS_INLINE bool turned_far_apart(const field_view *view, hm_region visitor) {
    float half_x = 0.5F * (float)visitor.width;
    float half_y = 0.5F * (float)visitor.height;
    float x = view->a * (half_x - 0.5F) + view->c * (half_y - 0.5F) + view->x;
    float y = view->b * (half_x - 0.5F) + view->d * (half_y - 0.5F) + view->y;
    x -= probe_clamp(x, view->last_x);
    y -= probe_clamp(y, view->last_y);
    return x * x + y * y > (half_x * half_x + half_y * half_y) * view->stretch + PROBE_SLACK;
}

HM_ALWAYS_INLINE bool turned_meet_with(posed_mask visitor, posed_mask host, double gap,
                                       mask_witness *witness, probe_kernels probe) {
    turned_pair pair = {visitor, host, pose_relative(visitor.pose, host.pose), gap, witness};
    if (HM_UNLIKELY(!turned_has_plain_rim(visitor.mask))) {
        return turned_blocks_meet(&pair, probe);
    }
    hm_region solid = visitor.mask->solid;
    field_view view = turned_view(&pair.to_host, solid.x, solid.y, host.mask);
    return !turned_far_apart(&view, solid) &&
           (turned_rim_meets(&pair, &view, probe) || turned_seed_inside(&pair, probe));
}

static bool turned_meet_plain(posed_mask visitor, posed_mask host, double gap,
                              mask_witness *witness) {
    return turned_meet_with(visitor, host, gap, witness,
                            (probe_kernels){probe_circles_plain, probe_chain_plain});
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static bool turned_meet_avx2(posed_mask visitor, posed_mask host, double gap,
                                     mask_witness *witness) {
    return turned_meet_with(visitor, host, gap, witness,
                            (probe_kernels){probe_circles_avx2, probe_chain_avx2});
}
#endif

/* The lower rank visits: a mask with no field, then one without a plain rim, then the shorter rim.
 */
static inline int32_t turned_rank(const hm_mask *mask) {
    return turned_has_plain_rim(mask) ? 1 + mask->rim.chain_count : mask->field.cells != NULL;
}

/* Any fixed order will do: it makes a pair round the same way whichever is named first. */
static inline bool turned_pose_before(const hm_pose *a, const hm_pose *b) {
    if (HM_LIKELY(a->x != b->x)) {
        return a->x < b->x;
    }
    const double differences[] = {a->y - b->y, a->a - b->a, a->b - b->b, a->c - b->c, a->d - b->d};
    int i = 0;
    while (i < 4 && differences[i] == 0) {
        i++;
    }
    return differences[i] < 0;
}

fast_answer hm_turned_masks_meet(posed_mask a, posed_mask b, double gap, mask_witness *witness) {
    /* Picked by index, since a branch would be mispredicted half the time. */
    const hm_mask *masks[2] = {a.mask, b.mask};
    const hm_pose *poses[2] = {a.pose, b.pose};
    int a_visits =
        2 * turned_rank(a.mask) < 2 * turned_rank(b.mask) + turned_pose_before(a.pose, b.pose);
    posed_mask visitor = {masks[!a_visits], poses[!a_visits]};
    posed_mask host = {masks[a_visits], poses[a_visits]};
    if (!host.mask->field.cells || !poses_are_comparable(a.pose, b.pose)) {
        return FAST_DECLINED;
    }
    witness->of_a = a_visits;
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        return turned_meet_avx2(visitor, host, gap, witness) ? FAST_YES : FAST_NO;
    }
#endif
    return turned_meet_plain(visitor, host, gap, witness) ? FAST_YES : FAST_NO;
}
