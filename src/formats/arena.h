/* Memory for loaders: arenas that are freed at once, and a realloc for the libraries. */
#ifndef HM_FORMATS_ARENA_H
#define HM_FORMATS_ARENA_H

#include <hitmask/hitmask.h>

typedef struct {
    const uint8_t *data;
    size_t count;
} hm_bytes;

/* All 0 is an empty arena. */
typedef struct {
    union hm_arena_block *blocks;
    char *spare;
    size_t spare_bytes;
} hm_arena;

/* A zeroed array; never NULL for a count of 0. */
void *hm_arena_array(hm_arena *arena, size_t count, size_t item_size, hm_error *error);
/* A terminated copy of `length` bytes. */
char *hm_arena_text(hm_arena *arena, const char *text, size_t length, hm_error *error);
void hm_arena_free(hm_arena *arena);

/* A growing array in an arena. Its items move as it grows. All 0 is an empty list. */
typedef struct {
    void *items;
    int32_t count, capacity;
} hm_list;

/* A new, zeroed item at the end. */
void *hm_list_add(hm_list *list, hm_arena *arena, size_t item_size, hm_error *error);

/* malloc, realloc and free over the core's allocator. */
void *hm_heap_alloc(size_t bytes);
void *hm_heap_resize(void *block, size_t bytes);
void hm_heap_free(void *block);

#endif
