#include "fuzz.h"

#include <string.h>

enum {
    SIDE = 16,
    TGA_HEADER = 18
};

typedef struct {
    const uint8_t *data;
    size_t size;
} input;

/* A TGA with a clear, a partly solid and a solid area. */
static const void *small_image(size_t *count) {
    static uint8_t tga[TGA_HEADER + SIDE * SIDE * 4] = {0, 0, 2, [12] = SIDE, 0, SIDE, 0, 32, 8};
    for (int i = 0; i < SIDE * SIDE; i++) {
        tga[TGA_HEADER + 4 * i + 3] = i % SIDE < i / SIDE ? 255 : 0;
    }
    *count = sizeof tga;
    return tga;
}

static const void *read_part(void *user, const char *path, size_t *count) {
    static const char separator[] = "\n----\n";
    const size_t separator_size = sizeof separator - 1;
    if (strstr(path, ".png")) {
        return small_image(count);
    }
    input rest = *(const input *)user;
    for (char name[] = "0"; name[0] <= '9'; name[0]++) {
        size_t end = 0;
        while (end < rest.size && (rest.size - end < separator_size ||
                                   memcmp(rest.data + end, separator, separator_size) != 0)) {
            end++;
        }
        if (strcmp(path, name) == 0) {
            *count = end;
            return rest.data;
        }
        if (end == rest.size) {
            break;
        }
        rest = (input){rest.data + end + separator_size, rest.size - end - separator_size};
    }
    return NULL;
}

hm_assets *fuzz_assets(const uint8_t *data, size_t size) {
    static input whole;
    whole = (input){data, size};
    hm_assets_options options = {.size = sizeof options,
                                 .read = read_part,
                                 .user = &whole,
                                 .max_pixels = 65536,
                                 .max_cells = 4096};
    hm_assets *assets = hm_assets_new(&options, NULL);
    REQUIRE(assets);
    return assets;
}
