#include "mask/boundary.h"

#include "base/alloc.h"
#include "base/compiler.h"

#include <string.h>

typedef struct {
    int16_t x, y;
} boundary_pixel;

typedef struct {
    boundary_pixel centre;
    int16_t radius;
    hm_chain chain;
} boundary_link;

typedef struct {
    const hm_bitmap *bitmap;
    hm_region solid;
    uint8_t *waiting; /* 1 for each boundary pixel that is in no chain yet, within a clear border */
    int32_t stride;
    boundary_pixel *pixels, *seeds;
    boundary_link *links;
    int32_t pixel_count, seed_count, link_count;
} boundary_builder;

/* ---- Finding the boundary and the seeds ---- */

typedef struct {
    uint64_t boundary, seeds;
} boundary_bits;

/* A piece's top row has a run with nothing above it, so the last pixel of each such run is a seed.
 * Adding a run's first bit carries out of its far end only if none of it is covered. */
static uint64_t boundary_seed_bits(uint64_t row, uint64_t left, uint64_t above) {
    uint64_t bare = row & ~above;
    uint64_t sum = bare + (bare & ~left);
    return (sum & ~row) >> 1 | (uint64_t)(sum < bare) << 63;
}

static inline boundary_bits boundary_bits_at(const hm_bitmap *bitmap, int32_t strip, int32_t y) {
    const uint64_t *word = bitmap_strip(bitmap, strip) + y;
    uint64_t above = y > 0 ? word[-1] : 0;
    uint64_t below = y + 1 < bitmap->height ? word[1] : 0;
    uint64_t left = *word << 1 | (strip > 0 ? word[-bitmap->strip_rows] >> 63 : 0);
    uint64_t right =
        *word >> 1 | (strip + 1 < bitmap->strip_count ? word[bitmap->strip_rows] << 63 : 0);
    return (boundary_bits){*word & ~(above & below & left & right),
                           boundary_seed_bits(*word, left, above)};
}

/* Returns the new count. With no list, it only counts. */
static inline int32_t boundary_list_bits(boundary_pixel *list, int32_t count, uint64_t bits,
                                         int32_t x, int32_t y) {
    if (!list) {
        return bits ? count + bit_count(bits) : count;
    }
    for (; bits; bits &= bits - 1) {
        list[count++] = (boundary_pixel){(int16_t)(x + lowest_bit(bits)), (int16_t)y};
    }
    return count;
}

static void boundary_list_pixels(boundary_builder *builder) {
    hm_region solid = builder->solid;
    int32_t pixels = 0;
    int32_t seeds = 0;
    for (int32_t strip = solid.x >> 6; strip <= (solid.x + solid.width - 1) >> 6; strip++) {
        int32_t x = 64 * strip - solid.x;
        for (int32_t y = 0; y < solid.height; y++) {
            boundary_bits bits = boundary_bits_at(builder->bitmap, strip, solid.y + y);
            pixels = boundary_list_bits(builder->pixels, pixels, bits.boundary, x, y);
            seeds = boundary_list_bits(builder->seeds, seeds, bits.seeds, x, y);
        }
    }
    builder->pixel_count = pixels;
    builder->seed_count = seeds;
}

/* ---- Joining the boundary into chains ---- */

static uint8_t *boundary_waiting_at(const boundary_builder *builder, boundary_pixel pixel) {
    return builder->waiting + ((pixel.y + 1) * builder->stride + pixel.x + 1);
}

/* Takes a pixel and moves on to a waiting neighbour, if there is one. Those beside it come before
 * those at its corners, which would leave them stranded. */
static inline bool boundary_take_and_step(const boundary_builder *builder, boundary_pixel *pixel,
                                          uint8_t **here) {
    static const boundary_pixel steps[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                            {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    **here = 0;
    for (int i = 0; i < 8; i++) {
        uint8_t *next = *here + (steps[i].y * builder->stride + steps[i].x);
        if (*next) {
            *here = next;
            *pixel = (boundary_pixel){(int16_t)(pixel->x + steps[i].x),
                                      (int16_t)(pixel->y + steps[i].y)};
            return true;
        }
    }
    return false;
}

static int16_t boundary_stored_radius(double radius) {
    return (int16_t)min_of(radius / HM_BOUNDARY_RADIUS_UNIT + 1, INT16_MAX);
}

static boundary_link boundary_link_of(const boundary_pixel *pixels, int32_t count) {
    boundary_link link = {.centre = pixels[count / 2]};
    int32_t furthest = 0;
    for (int32_t i = 0; i < 8; i++) {
        boundary_pixel pixel = pixels[min_int(i, count - 1)];
        int32_t x = pixel.x - link.centre.x;
        int32_t y = pixel.y - link.centre.y;
        link.chain.offsets[i] = (uint8_t)((x + 8) | (y + 8) << 4);
        /* Twice the way to the pixel's far corner. */
        int32_t across = 2 * max_int(x, -x) + 1;
        int32_t down = 2 * max_int(y, -y) + 1;
        furthest = max_int(furthest, across * across + down * down);
    }
    link.radius = boundary_stored_radius(sqrt(furthest) / 2);
    return link;
}

/* Chains come out in order along the boundary, so neighbours fit in a small parent circle. */
static void boundary_follow(boundary_builder *builder, boundary_pixel pixel) {
    uint8_t *here = boundary_waiting_at(builder, pixel);
    for (bool more = true; more;) {
        boundary_pixel pixels[8];
        int32_t count = 0;
        while (more && count < 8) {
            pixels[count++] = pixel;
            more = boundary_take_and_step(builder, &pixel, &here);
        }
        builder->links[builder->link_count++] = boundary_link_of(pixels, count);
    }
}

static void boundary_join_chains(boundary_builder *builder) {
    for (int32_t i = 0; i < builder->pixel_count; i++) {
        *boundary_waiting_at(builder, builder->pixels[i]) = 1;
    }
    for (int32_t i = 0; i < builder->pixel_count; i++) {
        if (*boundary_waiting_at(builder, builder->pixels[i])) {
            boundary_follow(builder, builder->pixels[i]);
        }
    }
}

/* ---- The tree of circles ---- */

static int32_t boundary_groups_for(int32_t circles) {
    return (circles + 7) / 8;
}

/* The first circle of a group fills all of it, so circles must be set in order. */
static void boundary_set_circle(hm_circles *groups, int32_t index, boundary_pixel centre,
                                int16_t radius) {
    hm_circles *group = groups + index / 8;
    int32_t end = index % 8 ? index % 8 + 1 : 8;
    for (int32_t i = index % 8; i < end; i++) {
        group->x[i] = centre.x;
        group->y[i] = centre.y;
        group->radius[i] = radius;
    }
}

/* Centres the parent on whichever child makes it smallest. */
static void boundary_set_parent(hm_circles *parents, int32_t index, const hm_circles *children) {
    float radii[8] = {0};
    for (int child = 0; child < 8; child++) {
        HM_VECTOR_LOOP
        for (int centre = 0; centre < 8; centre++) {
            float x = (float)(children->x[child] - children->x[centre]);
            float y = (float)(children->y[child] - children->y[centre]);
            float far =
                sqrtf(x * x + y * y) + (float)children->radius[child] * HM_BOUNDARY_RADIUS_UNIT;
            radii[centre] = far > radii[centre] ? far : radii[centre];
        }
    }
    int best = 0;
    for (int centre = 1; centre < 8; centre++) {
        best = radii[centre] < radii[best] ? centre : best;
    }
    boundary_set_circle(parents, index, (boundary_pixel){children->x[best], children->y[best]},
                        boundary_stored_radius(radii[best]));
}

/* Returns the number of groups of circles. */
static int32_t boundary_plan_levels(hm_boundary *boundary) {
    int32_t groups = boundary->seed_groups;
    for (boundary->top_level = 0;; boundary->top_level++) {
        int32_t count = boundary_circle_count(boundary, boundary->top_level);
        boundary->level_starts[boundary->top_level] = groups;
        groups += boundary_groups_for(count);
        if (count <= 8) {
            return groups;
        }
    }
}

static void boundary_fill(hm_boundary *boundary, const boundary_builder *builder) {
    for (int32_t i = 0; i < builder->seed_count; i++) {
        boundary_set_circle(boundary->circles, i, builder->seeds[i], 0);
    }
    for (int32_t i = 0; i < boundary->chain_count; i++) {
        const boundary_link *link = &builder->links[i];
        boundary_set_circle(boundary->circles + boundary->level_starts[0], i, link->centre,
                            link->radius);
        boundary->chains[i] = link->chain;
    }
    for (int32_t level = 1; level <= boundary->top_level; level++) {
        for (int32_t i = 0; i < boundary_circle_count(boundary, level); i++) {
            boundary_set_parent(boundary->circles + boundary->level_starts[level], i,
                                boundary_level(boundary, level - 1) + i);
        }
    }
}

static bool boundary_store(hm_boundary *boundary, const boundary_builder *builder,
                           hm_error *error) {
    boundary->chain_count = builder->link_count;
    boundary->seed_groups = boundary_groups_for(builder->seed_count);
    size_t groups = (size_t)boundary_plan_levels(boundary);
    size_t bytes = groups * sizeof(hm_circles) + (size_t)boundary->chain_count * sizeof(hm_chain);
    if (bytes > 2 * (size_t)builder->bitmap->width * (size_t)builder->bitmap->height + 512) {
        return true;
    }
    boundary->circles = hm_alloc(bytes, error);
    if (!boundary->circles) {
        return false;
    }
    boundary->chains = (hm_chain *)(boundary->circles + groups);
    boundary_fill(boundary, builder);
    return true;
}

bool hm_boundary_build(hm_boundary *boundary, const hm_bitmap *bitmap, hm_region solid,
                       hm_error *error) {
    boundary_builder builder = {.bitmap = bitmap, .solid = solid, .stride = solid.width + 2};
    /* For a small mask, making room for every pixel is quicker than counting. */
    builder.pixel_count = builder.seed_count = solid.width * solid.height;
    if (builder.pixel_count > 2048) {
        boundary_list_pixels(&builder);
    }
    size_t pixels = (size_t)builder.pixel_count;
    size_t seeds = (size_t)builder.seed_count;
    size_t cells = (size_t)builder.stride * (size_t)(solid.height + 2);
    builder.links = hm_alloc(
        pixels * sizeof(boundary_link) + (pixels + seeds) * sizeof(boundary_pixel) + cells, error);
    if (!builder.links) {
        return false;
    }
    builder.pixels = (boundary_pixel *)(builder.links + pixels);
    builder.seeds = builder.pixels + pixels;
    builder.waiting = memset(builder.seeds + seeds, 0, cells);
    boundary_list_pixels(&builder);
    boundary_join_chains(&builder);
    bool stored = boundary_store(boundary, &builder, error);
    hm_free(builder.links);
    return stored;
}
