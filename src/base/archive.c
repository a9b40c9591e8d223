#include "base/archive.h"

#include "base/error.h"
#include "base/pose.h"

#include <string.h>

#define ARCHIVE_MAGIC 0x4B534D48U /* "HMSK" */
#define ARCHIVE_VERSION 1
#define ARCHIVE_HEADER_BYTES 16
#define ARCHIVE_TRAILER_BYTES 8

bool hm_archive_require(hm_archive *archive, bool condition, const char *fault) {
    if (archive_reads(archive) && !condition && !archive->failed) {
        archive->failed = true;
        hm_report(archive->error, HM_ERROR_FORMAT, "bytes are damaged at byte %llu: %s",
                  (unsigned long long)archive->at, fault);
    }
    return !archive->failed;
}

bool hm_archive_succeeded(hm_archive *archive, bool success) {
    archive->failed |= !success;
    return !archive->failed;
}

uint8_t *hm_archive_block(hm_archive *archive, uint64_t count) {
    if (!hm_archive_require(archive, count <= archive->size - archive->at,
                            "a record runs past the end")) {
        return NULL;
    }
    archive->at += count;
    return archive->bytes ? archive->bytes + (archive->at - count) : NULL;
}

uint64_t hm_archive_stored_number(hm_archive *archive, uint64_t value, int bytes) {
    uint8_t *stored = hm_archive_block(archive, (uint64_t)bytes);
    if (archive_reads(archive)) {
        value = 0;
        for (int i = 0; stored && i < bytes; i++) {
            value |= (uint64_t)stored[i] << 8 * i;
        }
        return value;
    }
    for (int i = 0; stored && i < bytes; i++) {
        stored[i] = (uint8_t)(value >> 8 * i);
    }
    return value;
}

double hm_archive_double(hm_archive *archive, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = archive_u64(archive, bits);
    memcpy(&value, &bits, sizeof bits);
    return isfinite(value) || hm_archive_require(archive, false, "a number is not finite") ? value
                                                                                           : 0;
}

hm_vec hm_archive_vec(hm_archive *archive, hm_vec value) {
    value.x = hm_archive_double(archive, value.x);
    value.y = hm_archive_double(archive, value.y);
    return value;
}

hm_pose hm_archive_pose(hm_archive *archive, const hm_pose *value) {
    /* Poses are most of a checksum, and three short chains are quicker than one long one. */
    if (archive->mode == ARCHIVE_HASH) {
        uint64_t bits[6];
        memcpy(bits, value, sizeof bits);
        uint64_t linear = hash_step(hash_step(hash_step(1, bits[0]), bits[1]),
                                    hash_step(hash_step(2, bits[2]), bits[3]));
        archive_u64(archive, hash_step(linear, hash_step(hash_step(3, bits[4]), bits[5])));
        return *value;
    }
    hm_vec across = hm_archive_vec(archive, vec(value->a, value->b));
    hm_vec down = hm_archive_vec(archive, vec(value->c, value->d));
    hm_vec origin = hm_archive_vec(archive, pose_origin(value));
    hm_pose pose = {across.x, across.y, down.x, down.y, origin.x, origin.y};
    hm_archive_require(archive, pose_in_range(&pose), "a pose is out of range");
    return pose;
}

uint32_t hm_archive_count(hm_archive *archive, size_t count, uint64_t item_bytes) {
    uint32_t stored = archive_u32(archive, (uint32_t)count);
    return hm_archive_require(archive, stored * item_bytes <= archive->size - archive->at,
                              "a list is longer than the bytes that are left")
               ? stored
               : 0;
}

/* FNV-1a, 64 bits. */
static uint64_t checksum_of_bytes(const uint8_t *bytes, uint64_t count) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (uint64_t i = 0; i < count; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    }
    return hash;
}

size_t hm_archive_write_file(archive_content content, void (*write)(hm_archive *, const void *),
                             const void *context, void *bytes, size_t capacity, hm_error *error) {
    hm_archive archive = {.mode = ARCHIVE_MEASURE, .error = error};
    write(&archive, context);
    uint64_t size = ARCHIVE_HEADER_BYTES + archive.at + ARCHIVE_TRAILER_BYTES;
    if (size > SIZE_MAX / 2) {
        hm_report(error, HM_ERROR_LIMIT, "it takes %llu bytes, more than this machine can hold",
                  (unsigned long long)size);
        return 0;
    }
    if (size <= capacity) {
        archive = (hm_archive){.mode = ARCHIVE_WRITE, .bytes = bytes, .size = size, .error = error};
        archive_u32(&archive, ARCHIVE_MAGIC);
        archive_number(&archive, ARCHIVE_VERSION, 2);
        archive_number(&archive, content, 2);
        archive_u64(&archive, size);
        write(&archive, context);
        archive_u64(&archive, checksum_of_bytes(bytes, archive.at));
    }
    return (size_t)size;
}

static bool check_archive_header(hm_archive *archive, archive_content content) {
    static const char *const content_names[] = {"something unknown", "a shape", "a world"};
    hm_error *error = archive->error;
    size_t size = (size_t)archive->size;
    if (size < ARCHIVE_HEADER_BYTES + ARCHIVE_TRAILER_BYTES) {
        return hm_fail(error, HM_ERROR_FORMAT, "bytes are cut off: there are only %zu", size);
    }
    if (archive_u32(archive, ARCHIVE_MAGIC) != ARCHIVE_MAGIC) {
        return hm_fail(error, HM_ERROR_FORMAT, "bytes are no hitmask shape or world");
    }
    int version = (int)archive_number(archive, 0, 2);
    if (version != ARCHIVE_VERSION) {
        return hm_fail(error, HM_ERROR_FORMAT,
                       "bytes are of format version %d, and hitmask %s reads version %d", version,
                       hm_version(), ARCHIVE_VERSION);
    }
    uint64_t held = archive_number(archive, 0, 2);
    if (held != (uint64_t)content) {
        return hm_fail(error, HM_ERROR_FORMAT, "bytes hold %s, not %s",
                       content_names[held <= HOLDS_WORLD ? held : 0], content_names[content]);
    }
    uint64_t stated = archive_u64(archive, 0);
    return stated == size ||
           hm_fail(error, HM_ERROR_FORMAT, "bytes are %s: there are %zu, and should be %llu",
                   stated > size ? "cut off" : "too long", size, (unsigned long long)stated);
}

bool hm_archive_open_file(hm_archive *archive, archive_content content, const void *bytes,
                          size_t size, hm_error *error) {
    *archive =
        (hm_archive){.mode = ARCHIVE_READ, .bytes = (uint8_t *)bytes, .size = size, .error = error};
    if ((size && !hm_check_given(bytes, "bytes", error)) ||
        !check_archive_header(archive, content)) {
        return false;
    }
    hm_archive trailer = *archive;
    trailer.at = archive->size -= ARCHIVE_TRAILER_BYTES;
    return archive_u64(&trailer, 0) == checksum_of_bytes(bytes, archive->size) ||
           hm_fail(error, HM_ERROR_FORMAT, "bytes are damaged: their checksum does not match");
}

bool hm_archive_close_file(hm_archive *archive) {
    return hm_archive_require(archive, archive->at == archive->size,
                              "there is more after the last record");
}
