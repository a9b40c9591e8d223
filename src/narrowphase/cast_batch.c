#include "narrowphase/cast_batch.h"

#include "base/error.h"
#include "base/pose.h"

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
        good = check_cast(casts, i, error);
    }
    return good;
}

static size_t cast_at_shape(hm_casts casts, const hm_shape *shape, const hm_pose *pose,
                            hm_hit *hits, hm_error *error) {
    if (!hm_check_casts(&casts, hits, error) || !hm_check_given(shape, "shape", error) ||
        !hm_check_pose(pose, "pose", error)) {
        return 0;
    }
    clear_error(error);
    size_t hit_count = 0;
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
