/* Base64, as Tiled's cells and embedded images are written. */
#include "loader.h"

#include <string.h>

bool hm_decode_base64(hm_loader *loader, hm_place place, const char *text, hm_bytes *bytes) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *out = hm_arena_array(&loader->scratch, strlen(text) / 4 + 1, 3, load_error(loader));
    *bytes = (hm_bytes){out, 0};
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *at = hm_skip_blanks(text); out && *at && *at != '=';
         at = hm_skip_blanks(at + 1)) {
        const char *digit = strchr(alphabet, *at);
        if (!digit) {
            return damaged(loader, hm_place_within(place, text, at), "the data is not base64");
        }
        bits = bits << 6 | (uint32_t)(digit - alphabet);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            out[bytes->count++] = (uint8_t)(bits >> bit_count);
        }
    }
    return out != NULL;
}
