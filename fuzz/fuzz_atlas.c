/* Any bytes as an atlas. One that loads must give every frame. */
#include "support/fuzz.h"

static void use_atlas(const hm_atlas *atlas) {
    for (int32_t i = 0; i < hm_atlas_frame_count(atlas); i++) {
        const hm_frame *frame = hm_atlas_frame(atlas, i);
        hm_shape *mask = hm_frame_mask(frame, NULL, NULL);
        REQUIRE(mask && hm_atlas_find_frame(atlas, frame->name, NULL));
        hm_shape_release(mask);
    }
    for (int32_t i = 0; i < hm_atlas_animation_count(atlas); i++) {
        const hm_animation *animation = hm_atlas_animation(atlas, i);
        REQUIRE(animation->frame_count == 0 || hm_animation_frame_at(animation, 1234.5));
    }
    for (int32_t i = 0; i < hm_atlas_slice_count(atlas); i++) {
        const hm_slice_key *key = hm_slice_at(hm_atlas_slice(atlas, i), 1);
        REQUIRE(!key || key->frame <= 1);
    }
    hm_error error = {0};
    if (!hm_atlas_find_frame(atlas, "no such frame", &error)) {
        require_reason(&error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hm_assets *assets = fuzz_assets(data, size);
    hm_error error = {0};
    const hm_atlas *atlas = hm_assets_atlas(assets, "0", &error);
    if (atlas) {
        use_atlas(atlas);
    } else {
        require_reason(&error);
    }
    hm_assets_free(assets);
    return 0;
}
