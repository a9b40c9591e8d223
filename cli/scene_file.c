#include "scene_file.h"

#include "input.h"

#include <stdlib.h>

static bool read_placement(const hm_node *body, const char *key, hm_placement *place,
                           hm_failure *why) {
    const hm_node *object = hm_node_get(body, key);
    return !object ||
           (hm_check_keys(object, PLACEMENT_KEYS, why) && hm_placement_read(object, place, why)) ||
           hm_reject_in(why, "%s", key);
}

static bool read_path(const hm_node *object, scene_body *body, hm_failure *why) {
    body->start = hm_placement_default();
    if (!read_placement(object, "start", &body->start, why)) {
        return false;
    }
    body->end = body->start;
    if (!read_placement(object, "end", &body->end, why)) {
        return false;
    }
    return body->start.is_matrix == body->end.is_matrix ||
           hm_reject(why, "\"end\" is a matrix, so \"start\" must be one too");
}

/* Layers are written as a list of numbers from 1 to 32. */
static bool read_layers(const hm_node *object, const char *key, uint32_t *bits, hm_failure *why) {
    const hm_node *list = hm_node_get(object, key);
    bool ok = !list || is_array(list);
    for (const hm_node *item = list ? list->first : NULL; ok && item; item = item->next) {
        double layer = is_number(item) ? item->number : 0;
        ok = layer >= 1 && layer <= 32 && layer == (int)layer;
        *bits |= ok ? 1U << ((int)layer - 1) : 0;
    }
    return ok ||
           hm_reject(why, "\"%s\" must be a list of layers from 1 to 32, such as [1, 3]", key);
}

static bool read_flag(const hm_node *object, const char *key, uint32_t flag, uint32_t *flags,
                      hm_failure *why) {
    bool on = false;
    bool ok = hm_field_bool(object, key, &on, why);
    *flags |= on ? flag : 0;
    return ok;
}

static bool read_options(const hm_node *object, hm_body_options *options, hm_failure *why) {
    options->size = sizeof *options;
    return read_layers(object, "layers", &options->layers, why) &&
           read_layers(object, "ignores", &options->ignores, why) &&
           read_flag(object, "still", HM_BODY_STILL, &options->flags, why) &&
           read_flag(object, "fast", HM_BODY_FAST, &options->flags, why) &&
           read_flag(object, "report_inside", HM_BODY_REPORT_INSIDE, &options->flags, why);
}

static bool check_animation(const hm_node *object, hm_failure *why) {
    const hm_node *shape = hm_node_get(object, "shape");
    if (!hm_node_get(object, "animation")) {
        return !hm_node_get(object, "hold") || hm_reject(why, "\"hold\" needs \"animation\"");
    }
    if (hm_array_size(hm_node_get(object, "animation")) == 0) {
        return hm_reject(why, "\"animation\" must be a list of frames, such as [0, 1, 2]");
    }
    return ((hm_node_get(shape, "image") || hm_node_get(shape, "atlas")) &&
            !hm_node_get(shape, "frame")) ||
           hm_reject(why,
                     "\"animation\" needs a shape that is a sheet or an atlas, with no \"frame\"");
}

static bool read_looks(hm_assets *files, const hm_node *object, scene_body *body, hm_failure *why) {
    const hm_node *shape = hm_node_get(object, "shape");
    const hm_node *animation = hm_node_get(object, "animation");
    size_t count = animation ? hm_array_size(animation) : 1;
    body->looks = calloc(count, sizeof *body->looks);
    if (!body->looks) {
        return hm_reject_memory(why);
    }
    for (const hm_node *frame = animation ? animation->first : NULL; body->look_count < count;
         body->look_count++) {
        hm_node look = *shape;
        hm_node field;
        if (frame) {
            field = *frame;
            field.name = "frame";
            look = with_field(shape, &field);
            frame = frame->next;
        }
        if (!hm_figure_read(&files->reader, &look, &body->looks[body->look_count], why)) {
            return hm_reject_in(why, "shape");
        }
    }
    return true;
}

static bool read_body(hm_assets *files, const hm_node *object, scene_body *body, hm_failure *why) {
    body->hold = 1;
    return hm_check_keys(object,
                         "name shape start end animation hold layers ignores still fast "
                         "report_inside note",
                         why) &&
           hm_need_field(object, "name", why) &&
           hm_field_string(object, "name", &body->name, why) &&
           hm_need_field(object, "shape", why) && read_path(object, body, why) &&
           read_options(object, &body->options, why) && check_animation(object, why) &&
           hm_field_integer(object, "hold", 1, INT32_MAX, &body->hold, why) &&
           read_looks(files, object, body, why);
}

static bool claim_name(scene *script, hm_names *names, const char *name, hm_failure *why) {
    return hm_names_get(names, name)
               ? hm_reject(why, "another body has this name")
               : hm_names_put(names, &script->document.arena, name, names, &why->library);
}

static bool read_bodies(hm_assets *files, scene *into, hm_failure *why) {
    const hm_node *list = hm_node_get(into->document.root, "bodies");
    if (!is_array(list)) {
        return hm_reject(why, "\"bodies\" must be a list, [{\"name\": ..., \"shape\": ...}, ...]");
    }
    into->bodies = calloc(hm_array_size(list) + 1, sizeof *into->bodies);
    if (!into->bodies) {
        return hm_reject_memory(why);
    }
    hm_names names = {0};
    bool ok = true;
    for (const hm_node *item = list->first; ok && item; item = item->next) {
        size_t i = into->body_count++;
        scene_body *body = &into->bodies[i];
        body->options.user = i;
        ok = read_body(files, item, body, why) && claim_name(into, &names, body->name, why);
        if (!ok && body->name) {
            hm_reject_in(why, "line %d: body \"%.80s\"", (int)item->place.line, body->name);
        } else if (!ok) {
            hm_reject_in(why, "line %d: bodies[%zu]", (int)item->place.line, i);
        }
    }
    return ok;
}

/* Comes before the other keys' check, since a later version would have new ones. */
static bool check_version(const hm_node *document, hm_failure *why) {
    int32_t version = SCENE_VERSION;
    return hm_field_integer(document, "version", 1, INT32_MAX, &version, why) &&
           (version == SCENE_VERSION ||
            hm_reject(why, "the scene is of version %d, and this hitmask reads version %d", version,
                      SCENE_VERSION));
}

bool scene_read(hm_assets *files, FILE *in, scene *into, hm_failure *why) {
    text source = {0};
    text_read_all(&source, in);
    *into = (scene){0};
    hm_document_init(&into->document);
    const hm_node *document = text_parse(&source, &into->document, why);
    free(source.bytes);
    if (!document && !hm_failure_text(why)[0]) {
        return hm_reject(why, "it is empty");
    }
    return document && check_version(document, why) &&
           hm_check_keys(document, "version frames bodies count_touching note", why) &&
           hm_need_field(document, "frames", why) &&
           hm_field_integer(document, "frames", 1, MAX_SCENE_FRAMES, &into->frames, why) &&
           hm_field_bool(document, "count_touching", &into->count_touching, why) &&
           read_bodies(files, into, why);
}

void scene_free(scene *script) {
    for (size_t i = 0; i < script->body_count; i++) {
        for (size_t look = 0; look < script->bodies[i].look_count; look++) {
            hm_shape_release(script->bodies[i].looks[look].shape);
        }
        free(script->bodies[i].looks);
    }
    free(script->bodies);
    hm_document_clear(&script->document);
}

hm_figure scene_figure(const scene *script, size_t body, int32_t frame) {
    const scene_body *one = &script->bodies[body];
    const hm_figure *look = &one->looks[(size_t)(frame / one->hold) % one->look_count];
    double time = frame ? (double)frame / (script->frames - 1) : 0;
    hm_placement place = hm_placement_between(&one->start, &one->end, time);
    hm_pose pose = hm_placement_pose(&place);
    return (hm_figure){look->shape, hm_pose_compose(&pose, &look->pose)};
}
