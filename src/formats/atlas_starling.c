/* Starling's and Sparrow's XML. */
#include "atlas.h"

#include <string.h>

/* Adobe Animate's "Sparrow v1" has short names. */
static const char *side_name(const hm_node *node, const char *usual, const char *brief) {
    return !hm_node_get(node, usual) && hm_node_get(node, brief) ? brief : usual;
}

static hm_frame read_subtexture(hm_loader *loader, const hm_node *node) {
    hm_node_need(loader, node, "name");
    hm_frame frame = {.name = hm_node_text(loader, node, "name")};
    frame.region.x = hm_atlas_pixels(loader, node, "x");
    frame.region.y = hm_atlas_pixels(loader, node, "y");
    frame.region.width = hm_atlas_pixels(loader, node, side_name(node, "width", "w"));
    frame.region.height = hm_atlas_pixels(loader, node, side_name(node, "height", "h"));
    frame.stored =
        hm_node_flag(loader, node, "rotated", false) ? HM_STORED_CLOCKWISE : HM_STORED_UPRIGHT;
    hm_vec canvas = hm_node_point(loader, node, "frameWidth", "frameHeight");
    if (canvas.x > 0 && canvas.y > 0) {
        frame.width = hm_atlas_pixels(loader, node, "frameWidth");
        frame.height = hm_atlas_pixels(loader, node, "frameHeight");
        frame.offset_x = hm_node_get(node, "frameX") ? -hm_atlas_pixels(loader, node, "frameX") : 0;
        frame.offset_y = hm_node_get(node, "frameY") ? -hm_atlas_pixels(loader, node, "frameY") : 0;
    }
    /* Starling takes (0, 0) for no pivot. */
    frame.pivot = hm_node_point(loader, node, "pivotX", "pivotY");
    frame.has_pivot = frame.pivot.x != 0 || frame.pivot.y != 0;
    return frame;
}

/* Adobe Animate writes a pivot on the first frame of a series only. */
static void share_pivots(hm_atlas_reader *reader) {
    hm_loader *loader = reader->loader;
    hm_frame *frames = reader->atlas->frames.items;
    hm_names owners = {0};
    for (int32_t i = 0; load_ok(loader) && i < reader->atlas->frames.count; i++) {
        hm_frame *frame = &frames[i];
        size_t length = hm_length_before_digits(frame->name, strlen(frame->name));
        const char *stem = hm_arena_text(&loader->scratch, frame->name, length, &loader->error);
        const hm_frame *owner = stem ? hm_names_get(&owners, stem) : NULL;
        if (stem && length > 0 && frame->has_pivot) {
            hm_names_put(&owners, &loader->scratch, stem, frame, &loader->error);
        } else if (owner) {
            frame->pivot = owner->pivot;
            frame->has_pivot = true;
        }
    }
}

void hm_read_starling_atlas(hm_atlas_reader *reader, const hm_node *root) {
    hm_loader *loader = reader->loader;
    if (hm_node_get(root, "sprite")) {
        (void)damaged(loader, root->place,
                      "TexturePacker's generic XML is not supported; export Starling XML or JSON");
    }
    if (hm_atlas_open_page(reader, root->place, hm_node_text(loader, root, "imagePath"), true)) {
        hm_atlas_check_page_fields(reader, root, "width", "height");
    }
    for (const hm_node *node = hm_node_first(loader, root, "", "SubTexture");
         node && hm_atlas_add_frame(reader, node->place, read_subtexture(loader, node));
         node = hm_node_next(node)) {
        hm_atlas_number_frame_by_name(reader);
    }
    share_pivots(reader);
    hm_atlas_index_frames(reader);
}
