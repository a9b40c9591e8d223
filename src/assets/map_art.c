/* What is solid of each tile: its pixels or its collision shapes. */
#include "map_build.h"

#include <string.h>

static const hm_pixels *load_image(hm_builder *builder, const hm_image_link *link) {
    return hm_cache_image(builder->map->assets, link->source, link->place, &builder->error);
}

/* The core takes one colour key, so the file's own is applied to a copy of the pixels. */
static uint8_t *keyed_copy(const hm_pixels *image, hm_region region, uint32_t key,
                           hm_error *error) {
    size_t row_bytes = (size_t)region.width * 4;
    size_t bytes = row_bytes * (size_t)region.height;
    uint8_t *copy = hm_alloc(bytes, error);
    if (!copy) {
        return NULL;
    }
    for (size_t y = 0; y < (size_t)region.height; y++) {
        size_t start = ((size_t)region.y + y) * image->stride_bytes + (size_t)region.x * 4;
        memcpy(copy + y * row_bytes, (const uint8_t *)image->data + start, row_bytes);
    }
    const uint8_t colour[] = {(uint8_t)(key >> 16), (uint8_t)(key >> 8), (uint8_t)key};
    for (size_t at = 0; at < bytes; at += 4) {
        if (memcmp(copy + at, colour, sizeof colour) == 0) {
            copy[at + 3] = 0;
        }
    }
    return copy;
}

static hm_shape *region_mask(hm_builder *builder, const hm_image_link *link, const hm_pixels *image,
                             hm_region region) {
    hm_mask_options options = {.size = sizeof options,
                               .threshold = builder->options.threshold,
                               .use_key = builder->options.use_key,
                               .key = builder->options.key};
    if (!link->keyed) {
        options.region = region;
        return hm_mask_from_pixels(image, &options, &builder->error);
    }
    uint8_t *copy = keyed_copy(image, region, link->key, &builder->error);
    hm_pixels keyed = {copy, region.width, region.height, 0, HM_PIXELS_RGBA};
    hm_shape *mask = copy ? hm_mask_from_pixels(&keyed, &options, &builder->error) : NULL;
    hm_free(copy);
    return mask;
}

hm_shape *hm_build_image(hm_builder *builder, const hm_image_link *link) {
    const hm_pixels *image = load_image(builder, link);
    if (!image) {
        return NULL;
    }
    return builder->options.solid == HM_SOLID_PIXELS
               ? region_mask(builder, link, image, (hm_region){0, 0, image->width, image->height})
               : hm_rect(0, 0, image->width, image->height, &builder->error);
}

/* The part of an image of this size that a collection's tile shows. */
static hm_region collection_region(hm_region stated, int32_t width, int32_t height) {
    return (hm_region){stated.x, stated.y, stated.width ? stated.width : width - stated.x,
                       stated.height ? stated.height : height - stated.y};
}

/* Where a tile lies in its image. False if that is outside it. */
static bool locate_tile(hm_tile_ref tile, const hm_tile_notes *notes, const hm_pixels *image,
                        hm_region *region) {
    const hm_tileset *set = tile.tileset;
    int64_t x = 0;
    int64_t y = 0;
    if (set->image.source) {
        int64_t step_x = (int64_t)set->tile_width + set->spacing;
        int64_t step_y = (int64_t)set->tile_height + set->spacing;
        int64_t fitting = (image->width - set->margin + set->spacing) / step_x;
        int64_t columns = set->columns ? set->columns : fitting > 0 ? fitting : 1;
        x = set->margin + tile.id % columns * step_x;
        y = set->margin + tile.id / columns * step_y;
        *region = (hm_region){0, 0, set->tile_width, set->tile_height};
    } else {
        *region = collection_region(notes->region, image->width, image->height);
        x = region->x;
        y = region->y;
    }
    if (region->width <= 0 || region->height <= 0 || x + region->width > image->width ||
        y + region->height > image->height) {
        return false;
    }
    region->x = (int32_t)x;
    region->y = (int32_t)y;
    return true;
}

/* A tile's image, or NULL and an error. */
static const hm_image_link *tile_image(hm_builder *builder, hm_tile_ref tile, hm_place user) {
    const hm_tile_notes *notes = hm_tile_notes_of(tile);
    if (tile.tileset->image.source) {
        return &tile.tileset->image;
    }
    if (notes && notes->image.source) {
        return &notes->image;
    }
    hm_report_at(&builder->error, HM_ERROR_FORMAT, user, "tile %d has no image in its tileset, %s",
                 (int)tile.id, tile.tileset->place.path);
    return NULL;
}

static void build_pixels(hm_builder *builder, hm_tile_ref tile, hm_place user, hm_tile_art *art) {
    const hm_image_link *link = tile_image(builder, tile, user);
    const hm_pixels *image = link ? load_image(builder, link) : NULL;
    hm_region region;
    if (!image) {
        return;
    }
    if (!locate_tile(tile, hm_tile_notes_of(tile), image, &region)) {
        hm_report_at(&builder->error, HM_ERROR_FORMAT, user,
                     "tile %d lies outside its image of %d x %d, %s", (int)tile.id,
                     (int)image->width, (int)image->height, link->source->path);
        return;
    }
    art->size = (hm_vec){region.width, region.height};
    art->shape = region_mask(builder, link, image, region);
    /* Most tiles are full or clear, and those are quicker to test as a rectangle or as nothing. */
    int64_t solid = hm_mask_count(art->shape);
    if (solid == 0 || solid == (int64_t)region.width * region.height) {
        hm_shape_release(art->shape);
        art->shape = solid ? hm_rect(0, 0, region.width, region.height, &builder->error) : NULL;
    }
}

/* Reads the image only if the file does not state its size. */
static hm_vec tile_size(hm_builder *builder, hm_tile_ref tile, hm_place user) {
    if (tile.tileset->image.source) {
        return (hm_vec){tile.tileset->tile_width, tile.tileset->tile_height};
    }
    const hm_image_link *link = tile_image(builder, tile, user);
    if (!link) {
        return (hm_vec){0, 0};
    }
    hm_region stated = hm_tile_notes_of(tile)->region;
    hm_region region = collection_region(stated, link->width, link->height);
    const hm_pixels *image =
        region.width > 0 && region.height > 0 ? NULL : load_image(builder, link);
    region = image ? collection_region(stated, image->width, image->height) : region;
    return (hm_vec){region.width, region.height};
}

static void build_shapes(hm_builder *builder, hm_tile_ref tile, hm_place user, hm_tile_art *art) {
    const hm_tile_notes *notes = hm_tile_notes_of(tile);
    if (!notes || notes->shape_count == 0) {
        return;
    }
    art->size = tile_size(builder, tile, user);
    hm_members_list members = {0};
    for (int32_t i = 0; i < notes->shape_count && build_ok(builder); i++) {
        hm_pose pose;
        hm_shape *shape = hm_outline_shape(builder, &notes->shapes[i], &pose);
        hm_members_add(builder, &members, shape, pose);
    }
    art->shape = hm_members_union(builder, &members);
}

static hm_tile_art *art_slot(const hm_builder *builder, uint64_t key) {
    size_t at = (size_t)((key * 0x9E3779B97F4A7C15U) >> 32) & (builder->art_capacity - 1);
    while (builder->art[at].key && builder->art[at].key != key) {
        at = (at + 1) & (builder->art_capacity - 1);
    }
    return &builder->art[at];
}

static bool grow_art(hm_builder *builder) {
    const hm_tile_art *old = builder->art;
    size_t old_capacity = builder->art_capacity;
    size_t capacity = old_capacity ? old_capacity * 2 : 64;
    hm_tile_art *art = hm_arena_array(&builder->scratch, capacity, sizeof *art, &builder->error);
    if (!art) {
        return false;
    }
    builder->art = art;
    builder->art_capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].key) {
            *art_slot(builder, old[i].key) = old[i];
        }
    }
    return true;
}

bool hm_build_tile(hm_builder *builder, hm_tile_ref tile, hm_place user, hm_tile_art *art) {
    if (!tile.tileset) {
        return fail_at(&builder->error, HM_ERROR_FORMAT, user, "no tileset has tile %d",
                       (int)tile.id);
    }
    if (builder->art_count * 2 >= builder->art_capacity && !grow_art(builder)) {
        return false;
    }
    uint64_t key = (uint64_t)tile.tileset->serial << 32 | (uint32_t)tile.id;
    hm_tile_art *slot = art_slot(builder, key);
    if (!slot->key) {
        slot->key = key;
        builder->art_count++;
        if (builder->options.solid == HM_SOLID_PIXELS) {
            build_pixels(builder, tile, user, slot);
        } else if (builder->options.solid == HM_SOLID_SHAPES) {
            build_shapes(builder, tile, user, slot);
        } else {
            slot->size = tile_size(builder, tile, user);
        }
    }
    *art = *slot;
    return build_ok(builder);
}

void hm_release_tiles(hm_builder *builder) {
    for (size_t i = 0; i < builder->art_capacity; i++) {
        hm_shape_release(builder->art[i].shape);
    }
}

hm_pose hm_fit_tile(const hm_tileset *tileset, hm_vec size, hm_vec box, hm_vec *offset) {
    hm_vec scale = {box.x / size.x, box.y / size.y};
    hm_vec corner = {0, 0};
    if (tileset->keeps_aspect) {
        scale.x = scale.y = scale.x < scale.y ? scale.x : scale.y;
        corner = (hm_vec){(box.x - size.x * scale.x) / 2, (box.y - size.y * scale.y) / 2};
    }
    *offset = (hm_vec){tileset->offset.x * scale.x, tileset->offset.y * scale.y};
    return (hm_pose){scale.x, 0, 0, scale.y, corner.x, corner.y};
}
