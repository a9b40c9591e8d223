/* Shapes as queries, scenes and flags write them. */
#include "placement.h"
#include "query.h"

#include <string.h>

#define KINDS PLAIN_KINDS " pixels image atlas map group"
#define MAP_KEYS "layer object solid one_way class property value invert"
#define EXTRAS "holes threshold key grid cell margin spacing frame " MAP_KEYS

typedef struct kind kind;
typedef hm_shape *shape_reader(hm_reader *reader, const kind *of, const hm_node *object,
                               hm_failure *why);

struct kind {
    const char *name;
    const char *extras; /* the other keys that it takes, beside a hm_placement */
    shape_reader *read;
    int32_t plain;    /* the HM_KIND of a shape that is a list of numbers */
    size_t count;     /* how many */
    const char *form; /* and what they mean */
};

static hm_shape *read_plain_shape(hm_reader *reader, const kind *of, const hm_node *object,
                                  hm_failure *why) {
    (void)reader;
    double n[5] = {0};
    if (!hm_field_numbers(object, of->name, of->form, n, of->count, why)) {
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

static bool read_ring(const hm_node *ring, hm_vec *corners, hm_failure *why) {
    if (!is_array(ring)) {
        return hm_reject(why, "must be a list of corners, [[x, y], ...]");
    }
    size_t i = 0;
    for (const hm_node *corner = ring->first; corner; corner = corner->next) {
        double n[2];
        if (!hm_numbers_of(corner, n, 2)) {
            return hm_reject(why, "corner %zu must be 2 numbers, [x, y]", i);
        }
        corners[i++] = (hm_vec){n[0], n[1]};
    }
    return true;
}

static bool read_rings(const hm_node *outline, const hm_node *holes, hm_vec *corners, size_t *sizes,
                       hm_failure *why) {
    if (!read_ring(outline, corners, why)) {
        return hm_reject_in(why, "polygon");
    }
    if (holes && !is_array(holes)) {
        return hm_reject(why, "\"holes\" must be a list of rings, [[[x, y], ...], ...]");
    }
    sizes[0] = hm_array_size(outline);
    size_t i = 0;
    for (const hm_node *hole = holes ? holes->first : NULL; hole; hole = hole->next, i++) {
        corners += sizes[i];
        sizes[i + 1] = hm_array_size(hole);
        if (!read_ring(hole, corners, why)) {
            return hm_reject_in(why, "holes[%zu]", i);
        }
    }
    return true;
}

/* Room for `count` items, and never NULL for none. */
static void *new_array(size_t count, size_t item_size, hm_failure *why) {
    return hm_alloc((count + 1) * item_size, &why->library);
}

static hm_shape *read_polygon(hm_reader *reader, const kind *of, const hm_node *object,
                              hm_failure *why) {
    (void)reader;
    const hm_node *outline = hm_node_get(object, of->name);
    const hm_node *holes = hm_node_get(object, "holes");
    size_t ring_count = 1 + hm_array_size(holes);
    size_t corner_count = hm_array_size(outline);
    for (const hm_node *hole = holes ? holes->first : NULL; hole; hole = hole->next) {
        corner_count += hm_array_size(hole);
    }
    hm_vec *corners = new_array(corner_count, sizeof *corners, why);
    size_t *sizes = corners ? new_array(ring_count, sizeof *sizes, why) : NULL;
    hm_shape *shape = sizes && read_rings(outline, holes, corners, sizes, why)
                          ? hm_polygon_with_holes(corners, sizes, ring_count, &why->library)
                          : NULL;
    hm_free(corners);
    hm_free(sizes);
    return shape;
}

static bool check_rows(const hm_node *rows, size_t width, hm_failure *why) {
    if (!is_array(rows)) {
        return hm_reject(why, "must be a list of rows, such as [\"..#\", \"###\"]");
    }
    size_t y = 0;
    for (const hm_node *item = rows->first; item; item = item->next, y++) {
        const char *row = text_of(item);
        if (!row || row[strspn(row, ".#")]) {
            return hm_reject(why, "row %zu must be a string of # for solid and . for clear", y);
        }
        if (strlen(row) != width) {
            return hm_reject(why, "row %zu is %zu wide, but row 0 is %zu", y, strlen(row), width);
        }
    }
    return (width <= HM_MAX_SIDE && y <= HM_MAX_SIDE) ||
           hm_reject(why, "more than the limit of %d pixels a side", HM_MAX_SIDE);
}

static hm_shape *read_pixels(hm_reader *reader, const kind *of, const hm_node *object,
                             hm_failure *why) {
    (void)reader;
    const hm_node *rows = hm_node_get(object, of->name);
    size_t width = rows->first ? strlen(rows->first->text) : 0;
    size_t height = hm_array_size(rows);
    if (!check_rows(rows, width, why)) {
        hm_reject_in(why, "pixels");
        return NULL;
    }
    uint8_t *alpha = new_array(width * height, 1, why);
    if (!alpha) {
        return NULL;
    }
    uint8_t *out = alpha;
    for (const hm_node *row = rows->first; row; row = row->next) {
        for (size_t x = 0; x < width; x++) {
            *out++ = row->text[x] == '#' ? 255 : 0;
        }
    }
    hm_pixels pixels = {alpha, (int32_t)width, (int32_t)height, 0, HM_PIXELS_ALPHA};
    hm_shape *shape = hm_mask_from_pixels(&pixels, NULL, &why->library);
    hm_free(alpha);
    return shape;
}

static hm_shape *read_file(hm_reader *reader, const kind *of, const hm_node *object,
                           hm_failure *why) {
    return hm_file_shape_read(reader, of->name, object, why);
}

static hm_shape *read_group(hm_reader *reader, const kind *of, const hm_node *object,
                            hm_failure *why) {
    const hm_node *list = hm_node_get(object, of->name);
    if (!is_array(list)) {
        hm_reject(why, "\"group\" must be a list of shapes");
        return NULL;
    }
    hm_shape **members = new_array(hm_array_size(list), sizeof *members, why);
    hm_pose *poses = members ? new_array(hm_array_size(list), sizeof *poses, why) : NULL;
    bool ok = poses != NULL;
    size_t count = 0;
    for (const hm_node *item = list->first; ok && item; item = item->next, count++) {
        hm_figure member = {0};
        ok = hm_figure_read(reader, item, &member, why) || hm_reject_in(why, "group[%zu]", count);
        members[count] = member.shape;
        poses[count] = member.pose;
    }
    hm_shape *shape =
        ok ? hm_group((const hm_shape *const *)members, poses, count, &why->library) : NULL;
    while (count > 0) {
        hm_shape_release(members[--count]);
    }
    hm_free((void *)members);
    hm_free(poses);
    return shape;
}

static const kind kinds[] = {
    {"point", "", read_plain_shape, HM_KIND_POINT, 2, "[x, y]"},
    {"segment", "", read_plain_shape, HM_KIND_SEGMENT, 4, "[x1, y1, x2, y2]"},
    {"circle", "", read_plain_shape, HM_KIND_CIRCLE, 3, "[x, y, radius]"},
    {"ellipse", "", read_plain_shape, HM_KIND_ELLIPSE, 4, "[x, y, x radius, y radius]"},
    {"capsule", "", read_plain_shape, HM_KIND_CAPSULE, 5, "[x1, y1, x2, y2, radius]"},
    {"rect", "", read_plain_shape, HM_KIND_RECT, 4, "[x, y, width, height]"},
    {.name = "polygon", "holes", read_polygon},
    {.name = "pixels", "", read_pixels},
    {.name = "image", "threshold key grid cell margin spacing frame", read_file},
    {.name = "atlas", "threshold key frame", read_file},
    {.name = "map", "threshold key " MAP_KEYS, read_file},
    {.name = "group", "", read_group},
};

static const kind *find_kind(const hm_node *object, hm_failure *why) {
    const kind *found = NULL;
    for (const kind *of = kinds; of < kinds + sizeof kinds / sizeof *kinds; of++) {
        if (!hm_node_get(object, of->name)) {
            continue;
        }
        if (found) {
            hm_reject(why, "\"%s\" and \"%s\" are two shapes; join them in a \"group\"",
                      found->name, of->name);
            return NULL;
        }
        found = of;
    }
    if (!found) {
        hm_reject(why, "no shape is given; use one of: " KINDS);
    }
    return found;
}

static bool check_extras(const hm_node *object, const kind *of, hm_failure *why) {
    for (const hm_node *field = object->first; field; field = field->next) {
        const char *key = field->name;
        if (hm_is_one_of(key, EXTRAS) && !hm_is_one_of(key, of->extras)) {
            return hm_reject(why, "\"%s\" does not go with \"%s\"", key, of->name);
        }
    }
    return true;
}

/* Whether the library takes this pose. Its yes/no calls would just say no. */
static bool figure_check(const hm_figure *placed, hm_failure *why) {
    hm_box bounds;
    return hm_shape_bounds(placed->shape, &placed->pose, &bounds, &why->library) ||
           !hm_library_failed(why);
}

bool hm_figure_read(hm_reader *reader, const hm_node *object, hm_figure *into, hm_failure *why) {
    into->shape = NULL;
    if (!hm_check_keys(object, KINDS " " PLACEMENT_KEYS " " EXTRAS, why)) {
        return false;
    }
    const kind *of = find_kind(object, why);
    hm_placement place = hm_placement_default();
    if (!of || !check_extras(object, of, why) || !hm_placement_read(object, &place, why)) {
        return false;
    }
    hm_figure read = {of->read(reader, of, object, why), hm_placement_pose(&place)};
    if (!read.shape || !figure_check(&read, why)) {
        hm_shape_release(read.shape);
        return false;
    }
    *into = read;
    return true;
}
