#include "world/crowd_buffers.h"

#include "base/buffer.h"

bool hm_crowd_buffers_start(hm_crowd_buffers *buffers, uint32_t count, hm_error *error) {
    buffers->contacts.count = buffers->wall_contacts.count = 0;
    if (count < buffers->capacity) {
        return true;
    }
    size_t capacity = with_headroom(count);
    bool grown = hm_resize(&buffers->bodies, 0, capacity, sizeof *buffers->bodies, error) &&
                 hm_resize(&buffers->poses, 0, capacity, sizeof *buffers->poses, error) &&
                 hm_resize(&buffers->pushes, 0, capacity, sizeof *buffers->pushes, error) &&
                 hm_resize(&buffers->proxies, 0, capacity, sizeof *buffers->proxies, error) &&
                 hm_resize(&buffers->keys, 0, 2 * capacity, sizeof *buffers->keys, error);
    buffers->capacity = grown ? capacity : 0;
    return grown;
}

void hm_crowd_buffers_free(hm_crowd_buffers *buffers) {
    hm_free(buffers->bodies);
    hm_free(buffers->poses);
    hm_free(buffers->pushes);
    hm_free(buffers->proxies);
    hm_free(buffers->keys);
    hm_free(buffers->contacts.items);
    hm_free(buffers->wall_contacts.items);
}
