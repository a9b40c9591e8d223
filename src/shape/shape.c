/* A shape's life, and what every form can tell about itself. */
#include "shape/shape.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/simd.h"

#include <string.h>

static size_t shape_bytes(shape_form form) {
    static const size_t form_bytes[FORM_COUNT] = {[FORM_CONVEX] = sizeof(hm_convex) +
                                                                  HM_MAX_GEOMETRY * sizeof(double),
                                                  [FORM_PARTS] = sizeof(hm_parts),
                                                  [FORM_MASK] = sizeof(hm_mask),
                                                  [FORM_GROUP] = sizeof(hm_members),
                                                  [FORM_TILES] = sizeof(hm_tile_grid)};
    return offsetof(hm_shape, as) + form_bytes[form];
}

hm_shape *hm_shape_new(shape_form form, int32_t kind, hm_error *error) {
    simd_settle();
    hm_shape *shape = hm_alloc_zeroed(1, shape_bytes(form), error);
    if (shape) {
        shape->form = (uint8_t)form;
        shape->kind = (uint8_t)kind;
        shape->box = aabb_none();
        shape->references = 1;
    }
    return shape;
}

void hm_shape_init_convex(hm_shape *shape, const hm_convex *convex, int32_t kind) {
    memset(shape, 0, offsetof(hm_shape, box));
    shape->references = 1;
    shape->form = FORM_CONVEX;
    shape->kind = (uint8_t)kind;
    shape->is_convex = true;
    shape->has_thin = convex_is_thin(convex);
    shape->box = hm_convex_bounds(convex);
    shape->as.convex = *convex;
}

void hm_shape_copy_shallow(hm_shape *copy, const hm_shape *shape) {
    const size_t start = offsetof(hm_shape, form);
    memcpy((char *)copy + start, (const char *)shape + start, shape_bytes(shape->form) - start);
}

hm_shape *hm_shape_from_convex(const hm_convex *convex, int32_t kind, hm_error *error) {
    hm_shape *shape = hm_shape_new(FORM_CONVEX, kind, error);
    if (shape) {
        hm_shape_init_convex(shape, convex, kind);
    }
    return shape;
}

hm_shape *hm_shape_from_bitmap(hm_bitmap *bitmap, bool editable, hm_error *error) {
    hm_shape *shape = hm_shape_new(FORM_MASK, HM_KIND_MASK, error);
    if (!shape) {
        hm_bitmap_free(bitmap);
        return NULL;
    }
    shape->as.mask.bitmap = *bitmap;
    shape->editable = shape->may_change = editable;
    if (!hm_mask_finish(&shape->as.mask, editable, error)) {
        hm_shape_release(shape);
        return NULL;
    }
    hm_region solid = shape->as.mask.solid;
    if (solid.width > 0 && solid.height > 0) {
        shape->box = (hm_aabb){{solid.x, solid.y}, {solid.x + solid.width, solid.y + solid.height}};
    }
    return shape;
}

bool hm_shape_inherit(hm_shape *holder, const hm_shape *member, hm_error *error) {
    if (member->nesting >= HM_MAX_NESTING) {
        return hm_fail(error, HM_ERROR_LIMIT, "groups are nested deeper than the limit of %d",
                       HM_MAX_NESTING);
    }
    holder->nesting = (uint8_t)max_int(holder->nesting, member->nesting + 1);
    holder->may_change |= member->may_change;
    holder->has_thin |= member->has_thin;
    holder->has_one_way |= member->has_one_way;
    holder->self_overlaps |= member->self_overlaps;
    return true;
}

hm_shape *hm_shape_retain(const hm_shape *shape) {
    hm_shape *counted = (hm_shape *)shape;
    if (counted) {
        counter_raise(&counted->references);
    }
    return counted;
}

static void free_members(hm_members *group) {
    for (int32_t i = 0; i < group->count; i++) {
        hm_shape_release(group->members[i].shape);
    }
    hm_free(group->members);
    hm_free(group->tree);
}

static void free_parts(hm_parts *parts) {
    hm_free(parts->parts);
    hm_free(parts->tree);
    hm_free(parts->corners);
    hm_free(parts->ring_sizes);
}

static void free_tile_grid(hm_tile_grid *grid) {
    for (size_t i = 0; i < grid->tile_count; i++) {
        hm_shape_release((hm_shape *)grid->tiles[i].shape);
    }
    hm_shape_release(grid->whole_cell);
    hm_free(grid->tiles);
    hm_free(grid->cells);
    hm_free(grid->variants);
    hm_free(grid->id_table);
    hm_free(grid->art_words);
    hm_bitmap_free(&grid->occupied);
    hm_bitmap_free(&grid->whole);
    hm_bitmap_free(&grid->whole_two_way);
}

void hm_shape_release(hm_shape *shape) {
    if (!shape || counter_lower(&shape->references) > 0) {
        return;
    }
    if (shape->form == FORM_PARTS) {
        free_parts(&shape->as.parts);
    } else if (shape->form == FORM_MASK) {
        hm_mask_free(&shape->as.mask);
    } else if (shape->form == FORM_GROUP) {
        free_members(&shape->as.group);
    } else if (shape->form == FORM_TILES) {
        free_tile_grid(&shape->as.tiles);
    }
    hm_free(shape);
}

int32_t hm_shape_kind(const hm_shape *shape) {
    return shape ? shape->kind : 0;
}

bool hm_shape_is_editable(const hm_shape *shape) {
    return shape && shape->editable;
}
