#include "frame.h"

#include <string.h>

#define JS_ID_LIMIT 9007199254740992.0
#define JS_PLACEMENT_NUMBERS 7

void hm_js_unpack_ids(void *numbers, size_t count) {
    unsigned char *entry = numbers;
    for (size_t i = 0; i < count; i++, entry += sizeof(hm_id)) {
        double number;
        memcpy(&number, entry, sizeof number);
        hm_id id = number > 0 && number < JS_ID_LIMIT ? (hm_id)(int64_t)number : 0;
        id = (double)(int64_t)id == number ? id : 0;
        memcpy(entry, &id, sizeof id);
    }
}

void hm_js_unpack_positions(const double *numbers, size_t count, hm_pose *poses) {
    for (size_t i = 0; i < count; i++) {
        poses[i] = hm_pose_at(numbers[2 * i], numbers[2 * i + 1]);
    }
}

void hm_js_unpack_placements(const double *numbers, size_t count, hm_pose *poses) {
    for (size_t i = 0; i < count; i++) {
        const double *n = numbers + i * JS_PLACEMENT_NUMBERS;
        poses[i] = hm_pose_make(n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
    }
}
