/* libGDX's text format, in its old and its new syntax. */
#include "atlas.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *text; /* without the blanks round it, and not terminated */
    size_t length;
    const char *colon; /* NULL unless it is a field */
    hm_place place;
} gdx_line;

/* A region's fields, as the file has them. */
typedef struct {
    gdx_line name;
    int32_t bounds[4];  /* x, y, upright width and height */
    int32_t offsets[4]; /* from the left and from the bottom, then the canvas's size */
    int32_t degrees;    /* counter-clockwise */
    int32_t index;
} gdx_region;

static size_t without_end_blanks(const char *text, size_t length) {
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    return length;
}

/* Takes the next line off `*rest`. Lines end in LF, CRLF or CR. */
static gdx_line take_line(const char **rest, hm_place place) {
    const char *text = *rest + strspn(*rest, " \t");
    const char *end = text + strcspn(text, "\r\n");
    *rest = end + (end[0] == '\r');
    *rest += **rest == '\n';
    size_t length = without_end_blanks(text, (size_t)(end - text));
    return (gdx_line){text, length, memchr(text, ':', length), place};
}

static bool is_field(const gdx_line *line, const char *name) {
    size_t length =
        line->colon ? without_end_blanks(line->text, (size_t)(line->colon - line->text)) : 0;
    return length == strlen(name) && memcmp(line->text, name, length) == 0;
}

bool hm_is_gdx_atlas(const char *text) {
    while (*text) {
        gdx_line line = take_line(&text, whole_file(NULL));
        if (is_field(&line, "size") || is_field(&line, "bounds")) {
            return true;
        }
    }
    return false;
}

static void read_numbers(hm_loader *loader, const gdx_line *line, int32_t *numbers, int count) {
    const char *at = line->colon;
    const char *end = line->text + line->length;
    bool good = true;
    for (int i = 0; good && i < count; i++) {
        double number = 0;
        good = at < end && *at++ == (i ? ',' : ':') && hm_skip_blanks(at) < end &&
               hm_scan_number(&at, &number) && number == floor(number) &&
               fabs(number) <= HM_MAX_COORDINATE / 2;
        numbers[i] = good ? (int32_t)number : 0;
    }
    if (!good || at < end) {
        (void)damaged(loader, line->place, "expected %d whole number%s in \"%.*s\"", count,
                      count > 1 ? "s" : "", (int)line->length, line->text);
    }
}

static void read_rotation(hm_loader *loader, const gdx_line *line, int32_t *degrees) {
    const char *value = hm_skip_blanks(line->colon + 1);
    const char *end = line->text + line->length;
    if (end - value == 4 && memcmp(value, "true", 4) == 0) {
        *degrees = 90;
    } else if (end - value == 5 && memcmp(value, "false", 5) == 0) {
        *degrees = 0;
    } else {
        read_numbers(loader, line, degrees, 1);
    }
    if (*degrees % 90 != 0) {
        (void)damaged(loader, line->place, "a rotation of %d degrees is no quarter turn",
                      (int)*degrees);
    }
}

static void read_field(hm_loader *loader, const gdx_line *line, gdx_region *region) {
    const struct {
        const char *name;
        int32_t *numbers;
        int count;
    } fields[] = {
        {"bounds", region->bounds, 4},   {"xy", region->bounds, 2},
        {"size", region->bounds + 2, 2}, {"offsets", region->offsets, 4},
        {"offset", region->offsets, 2},  {"orig", region->offsets + 2, 2},
        {"index", &region->index, 1},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (is_field(line, fields[i].name)) {
            read_numbers(loader, line, fields[i].numbers, fields[i].count);
        }
    }
    if (is_field(line, "rotate")) {
        read_rotation(loader, line, &region->degrees);
    }
}

/* The line, and then "_index" if the index is not negative. */
static const char *line_as_name(hm_loader *loader, const gdx_line *line, int32_t index) {
    const size_t index_room = 16;
    char *name = hm_arena_array(&loader->scratch, line->length + index_room, 1, load_error(loader));
    if (!name) {
        return "";
    }
    memcpy(name, line->text, line->length);
    if (index >= 0) {
        (void)snprintf(name + line->length, index_room, "_%d", (int)index);
    }
    return name;
}

static void add_region(hm_atlas_reader *reader, const gdx_region *region) {
    static const int32_t stored[] = {HM_STORED_UPRIGHT, HM_STORED_COUNTERCLOCKWISE,
                                     HM_STORED_HALF_TURN, HM_STORED_CLOCKWISE};
    const int32_t *bounds = region->bounds;
    const int32_t *offsets = region->offsets;
    bool has_canvas = offsets[2] || offsets[3];
    hm_frame frame = {.name = line_as_name(reader->loader, &region->name, region->index)};
    frame.stored = stored[(region->degrees / 90 % 4 + 4) % 4];
    frame.region =
        turned_size((hm_region){bounds[0], bounds[1], bounds[2], bounds[3]}, frame.stored);
    frame.width = has_canvas ? offsets[2] : bounds[2];
    frame.height = has_canvas ? offsets[3] : bounds[3];
    frame.offset_x = offsets[0];
    frame.offset_y = frame.height - bounds[3] - offsets[1];
    if (hm_atlas_add_frame(reader, region->name.place, frame) && region->index >= 0) {
        hm_atlas_number_frame(reader, region->name.length, region->index);
    }
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; count++) {
        take_line(&text, whole_file(NULL));
    }
    return count;
}

static size_t count_pages(const char *text) {
    size_t count = 0;
    for (bool on_page = false; *text;) {
        gdx_line line = take_line(&text, whole_file(NULL));
        if (!line.colon) {
            count += !on_page && line.length > 0;
            on_page = line.length > 0;
        }
    }
    return count;
}

static void check_page_size(hm_atlas_reader *reader, const gdx_line *line) {
    const char *at = line->colon + 1;
    hm_vec size;
    if (hm_scan_number(&at, &size.x) && *at++ == ',' && hm_scan_number(&at, &size.y)) {
        hm_atlas_check_page_size(reader, line->place, size);
    }
}

void hm_read_gdx_atlas(hm_atlas_reader *reader, const hm_node *root) {
    hm_loader *loader = reader->loader;
    const char *rest = root->text;
    gdx_region region = {0};
    bool on_page = false;
    size_t page_count = count_pages(rest);
    hm_check_document_size(loader, whole_file(root->place.path), 0, count_lines(rest));
    for (hm_place place = root->place; load_ok(loader) && (*rest || region.name.text);
         place.line++) {
        gdx_line line = take_line(&rest, place);
        if (line.colon) {
            /* The fields before a page's first region are the page's. */
            if (region.name.text) {
                read_field(loader, &line, &region);
            } else if (on_page && is_field(&line, "size")) {
                check_page_size(reader, &line);
            }
            continue;
        }
        if (region.name.text) {
            add_region(reader, &region);
        }
        region = (gdx_region){.index = -1};
        if (line.length == 0) {
            on_page = false;
        } else if (on_page) {
            region.name = line;
        } else {
            on_page =
                hm_atlas_open_page(reader, place, line_as_name(loader, &line, -1), page_count == 1);
        }
    }
    hm_atlas_index_frames(reader);
}
