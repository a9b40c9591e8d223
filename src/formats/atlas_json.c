/* TexturePacker's and Aseprite's JSON, which share their frames. */
#include "atlas.h"

#include <stdio.h>
#include <string.h>

static hm_region read_region(hm_loader *loader, const hm_node *node) {
    hm_region region;
    region.x = hm_atlas_pixels(loader, node, "x");
    region.y = hm_atlas_pixels(loader, node, "y");
    region.width = hm_atlas_pixels(loader, node, "w");
    region.height = hm_atlas_pixels(loader, node, "h");
    return region;
}

/* Aseprite's inner padding is part of a frame's rectangle, but not of the sprite. */
static hm_region without_padding(hm_loader *loader, const hm_node *node, hm_region region) {
    hm_vec size = hm_node_point(loader, hm_node_get(node, "spriteSourceSize"), "w", "h");
    int32_t padding = size.x > 0 ? (int32_t)((region.width - size.x) / 2) : 0;
    if (!hm_node_get(node, "duration") || padding <= 0 || region.width - 2 * padding != size.x ||
        region.height - 2 * padding != size.y) {
        return region;
    }
    return (hm_region){region.x + padding, region.y + padding, (int32_t)size.x, (int32_t)size.y};
}

/* A frame in a list may have no name. */
static const char *name_by_index(hm_atlas_reader *reader) {
    size_t room = sizeof "-2147483648";
    char *name = hm_keep_array(reader->loader, room, 1);
    if (name) {
        (void)snprintf(name, room, "%d", (int)reader->atlas->frames.count);
    }
    return name ? name : "";
}

static void read_json_frame(hm_atlas_reader *reader, const hm_node *node, bool named_by_key) {
    hm_loader *loader = reader->loader;
    hm_frame frame = {.name = node->name};
    if (!named_by_key) {
        frame.name = hm_node_get(node, "filename") ? hm_node_text(loader, node, "filename")
                                                   : name_by_index(reader);
    }
    hm_region upright = read_region(loader, hm_node_need(loader, node, "frame"));
    upright = without_padding(loader, node, upright);
    frame.stored =
        hm_node_flag(loader, node, "rotated", false) ? HM_STORED_CLOCKWISE : HM_STORED_UPRIGHT;
    frame.region = turned_size(upright, frame.stored);
    frame.duration_ms = hm_node_number(loader, node, "duration", 0);

    /* PixiJS and Phaser ignore the canvas of a frame that says it is not trimmed. */
    bool is_trimmed = hm_node_optional_number(loader, node, "trimmed", 1) != 0;
    const hm_node *canvas = is_trimmed ? hm_node_get(node, "sourceSize") : NULL;
    const hm_node *trim = is_trimmed ? hm_node_get(node, "spriteSourceSize") : NULL;
    frame.width = canvas ? hm_atlas_pixels(loader, canvas, "w") : upright.width;
    frame.height = canvas ? hm_atlas_pixels(loader, canvas, "h") : upright.height;
    frame.offset_x = hm_atlas_pixels(loader, trim, "x");
    frame.offset_y = hm_atlas_pixels(loader, trim, "y");

    const hm_node *pivot = hm_node_get(node, hm_node_get(node, "anchor") ? "anchor" : "pivot");
    hm_vec fraction = hm_node_point(loader, pivot, "x", "y");
    frame.pivot = (hm_vec){fraction.x * frame.width, fraction.y * frame.height};
    frame.has_pivot = pivot != NULL;
    if (loader->error.code == HM_ERROR_FORMAT) {
        /* JSON that the host has parsed has no line numbers to find the frame by. */
        hm_error cause = loader->error;
        hm_report_at(&loader->error, cause.code, whole_file(NULL), "%s (in frame \"%s\")",
                     cause.message, frame.name);
        return;
    }
    hm_read_mesh(loader, node, &frame);
    if (hm_atlas_add_frame(reader, node->place, frame)) {
        hm_atlas_number_frame_by_name(reader);
    }
}

/* `holder` has the frames, and `about` (optional) names their image. */
static void read_json_page(hm_atlas_reader *reader, const hm_node *holder, const hm_node *about,
                           bool is_only_page) {
    hm_loader *loader = reader->loader;
    const hm_node *frames = hm_node_need(loader, holder, "frames");
    const hm_node *node = hm_node_first(loader, holder, "frames", "");
    const char *image = hm_node_text(loader, about, "image");
    if (!frames ||
        !hm_atlas_open_page(reader, (about ? about : holder)->place, image, is_only_page)) {
        return;
    }
    hm_atlas_check_page_fields(reader, hm_node_get(about, "size"), "w", "h");
    for (; node && load_ok(loader); node = node->next) {
        read_json_frame(reader, node, frames->type == HM_NODE_OBJECT);
    }
}

static void read_json_pages(hm_atlas_reader *reader, const hm_node *root) {
    if (!hm_node_get(root, "textures")) {
        read_json_page(reader, root, hm_node_get(root, "meta"), true);
    }
    const hm_node *first = hm_node_first(reader->loader, root, "textures", "");
    for (const hm_node *page = first; page; page = page->next) {
        read_json_page(reader, page, page, !first->next);
    }
}

/* PixiJS lists an animation's frames by name. */
static void read_frame_list(hm_atlas_reader *reader, const hm_node *list) {
    const hm_frame **frames;
    if (list->type != HM_NODE_ARRAY) {
        warn(reader->loader, list->place, "an animation that is no list of frames is skipped");
        return;
    }
    hm_animation *animation = hm_atlas_add_animation(reader, list->place, list->name,
                                                     hm_node_count(list->first), &frames);
    for (const hm_node *name = list->first; animation && name; name = name->next) {
        *frames = hm_names_get(&reader->atlas->frames_by_name, name->text);
        if (!*frames++) {
            hm_error problem;
            hm_report_at(&problem, HM_ERROR_FORMAT, list->place,
                         "animation \"%s\" has the unknown frame \"%s\"", list->name, name->text);
            hm_atlas_spoil_animation(reader, animation, &problem);
            return;
        }
    }
}

static hm_slice_key read_slice_key(hm_loader *loader, const hm_node *node) {
    int32_t frame = hm_node_int(loader, node, "frame", 0, 0);
    hm_region box = read_region(loader, hm_node_need(loader, node, "bounds"));
    hm_vec pivot = hm_node_point(loader, hm_node_get(node, "pivot"), "x", "y");
    return (hm_slice_key){
        frame, {box.x, box.y, box.width, box.height}, {box.x + pivot.x, box.y + pivot.y}};
}

static void read_slice(hm_atlas_reader *reader, const hm_node *node) {
    hm_loader *loader = reader->loader;
    const hm_node *key = hm_node_first(loader, node, "keys", "");
    int32_t count = hm_node_count(key);
    hm_slice_key *keys = hm_keep_array(loader, (size_t)count, sizeof *keys);
    const hm_slice_key **listed = hm_keep_array(loader, (size_t)count, sizeof *listed);
    hm_slice *slice = hm_keep_item(loader, &reader->atlas->slices, sizeof *slice);
    if (!slice) {
        return;
    }
    *slice = (hm_slice){hm_keep_text(loader, hm_node_text(loader, node, "name")), listed, count};
    for (; key; key = key->next) {
        *keys = read_slice_key(loader, key);
        *listed++ = keys++;
    }
}

typedef void item_reader(hm_atlas_reader *reader, const hm_node *item);

static void read_each(hm_atlas_reader *reader, const hm_node *node, const char *key,
                      item_reader *read_item) {
    for (const hm_node *item = hm_node_first(reader->loader, node, key, "");
         item && load_ok(reader->loader); item = item->next) {
        read_item(reader, item);
    }
}

static void add_file(hm_loader *loader, hm_list *files, hm_names *seen, const hm_node *file) {
    if (hm_names_get(seen, file->place.path) ||
        !hm_names_put(seen, &loader->scratch, file->place.path, files, &loader->error)) {
        return;
    }
    const hm_node **added = hm_list_add(files, &loader->scratch, sizeof file, &loader->error);
    if (added) {
        *added = file;
    }
}

/* PixiJS has a file for each page, and they all name one another. */
static hm_list related_files(hm_loader *loader, const hm_node *root) {
    hm_list files = {0};
    hm_names seen = {0};
    add_file(loader, &files, &seen, root);
    for (const hm_node *link =
             hm_node_first(loader, hm_node_get(root, "meta"), "related_multi_packs", "");
         link && load_ok(loader); link = link->next) {
        hm_error absence = {0};
        const hm_node *file = hm_linked_file(loader, link, &absence);
        if (file) {
            add_file(loader, &files, &seen, file);
        } else {
            warn(loader, whole_file(NULL), "%s; its frames are left out", absence.message);
        }
    }
    return files;
}

void hm_read_json_atlas(hm_atlas_reader *reader, const hm_node *root) {
    hm_list related = related_files(reader->loader, root);
    const hm_node **files = related.items;
    for (int32_t i = 0; i < related.count; i++) {
        read_json_pages(reader, files[i]);
    }
    hm_atlas_index_frames(reader);
    for (int32_t i = 0; i < related.count; i++) {
        read_each(reader, files[i], "animations", read_frame_list);
    }
    hm_read_tags(reader, hm_node_get(root, "meta"));
    read_each(reader, hm_node_get(root, "meta"), "slices", read_slice);
}
