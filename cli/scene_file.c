#include "scene_file.h"

#include "fields.h"
#include "input.h"
#include "output.h"

#include <stdlib.h>

static bool read_placement(const json_t *body, const char *key, placement *place, failure *why) {
    json_t *object = json_object_get(body, key);
    return !object ||
           (check_keys(object, PLACEMENT_KEYS, why) && placement_read(object, place, why)) ||
           fail_in(why, "%s", key);
}

static bool read_path(const json_t *object, scene_body *body, failure *why) {
    body->start = placement_default();
    if (!read_placement(object, "start", &body->start, why)) {
        return false;
    }
    body->end = body->start;
    if (!read_placement(object, "end", &body->end, why)) {
        return false;
    }
    return body->start.is_matrix == body->end.is_matrix ||
           fail(why, "\"end\" is a matrix, so \"start\" must be one too");
}

/* Layers are written as a list of numbers from 1 to 32. */
static bool read_layers(const json_t *object, const char *key, uint32_t *bits, failure *why) {
    const json_t *list = json_object_get(object, key);
    bool ok = !list || json_is_array(list);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        double layer = json_number_value(json_array_get(list, i));
        ok = layer >= 1 && layer <= 32 && layer == (int)layer;
        *bits |= ok ? 1U << ((int)layer - 1) : 0;
    }
    return ok || fail(why, "\"%s\" must be a list of layers from 1 to 32, such as [1, 3]", key);
}

static bool read_flag(const json_t *object, const char *key, uint32_t flag, uint32_t *flags,
                      failure *why) {
    bool on = false;
    bool ok = field_bool(object, key, &on, why);
    *flags |= on ? flag : 0;
    return ok;
}

static bool read_options(const json_t *object, hm_body_options *options, failure *why) {
    options->size = sizeof *options;
    return read_layers(object, "layers", &options->layers, why) &&
           read_layers(object, "ignores", &options->ignores, why) &&
           read_flag(object, "still", HM_BODY_STILL, &options->flags, why) &&
           read_flag(object, "fast", HM_BODY_FAST, &options->flags, why) &&
           read_flag(object, "report_inside", HM_BODY_REPORT_INSIDE, &options->flags, why);
}

static bool check_animation(const json_t *object, failure *why) {
    const json_t *shape = json_object_get(object, "shape");
    if (!has_field(object, "animation")) {
        return !has_field(object, "hold") || fail(why, "\"hold\" needs \"animation\"");
    }
    if (json_array_size(json_object_get(object, "animation")) == 0) {
        return fail(why, "\"animation\" must be a list of frames, such as [0, 1, 2]");
    }
    return ((has_field(shape, "image") || has_field(shape, "atlas")) &&
            !has_field(shape, "frame")) ||
           fail(why, "\"animation\" needs a shape that is a sheet or an atlas, with no \"frame\"");
}

static bool read_looks(library *files, const json_t *object, scene_body *body, failure *why) {
    json_t *shape = json_object_get(object, "shape");
    const json_t *animation = json_object_get(object, "animation");
    size_t count = animation ? json_array_size(animation) : 1;
    body->looks = calloc(count, sizeof *body->looks);
    if (!body->looks) {
        return fail_memory(why);
    }
    for (; body->look_count < count; body->look_count++) {
        json_t *frame = json_array_get(animation, body->look_count);
        if ((frame && !put(shape, "frame", json_incref(frame), why)) ||
            !figure_read(files, shape, &body->looks[body->look_count], why)) {
            return fail_in(why, "shape");
        }
    }
    return true;
}

static bool read_body(library *files, json_t *object, scene_body *body, failure *why) {
    body->hold = 1;
    return check_keys(object,
                      "name shape start end animation hold layers ignores still fast "
                      "report_inside note",
                      why) &&
           need_field(object, "name", why) && field_string(object, "name", &body->name, why) &&
           need_field(object, "shape", why) && read_path(object, body, why) &&
           read_options(object, &body->options, why) && check_animation(object, why) &&
           field_integer(object, "hold", 1, INT32_MAX, &body->hold, why) &&
           read_looks(files, object, body, why);
}

static bool claim_name(json_t *names, const char *name, failure *why) {
    return has_field(names, name) ? fail(why, "another body has this name")
                                  : put(names, name, json_true(), why);
}

static bool read_bodies(library *files, const text *source, scene *into, failure *why) {
    const json_t *list = json_object_get(into->document, "bodies");
    if (!json_is_array(list)) {
        return fail(why, "\"bodies\" must be a list, [{\"name\": ..., \"shape\": ...}, ...]");
    }
    into->bodies = calloc(json_array_size(list) + 1, sizeof *into->bodies);
    if (!into->bodies) {
        return fail_memory(why);
    }
    json_t *names = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        scene_body *body = &into->bodies[into->body_count++];
        body->options.user = i;
        ok = read_body(files, json_array_get(list, i), body, why) &&
             claim_name(names, body->name, why);
        if (!ok && body->name) {
            fail_in(why, "line %d: body \"%.80s\"", text_line_of_item(source, "bodies", i),
                    body->name);
        } else if (!ok) {
            fail_in(why, "line %d: bodies[%zu]", text_line_of_item(source, "bodies", i), i);
        }
    }
    json_decref(names);
    return ok;
}

/* Comes before the other keys' check, since a later version would have new ones. */
static bool check_version(const json_t *document, failure *why) {
    int32_t version = SCENE_VERSION;
    return field_integer(document, "version", 1, INT32_MAX, &version, why) &&
           (version == SCENE_VERSION ||
            fail(why, "the scene is of version %d, and this hitmask reads version %d", version,
                 SCENE_VERSION));
}

bool scene_read(library *files, FILE *in, scene *into, failure *why) {
    text source = {0};
    text_read_all(&source, &(reader){.file = in});
    json_t *document = text_parse(&source, why);
    *into = (scene){.document = document};
    bool ok = document && check_version(document, why) &&
              check_keys(document, "version frames bodies count_touching note", why) &&
              need_field(document, "frames", why) &&
              field_integer(document, "frames", 1, MAX_SCENE_FRAMES, &into->frames, why) &&
              field_bool(document, "count_touching", &into->count_touching, why) &&
              read_bodies(files, &source, into, why);
    free(source.bytes);
    return ok;
}

void scene_free(scene *script) {
    for (size_t i = 0; i < script->body_count; i++) {
        for (size_t look = 0; look < script->bodies[i].look_count; look++) {
            hm_shape_release(script->bodies[i].looks[look].shape);
        }
        free(script->bodies[i].looks);
    }
    free(script->bodies);
    json_decref(script->document);
}

figure scene_figure(const scene *script, size_t body, int32_t frame) {
    const scene_body *one = &script->bodies[body];
    const figure *look = &one->looks[(size_t)(frame / one->hold) % one->look_count];
    double time = frame ? (double)frame / (script->frames - 1) : 0;
    placement place = placement_between(&one->start, &one->end, time);
    hm_pose pose = placement_pose(&place);
    return (figure){look->shape, hm_pose_compose(&pose, &look->pose)};
}
