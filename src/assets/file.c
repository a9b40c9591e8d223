#define _CRT_SECURE_NO_WARNINGS /* NOLINT(bugprone-reserved-identifier): MSVC's own switch */
#include "file.h"

#include "image.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

static FILE *open_utf8(const char *path) {
#ifdef _WIN32
    wchar_t wide[sizeof(hm_path)];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, (int)sizeof(hm_path))) {
        return _wfopen(wide, L"rb");
    }
#endif
    return fopen(path, "rb");
}

/* Opens `path` with its extension in the case whose alphabet starts at `to`. */
static FILE *open_recased(hm_path *path, char from, char to) {
    for (char *at = path->text + (hm_path_extension(path->text) - path->text); *at; at++) {
        if (*at >= from && *at < from + 26) {
            *at = (char)(*at - from + to);
        }
    }
    return open_utf8(path->text);
}

static FILE *open_respelled(const char *path, bool joined) {
    hm_path respelled;
    hm_path_respell(&respelled, path, joined);
    return open_utf8(respelled.text);
}

FILE *hm_open_file(const char *path, hm_error *error) {
    FILE *file = open_utf8(path);
    int cause = errno;
    hm_path other;
    if (file || !hm_path_resolve(&other, NULL, path, error)) {
        return file;
    }
    file = open_utf8(other.text);
    file = file ? file : open_respelled(other.text, true);
    file = file ? file : open_respelled(other.text, false);
    file = file ? file : open_recased(&other, 'A', 'a');
    file = file ? file : open_recased(&other, 'a', 'A');
    if (!file) {
        hm_report_at(error, HM_ERROR_FILE, whole_file(path), "cannot be opened: %s",
                     strerror(cause));
    }
    return file;
}

bool hm_check_file_size(const char *path, size_t count, size_t limit, hm_error *error) {
    return count <= limit || fail_at(error, HM_ERROR_LIMIT, whole_file(path),
                                     "the file is over the limit of %zu MB", limit >> 20);
}

/* 0 where it cannot be known, as for a pipe, or for a folder, which fails at its first read. */
static size_t stated_size(FILE *file) {
    if (fseek(file, 0, SEEK_SET) != 0) {
        return 0;
    }
    long size = fgetc(file) != EOF && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    rewind(file);
    return size > 0 ? (size_t)size : 0;
}

static bool starts_like_image(FILE *file) {
    uint8_t start[32];
    size_t count = fread(start, 1, sizeof start, file);
    rewind(file);
    return hm_image_format((hm_bytes){start, count}) != NULL;
}

/* Leaves what it has read in `bytes`, also on failure. */
static bool read_stream(FILE *file, const char *path, size_t limit, hm_bytes *bytes,
                        hm_error *error) {
    size_t size = stated_size(file);
    /* A stream may never end, so it gets the lower limit. */
    limit = size && starts_like_image(file) ? limit : HM_MAX_TEXT_BYTES;
    while (hm_check_file_size(path, size, limit, error)) {
        uint8_t *data = hm_heap_resize((void *)bytes->data, size + 1);
        if (!data) {
            return fail_at(error, HM_ERROR_MEMORY, whole_file(path), "out of memory");
        }
        bytes->data = data;
        bytes->count += fread(data + bytes->count, 1, size + 1 - bytes->count, file);
        if (bytes->count <= size) {
            return !ferror(file) || fail_at(error, HM_ERROR_FILE, whole_file(path),
                                            "cannot be read: %s", strerror(errno));
        }
        size = size ? size * 2 : 65536;
    }
    return false;
}

bool hm_read_file(const char *path, size_t limit, hm_bytes *bytes, hm_error *error) {
    FILE *file = hm_open_file(path, error);
    if (!file) {
        return false;
    }
    *bytes = (hm_bytes){0};
    bool whole = read_stream(file, path, limit, bytes, error);
    (void)fclose(file);
    if (!whole) {
        hm_heap_free((void *)bytes->data);
    }
    return whole;
}
