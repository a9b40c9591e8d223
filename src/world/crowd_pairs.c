/* A hierarchical grid, kept as bodies sorted by cell, so that empty cells cost nothing. A level
 * holds the bodies of ordinary size. The larger ones look into it, and then make the next level. */
#include "world/crowd_pairs.h"

#include "base/compiler.h"
#include "base/radix_sort.h"

#define CROWD_PAIR_BATCH 256
/* A body is left for the next level if it is this many times the mean size. */
#define LARGE_BODY_RATIO 3
/* A key is a cell and then an entry. Bodies beyond this many cells share the last row or column. */
#define MOST_CROWD_CELLS_A_SIDE (1 << 18)

typedef struct {
    hm_vec origin;
    double largest_reach; /* of a body that it holds: half a cell */
    double cells_per_unit;
    uint64_t columns; /* with an empty one on each side */
    uint64_t end;     /* the cell of the larger bodies, which is no neighbour of any other */
} crowd_level;

typedef struct {
    hm_crowd_buffers *crowd;
    int entry_bits;
    hm_crowd_pair_callback callback;
    void *context;
    bool stopped;
    hm_crowd_pair pairs[CROWD_PAIR_BATCH];
} crowd_pair_search;

static inline hm_vec crowd_reach(hm_vec half_size) {
    return vec_scale(half_size, 1 + CROWD_MARGIN);
}

static inline double longer_reach(const hm_crowd_body *body) {
    return max_of(body->half_size.x, body->half_size.y) * (1 + CROWD_MARGIN);
}

static inline uint32_t entry_of_key(const crowd_pair_search *search, uint64_t key) {
    return (uint32_t)key & ((1U << search->entry_bits) - 1);
}

static inline uint32_t cell_along(const crowd_level *level, double offset) {
    return (uint32_t)clamp_to(offset * level->cells_per_unit, 0, MOST_CROWD_CELLS_A_SIDE);
}

static inline uint64_t cell_of_point(const crowd_level *level, hm_vec point) {
    return cell_along(level, point.y - level->origin.y) * level->columns +
           cell_along(level, point.x - level->origin.x) + 1;
}

/* ---- Making a level ---- */

static crowd_level plan_crowd_level(const crowd_pair_search *search, uint32_t count) {
    const hm_crowd_buffers *crowd = search->crowd;
    hm_aabb centres = aabb_none();
    double total = 0;
    double largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t entry = entry_of_key(search, crowd->keys[i]);
        centres =
            aabb_with(centres, crowd_body_centre(&crowd->bodies[entry], &crowd->poses[entry]));
        total += longer_reach(&crowd->bodies[entry]);
        largest = max_of(largest, longer_reach(&crowd->bodies[entry]));
    }
    crowd_level level = {.origin = centres.min};
    level.largest_reach = max_of(min_of(largest, LARGE_BODY_RATIO * total / count), HM_TOUCH);
    level.cells_per_unit = 0.5 / level.largest_reach;
    level.columns = cell_along(&level, aabb_size(centres).x) + 3;
    level.end = (cell_along(&level, aabb_size(centres).y) + 2) * level.columns;
    return level;
}

/* Fills the proxies in the order of their cells, and returns how many the level holds. */
static uint32_t sort_crowd_level(const crowd_pair_search *search, const crowd_level *level,
                                 uint32_t count) {
    hm_crowd_buffers *crowd = search->crowd;
    uint32_t held = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t entry = entry_of_key(search, crowd->keys[i]);
        const hm_crowd_body *body = &crowd->bodies[entry];
        bool fits = longer_reach(body) <= level->largest_reach;
        uint64_t cell =
            fits ? cell_of_point(level, crowd_body_centre(body, &crowd->poses[entry])) : level->end;
        crowd->keys[i] = cell << search->entry_bits | entry;
        held += fits;
    }
    const uint64_t *keys = hm_radix_sort(crowd->keys, crowd->keys + count, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t entry = entry_of_key(search, keys[i]);
        const hm_crowd_body *body = &crowd->bodies[entry];
        crowd->proxies[i] = (hm_crowd_proxy){crowd_body_centre(body, &crowd->poses[entry]),
                                             body->half_size,
                                             body->inverse_weight,
                                             keys[i] >> search->entry_bits,
                                             entry,
                                             body->layers,
                                             body->ignores,
                                             body->is_circle,
                                             body->ignores_some};
    }
    crowd->proxies[count].cell = UINT64_MAX;
    return held;
}

/* ---- Its pairs ---- */

static size_t flush_crowd_pairs(crowd_pair_search *search, size_t count) {
    search->stopped = search->stopped || !search->callback(search->context, search->pairs, count);
    return 0;
}

/* Tests a against the proxies from b on, up to those of the cell `last`. It takes and returns the
 * number of pairs in the batch, and does not branch on the test, which is hard to predict. */
HM_ALWAYS_INLINE size_t pair_with_run(crowd_pair_search *search, size_t count,
                                      const hm_crowd_proxy *a, const hm_crowd_proxy *b,
                                      uint64_t last) {
    const hm_crowd_proxy own = *a;
    for (; b->cell <= last; b++) {
        hm_vec reach = crowd_reach(vec_add(own.half_size, b->half_size));
        double gap = max_of(fabs(own.centre.x - b->centre.x) - reach.x,
                            fabs(own.centre.y - b->centre.y) - reach.y);
        search->pairs[count] = (hm_crowd_pair){a, b};
        count += (gap <= 0) & ((own.layers & ~b->ignores) != 0) & ((b->layers & ~own.ignores) != 0);
        if (HM_UNLIKELY(count == CROWD_PAIR_BATCH)) {
            count = flush_crowd_pairs(search, count);
        }
    }
    return count;
}

static void pair_within_level(crowd_pair_search *search, const crowd_level *level, uint32_t held) {
    const hm_crowd_proxy *proxies = search->crowd->proxies;
    const hm_crowd_proxy *below = proxies;
    size_t count = 0;
    for (const hm_crowd_proxy *a = proxies; a < proxies + held && !search->stopped; a++) {
        while (below->cell < a->cell + level->columns - 1) {
            below++;
        }
        count = pair_with_run(search, count, a, a + 1, a->cell + 1);
        count = pair_with_run(search, count, a, below, a->cell + level->columns + 1);
    }
    flush_crowd_pairs(search, count);
}

static const hm_crowd_proxy *first_from_cell(const hm_crowd_proxy *from, const hm_crowd_proxy *to,
                                             uint64_t cell) {
    while (from < to) {
        const hm_crowd_proxy *middle = from + (to - from) / 2;
        if (middle->cell < cell) {
            from = middle + 1;
        } else {
            to = middle;
        }
    }
    return from;
}

static void pair_with_level(crowd_pair_search *search, const crowd_level *level, uint32_t held,
                            const hm_crowd_proxy *large) {
    hm_vec centre = vec_sub(large->centre, level->origin);
    hm_vec reach = crowd_reach(large->half_size);
    hm_aabb box =
        aabb_grown((hm_aabb){vec_sub(centre, reach), vec_add(centre, reach)}, level->largest_reach);
    uint64_t left = cell_along(level, box.min.x) + 1;
    uint64_t right = cell_along(level, box.max.x) + 1;
    right = right < level->columns ? right : level->columns - 1;
    const hm_crowd_proxy *next = search->crowd->proxies;
    const hm_crowd_proxy *end = next + held;
    size_t count = 0;
    for (uint64_t row = cell_along(level, box.min.y); row <= cell_along(level, box.max.y);) {
        next = first_from_cell(next, end, row * level->columns + left);
        if (next == end) {
            break;
        }
        count = pair_with_run(search, count, large, next, row * level->columns + right);
        uint64_t next_row = next->cell / level->columns;
        row = next_row > row ? next_row : row + 1;
    }
    flush_crowd_pairs(search, count);
}

bool hm_find_crowd_pairs(hm_crowd_buffers *crowd, uint32_t count, hm_crowd_pair_callback callback,
                         void *context) {
    crowd_pair_search search = {crowd, highest_bit(count) + 1, callback, context, false, {{0}}};
    uint32_t left = 0;
    for (uint32_t entry = 0; entry < count; entry++) {
        crowd->keys[left] = entry;
        left += !crowd->bodies[entry].is_absent;
    }
    while (left > 1 && !search.stopped) {
        crowd_level level = plan_crowd_level(&search, left);
        uint32_t held = sort_crowd_level(&search, &level, left);
        pair_within_level(&search, &level, held);
        left -= held;
        for (uint32_t i = 0; i < left && !search.stopped; i++) {
            pair_with_level(&search, &level, held, &crowd->proxies[held + i]);
            crowd->keys[i] = crowd->proxies[held + i].entry;
        }
    }
    return !search.stopped;
}
