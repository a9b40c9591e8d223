#include "mask/solid_rect.h"

#include "base/compiler.h"

/* Rows are read as 63 pixels, with the given one at this bit. */
#define SEED_BIT 31
/* Rows are first taken this many at a time. */
#define ROW_BATCH 4

typedef struct {
    const uint64_t *first, *second; /* the strips that the 63 pixels lie in */
    int32_t shift, lift, height;
    uint64_t common; /* the columns that are solid in every row so far */
    int32_t width, top, bottom;
} growing_rect;

HM_ALWAYS_INLINE uint64_t columns_solid_in(const growing_rect *rect, int32_t top, int32_t rows) {
    uint64_t first = UINT64_MAX;
    uint64_t second = UINT64_MAX;
    for (int32_t i = 0; i < rows; i++) {
        first &= rect->first[top + i];
        second &= rect->second[top + i];
    }
    return (first >> rect->shift | second << 1 << (63 - rect->shift)) << rect->lift;
}

static inline int32_t run_before_seed(uint64_t bits) {
    return 63 - highest_bit(~(bits << (64 - SEED_BIT)));
}

static inline int32_t run_from_seed(uint64_t bits) {
    return lowest_bit(~(bits >> SEED_BIT));
}

/* Adds rows above and below. It gives up width for them only while it is wider than tall. */
HM_ALWAYS_INLINE void grow_rect(growing_rect *rect, int32_t up, int32_t down, int32_t most_height) {
    while (rect->bottom - rect->top + up + down <= most_height && rect->top >= up &&
           rect->bottom + down <= rect->height) {
        uint64_t common = rect->common;
        common &= up ? columns_solid_in(rect, rect->top - up, up) : common;
        common &= down ? columns_solid_in(rect, rect->bottom, down) : common;
        int32_t after = run_from_seed(common);
        int32_t width = after ? run_before_seed(common) + after : 0;
        if (width < min_int(rect->width, rect->bottom - rect->top + up + down)) {
            break;
        }
        rect->common = common;
        rect->width = width;
        rect->top -= up;
        rect->bottom += down;
    }
}

hm_aabb hm_solid_rect_round(const hm_bitmap *bitmap, hm_pixel pixel, int32_t most_height) {
    int32_t left = max_int(pixel.x - SEED_BIT, 0);
    int32_t strip = left >> 6;
    growing_rect rect = {.first = bitmap_strip(bitmap, strip),
                         .second =
                             bitmap_strip(bitmap, min_int(strip + 1, bitmap->strip_count - 1)),
                         .shift = left & 63,
                         .lift = SEED_BIT - (pixel.x - left),
                         .height = bitmap->height,
                         .top = pixel.y,
                         .bottom = pixel.y + 1};
    rect.common = bitmap_bits_from(bitmap, left, pixel.y) << rect.lift & UINT64_MAX >> 1;
    rect.width = run_before_seed(rect.common) + run_from_seed(rect.common);
    grow_rect(&rect, ROW_BATCH / 2, ROW_BATCH / 2, most_height);
    grow_rect(&rect, ROW_BATCH, 0, most_height);
    grow_rect(&rect, 0, ROW_BATCH, most_height);
    grow_rect(&rect, 1, 0, most_height);
    grow_rect(&rect, 0, 1, most_height);
    return (hm_aabb){{pixel.x - run_before_seed(rect.common), rect.top},
                     {pixel.x + run_from_seed(rect.common), rect.bottom}};
}
