/* What JavaScript needs beside the public header, so that a frame crosses over in one piece. */
#ifndef HM_JS_FRAME_H
#define HM_JS_FRAME_H

#include <hitmask/hitmask.h>

/* Turns doubles into ids, in place. One that is no whole number becomes 0, which is no body. */
HM_API void hm_js_unpack_ids(void *numbers, size_t count);
/* Makes a pose of each x and y. */
HM_API void hm_js_unpack_positions(const double *numbers, size_t count, hm_pose *poses);
/* Makes a pose of each seven numbers, which are the arguments of hm_pose_make. */
HM_API void hm_js_unpack_placements(const double *numbers, size_t count, hm_pose *poses);
/* The index of the first pair of poses that the core would refuse, or else `count`. */
HM_API size_t hm_js_first_bad_poses(const hm_pose *a, const hm_pose *b, size_t count);

/* A 64-bit argument or result costs JavaScript a BigInt, so these pass the id in memory. */
HM_API bool hm_js_world_ray(const hm_world *world, const hm_vec *from, const hm_vec *move,
                            const hm_filter *filter, hm_body_hit *hit, hm_error *error);
HM_API bool hm_js_world_sweep(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                              const hm_vec *move, const hm_filter *filter, hm_body_hit *hit,
                              hm_error *error);
HM_API bool hm_js_world_slide(hm_world *world, const hm_id *id, const hm_vec *move,
                              const hm_slide_options *options, hm_slide_result *result,
                              hm_error *error);

/* The `accept` of a filter that calls the JavaScript predicate numbered by its `user`. */
HM_API size_t hm_js_accept_function(void);

#endif
