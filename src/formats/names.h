/* Finding things by name, and suggesting the nearest name when that fails. */
#ifndef HM_FORMATS_NAMES_H
#define HM_FORMATS_NAMES_H

#include "arena.h"

/* A hash table in an arena. It borrows its names. All 0 is an empty one. */
typedef struct {
    struct hm_name_slot *slots;
    size_t count, capacity;
} hm_names;

uint64_t hm_hash_text(const char *text);
/* NULL for a name that is not there. */
void *hm_names_get(const hm_names *names, const char *name);
/* A name that is there already keeps its first value. */
bool hm_names_put(hm_names *names, hm_arena *arena, const char *name, void *value, hm_error *error);

/* An array of structs that each start with their name. */
typedef struct {
    const void *items;
    int32_t count;
    size_t item_size;
    const char *noun; /* what errors call an item */
    const char *path; /* the file that they are from */
} hm_named_items;

/* The first item of that name, or else an error that suggests the nearest. */
const void *hm_find_named(hm_named_items items, const char *name, hm_error *error);

#endif
