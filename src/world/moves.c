/* Moving bodies, which works out their boxes and leaves the indexes to catch up later. */
#include "base/error.h"
#include "world/world.h"

#include <string.h>

/* How many bodies ahead a batch fetches shapes, which lie wherever they were allocated. */
#define MOVES_AHEAD 16
/* The moves in one thread's job. */
#define MOVING_SHARE 8192U

/* ---- The arithmetic, plainly and with vectors. A loop is inlined once for each. ---- */

typedef bool (*pose_checker)(const hm_pose *pose);
typedef void (*box_placer)(const hm_pose *pose, const hm_aabb *box, hm_fbox *placed);

static inline void place_box_plainly(const hm_pose *pose, const hm_aabb *box, hm_fbox *placed) {
    *placed = fbox_around(pose_box(pose, *box));
}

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
#endif

/* Whether b and c are both 0 or -0. */
static inline bool pose_keeps_axes(const hm_pose *pose) {
    uint64_t b;
    uint64_t c;
    memcpy(&b, &pose->b, sizeof b);
    memcpy(&c, &pose->c, sizeof c);
    return (b | c) << 1 == 0;
}

/* Leaves it to the caller to mark the change. */
HM_ALWAYS_INLINE void pose_body(hm_body_core *core, hm_body_tag *tag, hm_fbox *box,
                                const hm_pose *pose, box_placer place_box) {
    const hm_shape *shape = core->shape;
    uint32_t flags = tag->flags & ~(uint32_t)(TAG_SOLID | TAG_NOWHERE);
    if (HM_LIKELY(!aabb_is_none(shape->box) && pose_has_area(pose))) {
        flags |= ((shape->kind == HM_KIND_RECT) & pose_keeps_axes(pose)) ? TAG_SOLID : 0;
        place_box(pose, &shape->box, box);
    } else {
        flags |= TAG_NOWHERE;
        *box = fbox_none();
    }
    core->pose = *pose;
    tag->flags = (uint16_t)flags;
}

void hm_place_body(hm_world *world, uint32_t slot, const hm_pose *pose) {
    pose_body(&world->cores[slot], &world->tags[slot], &world->boxes[slot], pose,
              place_box_plainly);
    mark_changed(world, slot);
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
} move_batch;

/* Returns the first bad entry, or `count`. */
HM_ALWAYS_INLINE size_t check_moves(move_batch batch, size_t count, pose_checker in_range) {
    size_t i = 0;
    while (i < count && id_is_live(batch.world, batch.ids[i]) &&
           (!batch.poses || in_range(&batch.poses[i]))) {
        i++;
    }
    return i;
}

HM_ALWAYS_INLINE void pose_bodies(move_batch batch, size_t from, size_t to, box_placer place_box) {
    /* Copies, or each store would make the compiler read them from the world again. */
    hm_body_core *cores = batch.world->cores;
    hm_body_tag *tags = batch.world->tags;
    hm_fbox *boxes = batch.world->boxes;
    for (size_t i = from; i < to; i++) {
        if (i + MOVES_AHEAD < to) {
            const hm_shape *coming = cores[slot_of_id(batch.ids[i + MOVES_AHEAD])].shape;
            HM_PREFETCH(coming);
            HM_PREFETCH(&coming->box.max.y);
        }
        uint32_t slot = slot_of_id(batch.ids[i]);
        pose_body(&cores[slot], &tags[slot], &boxes[slot],
                  batch.poses ? &batch.poses[i] : &identity_pose, place_box);
    }
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static size_t check_moves_avx2(move_batch batch, size_t count) {
    return check_moves(batch, count, pose_in_range_avx2);
}

HM_AVX2 static void pose_bodies_avx2(move_batch batch, size_t from, size_t to) {
    pose_bodies(batch, from, to, place_box_avx2);
}
#endif

static size_t first_bad_move(move_batch batch, size_t count) {
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        return check_moves_avx2(batch, count);
    }
#endif
    return check_moves(batch, count, pose_in_range);
}

static void apply_moves(move_batch batch, size_t from, size_t to) {
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        pose_bodies_avx2(batch, from, to);
        return;
    }
#endif
    pose_bodies(batch, from, to, place_box_plainly);
}

static void apply_some_moves(void *batch, uint32_t from, uint32_t to) {
    apply_moves(*(const move_batch *)batch, from, to);
}

bool hm_world_move(hm_world *world, const hm_id *ids, const hm_pose *poses, size_t count,
                   hm_error *error) {
    if (!hm_check_given(world, "world", error) ||
        (count > 0 && !hm_check_given(ids, "ids", error))) {
        return false;
    }
    if (count == 1 && ids[0] >> HM_GENERATION_BITS < world->slot_count) {
        /* A lone move is often followed by a query, and both would wait for these in turn. */
        HM_PREFETCH(&world->cores[slot_of_id(ids[0])].shape);
        HM_PREFETCH(&world->places[slot_of_id(ids[0])]);
    }
    move_batch batch = {world, ids, poses};
    size_t bad = first_bad_move(batch, count);
    if (bad < count) {
        return report_bad_entry(world, ids, poses, bad, error);
    }
    uint32_t stale_before = world->stale_count;
    for (size_t i = 0; i < count; i++) {
        mark_changed(world, slot_of_id(ids[i]));
    }
    /* If every body has only now become stale then none is named twice, and threads can share. */
    if (world->stale_count - stale_before == count) {
        hm_crew_run(world->crew, apply_some_moves, &batch, (uint32_t)count, MOVING_SHARE);
    } else {
        apply_moves(batch, 0, count);
    }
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
