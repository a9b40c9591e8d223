/* Looking things up in an atlas, and a frame's mask. */
#include "atlas.h"

static const void *list_item(const hm_list *list, int32_t index, size_t item_size) {
    return index >= 0 && index < list->count ? (const char *)list->items + (size_t)index * item_size
                                             : NULL;
}

static const void *find_in(const hm_atlas *atlas, const hm_list *list, size_t item_size,
                           const char *noun, const char *name, hm_error *error) {
    hm_named_items items = {list->items, list->count, item_size, noun, atlas->path};
    return hm_find_named(items, name, error);
}

int32_t hm_atlas_frame_count(const hm_atlas *atlas) {
    return atlas ? atlas->frames.count : 0;
}

const hm_frame *hm_atlas_frame(const hm_atlas *atlas, int32_t index) {
    return atlas ? list_item(&atlas->frames, index, sizeof(hm_frame)) : NULL;
}

const hm_frame *hm_atlas_find_frame(const hm_atlas *atlas, const char *name, hm_error *error) {
    if (!is_given(atlas, "atlas", error) || !is_given(name, "name", error)) {
        return NULL;
    }
    const hm_frame *frame = hm_names_get(&atlas->frames_by_name, name);
    return frame ? frame : find_in(atlas, &atlas->frames, sizeof *frame, "frame", name, error);
}

int32_t hm_atlas_animation_count(const hm_atlas *atlas) {
    return atlas ? atlas->animations.count : 0;
}

const hm_animation *hm_atlas_animation(const hm_atlas *atlas, int32_t index) {
    return atlas ? list_item(&atlas->animations, index, sizeof(hm_animation)) : NULL;
}

const char *hm_animation_problem(const hm_atlas *atlas, const hm_animation *animation) {
    return animation->frame_count == 0 ? hm_names_get(&atlas->animation_problems, animation->name)
                                       : NULL;
}

const hm_animation *hm_atlas_find_animation(const hm_atlas *atlas, const char *name,
                                            hm_error *error) {
    if (!is_given(atlas, "atlas", error)) {
        return NULL;
    }
    const hm_animation *animation =
        find_in(atlas, &atlas->animations, sizeof *animation, "animation", name, error);
    const char *problem = animation ? hm_animation_problem(atlas, animation) : NULL;
    if (problem) {
        hm_report_at(error, HM_ERROR_FORMAT, whole_file(NULL), "%s", problem);
    }
    return problem ? NULL : animation;
}

int32_t hm_atlas_slice_count(const hm_atlas *atlas) {
    return atlas ? atlas->slices.count : 0;
}

const hm_slice *hm_atlas_slice(const hm_atlas *atlas, int32_t index) {
    return atlas ? list_item(&atlas->slices, index, sizeof(hm_slice)) : NULL;
}

const hm_slice *hm_atlas_find_slice(const hm_atlas *atlas, const char *name, hm_error *error) {
    return is_given(atlas, "atlas", error)
               ? find_in(atlas, &atlas->slices, sizeof(hm_slice), "slice", name, error)
               : NULL;
}

const hm_slice_key *hm_slice_at(const hm_slice *slice, int32_t frame) {
    const hm_slice_key *latest = NULL;
    for (int32_t i = 0; slice && i < slice->key_count; i++) {
        const hm_slice_key *key = slice->keys[i];
        if (key->frame <= frame && (!latest || key->frame >= latest->frame)) {
            latest = key;
        }
    }
    return latest && latest->box.width > 0 && latest->box.height > 0 ? latest : NULL;
}

/* Cuts `count` pixels off the start or the end of a region's side. */
static void cut_side(int32_t *start, int32_t *length, int32_t count, bool from_end) {
    count = count < *length ? count : *length;
    *length -= count;
    *start += from_end ? 0 : count;
}

/* A frame's region, without what would lie left of or above its canvas. */
static hm_region region_on_canvas(const hm_frame *frame) {
    int32_t left = frame->offset_x < 0 ? -frame->offset_x : 0;
    int32_t top = frame->offset_y < 0 ? -frame->offset_y : 0;
    bool sideways = is_stored_sideways(frame->stored);
    bool half_turn = frame->stored == HM_STORED_HALF_TURN;
    hm_region region = frame->region;
    cut_side(&region.x, &region.width, sideways ? top : left,
             half_turn || frame->stored == HM_STORED_CLOCKWISE);
    cut_side(&region.y, &region.height, sideways ? left : top,
             half_turn || frame->stored == HM_STORED_COUNTERCLOCKWISE);
    return region;
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static hm_shape *clear_mask(int32_t width, int32_t height, hm_error *error) {
    static const uint8_t clear = 0;
    int32_t side = width > 0 && height > 0;
    hm_pixels pixel = {&clear, side, side, 0, HM_PIXELS_ALPHA};
    hm_mask_options canvas = {.size = sizeof canvas, .width = width, .height = height};
    return hm_mask_from_pixels(&pixel, &canvas, error);
}

/* With no reader, the pixels are the frame's page. */
hm_shape *hm_fetch_frame_mask(hm_reader *reader, const hm_frame *frame, hm_mask_options cut,
                              hm_error *error) {
    cut.size = sizeof cut;
    cut.region = region_on_canvas(frame);
    if (cut.region.width == 0 || cut.region.height == 0) {
        return clear_mask(frame->width, frame->height, error);
    }
    hm_region upright = turned_size(cut.region, frame->stored);
    cut.stored = frame->stored;
    cut.offset_x = larger(frame->offset_x, 0);
    cut.offset_y = larger(frame->offset_y, 0);
    /* Rounding in a scaled export can push pixels past the canvas, and games draw those too. */
    cut.width = larger(frame->width, cut.offset_x + upright.width);
    cut.height = larger(frame->height, cut.offset_y + upright.height);
    hm_shape *mask = reader ? hm_fetch_mask(reader, entry_of_image(frame->page), cut, false, error)
                            : hm_mask_from_pixels(frame->page, &cut, error);
    return mask && frame->triangle_count > 0 ? hm_mask_within_mesh(mask, frame, error) : mask;
}

hm_shape *hm_frame_mask(const hm_frame *frame, const hm_mask_options *options, hm_error *error) {
    hm_mask_options cut;
    return is_given(frame, "frame", error) &&
                   hm_copy_options(&cut, sizeof cut, HM_FIRST_MASK_OPTIONS_SIZE, options, error)
               ? hm_fetch_frame_mask(NULL, frame, cut, error)
               : NULL;
}

hm_shape *hm_atlas_mask(const hm_atlas *atlas, const char *name, const hm_mask_options *options,
                        hm_error *error) {
    const hm_frame *frame = hm_atlas_find_frame(atlas, name, error);
    return frame ? hm_frame_mask(frame, options, error) : NULL;
}
