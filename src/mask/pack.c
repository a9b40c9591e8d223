#include "mask/pack.h"

#include "base/intrinsics.h"

#define NO_CHANNEL (-1)

/* Channels are given as bytes from the pixel's start. */
typedef struct {
    int32_t bits;
    int32_t red, green, blue, alpha;
} pixel_layout;

static const pixel_layout pixel_layouts[] = {
    [HM_PIXELS_RGBA] = {32, 0, 1, 2, 3},
    [HM_PIXELS_BGRA] = {32, 2, 1, 0, 3},
    [HM_PIXELS_ARGB] = {32, 1, 2, 3, 0},
    [HM_PIXELS_ABGR] = {32, 3, 2, 1, 0},
    [HM_PIXELS_RGB] = {24, 0, 1, 2, NO_CHANNEL},
    [HM_PIXELS_BGR] = {24, 2, 1, 0, NO_CHANNEL},
    [HM_PIXELS_ALPHA] = {8, NO_CHANNEL, NO_CHANNEL, NO_CHANNEL, 0},
    [HM_PIXELS_BITS_MSB] = {1, NO_CHANNEL, NO_CHANNEL, NO_CHANNEL, NO_CHANNEL},
    [HM_PIXELS_BITS_LSB] = {1, NO_CHANNEL, NO_CHANNEL, NO_CHANNEL, NO_CHANNEL},
};

int32_t hm_bits_per_pixel(int32_t format) {
    return pixel_layouts[format].bits;
}

/* What makes a pixel solid. */
typedef struct {
    pixel_layout layout;
    uint8_t threshold;
    bool use_key;
    uint32_t key;
    bool high_bit_first;
} solid_rule;

/* Each packer reads `count` pixels of `row`, at most 64, starting with pixel `first`. */
typedef uint64_t (*word_packer)(const uint8_t *row, size_t first, int32_t count,
                                const solid_rule *rule);

static uint64_t byte_reversed(uint64_t byte) {
    byte = (byte & 0x0F) << 4 | byte >> 4;
    byte = (byte & 0x33) << 2 | (byte >> 2 & 0x33);
    return (byte & 0x55) << 1 | (byte >> 1 & 0x55);
}

static uint64_t pack_bit_pixels(const uint8_t *row, size_t first, int32_t count,
                                const solid_rule *rule) {
    const uint8_t *byte = row + first / 8;
    uint64_t word = 0;
    for (int32_t x = -(int32_t)(first % 8); x < count; x += 8, byte++) {
        uint64_t bits = rule->high_bit_first ? byte_reversed(*byte) : *byte;
        word |= x < 0 ? bits >> -x : bits << x;
    }
    return word & UINT64_MAX >> (64 - count);
}

/* The first loop becomes vector code, and a multiplication gathers eight of its results. */
static uint64_t pack_alpha_pixels(const uint8_t *row, size_t first, int32_t count,
                                  const solid_rule *rule) {
    uint8_t solid[64] = {0};
    for (int32_t i = 0; i < count; i++) {
        solid[i] = row[first + (size_t)i] > rule->threshold;
    }
    uint64_t word = 0;
    for (int32_t x = 0; x < count; x += 8) {
        uint64_t eight = 0;
        for (int32_t i = 0; i < 8; i++) {
            eight |= (uint64_t)solid[x + i] << 8 * i;
        }
        word |= eight * 0x0102040810204080U >> 56 << x;
    }
    return word;
}

static uint64_t pack_byte_pixels(const uint8_t *row, size_t first, int32_t count,
                                 const solid_rule *rule) {
    pixel_layout layout = rule->layout;
    size_t step = (size_t)layout.bits / 8;
    const uint8_t *pixels = row + first * step;
    uint64_t opaque = layout.alpha == NO_CHANNEL ? UINT64_MAX >> (64 - count) : 0;
    for (int32_t i = 0; layout.alpha != NO_CHANNEL && i < count; i++) {
        const uint8_t *pixel = pixels + (size_t)i * step;
        opaque |= (uint64_t)(pixel[layout.alpha] > rule->threshold) << i;
    }
    uint64_t keyed = 0;
    for (int32_t i = 0; rule->use_key && i < count; i++) {
        const uint8_t *pixel = pixels + (size_t)i * step;
        uint32_t colour = (uint32_t)pixel[layout.red] << 16 | (uint32_t)pixel[layout.green] << 8 |
                          pixel[layout.blue];
        keyed |= (uint64_t)(colour == rule->key) << i;
    }
    return opaque & ~keyed;
}

/* Each instruction set gives `opaque_pixels`: one bit for each of VECTOR_PIXELS four-byte pixels,
 * set where the alpha is above the threshold. */
#if defined(HM_HAS_AVX2)
#define VECTOR_PIXELS 8
#define PACK_TARGET HM_AVX2

HM_AVX2 static inline uint64_t opaque_pixels(const uint8_t *pixels, int32_t alpha,
                                             uint8_t threshold) {
    __m256i eight = _mm256_loadu_si256((const __m256i *)pixels);
    __m256i alphas = _mm256_and_si256(_mm256_srlv_epi32(eight, _mm256_set1_epi32(8 * alpha)),
                                      _mm256_set1_epi32(0xFF));
    __m256i above = _mm256_cmpgt_epi32(alphas, _mm256_set1_epi32(threshold));
    return (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(above));
}
#elif defined(HM_HAS_NEON)
#define VECTOR_PIXELS 8
#define PACK_TARGET

static inline uint64_t opaque_pixels(const uint8_t *pixels, int32_t alpha, uint8_t threshold) {
    uint8x8x4_t channels = vld4_u8(pixels);
    uint8x8_t above = vcgt_u8(alpha ? channels.val[3] : channels.val[0], vdup_n_u8(threshold));
    return vaddv_u8(vand_u8(above, vcreate_u8(0x8040201008040201U)));
}
#elif defined(HM_HAS_WASM_SIMD)
#define VECTOR_PIXELS 4
#define PACK_TARGET

static inline uint64_t opaque_pixels(const uint8_t *pixels, int32_t alpha, uint8_t threshold) {
    v128_t alphas = wasm_v128_and(wasm_u32x4_shr(wasm_v128_load(pixels), 8 * (uint32_t)alpha),
                                  wasm_i32x4_splat(0xFF));
    return wasm_i32x4_bitmask(wasm_i32x4_gt(alphas, wasm_i32x4_splat(threshold)));
}
#endif

#ifdef VECTOR_PIXELS
PACK_TARGET static uint64_t pack_by_vectors(const uint8_t *row, size_t first, int32_t count,
                                            const solid_rule *rule) {
    if (count < VECTOR_PIXELS) {
        return pack_byte_pixels(row, first, count, rule);
    }
    const uint8_t *pixels = row + 4 * first;
    int32_t alpha = rule->layout.alpha;
    /* The last vector may read some pixels again, so as not to read past the row. */
    size_t last = (size_t)(count - VECTOR_PIXELS);
    uint64_t word = opaque_pixels(pixels + 4 * last, alpha, rule->threshold) << last;
    for (size_t x = 0; x < last; x += VECTOR_PIXELS) {
        word |= opaque_pixels(pixels + 4 * x, alpha, rule->threshold) << x;
    }
    return word;
}
#endif

static word_packer choose_packer(const solid_rule *rule) {
#ifdef VECTOR_PIXELS
    if (rule->layout.bits == 32 && !rule->use_key && simd_settle()) {
        return pack_by_vectors;
    }
#endif
    return rule->layout.bits == 1   ? pack_bit_pixels
           : rule->layout.bits == 8 ? pack_alpha_pixels
                                    : pack_byte_pixels;
}

void hm_pack_pixels(hm_bitmap *bitmap, const hm_pixels *pixels, const hm_mask_options *options) {
    if (options->threshold == UINT8_MAX || bitmap->width == 0) {
        return;
    }
    solid_rule rule = {pixel_layouts[pixels->format], options->threshold, options->use_key,
                       options->key, pixels->format == HM_PIXELS_BITS_MSB};
    word_packer pack = choose_packer(&rule);
    hm_region region = options->region;
    for (int32_t y = 0; y < region.height; y++) {
        const uint8_t *row =
            (const uint8_t *)pixels->data + (size_t)(region.y + y) * pixels->stride_bytes;
        for (int32_t x = 0; x < region.width; x += 64) {
            bitmap_strip(bitmap, x >> 6)[y] =
                pack(row, (size_t)region.x + (size_t)x, min_int(region.width - x, 64), &rule);
        }
    }
}
