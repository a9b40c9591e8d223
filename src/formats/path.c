#include "path.h"

#include "report.h"

#include <string.h>

static bool is_slash(char byte) {
    return byte == '/' || byte == '\\';
}

/* The length of what no ".." can leave: "/", "//", a drive such as "C:/", or "https://host/". */
static size_t root_length(const char *path) {
    size_t scheme = strspn(path, "abcdefghijklmnopqrstuvwxyz");
    if (scheme > 1 && strncmp(path + scheme, "://", 3) == 0) {
        size_t host_end = scheme + 3 + strcspn(path + scheme + 3, "/");
        return host_end + (path[host_end] == '/');
    }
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
