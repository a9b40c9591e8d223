/* A stream of little-endian numbers that is written, read or hashed. One function for each record
 * serves all three, so the writer, the reader and the checksum cannot drift apart. */
#ifndef HM_BASE_ARCHIVE_H
#define HM_BASE_ARCHIVE_H

#include "base/vec.h"

typedef enum {
    ARCHIVE_MEASURE, /* only counts the bytes */
    ARCHIVE_WRITE,
    ARCHIVE_READ,
    ARCHIVE_HASH
} archive_mode;

typedef struct {
    archive_mode mode;
    uint8_t *bytes;
    uint64_t size, at;
    uint64_t hash;
    bool failed; /* after this, reading gives 0 */
    hm_error *error;
} hm_archive;

/* What a file of bytes holds. */
typedef enum {
    HOLDS_SHAPE = 1,
    HOLDS_WORLD = 2
} archive_content;

/* A bijection in each argument, so one changed value always changes the result. */
static inline uint64_t hash_step(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static inline bool archive_reads(const hm_archive *archive) {
    return archive->mode == ARCHIVE_READ;
}

/* When reading, fails with `fault` unless the condition holds. False once it has failed. */
bool hm_archive_require(hm_archive *archive, bool condition, const char *fault);

uint64_t hm_archive_stored_number(hm_archive *archive, uint64_t value, int bytes);

/* Each of these returns the value that it read, or else the one that it was given. */
static inline uint64_t archive_number(hm_archive *archive, uint64_t value, int bytes) {
    if (archive->mode != ARCHIVE_HASH) {
        return hm_archive_stored_number(archive, value, bytes);
    }
    archive->hash = hash_step(archive->hash, value);
    return value;
}

static inline uint64_t archive_u64(hm_archive *archive, uint64_t value) {
    return archive_number(archive, value, 8);
}

static inline uint32_t archive_u32(hm_archive *archive, uint32_t value) {
    return (uint32_t)archive_number(archive, value, 4);
}

static inline bool hm_archive_bool(hm_archive *archive, bool value) {
    uint64_t stored = archive_number(archive, value, 1);
    return stored <= 1 ? stored : hm_archive_require(archive, false, "a flag is neither 0 nor 1");
}

/* It must be finite. */
double hm_archive_double(hm_archive *archive, double value);
hm_vec hm_archive_vec(hm_archive *archive, hm_vec value);
/* It must be in range. */
hm_pose hm_archive_pose(hm_archive *archive, const hm_pose *value);
/* The length of a list. Its items, of at least `item_bytes` each, must fit in what is left to read,
 * so that damaged bytes cannot ask for much memory. */
uint32_t hm_archive_count(hm_archive *archive, size_t count, uint64_t item_bytes);

/* Steps over raw bytes, and gives them if they are to be read or written. */
uint8_t *hm_archive_block(hm_archive *archive, uint64_t count);
/* For a call that has already reported its own failure. */
bool hm_archive_succeeded(hm_archive *archive, bool success);

/* Makes a file: a header, what `write` archives, and a checksum. It returns the size, and writes
 * only if that fits. */
size_t hm_archive_write_file(archive_content content, void (*write)(hm_archive *, const void *),
                             const void *context, void *bytes, size_t capacity, hm_error *error);
/* Checks a file's header and checksum, and starts reading what lies between them. */
bool hm_archive_open_file(hm_archive *archive, archive_content content, const void *bytes,
                          size_t size, hm_error *error);
/* False unless all of it was read without a fault. */
bool hm_archive_close_file(hm_archive *archive);

#endif
