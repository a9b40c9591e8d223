/* Two masks whose pixels line up, because their poses differ only in position. */
#ifndef HM_QUERY_LINED_UP_H
#define HM_QUERY_LINED_UP_H

#include "mask/span_scan.h"
#include "mask/upright.h"
#include "query/query.h"

/* Where b lies in a's pixels, and how much of a pixel counts as touching. */
typedef struct {
    hm_vec at, touch;
} pixel_offset;

/* False unless the poses are the same but for position, and neither turns nor skews. */
static inline bool poses_line_up(const hm_pose *a, const hm_pose *b, pixel_offset *offset) {
    const double least_scale = 1e-3; /* keeps touching a small part of a pixel */
    const double far = 2 * HM_MAX_SIDE;
    if (a->b != 0 || a->c != 0 || b->b != 0 || b->c != 0 || a->a != b->a || a->d != b->d ||
        min_of(fabs(a->a), fabs(a->d)) < least_scale) {
        return false;
    }
    offset->at =
        vec(clamp_to((b->x - a->x) / a->a, -far, far), clamp_to((b->y - a->y) / a->d, -far, far));
    offset->touch = vec(HM_TOUCH / fabs(a->a), HM_TOUCH / fabs(a->d));
    return true;
}

/* Where pixels overlap by more than touching. Swapping a and b negates these exactly. */
HM_ALWAYS_INLINE hm_offsets overlapping_offsets(pixel_offset offset) {
    hm_vec low = vec_add(offset.at, offset.touch);
    hm_vec high = vec_sub(offset.at, offset.touch);
    return (hm_offsets){(int32_t)floor(low.x), (int32_t)floor(low.y), (int32_t)ceil(high.x),
                        (int32_t)ceil(high.y)};
}

/* Pixels that touch would overlap one step further. */
static inline hm_offsets touching_offsets(pixel_offset offset) {
    hm_offsets inner = overlapping_offsets(offset);
    return (hm_offsets){inner.right - 1, inner.bottom - 1, inner.left + 1, inner.top + 1};
}

#ifdef HM_LANE_BYTES
/* For offsets that are all on one row. */
HM_LANES HM_ALWAYS_INLINE span_verdict spans_judge(const hm_mask *a, const hm_mask *b, int32_t left,
                                                   int32_t right, int32_t y) {
    if (HM_LIKELY(a->spans.narrow && b->spans.narrow)) {
        if (HM_UNLIKELY(left < -INT8_MAX || right > INT8_MAX)) {
            return (span_verdict){false, left <= INT8_MAX && right >= -INT8_MAX};
        }
        span_window window = span_window_at(a, b, y, false);
        if (min_int(a->bitmap.height, b->bitmap.height) <= 32) {
            return span_scan_window(window, left, right, 32, false);
        }
        return span_scan_window(window, left, right, 64, false);
    }
    if (left >= a->bitmap.width || right <= -b->bitmap.width) {
        return (span_verdict){false, false};
    }
    if (a->spans.wide && b->spans.wide && left >= -INT16_MAX && right <= INT16_MAX) {
        return span_scan_window(span_window_at(a, b, y, true), left, right, 128, true);
    }
    return (span_verdict){false, true};
}

HM_LANES HM_ALWAYS_INLINE bool masks_meet_by_spans(const hm_mask *a, const hm_mask *b,
                                                   hm_offsets offsets) {
    span_verdict verdict = spans_judge(a, b, offsets.left, offsets.right, offsets.top);
    for (int32_t y = offsets.top + 1; y <= offsets.bottom; y++) {
        span_verdict next = spans_judge(a, b, offsets.left, offsets.right, y);
        verdict = (span_verdict){verdict.meet | next.meet, verdict.may_meet | next.may_meet};
    }
    if (HM_LIKELY(verdict.meet == verdict.may_meet)) {
        return verdict.meet;
    }
    return hm_upright_pixels_meet(a, b, offsets);
}
#endif

#endif
