/* Any bytes as an image. */
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hm_assets *assets = fuzz_assets(data, size);
    hm_error error = {0};
    const hm_pixels *image = hm_assets_image(assets, "0", &error);
    if (image) {
        hm_shape *mask = hm_mask_from_pixels(image, NULL, NULL);
        REQUIRE(mask && hm_mask_width(mask) == image->width);
        hm_shape_release(mask);
    } else {
        require_reason(&error);
    }
    hm_assets_free(assets);
    return 0;
}
