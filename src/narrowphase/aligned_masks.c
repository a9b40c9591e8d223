#include "narrowphase/aligned_masks.h"

bool hm_aligned_shared(posed_mask a, posed_mask b, const pixel_offset *offset,
                       hm_shared_result *result) {
    hm_offsets offsets = overlapping_offsets(*offset);
    hm_aabb bounds = aabb_none();
    double area = 0;
    for (int32_t y = offsets.top; y <= offsets.bottom; y++) {
        for (int32_t x = offsets.left; x <= offsets.right; x++) {
            hm_region pixels;
            int64_t count = hm_aligned_pixels_shared(a.mask, b.mask, x, y, &pixels);
            if (count == 0) {
                continue;
            }
            /* Each of these pixels of b lies this far to the side of its pixel of a. */
            hm_vec slip = vec_sub(offset->at, vec(x, y));
            area += (double)count * (1 - fabs(slip.x)) * (1 - fabs(slip.y));
            bounds =
                aabb_with(bounds, vec(pixels.x + max_of(slip.x, 0), pixels.y + max_of(slip.y, 0)));
            bounds = aabb_with(bounds, vec(pixels.x + pixels.width + min_of(slip.x, 0),
                                           pixels.y + pixels.height + min_of(slip.y, 0)));
        }
    }
    if (area == 0) {
        return false;
    }
    hm_vec first = pose_vector(a.pose, bounds.min);
    hm_aabb scaled = aabb_with((hm_aabb){first, first}, pose_vector(a.pose, bounds.max));
    *result = (hm_shared_result){area * fabs(pose_determinant(a.pose)),
                                 box_of_aabb(scaled, pose_origin(a.pose))};
    return true;
}
