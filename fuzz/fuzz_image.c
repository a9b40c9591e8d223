/* Any bytes as an image. */
#include "assets/image.h"
#include "support/fuzz.h"

/* Reading by rows gives the same mask. */
static void compare_by_rows(const hm_shape *mask, hm_bytes bytes) {
    hm_mask_options options = {.size = sizeof options};
    hm_pixels *bits = hm_decode_image(
        (hm_image_file){bytes, "0", NULL, HM_MAX_IMAGE_PIXELS, &options, NULL}, NULL);
    hm_shape *by_rows = bits ? hm_mask_from_decoded(bits, options, NULL) : NULL;
    REQUIRE(by_rows && hm_mask_count(by_rows) == hm_mask_count(mask));
    hm_shape_release(by_rows);
    hm_image_free(bits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hm_assets *assets = fuzz_assets(data, size);
    hm_error error = {0};
    const hm_pixels *image = hm_assets_image(assets, "0", &error);
    if (image) {
        hm_shape *mask = hm_mask_from_pixels(image, NULL, NULL);
        REQUIRE(mask && hm_mask_width(mask) == image->width);
        compare_by_rows(mask, (hm_bytes){data, size});
        hm_shape_release(mask);
    } else {
        require_reason(&error);
    }
    hm_assets_free(assets);
    return 0;
}
