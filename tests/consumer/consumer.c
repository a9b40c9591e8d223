#include <hitmask/hitmask.h>

int main(void) {
    hm_shape *ball = hm_circle(0, 0, 5, NULL);
    hm_world *world = hm_world_new(&(hm_world_options){.threads = 2}, NULL);
    hm_pose near = hm_pose_at(9, 0);
    size_t pairs = 0;
    hm_world_add(world, ball, NULL, NULL, NULL);
    hm_world_add(world, ball, &near, NULL, NULL);
    hm_world_update(world, NULL);
    hm_world_pairs(world, &pairs);
    hm_world_free(world);
    hm_shape_release(ball);
    return pairs == 1 ? 0 : 1;
}
