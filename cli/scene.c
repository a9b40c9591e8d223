#include "command.h"
#include "input.h"
#include "scene_play.h"
#include "stage.h"

/* Frames the whole play, so that pictures of different frames line up. */
static void plan_picture(stage *set, const player *playing) {
    const int32_t stops = 32;
    const scene *script = playing->script;
    stage_measure(set, 0, "frame", playing->frame);
    for (size_t i = 0; i < script->body_count; i++) {
        for (int32_t stop = 0; stop <= stops; stop++) {
            hm_figure then = scene_figure(script, i, (script->frames - 1) * stop / stops);
            stage_include_figure(set, &then);
        }
        stage_label(set, colour_of(i), script->bodies[i].name);
    }
}

static void paint_path(painter *on, const scene_body *body, colour ink) {
    if (!body->start.is_matrix) {
        canvas_line(&on->picture, painter_point(on, body->start.at),
                    painter_point(on, body->end.at), 2, colour_faded(ink, 0.35));
    }
}

static bool paint_frame(painter *on, const player *playing, hm_failure *why) {
    const scene *script = playing->script;
    for (size_t i = 0; i < script->body_count; i++) {
        paint_path(on, &script->bodies[i], colour_of(i));
    }
    bool ok = true;
    for (size_t i = 0; ok && i < script->body_count; i++) {
        hm_figure now = scene_figure(script, i, playing->frame);
        ok = paint_figure(on, &now, colour_of(i), why);
    }
    size_t count = 0;
    const hm_user_pair *pairs = hm_world_pair_users(playing->world, &count);
    for (size_t i = 0; ok && i < count; i++) {
        hm_figure a = scene_figure(script, (size_t)pairs[i].a, playing->frame);
        hm_figure b = scene_figure(script, (size_t)pairs[i].b, playing->frame);
        ok = paint_shared(on, &a, &b, why);
    }
    return ok;
}

static bool draw_frame(const player *playing, const arguments *given, hm_assets *files,
                       hm_failure *why) {
    stage set = {0};
    plan_picture(&set, playing);
    bool drawn =
        stage_open(&set, given->options, files, why) && paint_frame(&set.brush, playing, why);
    return stage_close(&set, drawn, option_text(given, "picture"), why);
}

/* The frame to draw, or -1 for none. */
static bool choose_frame(const scene *script, const arguments *given, int32_t *frame,
                         hm_failure *why) {
    if (!option_text(given, "picture")) {
        *frame = -1;
        return !has_option(given, "frame") || hm_reject(why, "--frame needs --picture");
    }
    *frame = script->frames / 2;
    const hm_node *flag = hm_node_get(given->options, "frame");
    hm_node number;
    if (!flag || !flag_as_number(flag, &number, why)) {
        return !flag;
    }
    hm_node options = with_field(given->options, &number);
    return hm_field_integer(&options, "frame", 0, script->frames - 1, frame, why);
}

static bool play(const scene *script, const arguments *given, hm_assets *files, hm_failure *why) {
    player playing = {0};
    int32_t drawn_frame = -1;
    bool ok = choose_frame(script, given, &drawn_frame, why) &&
              library_spares(files, option_text(given, "picture"), why) &&
              player_start(&playing, script, why);
    for (int32_t frame = 0; ok && frame < script->frames; frame++) {
        ok = player_step(&playing, stdout, why) &&
             (frame != drawn_frame || draw_frame(&playing, given, files, why));
    }
    player_free(&playing);
    return ok;
}

static int run_scene(const arguments *given, hm_assets *files, hm_failure *why) {
    const char *path = given->operands[0];
    FILE *in = input_open(path, why);
    if (!in) {
        return STATUS_ERROR;
    }
    files->reader.base_path = path;
    scene script;
    bool read = scene_read(files, in, &script, why) || hm_reject_in(why, "%s", path);
    /* The scene is listed among the inputs, so that no picture is written over it. */
    bool ok = input_close(in, path, why) && read &&
              hm_reader_entry(&files->reader, path, &why->library) &&
              play(&script, given, files, why);
    scene_free(&script);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const command scene_command = {
    .name = "scene",
    .usage = "hitmask scene FILE [OPTIONS]",
    .summary = "play a scene of moving bodies and print its events",
    .help = "Plays a JSON scene, and prints a line of JSON whenever two bodies begin or stop\n"
            "overlapping. A FILE of - is standard input. A scene looks like this:\n\n"
            "  {\"version\": 1, \"frames\": 60, \"bodies\": [\n"
            "    {\"name\": \"wall\", \"shape\": {\"rect\": [50, -20, 4, 40]}},\n"
            "    {\"name\": \"ball\", \"shape\": {\"circle\": [0, 0, 5]},\n"
            "     \"start\": {\"at\": [0, 0]}, \"end\": {\"at\": [100, 0]}}]}\n\n" PICTURE_HELP
            "  --frame N            the frame that it shows, from 0 (default: the middle one)\n\n"
            "Examples:\n"
            "  hitmask scene scenes/circles.json\n"
            "  hitmask scene scenes/sprites.json --frame 24 --picture frame.png\n",
    .least = 1,
    .most = 1,
    .options = "picture width frame ",
    .shape_flags = "",
    .run = run_scene,
};
