/* Any bytes as a scene. Its first frames must play and print JSON, or fail with a reason. */
#include "scene_play.h"
#include "support/fuzz.h"
#include "support/streams.h"

enum {
    FRAMES_PLAYED = 8
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    streams io;
    streams_open(&io, data, size);
    hm_failure why = {0};
    scene script;
    player playing = {0};
    bool ok = scene_read(io.files, io.in, &script, &why) && player_start(&playing, &script, &why);
    for (int32_t frame = 0; ok && frame < script.frames && frame < FRAMES_PLAYED; frame++) {
        ok = player_step(&playing, io.out, &why);
    }
    REQUIRE(ok == !hm_failure_text(&why)[0]);
    player_free(&playing);
    scene_free(&script);
    REQUIRE(streams_close(&io) == 0);
    return 0;
}
