#include <hitmask/assets.h>

int main(int argc, char **argv) {
    hm_shape *mask = argc == 2 ? hm_mask_load(argv[1], nullptr, nullptr) : nullptr;
    bool loaded = hm_mask_count(mask) > 0;
    hm_shape_release(mask);
    return loaded ? 0 : 1;
}
