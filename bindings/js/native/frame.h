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

#endif
