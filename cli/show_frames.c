/* What `hitmask show` finds out about an image, a sheet or an atlas. */
#include "show.h"

#include "output.h"

typedef struct {
    uint32_t least, most;
} alpha_range;

static alpha_range alphas_of(const hm_frame *art) {
    alpha_range range = {255, 0};
    for (int32_t y = art->region.y; y < art->region.y + art->region.height; y++) {
        for (int32_t x = art->region.x; x < art->region.x + art->region.width; x++) {
            uint32_t alpha = page_colour(art->page, x, y) & 0xFF;
            range.least = alpha < range.least ? alpha : range.least;
            range.most = alpha > range.most ? alpha : range.most;
        }
    }
    return range;
}

static void explain_empty(const hm_frame *art, const hm_mask_options *options, hm_failure *note) {
    uint32_t most = alphas_of(art).most;
    if (most == 0) {
        hm_reject(note, "the mask is empty, since every pixel is fully transparent");
    } else if (most <= options->threshold) {
        hm_reject(note,
                  "the mask is empty, since no alpha is above the threshold; try --threshold %u",
                  most - 1);
    } else {
        hm_reject(note, "the mask is empty, since every visible pixel has the colour of the key");
    }
}

static void explain_solid(const hm_frame *art, const hm_mask_options *options, hm_failure *note) {
    uint32_t least = alphas_of(art).least;
    uint32_t corner = page_colour(art->page, art->region.x, art->region.y) >> 8;
    if (least < 255) {
        hm_reject(note,
                  "the mask is fully solid, since even the faintest alpha is above the threshold; "
                  "try --threshold %u",
                  least);
    } else {
        hm_reject(note,
                  "the mask is fully solid, since %s; if the corner's colour is the background, "
                  "try --key %06x",
                  options->use_key ? "no pixel has the colour of the key"
                                   : "nothing is transparent",
                  corner);
    }
}

static bool check_mask(const frame_list *list, const json_t *entry, const hm_shape *mask,
                       json_t *warnings, hm_failure *why) {
    hm_mask_options options;
    if (!hm_mask_options_read(list->source, &options, why)) {
        return false;
    }
    hm_failure note = {0};
    int64_t solid = hm_mask_count(mask);
    if (solid != 0 && solid != (int64_t)hm_mask_width(mask) * hm_mask_height(mask)) {
        return true;
    }
    const hm_frame *art = library_art(list->files, mask);
    if (!art) {
        hm_reject(&note, "the mask is %s", solid ? "fully solid" : "empty");
    } else if (solid) {
        explain_solid(art, &options, &note);
    } else {
        explain_empty(art, &options, &note);
    }
    char digits[16];
    const char *label = frame_label(entry, digits);
    hm_reject_in(&note, "%s%s%s", list->path, label[0] ? ", frame " : "", label);
    return append(warnings, text_json(note.text), why);
}

static bool list_frames(frame_list *list, json_t *report, hm_failure *why) {
    bool ok = put(report, "frames", json_array(), why);
    for (int32_t i = 0; ok && i < list->count; i++) {
        hm_figure mask;
        json_t *entry = frame_list_get(list, i, &mask, why);
        ok = entry && append(json_object_get(report, "frames"), entry, why) &&
             put(entry, "bounds", bounds_json(mask.shape, NULL), why) &&
             check_mask(list, entry, mask.shape, json_object_get(report, "warnings"), why);
        hm_shape_release(mask.shape);
    }
    return ok;
}

/* Adds {"name": name, key: []} to `list`, and lends the empty list. */
static json_t *add_named_list(json_t *list, const char *name, const char *key, hm_failure *why) {
    json_t *entry = json_pack("{sos[]}", "name", text_json(name), key);
    return append(list, entry, why) ? json_object_get(entry, key) : NULL;
}

static bool list_animations(const hm_atlas *atlas, json_t *report, hm_failure *why) {
    bool ok = put(report, "animations", json_array(), why);
    for (int32_t i = 0; ok && i < hm_atlas_animation_count(atlas); i++) {
        const hm_animation *animation = hm_atlas_animation(atlas, i);
        json_t *names =
            add_named_list(json_object_get(report, "animations"), animation->name, "frames", why);
        ok = names != NULL;
        for (int32_t j = 0; ok && j < animation->frame_count; j++) {
            ok = append(names, text_json(animation->frames[j]->name), why);
        }
    }
    return ok;
}

static bool list_slices(const hm_atlas *atlas, json_t *report, hm_failure *why) {
    bool ok = put(report, "slices", json_array(), why);
    for (int32_t i = 0; ok && i < hm_atlas_slice_count(atlas); i++) {
        const hm_slice *slice = hm_atlas_slice(atlas, i);
        json_t *keys = add_named_list(json_object_get(report, "slices"), slice->name, "keys", why);
        ok = keys != NULL;
        for (int32_t j = 0; ok && j < slice->key_count; j++) {
            const hm_slice_key *key = slice->keys[j];
            ok = append(keys, json_pack("{siso}", "frame", key->frame, "rect", box_json(key->box)),
                        why);
        }
    }
    return ok;
}

bool inspect_frames(frame_list *list, const arguments *given, json_t *report, hm_failure *why) {
    if (!list_frames(list, report, why)) {
        return false;
    }
    if (list->atlas && list->is_whole &&
        !(list_animations(list->atlas, report, why) && list_slices(list->atlas, report, why))) {
        return false;
    }
    return !option_text(given, "picture") ||
           draw_frames(list, json_object_get(report, "frames"), given, why);
}
