#include "narrowphase/cast_batch.h"

#include "base/error.h"
#include "base/pose.h"
#include "mask/mask_ray.h"
#include "narrowphase/checks.h"
#include "narrowphase/grid_ray.h"

#include <string.h>

/* The entry's name, in `text`. It is made only for a report, since that is slow. */
static const char *name_cast_entry(hm_error *text, const char *array, size_t entry) {
    hm_report(text, HM_OK, "%s[%zu]", array, entry);
    return text->message;
}

static bool check_cast(const hm_casts *casts, size_t i, hm_error *error) {
    hm_error name;
    if (!hm_check_move(casts->moves[i], "", NULL)) {
        return hm_check_move(casts->moves[i], name_cast_entry(&name, "moves", i), error);
    }
    if (casts->are_rays) {
        return hm_check_point(casts->starts[i], "", NULL) ||
               hm_check_point(casts->starts[i], name_cast_entry(&name, "starts", i), error);
    }
    if (!casts->shapes[i]) {
        return hm_check_given(NULL, name_cast_entry(&name, "shapes", i), error);
    }
    return !casts->poses || pose_in_range(&casts->poses[i]) ||
           hm_check_pose(&casts->poses[i], name_cast_entry(&name, "poses", i), error);
}

bool hm_check_casts(const hm_casts *casts, const void *hits, hm_error *error) {
    if (casts->count > HM_MOST_CASTS) {
        return hm_fail(error, HM_ERROR_LIMIT, "count is %zu, past the limit of %d", casts->count,
                       HM_MOST_CASTS);
    }
    bool good =
        casts->count == 0 ||
        ((casts->are_rays ? hm_check_given(casts->starts, "starts", error)
                          : hm_check_given(casts->shapes, "shapes", error)) &&
         hm_check_given(casts->moves, "moves", error) && hm_check_given(hits, "hits", error));
    for (size_t i = 0; good && i < casts->count; i++) {
        good = (casts->are_rays && ray_is_in_range(casts->starts[i], casts->moves[i])) ||
               check_cast(casts, i, error);
    }
    return good;
}

/* At most HM_RAY_PACKET rays, at a mask that has a distance field and is only moved. */
static size_t cast_ray_packet(const hm_vec *starts, const hm_vec *moves, int32_t count,
                              hm_placed mask, hm_hit *hits) {
    double times[HM_RAY_PACKET] = {0};
    hm_mask_clear_times(&mask.shape->as.mask, pose_origin(mask.pose), starts, moves, count, times);
    int32_t unsure[HM_RAY_PACKET] = {0};
    int32_t unsure_count = 0;
    for (int32_t i = 0; i < count; i++) {
        /* In place: a miss that is built on the stack and then copied stalls the copy. */
        memset(&hits[i], 0, sizeof *hits);
        hits[i].time = INFINITY;
        unsure[unsure_count] = i;
        unsure_count += times[i] < 1;
    }
    size_t hit_count = 0;
    for (int32_t k = 0; k < unsure_count; k++) {
        int32_t i = unsure[k];
        hm_hit hit;
        fast_answer answer = hm_grid_ray_after(starts[i], moves[i], times[i], &mask, &hit);
        if (answer == FAST_YES ||
            (answer == FAST_DECLINED &&
             hm_ray(starts[i], moves[i], mask.shape, mask.pose, &hit, NULL))) {
            hits[i] = hit;
            hit_count++;
        }
    }
    return hit_count;
}

static size_t cast_at_shape(hm_casts casts, const hm_shape *shape, const hm_pose *pose,
                            hm_hit *hits, hm_error *error) {
    if (!hm_check_casts(&casts, hits, error) || !hm_check_given(shape, "shape", error) ||
        !hm_check_pose(pose, "pose", error)) {
        return 0;
    }
    clear_error(error);
    size_t hit_count = 0;
    hm_placed target = placed(shape, pose);
    if (casts.are_rays && shape->form == FORM_MASK && shape->as.mask.field.cells &&
        pose_only_moves(target.pose)) {
        for (size_t i = 0; i < casts.count; i += HM_RAY_PACKET) {
            int32_t count =
                (int32_t)(casts.count - i < HM_RAY_PACKET ? casts.count - i : HM_RAY_PACKET);
            hit_count +=
                cast_ray_packet(casts.starts + i, casts.moves + i, count, target, hits + i);
        }
        return hit_count;
    }
    for (size_t i = 0; i < casts.count; i++) {
        if (casts.are_rays ? hm_ray(casts.starts[i], casts.moves[i], shape, pose, &hits[i], NULL)
                           : hm_sweep(casts.shapes[i], casts.poses ? &casts.poses[i] : NULL,
                                      casts.moves[i], shape, pose, vec(0, 0), &hits[i], NULL)) {
            hit_count++;
        } else {
            hits[i] = batch_miss();
        }
    }
    return hit_count;
}

size_t hm_ray_batch(const hm_vec *starts, const hm_vec *moves, size_t count, const hm_shape *shape,
                    const hm_pose *pose, hm_hit *hits, hm_error *error) {
    return cast_at_shape(ray_casts(starts, moves, count), shape, pose, hits, error);
}

size_t hm_sweep_batch(const hm_shape *const *shapes, const hm_pose *poses, const hm_vec *moves,
                      size_t count, const hm_shape *shape, const hm_pose *pose, hm_hit *hits,
                      hm_error *error) {
    return cast_at_shape(shape_casts(shapes, poses, moves, count), shape, pose, hits, error);
}
