#include "arena.h"

#include <string.h>

/* What comes before the caller's bytes. It keeps them aligned as malloc's are. */
typedef union hm_arena_block {
    union hm_arena_block *next; /* in an arena */
    size_t bytes;               /* on the heap */
    double alignment[2];
} block_header;

enum {
    ARENA_BLOCK_BYTES = 16384,
    ARENA_ALIGNMENT = sizeof(double)
};

/* Under AddressSanitizer each array has its own block, so that overruns show and each can fail. */
#ifdef __SANITIZE_ADDRESS__
#define LARGEST_SHARING_BYTES 0
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define LARGEST_SHARING_BYTES 0
#endif
#endif
#ifndef LARGEST_SHARING_BYTES
#define LARGEST_SHARING_BYTES (ARENA_BLOCK_BYTES / 4)
#endif

/* Sizes that overflow become one that every allocator refuses. */
static size_t array_bytes(size_t count, size_t item_size) {
    const size_t too_many = SIZE_MAX / 2;
    return count > too_many / item_size ? too_many : count * item_size;
}

static char *new_block(hm_arena *arena, size_t bytes, hm_error *error) {
    block_header *block = hm_alloc(sizeof *block + bytes, error);
    if (!block) {
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return memset(block + 1, 0, bytes);
}

void *hm_arena_array(hm_arena *arena, size_t count, size_t item_size, hm_error *error) {
    size_t bytes = array_bytes(count ? count : 1, item_size);
    bytes = (bytes + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    if (bytes > LARGEST_SHARING_BYTES) {
        return new_block(arena, bytes, error);
    }
    if (bytes > arena->spare_bytes) {
        char *block = new_block(arena, ARENA_BLOCK_BYTES, error);
        if (!block) {
            return NULL;
        }
        arena->spare = block;
        arena->spare_bytes = ARENA_BLOCK_BYTES;
    }
    void *array = arena->spare;
    arena->spare += bytes;
    arena->spare_bytes -= bytes;
    return array;
}

char *hm_arena_text(hm_arena *arena, const char *text, size_t length, hm_error *error) {
    char *copy = hm_arena_array(arena, length + 1, 1, error);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void hm_arena_free(hm_arena *arena) {
    while (arena->blocks) {
        block_header *block = arena->blocks;
        arena->blocks = block->next;
        hm_free(block);
    }
    *arena = (hm_arena){0};
}

void *hm_list_add(hm_list *list, hm_arena *arena, size_t item_size, hm_error *error) {
    if (list->count == list->capacity) {
        int32_t capacity = list->capacity ? list->capacity * 2 : 2;
        void *items = hm_arena_array(arena, (size_t)capacity, item_size, error);
        if (!items) {
            return NULL;
        }
        if (list->count) {
            memcpy(items, list->items, (size_t)list->count * item_size);
        }
        list->items = items;
        list->capacity = capacity;
    }
    return (char *)list->items + (size_t)list->count++ * item_size;
}

void *hm_heap_alloc(size_t bytes) {
    block_header *header = hm_alloc(sizeof *header + array_bytes(bytes, 1), NULL);
    if (!header) {
        return NULL;
    }
    header->bytes = bytes;
    return header + 1;
}

void *hm_heap_resize(void *block, size_t bytes) {
    void *resized = hm_heap_alloc(bytes);
    if (resized && block) {
        size_t old_bytes = ((block_header *)block - 1)->bytes;
        memcpy(resized, block, old_bytes < bytes ? old_bytes : bytes);
        hm_heap_free(block);
    }
    return resized;
}

void hm_heap_free(void *block) {
    if (block) {
        hm_free((block_header *)block - 1);
    }
}
