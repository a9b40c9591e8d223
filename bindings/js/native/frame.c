#include "frame.h"

#include <math.h>
#include <string.h>

#define JS_ID_LIMIT 9007199254740992.0
#define JS_PLACEMENT_NUMBERS 7

void hm_js_unpack_ids(void *numbers, size_t count) {
    unsigned char *entry = numbers;
    for (size_t i = 0; i < count; i++, entry += sizeof(hm_id)) {
        double number;
        memcpy(&number, entry, sizeof number);
        hm_id id = number > 0 && number < JS_ID_LIMIT ? (hm_id)(int64_t)number : 0;
        id = (double)(int64_t)id == number ? id : 0;
        memcpy(entry, &id, sizeof id);
    }
}

void hm_js_unpack_positions(const double *numbers, size_t count, hm_pose *poses) {
    for (size_t i = 0; i < count; i++) {
        poses[i] = hm_pose_at(numbers[2 * i], numbers[2 * i + 1]);
    }
}

void hm_js_unpack_placements(const double *numbers, size_t count, hm_pose *poses) {
    for (size_t i = 0; i < count; i++) {
        const double *n = numbers + i * JS_PLACEMENT_NUMBERS;
        poses[i] = hm_pose_make(n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
    }
}

static bool is_in_range(const hm_pose *pose) {
    return fabs(pose->a) <= HM_MAX_COORDINATE && fabs(pose->b) <= HM_MAX_COORDINATE &&
           fabs(pose->c) <= HM_MAX_COORDINATE && fabs(pose->d) <= HM_MAX_COORDINATE &&
           fabs(pose->x) <= HM_MAX_COORDINATE && fabs(pose->y) <= HM_MAX_COORDINATE;
}

size_t hm_js_first_bad_poses(const hm_pose *a, const hm_pose *b, size_t count) {
    size_t i = 0;
    while (i < count && is_in_range(a + i) && is_in_range(b + i)) {
        i++;
    }
    return i;
}

bool hm_js_world_ray(const hm_world *world, const hm_vec *from, const hm_vec *move,
                     const hm_filter *filter, hm_body_hit *hit, hm_error *error) {
    hit->id = hm_world_ray(world, *from, *move, filter, &hit->hit, error);
    return hit->id != 0;
}

bool hm_js_world_sweep(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                       const hm_vec *move, const hm_filter *filter, hm_body_hit *hit,
                       hm_error *error) {
    hit->id = hm_world_sweep(world, shape, pose, *move, filter, &hit->hit, error);
    return hit->id != 0;
}

bool hm_js_world_slide(hm_world *world, const hm_id *id, const hm_vec *move,
                       const hm_slide_options *options, hm_slide_result *result, hm_error *error) {
    return hm_world_slide(world, *id, *move, options, result, error);
}

#ifdef __wasm__
__attribute__((import_module("host"), import_name("accept")))
#endif
bool hm_js_host_accept(void *user, double id, int32_t member);

static bool ask_predicate(void *user, hm_id id, int32_t member) {
    return hm_js_host_accept(user, (double)id, member);
}

size_t hm_js_accept_function(void) {
    return (size_t)ask_predicate;
}
