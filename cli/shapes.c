#include "shapes.h"

#include "fields.h"
#include "placement.h"

#include <stdlib.h>
#include <string.h>

#define KINDS PLAIN_KINDS " pixels image atlas map group"
#define EXTRAS "holes threshold key grid cell margin spacing frame layer solid"

typedef struct kind kind;
typedef hm_shape *shape_reader(library *files, const kind *of, json_t *object, failure *why);

struct kind {
    const char *name;
    const char *extras; /* the other keys that it takes, beside a placement */
    shape_reader *read;
    int32_t plain;    /* the HM_KIND of a shape that is a list of numbers */
    size_t count;     /* how many */
    const char *form; /* and what they mean */
};

static hm_shape *read_numbers(library *files, const kind *of, json_t *object, failure *why) {
    (void)files;
    double n[5] = {0};
    if (!field_numbers(object, of->name, of->form, n, of->count, why)) {
        return NULL;
    }
    switch (of->plain) {
    case HM_KIND_POINT:
        return hm_point(n[0], n[1], &why->library);
    case HM_KIND_SEGMENT:
        return hm_segment(n[0], n[1], n[2], n[3], &why->library);
    case HM_KIND_CIRCLE:
        return hm_circle(n[0], n[1], n[2], &why->library);
    case HM_KIND_ELLIPSE:
        return hm_ellipse(n[0], n[1], n[2], n[3], &why->library);
    case HM_KIND_CAPSULE:
        return hm_capsule(n[0], n[1], n[2], n[3], n[4], &why->library);
    default:
        return hm_rect(n[0], n[1], n[2], n[3], &why->library);
    }
}

static bool read_ring(const json_t *ring, hm_vec *corners, failure *why) {
    if (!json_is_array(ring)) {
        return fail(why, "must be a list of corners, [[x, y], ...]");
    }
    for (size_t i = 0; i < json_array_size(ring); i++) {
        double n[2];
        if (!numbers_of(json_array_get(ring, i), n, 2)) {
            return fail(why, "corner %zu must be 2 numbers, [x, y]", i);
        }
        corners[i] = (hm_vec){n[0], n[1]};
    }
    return true;
}

static bool read_rings(const json_t *outline, const json_t *holes, hm_vec *corners, size_t *sizes,
                       failure *why) {
    if (!read_ring(outline, corners, why)) {
        return fail_in(why, "polygon");
    }
    if (holes && !json_is_array(holes)) {
        return fail(why, "\"holes\" must be a list of rings, [[[x, y], ...], ...]");
    }
    sizes[0] = json_array_size(outline);
    for (size_t i = 0; i < json_array_size(holes); i++) {
        corners += sizes[i];
        sizes[i + 1] = json_array_size(json_array_get(holes, i));
        if (!read_ring(json_array_get(holes, i), corners, why)) {
            return fail_in(why, "holes[%zu]", i);
        }
    }
    return true;
}

static hm_shape *read_polygon(library *files, const kind *of, json_t *object, failure *why) {
    (void)files;
    const json_t *outline = json_object_get(object, of->name);
    const json_t *holes = json_object_get(object, "holes");
    size_t ring_count = 1 + json_array_size(holes);
    size_t corner_count = json_array_size(outline);
    for (size_t i = 0; i + 1 < ring_count; i++) {
        corner_count += json_array_size(json_array_get(holes, i));
    }
    hm_vec *corners = calloc(corner_count + 1, sizeof *corners);
    size_t *sizes = calloc(ring_count, sizeof *sizes);
    hm_shape *shape = NULL;
    if (!corners || !sizes) {
        fail_memory(why);
    } else if (read_rings(outline, holes, corners, sizes, why)) {
        shape = hm_polygon_with_holes(corners, sizes, ring_count, &why->library);
    }
    free(corners);
    free(sizes);
    return shape;
}

static bool check_rows(const json_t *rows, size_t width, failure *why) {
    if (!json_is_array(rows)) {
        return fail(why, "must be a list of rows, such as [\"..#\", \"###\"]");
    }
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        if (!row || row[strspn(row, ".#")]) {
            return fail(why, "row %zu must be a string of # for solid and . for clear", y);
        }
        if (strlen(row) != width) {
            return fail(why, "row %zu is %zu wide, but row 0 is %zu", y, strlen(row), width);
        }
    }
    return (width <= HM_MAX_SIDE && json_array_size(rows) <= HM_MAX_SIDE) ||
           fail(why, "more than the limit of %d pixels a side", HM_MAX_SIDE);
}

static hm_shape *read_pixels(library *files, const kind *of, json_t *object, failure *why) {
    (void)files;
    const json_t *rows = json_object_get(object, of->name);
    size_t width = json_string_length(json_array_get(rows, 0));
    size_t height = json_array_size(rows);
    if (!check_rows(rows, width, why)) {
        fail_in(why, "pixels");
        return NULL;
    }
    uint8_t *alpha = malloc(width * height + 1);
    if (!alpha) {
        fail_memory(why);
        return NULL;
    }
    for (size_t y = 0; y < height; y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        for (size_t x = 0; x < width; x++) {
            alpha[y * width + x] = row[x] == '#' ? 255 : 0;
        }
    }
    hm_pixels pixels = {alpha, (int32_t)width, (int32_t)height, 0, HM_PIXELS_ALPHA};
    hm_shape *shape = hm_mask_from_pixels(&pixels, NULL, &why->library);
    free(alpha);
    return shape;
}

static hm_shape *read_file(library *files, const kind *of, json_t *object, failure *why) {
    return library_shape(files, of->name, object, why);
}

static bool read_members(library *files, const json_t *list, hm_shape **members, hm_pose *poses,
                         failure *why) {
    if (!json_is_array(list)) {
        return fail(why, "\"group\" must be a list of shapes");
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        figure member;
        if (!figure_read(files, json_array_get(list, i), &member, why)) {
            return fail_in(why, "group[%zu]", i);
        }
        members[i] = member.shape;
        poses[i] = member.pose;
    }
    return true;
}

static hm_shape *read_group(library *files, const kind *of, json_t *object, failure *why) {
    const json_t *list = json_object_get(object, of->name);
    size_t count = json_array_size(list);
    hm_shape **members = calloc(count + 1, sizeof *members);
    hm_pose *poses = calloc(count + 1, sizeof *poses);
    hm_shape *shape = NULL;
    if (!members || !poses) {
        fail_memory(why);
    } else if (read_members(files, list, members, poses, why)) {
        shape = hm_group((const hm_shape *const *)members, poses, count, &why->library);
    }
    for (size_t i = 0; members && i < count; i++) {
        hm_shape_release(members[i]);
    }
    free(members);
    free(poses);
    return shape;
}

static const kind kinds[] = {
    {"point", "", read_numbers, HM_KIND_POINT, 2, "[x, y]"},
    {"segment", "", read_numbers, HM_KIND_SEGMENT, 4, "[x1, y1, x2, y2]"},
    {"circle", "", read_numbers, HM_KIND_CIRCLE, 3, "[x, y, radius]"},
    {"ellipse", "", read_numbers, HM_KIND_ELLIPSE, 4, "[x, y, x radius, y radius]"},
    {"capsule", "", read_numbers, HM_KIND_CAPSULE, 5, "[x1, y1, x2, y2, radius]"},
    {"rect", "", read_numbers, HM_KIND_RECT, 4, "[x, y, width, height]"},
    {.name = "polygon", "holes", read_polygon},
    {.name = "pixels", "", read_pixels},
    {.name = "image", "threshold key grid cell margin spacing frame", read_file},
    {.name = "atlas", "threshold key frame", read_file},
    {.name = "map", "threshold key layer solid", read_file},
    {.name = "group", "", read_group},
};

static const kind *find_kind(const json_t *object, failure *why) {
    const kind *found = NULL;
    for (const kind *of = kinds; of < kinds + sizeof kinds / sizeof *kinds; of++) {
        if (!has_field(object, of->name)) {
            continue;
        }
        if (found) {
            fail(why, "\"%s\" and \"%s\" are two shapes; join them in a \"group\"", found->name,
                 of->name);
            return NULL;
        }
        found = of;
    }
    if (!found) {
        fail(why, "no shape is given; use one of: " KINDS);
    }
    return found;
}

static bool check_extras(json_t *object, const kind *of, failure *why) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (is_one_of(key, EXTRAS) && !is_one_of(key, of->extras)) {
            return fail(why, "\"%s\" does not go with \"%s\"", key, of->name);
        }
    }
    return true;
}

/* Whether the library takes this pose. Its yes/no calls would just say no. */
static bool figure_check(const figure *placed, failure *why) {
    hm_box bounds;
    return hm_shape_bounds(placed->shape, &placed->pose, &bounds, &why->library) ||
           !library_failed(why);
}

figure figure_moved(const figure *placed, hm_vec move) {
    hm_pose shift = hm_pose_at(move.x, move.y);
    return (figure){placed->shape, hm_pose_compose(&shift, &placed->pose)};
}

bool figure_read(library *files, json_t *object, figure *into, failure *why) {
    into->shape = NULL;
    if (!check_keys(object, KINDS " " PLACEMENT_KEYS " " EXTRAS, why)) {
        return false;
    }
    const kind *of = find_kind(object, why);
    placement place = placement_default();
    if (!of || !check_extras(object, of, why) || !placement_read(object, &place, why)) {
        return false;
    }
    figure read = {of->read(files, of, object, why), placement_pose(&place)};
    if (!read.shape || !figure_check(&read, why)) {
        hm_shape_release(read.shape);
        return false;
    }
    *into = read;
    return true;
}
