#define _CRT_SECURE_NO_WARNINGS /* NOLINT(bugprone-reserved-identifier): MSVC's own switch */
#include "file.h"

#include "arena.h"
#include "image.h"
#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

static bool is_slash(char byte) {
    return byte == '/' || byte == '\\';
}

/* The length of what no ".." can leave: "/", "//" or a drive such as "C:/". */
static size_t root_length(const char *path) {
    if (is_slash(path[0])) {
        return is_slash(path[1]) ? 2 : 1;
    }
    return path[0] && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !is_slash(path[length - 1])) {
        length--;
    }
    return length;
}

/* Drops each empty name, each ".", and each ".." with the name before it. */
static void tidy_path(char *path) {
    char *start = path + root_length(path);
    char *fixed = start; /* the end of the leading ".." names */
    char *end = start;
    for (const char *name = start; *name;) {
        size_t length = strcspn(name, "/");
        bool goes_up = length == 2 && name[0] == '.' && name[1] == '.';
        if (goes_up && end > fixed) {
            do {
                end--;
            } while (end > fixed && *end != '/');
        } else if (length > 1 || (length == 1 && *name != '.')) {
            if (end > start) {
                *end++ = '/';
            }
            memmove(end, name, length);
            end += length;
            fixed = goes_up ? end : fixed;
        }
        name += length + (name[length] == '/');
    }
    *end = '\0';
}

bool hm_path_resolve(hm_path *resolved, const char *from, const char *path, hm_error *error) {
    size_t folder = from && root_length(path) == 0 ? folder_length(from) : 0;
    size_t length = strlen(path);
    if (length == 0) {
        return fail_at(error, HM_ERROR_FILE, whole_file(NULL), "the path is empty");
    }
    if (folder + length >= sizeof resolved->text) {
        return fail_at(error, HM_ERROR_LIMIT, whole_file(path),
                       "the path is over the limit of %zu bytes", sizeof resolved->text - 1);
    }
    if (folder) {
        memcpy(resolved->text, from, folder);
    }
    memcpy(resolved->text + folder, path, length + 1);
    for (char *slash = strchr(resolved->text, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    tidy_path(resolved->text);
    return true;
}

bool hm_path_is_absolute(const char *path) {
    return root_length(path) > 0;
}

const char *hm_path_name(const char *path) {
    return path + folder_length(path);
}

const char *hm_path_extension(const char *path) {
    const char *dot = strrchr(hm_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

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

/* Also tries what Windows or macOS would have found: backslashes, accents that are spelled the
 * other way, and an extension in the other case. */
static FILE *open_file(const char *path, hm_error *error) {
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
    FILE *file = open_file(path, error);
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
