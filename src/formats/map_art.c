/* What is solid of each tile: its pixels or its collision shapes. */
#include "map_build.h"

/* A build carries on past what its host has yet to give, so as to ask for it all at once. */
static void pass_over_need(hm_builder *builder) {
    if (builder->error.code == HM_ERROR_NEEDS) {
        builder->error = (hm_error){0};
    }
}

/* NULL, and perhaps no error, for one that the host has yet to give. */
static const hm_pixels *load_image(hm_builder *builder, const hm_image_link *link) {
    hm_entry *source = link->source;
    const hm_pixels *image =
        hm_fetch_image(builder->map->reader, source, source->path, true, &builder->error);
    if (!image) {
        hm_blame(&builder->error, link->place);
        pass_over_need(builder);
    } else if (link->width > 0 && link->height > 0 &&
               (link->width != image->width || link->height != image->height)) {
        warn_building(
            builder, link->place,
            "the image %s is %d x %d, not the %d x %d that is declared; its own size is used",
            source->path, (int)image->width, (int)image->height, (int)link->width,
            (int)link->height);
    }
    return build_ok(builder) ? image : NULL;
}

static hm_shape *keyed_mask(hm_builder *builder, const hm_image_link *link, hm_region region,
                            bool use_key, uint32_t key) {
    hm_mask_options options = {.size = sizeof options,
                               .threshold = builder->options.threshold,
                               .use_key = use_key,
                               .key = key,
                               .region = region};
    hm_shape *mask =
        hm_fetch_mask(builder->map->reader, link->source, options, true, &builder->error);
    pass_over_need(builder);
    return mask;
}

/* The core takes one colour key, so the file's and the caller's make a mask each. */
static hm_shape *region_mask(hm_builder *builder, const hm_image_link *link, hm_region region) {
    const hm_layer_options *options = &builder->options;
    hm_shape *mask = keyed_mask(builder, link, region, link->keyed || options->use_key,
                                link->keyed ? link->key : options->key);
    if (!mask || !link->keyed || !options->use_key) {
        return mask;
    }
    hm_shape *other = keyed_mask(builder, link, region, true, options->key);
    hm_shape *both = other ? hm_mask_shared(mask, NULL, other, NULL, &builder->error) : NULL;
    hm_shape_release(mask);
    hm_shape_release(other);
    return both;
}

hm_shape *hm_build_image(hm_builder *builder, const hm_image_link *link) {
    const hm_pixels *image = load_image(builder, link);
    if (!image) {
        return NULL;
    }
    return builder->options.solid == HM_SOLID_PIXELS
               ? region_mask(builder, link, (hm_region){0, 0, image->width, image->height})
               : hm_rect(0, 0, image->width, image->height, &builder->error);
}

static int32_t clipped_length(int32_t start, int32_t length, int32_t whole) {
    return length > 0 && (whole <= 0 || length < whole - start) ? length : whole - start;
}

/* The part of an image of this size (0 if it is not known) that a collection's tile shows. */
static hm_region collection_region(hm_region stated, int32_t width, int32_t height) {
    return (hm_region){stated.x, stated.y, clipped_length(stated.x, stated.width, width),
                       clipped_length(stated.y, stated.height, height)};
}

/* Tiled counts the columns anew whenever it loads a sheet, which may have been widened. */
static int64_t sheet_columns(hm_builder *builder, const hm_tileset *set, const hm_pixels *image) {
    int64_t fitting = ((int64_t)image->width - set->margin + set->spacing) /
                      ((int64_t)set->tile_width + set->spacing);
    if (set->columns && set->columns != fitting) {
        warn_building(builder, set->place,
                      "the tileset declares %d columns, but its image has %d, which are used",
                      (int)set->columns, (int)fitting);
    }
    return fitting > 0 ? fitting : 1;
}

/* Where a tile lies in its image. False if that is outside it. */
static bool locate_tile(hm_builder *builder, hm_tile_ref tile, const hm_pixels *image,
                        hm_region *region) {
    const hm_tileset *set = tile.tileset;
    if (!set->image.source) {
        *region = collection_region(hm_tile_notes_of(tile)->region, image->width, image->height);
        return region->width > 0 && region->height > 0 && image->width > 0 && image->height > 0;
    }
    int64_t columns = sheet_columns(builder, set, image);
    int64_t x = set->margin + tile.id % columns * ((int64_t)set->tile_width + set->spacing);
    int64_t y = set->margin + tile.id / columns * ((int64_t)set->tile_height + set->spacing);
    if (x + set->tile_width > image->width || y + set->tile_height > image->height) {
        return false;
    }
    *region = (hm_region){(int32_t)x, (int32_t)y, set->tile_width, set->tile_height};
    return true;
}

/* A tile's image, or NULL and a warning. Tiled draws no art for such a tile either. */
static const hm_image_link *tile_image(hm_builder *builder, hm_tile_ref tile, hm_place user) {
    const hm_tile_notes *notes = hm_tile_notes_of(tile);
    if (tile.tileset->image.source) {
        return &tile.tileset->image;
    }
    if (notes && notes->image.source) {
        return &notes->image;
    }
    warn_building(builder, user, "tile %d is skipped: it has no image in its tileset, %s",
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
    if (!locate_tile(builder, tile, image, &region)) {
        warn_building(builder, user, "tile %d is skipped: it lies outside its image of %d x %d, %s",
                      (int)tile.id, (int)image->width, (int)image->height, link->source->path);
        return;
    }
    art->size = (hm_vec){region.width, region.height};
    art->shape = build_ok(builder) ? region_mask(builder, link, region) : NULL;
    /* Most tiles are full or clear, and those are quicker to test as a rectangle or as nothing. */
    int64_t solid = hm_mask_count(art->shape);
    if (solid == 0 || solid == (int64_t)region.width * region.height) {
        hm_shape_release(art->shape);
        art->shape = solid ? hm_rect(0, 0, region.width, region.height, &builder->error) : NULL;
    }
}

/* (0, 0) for a tile that has none. The size that a collection declares goes stale when the image is
 * redrawn, so it counts only where the image cannot be had. */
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
    const hm_pixels *image = load_image(builder, link);
    if (image) {
        region = collection_region(stated, image->width, image->height);
    } else if (region.width > 0 && region.height > 0 && !build_ok(builder) &&
               builder->error.code != HM_ERROR_MEMORY) {
        hm_error cause = builder->error;
        builder->error = (hm_error){0};
        warn_building(builder, whole_file(NULL), "%s; its declared size is used", cause.message);
    }
    return region.width > 0 && region.height > 0 ? (hm_vec){region.width, region.height}
                                                 : (hm_vec){0, 0};
}

static void build_shapes(hm_builder *builder, hm_tile_ref tile, hm_place user, hm_tile_art *art) {
    const hm_tile_notes *notes = hm_tile_notes_of(tile);
    if (!notes || notes->shape_count == 0) {
        return;
    }
    art->size = tile_size(builder, tile, user);
    if (art->size.x == 0) {
        return;
    }
    /* An isometric grid's cell lies at the bottom of the tile. */
    double grid_height = tile.tileset->isometric_height;
    double drop = grid_height > 0 ? art->size.y - grid_height : 0;
    hm_members_list members = {0};
    for (int32_t i = 0; i < notes->shape_count && build_ok(builder); i++) {
        if (!check_template(builder, &notes->shapes[i])) {
            break;
        }
        if (notes->shapes[i].about.kind == HM_OBJECT_TILE) {
            warn_building(builder, notes->shapes[i].place,
                          "a tile among collision shapes is skipped");
        }
        hm_pose pose;
        hm_shape *shape = hm_outline_shape(builder, &notes->shapes[i], &pose);
        pose.y += drop;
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

bool hm_check_tileset(hm_builder *builder, hm_tile_ref tile, hm_place user) {
    if (!tile.tileset) {
        return fail_at(&builder->error, HM_ERROR_FORMAT, user, "no tileset has tile %d",
                       (int)tile.id);
    }
    return !tile.tileset->absence ||
           fail_at(&builder->error, HM_ERROR_FILE, whole_file(NULL), "%s", tile.tileset->absence);
}

bool hm_is_whole_tile(const hm_builder *builder, hm_tile_ref tile) {
    if (builder->options.solid != HM_SOLID_SHAPES_OR_TILES) {
        return builder->options.solid == HM_SOLID_TILES;
    }
    const hm_tile_notes *notes = hm_tile_notes_of(tile);
    return !notes || notes->shape_count == 0;
}

bool hm_build_tile(hm_builder *builder, hm_tile_ref tile, hm_place user, hm_tile_art *art) {
    if (!hm_check_tileset(builder, tile, user)) {
        return false;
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
        } else if (hm_is_whole_tile(builder, tile)) {
            slot->size = tile_size(builder, tile, user);
        } else {
            build_shapes(builder, tile, user, slot);
        }
    }
    *art = *slot;
    return build_ok(builder);
}

void hm_release_tiles(hm_builder *builder) {
    hm_shape_release(builder->cell_outline);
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
