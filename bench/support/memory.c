#include "support/harness.h"

#include <stdlib.h>

/* Stands before each block that the counting allocator gives. */
typedef union {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *allocate_counted(void *held, size_t bytes) {
    block_header *header = malloc(sizeof *header + bytes);
    if (!header) {
        return NULL;
    }
    header->bytes = bytes;
    *(size_t *)held += bytes;
    return header + 1;
}

static void release_counted(void *held, void *block) {
    block_header *header = (block_header *)block - 1;
    *(size_t *)held -= header->bytes;
    free(header);
}

static size_t bytes_held;

void bench_count_memory(bool on) {
    hm_allocator counting = {sizeof counting, allocate_counted, release_counted, &bytes_held};
    hm_set_allocator(on ? &counting : NULL, NULL);
}

size_t bench_bytes_held(void) {
    return bytes_held;
}
