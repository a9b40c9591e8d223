/* Moving bodies, which works out their boxes and leaves the indexes to catch up later. */
#include "base/error.h"
#include "world/world.h"

#include <string.h>

/* How many bodies ahead a batch fetches shapes, which lie wherever they were allocated. */
#define MOVES_AHEAD 16
/* The moves in one thread's job. */
#define MOVING_SHARE 4096U
#define MOST_MOVES ((size_t)INT32_MAX)
/* A thread gathers this many stale slots before it takes the lock. */
#define STALE_BATCH 512U

/* ---- The arithmetic, plainly and with vectors. A loop is inlined once for each. ---- */

typedef struct {
    bool (*in_range)(const hm_pose *pose);
    void (*place_box)(const hm_pose *pose, const hm_aabb *box, hm_fbox *placed);
    bool (*holds)(const hm_fbox *outer, const hm_fbox *inner);
} move_arithmetic;

static inline void place_box_plainly(const hm_pose *pose, const hm_aabb *box, hm_fbox *placed) {
    *placed = fbox_around(pose_box(pose, *box));
}

static inline bool box_holds_plainly(const hm_fbox *outer, const hm_fbox *inner) {
    return fbox_contains(*outer, *inner);
}

#define PLAIN_ARITHMETIC ((move_arithmetic){pose_in_range, place_box_plainly, box_holds_plainly})

#if defined(HM_HAS_AVX2)
HM_AVX2 static inline bool pose_in_range_avx2(const hm_pose *pose) {
    const double *entries = (const double *)pose;
    __m256d sign = _mm256_set1_pd(-0.0);
    __m256d limit = _mm256_set1_pd(HM_MAX_COORDINATE);
    __m256d front = _mm256_andnot_pd(sign, _mm256_loadu_pd(entries));
    __m256d back = _mm256_andnot_pd(sign, _mm256_loadu_pd(entries + 2));
    return _mm256_movemask_pd(_mm256_and_pd(_mm256_cmp_pd(front, limit, _CMP_LE_OQ),
                                            _mm256_cmp_pd(back, limit, _CMP_LE_OQ))) == 0xF;
}

HM_AVX2 static inline __m256d doubled_pair(const double *pair) {
    __m128d half = _mm_loadu_pd(pair);
    return _mm256_set_m128d(half, half);
}

/* Its box may differ from the plain one in the last bit, which no answer depends on. */
HM_AVX2 static inline void place_box_avx2(const hm_pose *pose, const hm_aabb *box,
                                          hm_fbox *placed) {
    const double *entries = (const double *)pose;
    __m256d across = doubled_pair(entries);
    __m256d down = doubled_pair(entries + 2);
    __m256d outward = _mm256_setr_pd(-0.0, -0.0, 0.0, 0.0);
    const double *edges = (const double *)box;
    /* Each lane takes the low or the high edge, by its own side and the sign of its factor. */
    __m256d x = _mm256_blendv_pd(_mm256_broadcast_sd(edges + 2), _mm256_broadcast_sd(edges),
                                 _mm256_xor_pd(across, outward));
    __m256d y = _mm256_blendv_pd(_mm256_broadcast_sd(edges + 3), _mm256_broadcast_sd(edges + 1),
                                 _mm256_xor_pd(down, outward));
    __m256d sum = _mm256_add_pd(_mm256_add_pd(_mm256_mul_pd(across, x), _mm256_mul_pd(down, y)),
                                doubled_pair(entries + 4));
    __m256d size = _mm256_andnot_pd(_mm256_set1_pd(-0.0), sum);
    const double part = HM_FBOX_ROUNDING;
    const double margin = HM_FBOX_MARGIN;
    __m256d padding = _mm256_mul_pd(size, _mm256_setr_pd(-part, -part, part, part));
    __m256d widened = _mm256_add_pd(sum, _mm256_setr_pd(-margin, -margin, margin, margin));
    _mm_storeu_ps((float *)placed, _mm256_cvtpd_ps(_mm256_add_pd(widened, padding)));
}

HM_AVX2 static inline bool box_holds_avx2(const hm_fbox *outer, const hm_fbox *inner) {
    __m128 out = _mm_loadu_ps((const float *)outer);
    __m128 in = _mm_loadu_ps((const float *)inner);
    return _mm_movemask_ps(_mm_cmple_ps(_mm_blend_ps(out, in, 0xC), _mm_blend_ps(in, out, 0xC))) ==
           0xF;
}

#define AVX2_ARITHMETIC ((move_arithmetic){pose_in_range_avx2, place_box_avx2, box_holds_avx2})
#endif

/* Whether b and c are both 0 or -0. */
static inline bool pose_keeps_axes(const hm_pose *pose) {
    uint64_t b;
    uint64_t c;
    memcpy(&b, &pose->b, sizeof b);
    memcpy(&c, &pose->c, sizeof c);
    return (b | c) << 1 == 0;
}

/* Copies, or each store would make the compiler read them from the world again. */
typedef struct {
    hm_body_core *cores;
    hm_body_tag *tags;
    hm_fbox *boxes;
    const hm_fbox *reaches;
    uint32_t updates;
} body_arrays;

static inline body_arrays arrays_of_bodies(const hm_world *world) {
    return (body_arrays){world->cores, world->tags, world->boxes, world->reaches, world->updates};
}

/* Returns whether the caller must list the slot as stale. A coasting body that stays within its
 * reach, and as solid as it was, leaves nothing to mend. */
HM_ALWAYS_INLINE bool pose_body(const body_arrays *arrays, uint32_t slot, const hm_pose *pose,
                                move_arithmetic with) {
    hm_body_core *core = &arrays->cores[slot];
    hm_body_tag *tag = &arrays->tags[slot];
    const hm_shape *shape = core->shape;
    uint32_t flags = tag->flags & ~(uint32_t)(TAG_SOLID | TAG_NOWHERE);
    bool within_reach = false;
    if (HM_LIKELY(!aabb_is_none(shape->box) && pose_has_area(pose))) {
        flags |= ((shape->kind == HM_KIND_RECT) & pose_keeps_axes(pose)) ? TAG_SOLID : 0;
        with.place_box(pose, &shape->box, &arrays->boxes[slot]);
        within_reach = flags & TAG_KEPT && !(tag->flags & ~flags & TAG_SOLID) &&
                       with.holds(&arrays->reaches[slot], &arrays->boxes[slot]);
    } else {
        flags |= TAG_NOWHERE;
        arrays->boxes[slot] = fbox_none();
    }
    core->pose = *pose;
    tag->changed_at = (uint8_t)arrays->updates;
    tag->flags = (uint16_t)(within_reach ? flags : flags | TAG_STALE);
    return !within_reach && !(flags & TAG_STALE);
}

void hm_place_body(hm_world *world, uint32_t slot, const hm_pose *pose) {
    body_arrays arrays = arrays_of_bodies(world);
    if (pose_body(&arrays, slot, pose, PLAIN_ARITHMETIC)) {
        world->stale[world->stale_count++] = slot;
    }
}

/* ---- Batches ---- */

static bool report_bad_entry(const hm_world *world, const hm_id *ids, const hm_pose *poses,
                             size_t entry, hm_error *error) {
    if (!id_is_live(world, ids[entry])) {
        return hm_fail(error, HM_ERROR_STALE_ID,
                       "ids[%zu] is %llu, which is no body in this world, or was removed", entry,
                       (unsigned long long)ids[entry]);
    }
    hm_error name;
    hm_report(&name, HM_OK, "poses[%zu]", entry);
    return hm_check_pose(&poses[entry], name.message, error);
}

typedef struct {
    hm_world *world;
    const hm_id *ids;
    const hm_pose *poses;
    /* Guarded by the pool's lock. */
    size_t first_bad;
    bool out_of_order;
} move_batch;

HM_ALWAYS_INLINE void check_moves(move_batch *batch, uint32_t from, uint32_t to,
                                  move_arithmetic with) {
    const move_batch given = {.world = batch->world, .ids = batch->ids, .poses = batch->poses};
    hm_id last = from > 0 ? given.ids[from - 1] : 0;
    bool out_of_order = false;
    size_t i = from;
    for (; i < to && id_is_live(given.world, given.ids[i]) &&
           (!given.poses || with.in_range(&given.poses[i]));
         i++) {
        out_of_order |= given.ids[i] <= last;
        last = given.ids[i];
    }
    hm_pool_lock(given.world->pool);
    batch->first_bad = i < to && i < batch->first_bad ? i : batch->first_bad;
    batch->out_of_order |= out_of_order;
    hm_pool_unlock(given.world->pool);
}

HM_ALWAYS_INLINE void pose_bodies(const move_batch *batch, uint32_t from, uint32_t to,
                                  move_arithmetic with) {
    hm_world *world = batch->world;
    const hm_id *ids = batch->ids;
    const hm_pose *poses = batch->poses;
    const body_arrays arrays = arrays_of_bodies(world);
    for (size_t i = from; i < to;) {
        uint32_t stale[STALE_BATCH];
        uint32_t count = 0;
        for (; i < to && count < STALE_BATCH; i++) {
            if (i + MOVES_AHEAD < to) {
                const hm_shape *coming = arrays.cores[slot_of_id(ids[i + MOVES_AHEAD])].shape;
                HM_PREFETCH(coming);
                HM_PREFETCH(&coming->box.max.y);
            }
            uint32_t slot = slot_of_id(ids[i]);
            if (pose_body(&arrays, slot, poses ? &poses[i] : &identity_pose, with)) {
                stale[count++] = slot;
            }
        }
        hm_pool_lock(world->pool);
        memcpy(world->stale + world->stale_count, stale, count * sizeof *stale);
        world->stale_count += count;
        hm_pool_unlock(world->pool);
    }
}

static void check_moves_plainly(void *batch, uint32_t from, uint32_t to) {
    check_moves(batch, from, to, PLAIN_ARITHMETIC);
}

static void pose_bodies_plainly(void *batch, uint32_t from, uint32_t to) {
    pose_bodies(batch, from, to, PLAIN_ARITHMETIC);
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static void check_moves_by_vector(void *batch, uint32_t from, uint32_t to) {
    check_moves(batch, from, to, AVX2_ARITHMETIC);
}

HM_AVX2 static void pose_bodies_by_vector(void *batch, uint32_t from, uint32_t to) {
    pose_bodies(batch, from, to, AVX2_ARITHMETIC);
}
#else
#define check_moves_by_vector check_moves_plainly
#define pose_bodies_by_vector pose_bodies_plainly
#endif

/* Threads can share the moves only if no body is named twice. Marking them all finds that out. */
static bool moves_can_be_shared(const move_batch *batch, size_t count) {
    hm_world *world = batch->world;
    if (!batch->out_of_order || !world->pool || count <= MOVING_SHARE) {
        return true;
    }
    uint32_t stale_before = world->stale_count;
    for (size_t i = 0; i < count; i++) {
        mark_changed(world, slot_of_id(batch->ids[i]));
    }
    return world->stale_count - stale_before == count;
}

bool hm_world_move(hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                   hm_error *error) {
    if (!hm_check_given(world, "world", error) ||
        (count > 0 && !hm_check_given(ids, "ids", error))) {
        return false;
    }
    if (count > MOST_MOVES) {
        return hm_fail(error, HM_ERROR_LIMIT, "count is %zu, and the limit is %zu moves", count,
                       MOST_MOVES);
    }
    if (count == 1 && ids[0] >> HM_GENERATION_BITS < world->slot_count) {
        /* A lone move is often followed by a query, and both would wait for these in turn. */
        HM_PREFETCH(&world->cores[slot_of_id(ids[0])].shape);
        HM_PREFETCH(&world->places[slot_of_id(ids[0])]);
        HM_PREFETCH(&world->reaches[slot_of_id(ids[0])]);
    }
    move_batch batch = {world, ids, poses, count, false};
    hm_pool_run(world->pool, simd_on() ? check_moves_by_vector : check_moves_plainly, &batch,
                (uint32_t)count, MOVING_SHARE);
    if (batch.first_bad < count) {
        return report_bad_entry(world, ids, poses, batch.first_bad, error);
    }
    hm_pool_run(world->pool, simd_on() ? pose_bodies_by_vector : pose_bodies_plainly, &batch,
                (uint32_t)count,
                moves_can_be_shared(&batch, count) ? MOVING_SHARE : (uint32_t)count);
    return true;
}

bool hm_world_teleport(hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                       hm_error *error) {
    if (!hm_world_move(world, ids, poses, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        ++*teleports_in_slot(world, slot_of_id(ids[i]));
        hm_trail *trail = trail_in_slot(world, slot_of_id(ids[i]));
        if (trail) {
            trail->swept_from = world->cores[trail->slot].pose;
            trail->floor.id = trail->below.id = 0;
        }
    }
    return true;
}
