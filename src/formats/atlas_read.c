/* Building an atlas, whatever its format. */
#include "atlas.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool hm_is_atlas(const hm_node *root) {
    if (root->type == HM_NODE_TEXT) {
        return hm_is_gdx_atlas(root->text);
    }
    return root->type == HM_NODE_ELEMENT
               ? strcmp(root->name, "TextureAtlas") == 0
               : hm_node_get(root, "frames") || hm_node_get(root, "textures");
}

const hm_atlas *hm_read_atlas(hm_loader *loader, const hm_node *root) {
    hm_atlas_reader reader = {.loader = loader};
    reader.atlas = hm_keep_array(loader, 1, sizeof *reader.atlas);
    if (!reader.atlas) {
        return NULL;
    }
    reader.atlas->path = root->place.path;
    if (root->type == HM_NODE_TEXT) {
        hm_read_gdx_atlas(&reader, root);
    } else if (root->type == HM_NODE_ELEMENT) {
        hm_read_starling_atlas(&reader, root);
    } else {
        hm_read_json_atlas(&reader, root);
    }
    if (load_ok(loader) && reader.atlas->animations.count == 0) {
        hm_atlas_animate_series(&reader);
    }
    return reader.atlas;
}

int32_t hm_atlas_pixels(hm_loader *loader, const hm_node *node, const char *name) {
    double pixels = hm_node_need_number(loader, node, name);
    if (pixels != round(pixels)) {
        warn(loader, whole_file(node->place.path),
             "positions and sizes are rounded to whole pixels");
    }
    return (int32_t)round(pixels);
}

/* False, with the error, for a page that is not there. One that the host has yet to give is. */
static bool load_page(hm_atlas_reader *reader, hm_place place, const char *link) {
    hm_loader *loader = reader->loader;
    hm_entry *page = hm_linked_image(loader, place, link);
    reader->page = page;
    if (page && !hm_fetch_image(loader->reader, page, page->path, true, &loader->error)) {
        hm_blame(&loader->error, place);
    }
    if (loader->error.code == HM_ERROR_NEEDS) {
        loader->error = (hm_error){0};
    }
    return load_ok(loader);
}

/* Tries another name for a page that is not there. */
static bool load_substitute(hm_atlas_reader *reader, hm_place place, const char *link,
                            const char *substitute) {
    hm_error *error = &reader->loader->error;
    if (error->code != HM_ERROR_FILE || strcmp(link, substitute) == 0) {
        return false;
    }
    hm_error as_written = *error;
    *error = (hm_error){0};
    if (load_page(reader, place, substitute)) {
        warn(reader->loader, place, "the page %s is not there, so %s is used", link, substitute);
    } else if (error->code == HM_ERROR_FILE) {
        *error = as_written;
    }
    return load_ok(reader->loader);
}

/* Exporters write the path that the page had on the artist's machine, and people rename an atlas
 * and its page together, which leaves the old name inside. */
bool hm_atlas_open_page(hm_atlas_reader *reader, hm_place place, const char *link,
                        bool is_only_page) {
    hm_path namesake;
    const char *name = hm_path_name(place.path);
    (void)snprintf(namesake.text, sizeof namesake.text, "%.*s.png",
                   (int)(hm_path_extension(name) - name), name);
    link = *link ? link : namesake.text;
    return load_ok(reader->loader) &&
           (load_page(reader, place, link) ||
            (*hm_path_name(link) && load_substitute(reader, place, link, hm_path_name(link))) ||
            (is_only_page && load_substitute(reader, place, link, namesake.text)));
}

void hm_atlas_check_page_size(hm_atlas_reader *reader, hm_place place, hm_vec declared) {
    const hm_pixels *page = &reader->page->image;
    if (declared.x > 0 && declared.y > 0 &&
        (declared.x != page->width || declared.y != page->height)) {
        warn(reader->loader, place,
             "the page %s is %d x %d, not the %g x %g that is declared; frames are not scaled",
             reader->page->path, (int)page->width, (int)page->height, declared.x, declared.y);
    }
}

void hm_atlas_check_page_fields(hm_atlas_reader *reader, const hm_node *node, const char *width,
                                const char *height) {
    if (node) {
        hm_vec size;
        size.x = hm_node_optional_number(reader->loader, node, width, 0);
        size.y = hm_node_optional_number(reader->loader, node, height, 0);
        hm_atlas_check_page_size(reader, node->place, size);
    }
}

static bool check_on_page(hm_loader *loader, hm_place place, const hm_frame *frame) {
    hm_region at = frame->region;
    const hm_pixels *page = frame->page;
    return loader->reader->is_lacking ||
           (at.x >= 0 && at.y >= 0 && at.width >= 0 && at.height >= 0 &&
            at.width <= page->width - at.x && at.height <= page->height - at.y) ||
           damaged(loader, place,
                   "frame \"%s\" (%d x %d at %d, %d) lies outside its page of %d x %d, %s; the "
                   "region or the image is wrong",
                   frame->name, (int)at.width, (int)at.height, (int)at.x, (int)at.y,
                   (int)page->width, (int)page->height, frame->page_path);
}

/* The length of a row or column that holds both the canvas and the pixels. */
static int64_t covering_length(int32_t canvas, int32_t offset, int32_t length) {
    int64_t end = (int64_t)offset + length;
    return (end > canvas ? end : canvas) - (offset < 0 ? offset : 0);
}

static bool check_canvas(hm_loader *loader, hm_place place, const hm_frame *frame) {
    if (frame->width < 0 || frame->height < 0) {
        return damaged(loader, place, "frame \"%s\" has a negative size", frame->name);
    }
    hm_region upright = turned_size(frame->region, frame->stored);
    int64_t width = covering_length(frame->width, frame->offset_x, upright.width);
    int64_t height = covering_length(frame->height, frame->offset_y, upright.height);
    size_t max_pixels = loader->reader->options.max_pixels;
    return (width <= HM_MAX_SIDE && height <= HM_MAX_SIDE &&
            width * height <= (int64_t)max_pixels) ||
           over_limit(
               loader, place,
               "frame \"%s\" is %.0f x %.0f pixels, over the limit of %d a side and %zu in all",
               frame->name, (double)width, (double)height, HM_MAX_SIDE, max_pixels);
}

bool hm_atlas_add_frame(hm_atlas_reader *reader, hm_place place, hm_frame frame) {
    const double usual_duration_ms = 100;
    hm_loader *loader = reader->loader;
    if (!load_ok(loader)) {
        return false;
    }
    frame.name = hm_keep_text(loader, frame.name);
    frame.index = reader->atlas->frames.count;
    frame.page = &reader->page->image;
    frame.page_path = reader->page->path;
    frame.duration_ms = frame.duration_ms > 0 ? frame.duration_ms : usual_duration_ms;
    if (frame.width == 0 && frame.height == 0) {
        frame.width = turned_size(frame.region, frame.stored).width;
        frame.height = turned_size(frame.region, frame.stored).height;
    }
    if (!check_on_page(loader, place, &frame) || !check_canvas(loader, place, &frame) ||
        !hm_check_document_size(loader, place, 0, (size_t)frame.index + 1)) {
        return false;
    }
    if (frame.offset_x < 0 || frame.offset_y < 0) {
        warn(loader, place, "frame \"%s\" loses what lies left of or above its canvas", frame.name);
    }
    hm_frame *added = hm_keep_item(loader, &reader->atlas->frames, sizeof frame);
    if (added) {
        *added = frame;
    }
    return added != NULL;
}

bool hm_atlas_index_frames(hm_atlas_reader *reader) {
    hm_loader *loader = reader->loader;
    hm_atlas *atlas = reader->atlas;
    hm_frame *frames = atlas->frames.items;
    for (int32_t i = 0; load_ok(loader) && i < atlas->frames.count; i++) {
        if (hm_names_get(&atlas->frames_by_name, frames[i].name)) {
            warn(loader, whole_file(atlas->path),
                 "frame %s: the name is repeated, and finds only the first frame that has it",
                 frames[i].name);
        }
        hm_names_put(&atlas->frames_by_name, &loader->kept, frames[i].name, &frames[i],
                     load_error(loader));
    }
    return load_ok(loader);
}
