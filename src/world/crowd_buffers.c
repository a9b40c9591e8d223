#include "world/crowd_buffers.h"

#include "base/alloc.h"

bool hm_crowd_buffers_start(hm_crowd_buffers *buffers, uint32_t count, hm_scratch *scratch,
                            hm_error *error) {
    buffers->pair_count = buffers->contact_count = 0;
    if (!buffers->broadphase) {
        buffers->broadphase = hm_broadphase_new(NULL, scratch, error);
    }
    return buffers->broadphase && hm_broadphase_reserve(buffers->broadphase, count, error) &&
           hm_reserve(&buffers->bodies, &buffers->body_capacity, count, sizeof *buffers->bodies,
                      error) &&
           hm_reserve(&buffers->poses, &buffers->pose_capacity, count, sizeof *buffers->poses,
                      error) &&
           hm_reserve(&buffers->pushes, &buffers->push_capacity, (size_t)count + 1,
                      sizeof *buffers->pushes, error);
}

void hm_crowd_buffers_free(hm_crowd_buffers *buffers) {
    hm_broadphase_free(buffers->broadphase);
    hm_free(buffers->bodies);
    hm_free(buffers->poses);
    hm_free(buffers->pushes);
    hm_free(buffers->pair_keys);
    hm_free(buffers->contacts);
}
