#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for fileno */
#include "library.h"

#include <string.h>
#include <sys/stat.h>

/* A large image's mask is made without its colours, which are decoded only now. */
const hm_frame *library_art(hm_assets *files, const hm_shape *mask) {
    const hm_frame *art = hm_file_shape_art(&files->reader, mask);
    return art && (art->page->data || hm_assets_image(files, art->page_path, NULL)) ? art : NULL;
}

uint32_t page_colour(const hm_pixels *page, int32_t x, int32_t y) {
    const uint8_t *rgba = page->data;
    rgba += ((size_t)y * (size_t)page->width + (size_t)x) * 4;
    return (uint32_t)rgba[0] << 24 | (uint32_t)rgba[1] << 16 | (uint32_t)rgba[2] << 8 | rgba[3];
}

const char *library_kind(hm_assets *files, const char *path, hm_failure *why) {
    static const char *const kinds[] = {
        [IMAGE_FILE] = "image", [ATLAS_FILE] = "atlas", [MAP_FILE] = "map"};
    return kinds[hm_assets_identify(files, path, &why->library)];
}

/* The file that a path loads, which may be spelled otherwise on the disk. */
static bool stat_input(const char *path, struct stat *input) {
    if (stat(path, input) == 0) {
        return true;
    }
    FILE *file = hm_open_file(path, NULL);
    bool found = file && fstat(fileno(file), input) == 0;
    if (file) {
        fclose(file);
    }
    return found;
}

bool library_spares(const hm_assets *files, const char *output, hm_failure *why) {
    struct stat target;
    if (!output || stat(output, &target) != 0) {
        return true;
    }
    for (int32_t i = 0; i < hm_assets_path_count(files); i++) {
        const char *path = hm_assets_path(files, i);
        struct stat input;
        /* Windows gives files no numbers. */
        if (target.st_ino ? stat_input(path, &input) && input.st_dev == target.st_dev &&
                                input.st_ino == target.st_ino
                          : strcmp(path, output) == 0) {
            return hm_reject(why, "%s is one of the inputs; write to another file", output);
        }
    }
    return true;
}

hm_figure figure_moved(const hm_figure *placed, hm_vec move) {
    hm_pose shift = hm_pose_at(move.x, move.y);
    return (hm_figure){placed->shape, hm_pose_compose(&shift, &placed->pose)};
}
