#include "world/moves.h"

#include "base/error.h"
#include "base/intrinsics.h"
#include "world/proxies.h"
#include "world/records.h"

/* How many moves ahead a batch prefetches a body, and then the shape that it points to. Slots are
 * in no order once bodies have come and gone. */
#define BODY_PREFETCH 32
#define SHAPE_PREFETCH 16
/* The moves in one thread's job. */
#define MOVE_CHUNK 4096U
#define MOST_MOVES ((size_t)INT32_MAX)
/* The proxies in one call to the broad phase. */
#define MOVE_BATCH 256U

/* ---- The arithmetic, plain and with SIMD. Each loop is inlined once for either. ---- */

typedef struct {
    bool (*in_range)(const hm_pose *pose);
    void (*place_box)(const hm_pose *pose, const hm_aabb *box, hm_fbox *placed);
} move_arithmetic;

static inline void place_box_plain(const hm_pose *pose, const hm_aabb *box, hm_fbox *placed) {
    *placed = fbox_around(pose_box(pose, *box));
}

#define PLAIN_ARITHMETIC ((move_arithmetic){pose_in_range, place_box_plain})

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

#define AVX2_ARITHMETIC ((move_arithmetic){pose_in_range_avx2, place_box_avx2})
#endif

void hm_place_body(hm_world *world, uint32_t slot, const hm_pose *pose) {
    world->state.cores[slot].pose = *pose;
    mark_changed(&world->state, slot);
    hm_proxy_move move = proxy_of_body(&world->state, slot);
    hm_broadphase_move(world->broadphase, &move, 1);
}

/* ---- Batches ---- */

static bool report_bad_entry(const hm_world *world, const hm_id *ids, const hm_pose *poses,
                             size_t entry, hm_error *error) {
    if (!id_is_live(&world->state, ids[entry])) {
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
    for (; i < to && id_is_live(&given.world->state, given.ids[i]) &&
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
    /* Copies, or each store would make the compiler read them from the world again. */
    hm_body_core *cores = world->state.cores;
    hm_body_tag *tags = world->state.tags;
    const uint16_t now = (uint16_t)world->state.updates;
    for (size_t i = from; i < to;) {
        hm_proxy_move moves[MOVE_BATCH];
        size_t count = 0;
        for (; i < to && count < MOVE_BATCH; i++) {
            if (i + BODY_PREFETCH < to) {
                prefetch_body(cores, tags, slot_of_id(ids[i + BODY_PREFETCH]));
                const hm_shape *coming = cores[slot_of_id(ids[i + SHAPE_PREFETCH])].shape;
                HM_PREFETCH(coming);
                HM_PREFETCH(&coming->box.max.y);
            }
            uint32_t slot = slot_of_id(ids[i]);
            hm_body_core *core = &cores[slot];
            hm_proxy_move *move = &moves[count++];
            core->pose = poses ? poses[i] : identity_pose;
            tags[slot].changed_at = now;
            move->proxy = slot;
            move->fills_box = body_fills_box(core, tags[slot].flags);
            if (HM_UNLIKELY(body_is_empty(core))) {
                move->box = fbox_none();
            } else {
                with.place_box(&core->pose, &core->shape->box, &move->box);
            }
        }
        hm_broadphase_move(world->broadphase, moves, count);
    }
}

static void check_moves_plain(void *batch, uint32_t from, uint32_t to) {
    check_moves(batch, from, to, PLAIN_ARITHMETIC);
}

static void pose_bodies_plain(void *batch, uint32_t from, uint32_t to) {
    pose_bodies(batch, from, to, PLAIN_ARITHMETIC);
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static void check_moves_vector(void *batch, uint32_t from, uint32_t to) {
    check_moves(batch, from, to, AVX2_ARITHMETIC);
}

HM_AVX2 static void pose_bodies_vector(void *batch, uint32_t from, uint32_t to) {
    pose_bodies(batch, from, to, AVX2_ARITHMETIC);
}
#else
#define check_moves_vector check_moves_plain
#define pose_bodies_vector pose_bodies_plain
#endif

/* Threads can split the moves only if no body is named twice, as none is if the ids ascend. */
static bool moves_are_independent(const move_batch *batch, size_t count) {
    hm_world *world = batch->world;
    if (!batch->out_of_order || !world->pool || count <= MOVE_CHUNK) {
        return true;
    }
    hm_body_tag *tags = world->state.tags;
    bool repeats = false;
    for (size_t i = 0; i < count; i++) {
        repeats |= (tags[slot_of_id(batch->ids[i])].flags & TAG_IN_BATCH) != 0;
        tags[slot_of_id(batch->ids[i])].flags |= TAG_IN_BATCH;
    }
    for (size_t i = 0; i < count; i++) {
        tags[slot_of_id(batch->ids[i])].flags &= (uint16_t)~TAG_IN_BATCH;
    }
    return !repeats;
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
    if (count == 1 && ids[0] >> HM_GENERATION_BITS < world->state.slot_count) {
        /* A lone move would wait for the body's tag and its core in turn. */
        HM_PREFETCH(&world->state.cores[slot_of_id(ids[0])].shape);
    }
    move_batch batch = {world, ids, poses, count, false};
    hm_pool_run(world->pool, simd_on() ? check_moves_vector : check_moves_plain, &batch,
                (uint32_t)count, MOVE_CHUNK);
    if (batch.first_bad < count) {
        return report_bad_entry(world, ids, poses, batch.first_bad, error);
    }
    hm_pool_run(world->pool, simd_on() ? pose_bodies_vector : pose_bodies_plain, &batch,
                (uint32_t)count,
                moves_are_independent(&batch, count) ? MOVE_CHUNK : (uint32_t)count);
    return true;
}

bool hm_world_teleport(hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                       hm_error *error) {
    if (!hm_world_move(world, ids, poses, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slot_of_id(ids[i]);
        world->state.links[slot].teleports++;
        if (world->state.tags[slot].flags & HM_BODY_FAST) {
            hm_restart_path(&world->state, slot);
        }
        hm_mover_state *mover = mover_state_of(&world->state, slot);
        if (mover) {
            *mover = (hm_mover_state){0};
        }
    }
    return true;
}
