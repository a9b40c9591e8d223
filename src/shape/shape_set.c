#include "shape/shape_set.h"

#include "base/alloc.h"

#include <string.h>

/* The entry that has the shape, or else the free one where it would go. */
static uint32_t *shape_set_entry(const hm_shape_set *set, const hm_shape *shape) {
    size_t at = (size_t)((uint64_t)(uintptr_t)shape * 0x9E3779B97F4A7C15U >> 32);
    for (;; at++) {
        uint32_t *entry = &set->table[at & (set->table_size - 1)];
        if (*entry == 0 || set->shapes[*entry - 1] == shape) {
            return entry;
        }
    }
}

static bool reserve_set_entry(hm_shape_set *set, hm_error *error) {
    if (!hm_reserve(&set->shapes, &set->capacity, set->count + 1, sizeof(const hm_shape *),
                    error)) {
        return false;
    }
    if (2 * set->count < set->table_size) {
        return true;
    }
    size_t size = set->table_size ? 2 * set->table_size : 16;
    uint32_t *table = hm_alloc_zeroed(size, sizeof *table, error);
    if (!table) {
        return false;
    }
    hm_free(set->table);
    set->table = table;
    set->table_size = size;
    for (size_t i = 0; i < set->count; i++) {
        *shape_set_entry(set, set->shapes[i]) = (uint32_t)i + 1;
    }
    return true;
}

bool hm_shape_set_add(hm_shape_set *set, const hm_shape *shape, bool only_changing,
                      hm_error *error) {
    if ((only_changing && !shape->may_change) || (set->count > 0 && *shape_set_entry(set, shape))) {
        return true;
    }
    for (int32_t i = 0; shape->form == FORM_GROUP && i < shape->as.group.count; i++) {
        if (!hm_shape_set_add(set, shape->as.group.members[i].shape, only_changing, error)) {
            return false;
        }
    }
    for (size_t i = 0; shape->form == FORM_TILES && i < shape->as.tiles.tile_count; i++) {
        if (!hm_shape_set_add(set, shape->as.tiles.tiles[i].shape, only_changing, error)) {
            return false;
        }
    }
    if (!reserve_set_entry(set, error)) {
        return false;
    }
    uint32_t *entry = shape_set_entry(set, shape);
    set->shapes[set->count++] = shape;
    *entry = (uint32_t)set->count;
    return true;
}

uint32_t hm_shape_set_index(const hm_shape_set *set, const hm_shape *shape) {
    return *shape_set_entry(set, shape) - 1;
}

void hm_shape_set_clear(hm_shape_set *set) {
    if (set->count > 0) {
        memset(set->table, 0, set->table_size * sizeof *set->table);
    }
    set->count = 0;
}

void hm_shape_set_free(hm_shape_set *set) {
    hm_free((void *)set->shapes);
    hm_free(set->table);
}
