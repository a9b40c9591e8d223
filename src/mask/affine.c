/* Points of one mask (the sampled mask) are looked up in the distance field of the other (the field
 * mask). Floats rule out what is far and accept what is deep; the few pixels left are tested
 * exactly, in doubles. */
#include "mask/affine.h"

#include "mask/affine_exact.h"
#include "mask/lookup.h"

/* ---- The distance field ---- */

/* For the sampled mask's pixels, counted from (x, y). */
HM_ALWAYS_INLINE field_view affine_view(const hm_pose *to_field_mask, int32_t x, int32_t y,
                                        const hm_mask *field_mask) {
    const float inset = 1.0F / 1024;
    hm_vec origin = pose_point(to_field_mask, vec(x + 0.5, y + 0.5));
    return (field_view){(float)to_field_mask->a,
                        (float)to_field_mask->b,
                        (float)to_field_mask->c,
                        (float)to_field_mask->d,
                        (float)(origin.x - field_mask->solid.x),
                        (float)(origin.y - field_mask->solid.y),
                        (float)field_mask->solid.width - inset,
                        (float)field_mask->solid.height - inset,
                        (float)(pose_stretch_squared(to_field_mask) * 1.03),
                        field_mask->solid.width,
                        field_mask->field.cells};
}

static inline uint64_t affine_low_bits(int32_t count) {
    return UINT64_MAX >> max_int(64 - count, 0);
}

/* ---- A sampled mask with a boundary ---- */

/* Up to 64 circles of one level that may meet the field mask. */
typedef struct {
    int32_t level, first;
    uint64_t near;
} affine_batch;

HM_ALWAYS_INLINE bool affine_chains_meet(const affine_pair *pair, const field_view *view,
                                         affine_batch batch, lookup_kernels lookup) {
    const hm_mask *sampled = pair->sampled.mask;
    affine_undecided undecided[64];
    int32_t count = 0;
    for (uint64_t near = batch.near; near; near &= near - 1) {
        int32_t index = batch.first + lowest_bit(near);
        hm_pixel centre = circle_centre(boundary_level(&sampled->boundary, 0), index);
        chain_lookup pixels = {sampled->boundary.chains + index, centre.x, centre.y, 1,
                               HM_PIXEL_RADIUS};
        lookup_result found = lookup.chain(view, pixels);
        undecided[count] = (affine_undecided){pixels.chain, pixels.x + sampled->solid.x,
                                              pixels.y + sampled->solid.y, found.near};
        if (found.inside) {
            return affine_found(pair, affine_first_undecided(&undecided[count], found.inside));
        }
        count += found.near != 0;
    }
    return affine_decide(pair, undecided, count);
}

static inline hm_pixel affine_circle_centre(const hm_mask *mask, const hm_circles *circles,
                                            int32_t index) {
    hm_pixel centre = circle_centre(circles, index);
    return (hm_pixel){mask->solid.x + centre.x, mask->solid.y + centre.y};
}

/* Looks up the groups of eight that `groups` picks, to fill `batch`. True on finding an overlap. */
HM_ALWAYS_INLINE bool affine_lookup_batch(const affine_pair *pair, const field_view *view,
                                          uint32_t groups, affine_batch *batch,
                                          lookup_kernels lookup) {
    const hm_boundary *boundary = &pair->sampled.mask->boundary;
    const hm_circles *circles = boundary_level(boundary, batch->level) + (batch->first >> 3);
    uint64_t near = 0;
    uint64_t inside = 0;
    for (; groups; groups &= groups - 1) {
        int32_t group = lowest_bit(groups);
        lookup_result found = lookup.circles(view, circles + group);
        near |= (uint64_t)found.near << (8 * group);
        inside |= (uint64_t)found.inside << (8 * group);
    }
    batch->near =
        near & affine_low_bits(boundary_circle_count(boundary, batch->level) - batch->first);
    return inside && affine_found(pair, affine_circle_centre(pair->sampled.mask, circles,
                                                             lowest_bit(inside)));
}

HM_ALWAYS_INLINE bool affine_boundary_meets(const affine_pair *pair, const field_view *view,
                                            lookup_kernels lookup) {
    const hm_boundary *boundary = &pair->sampled.mask->boundary;
    affine_batch stack[HM_BOUNDARY_LEVELS];
    affine_batch *batch = stack;
    *batch = (affine_batch){.level = max_int(boundary->top_level - 1, 0)};
    uint32_t groups =
        (uint32_t)affine_low_bits((boundary_circle_count(boundary, batch->level) + 7) >> 3);
    for (;;) {
        if (affine_lookup_batch(pair, view, groups, batch, lookup)) {
            return true;
        }
        if (batch->level == 0 && affine_chains_meet(pair, view, *batch, lookup)) {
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
        batch[1] = (affine_batch){batch->level - 1, 8 * (batch->first + parent), 0};
        batch++;
    }
}

/* A piece of the field mask that the sampled mask's boundary does not meet is wholly inside or
 * wholly outside. */
HM_ALWAYS_INLINE bool affine_seed_inside(const affine_pair *pair, lookup_kernels lookup) {
    const hm_mask *field_mask = pair->field_mask.mask;
    hm_pose to_sampled = pose_relative(pair->field_mask.pose, pair->sampled.pose);
    field_view view =
        affine_view(&to_sampled, field_mask->solid.x, field_mask->solid.y, pair->sampled.mask);
    const hm_circles *seeds = field_mask->boundary.circles;
    for (int32_t group = 0; group < field_mask->boundary.seed_groups; group++) {
        uint32_t inside = lookup.circles(&view, seeds + group).inside;
        if (inside) {
            pair->witness->of_a = !pair->witness->of_a;
            return affine_found(
                pair, affine_circle_centre(field_mask, seeds + group, lowest_bit(inside)));
        }
    }
    return false;
}

/* ---- A sampled mask with only its bitmap ---- */

static const hm_chain affine_row_of_eight = {{0x88, 0x89, 0x8A, 0x8B, 0x8C, 0x8D, 0x8E, 0x8F}};

/* The 8 × 8 pixels at (x, y) in the block at (left, top). */
HM_ALWAYS_INLINE bool affine_cell_meets(const affine_pair *pair, const field_view *view,
                                        int32_t left, int32_t top, int32_t cell,
                                        lookup_kernels lookup) {
    int32_t x = 8 * (cell & 7);
    int32_t y = cell & ~7;
    const uint64_t *rows = bitmap_strip(&pair->sampled.mask->bitmap, left >> 6) + top;
    affine_undecided undecided[8];
    int32_t count = 0;
    for (int32_t row = y; row < y + 8; row++) {
        uint32_t solid = (uint32_t)(rows[row] >> x & 0xFF);
        if (solid) {
            lookup_result found = lookup.chain(
                view, (chain_lookup){&affine_row_of_eight, x, row, 1, HM_PIXEL_RADIUS});
            if (found.inside & solid) {
                return affine_found(
                    pair, (hm_pixel){left + x + lowest_bit(found.inside & solid), top + row});
            }
            undecided[count] =
                (affine_undecided){&affine_row_of_eight, left + x, top + row, found.near & solid};
            count += (found.near & solid) != 0;
        }
    }
    return affine_decide(pair, undecided, count);
}

/* The block of 64 × 64 pixels at (left, top), in the rows of cells that `wanted` picks. */
HM_ALWAYS_INLINE bool affine_block_meets(const affine_pair *pair, int32_t left, int32_t top,
                                         uint64_t wanted, lookup_kernels lookup) {
    hm_block block = hm_bitmap_block(&pair->sampled.mask->bitmap, 1, left >> 6, top >> 6);
    field_view view = affine_view(&pair->to_field_mask, left, top, pair->field_mask.mask);
    uint64_t near = 0;
    uint64_t inside = 0;
    for (uint64_t rest = block.any & wanted; rest;) {
        int32_t y = lowest_bit(rest) & ~7;
        rest &= ~((uint64_t)0xFF << y);
        lookup_result found = lookup.chain(
            &view, (chain_lookup){&affine_row_of_eight, 4, y + 4, 8, 9 * HM_PIXEL_RADIUS});
        near |= (uint64_t)found.near << y;
        inside |= (uint64_t)found.inside << y;
    }
    if (inside & block.full) {
        int32_t cell = lowest_bit(inside & block.full);
        return affine_found(pair, (hm_pixel){left + 8 * (cell & 7) + 4, top + (cell & ~7) + 4});
    }
    for (near &= block.any; near; near &= near - 1) {
        if (affine_cell_meets(pair, &view, left, top, lowest_bit(near), lookup)) {
            return true;
        }
    }
    return false;
}

/* Costs what the field mask covers, however large the sampled mask is. */
HM_ALWAYS_INLINE bool affine_blocks_meet(const affine_pair *pair, lookup_kernels lookup) {
    const hm_bitmap *bitmap = &pair->sampled.mask->bitmap;
    hm_pose to_sampled = pose_relative(pair->field_mask.pose, pair->sampled.pose);
    hm_aabb covered = aabb_grown(pose_box(&to_sampled, mask_solid_box(pair->field_mask.mask)), 0.6);
    int32_t first_x = centres_before(covered.min.x, bitmap->width);
    int32_t first_y = centres_before(covered.min.y, bitmap->height);
    int32_t end_x = centres_before(covered.max.x, bitmap->width);
    int32_t end_y = centres_before(covered.max.y, bitmap->height);
    for (int32_t top = first_y & ~63; top < end_y; top += 64) {
        uint64_t wanted = affine_low_bits((end_y - top + 7) & ~7) &
                          UINT64_MAX << (max_int(first_y - top, 0) & ~7);
        for (int32_t left = first_x & ~63; left < end_x; left += 64) {
            if (affine_block_meets(pair, left, top, wanted, lookup)) {
                return true;
            }
        }
    }
    return false;
}

/* ---- The pair ---- */

/* All of the field mask's seeds are looked up, so they must be few. */
static inline bool affine_has_simple_boundary(const hm_mask *mask) {
    return mask->boundary.circles && mask->boundary.seed_groups <= 8;
}

/* The circle round the sampled mask misses the box round the field mask. */
HM_ALWAYS_INLINE bool affine_far_apart(const field_view *view, hm_region sampled) {
    float half_x = 0.5F * (float)sampled.width;
    float half_y = 0.5F * (float)sampled.height;
    float x = view->a * (half_x - 0.5F) + view->c * (half_y - 0.5F) + view->x;
    float y = view->b * (half_x - 0.5F) + view->d * (half_y - 0.5F) + view->y;
    x -= lookup_clamp(x, view->last_x);
    y -= lookup_clamp(y, view->last_y);
    return x * x + y * y > (half_x * half_x + half_y * half_y) * view->stretch + LOOKUP_SLACK;
}

HM_ALWAYS_INLINE bool affine_meet_with(posed_mask sampled, posed_mask field_mask, double gap,
                                       mask_witness *witness, lookup_kernels lookup) {
    affine_pair pair = {sampled, field_mask, pose_relative(sampled.pose, field_mask.pose), gap,
                        witness};
    if (HM_UNLIKELY(!affine_has_simple_boundary(sampled.mask))) {
        return affine_blocks_meet(&pair, lookup);
    }
    hm_region solid = sampled.mask->solid;
    field_view view = affine_view(&pair.to_field_mask, solid.x, solid.y, field_mask.mask);
    return !affine_far_apart(&view, solid) &&
           (affine_boundary_meets(&pair, &view, lookup) || affine_seed_inside(&pair, lookup));
}

static bool affine_meet_plain(posed_mask sampled, posed_mask field_mask, double gap,
                              mask_witness *witness) {
    return affine_meet_with(sampled, field_mask, gap, witness,
                            (lookup_kernels){lookup_circles_plain, lookup_chain_plain});
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static bool affine_meet_avx2(posed_mask sampled, posed_mask field_mask, double gap,
                                     mask_witness *witness) {
    return affine_meet_with(sampled, field_mask, gap, witness,
                            (lookup_kernels){lookup_circles_avx2, lookup_chain_avx2});
}
#endif

/* The mask of lower rank is sampled: one with no field, then one with no simple boundary, then the
 * one with the shorter boundary. */
static inline int32_t affine_rank(const hm_mask *mask) {
    return affine_has_simple_boundary(mask) ? 1 + mask->boundary.chain_count
                                            : mask->field.cells != NULL;
}

/* Any fixed order will do: it makes a pair round the same way whichever is named first. */
static inline bool affine_pose_before(const hm_pose *a, const hm_pose *b) {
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

fast_answer hm_affine_masks_meet(posed_mask a, posed_mask b, double gap, mask_witness *witness) {
    /* Picked by index, since a branch would be mispredicted half the time. */
    const hm_mask *masks[2] = {a.mask, b.mask};
    const hm_pose *poses[2] = {a.pose, b.pose};
    int a_is_sampled =
        2 * affine_rank(a.mask) < 2 * affine_rank(b.mask) + affine_pose_before(a.pose, b.pose);
    posed_mask sampled = {masks[!a_is_sampled], poses[!a_is_sampled]};
    posed_mask field_mask = {masks[a_is_sampled], poses[a_is_sampled]};
    if (!field_mask.mask->field.cells || !poses_are_comparable(a.pose, b.pose)) {
        return FAST_DECLINED;
    }
    witness->of_a = a_is_sampled;
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        return affine_meet_avx2(sampled, field_mask, gap, witness) ? FAST_YES : FAST_NO;
    }
#endif
    return affine_meet_plain(sampled, field_mask, gap, witness) ? FAST_YES : FAST_NO;
}
