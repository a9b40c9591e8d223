#include "narrowphase/local_pair.h"

void hm_pair_localise(hm_local_pair *pair, hm_placed a, hm_placed b) {
    pair->origin = pose_origin(b.pose);
    pair->swapped = false;
    pair->a = placed_moved(a, vec_negate(pair->origin), &pair->poses[0]);
    pair->b = placed_moved(b, vec_negate(pair->origin), &pair->poses[1]);
}

#define ORDER_KEYS 10

static void list_order_keys(const hm_placed *shape, double keys[ORDER_KEYS]) {
    const hm_pose *pose = shape->pose;
    hm_aabb box = shape->shape->box;
    const double listed[ORDER_KEYS] = {pose->x, pose->y,   pose->a,   pose->b,   pose->c,
                                       pose->d, box.min.x, box.min.y, box.max.x, box.max.y};
    for (int i = 0; i < ORDER_KEYS; i++) {
        keys[i] = listed[i];
    }
}

bool hm_poses_are_reversed(const hm_placed *a, const hm_placed *b) {
    if (a->pose->x != b->pose->x) {
        return a->pose->x > b->pose->x;
    }
    double keys_a[ORDER_KEYS];
    double keys_b[ORDER_KEYS];
    list_order_keys(a, keys_a);
    list_order_keys(b, keys_b);
    int key = 0;
    while (key < ORDER_KEYS - 1 && keys_a[key] == keys_b[key]) {
        key++;
    }
    return keys_a[key] > keys_b[key];
}

void hm_pair_order(hm_local_pair *pair, hm_placed a, hm_placed b) {
    bool swaps = pair_is_reversed(&a, &b);
    hm_pair_localise(pair, swaps ? b : a, swaps ? a : b);
    pair->swapped = swaps;
}
