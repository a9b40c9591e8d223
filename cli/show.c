#include "show.h"

#include "output.h"
#include "stage.h"

#include <string.h>

static void print_field(const json_t *entry, const char *key) {
    print_name(stdout, json_string_value(json_object_get(entry, key)));
}

static void end_with_bounds(const json_t *entry) {
    double box[4];
    if (json_unpack(json_object_get(entry, "bounds"), "[FFFF]", box, box + 1, box + 2, box + 3) ==
        0) {
        print_words(", within # x # at (#, #)", (double[]){box[2], box[3], box[0], box[1]});
    }
    fputs("\n", stdout);
}

static void print_frame(const json_t *entry) {
    char digits[16];
    fputs(has_field(entry, "frame") ? "  frame " : "  mask", stdout);
    print_name(stdout, frame_label(entry, digits));
    print_words(": # x #, # solid",
                (double[]){number_at(entry, "width"), number_at(entry, "height"),
                           number_at(entry, "pixels")});
    end_with_bounds(entry);
}

static void print_counted(const char *what, const json_t *entry, const char *plural) {
    const json_t *count = json_object_get(entry, plural);
    printf("  %s ", what);
    print_field(entry, has_field(entry, "path") ? "path" : "name");
    printf(": %s %.0f", plural,
           json_is_array(count) ? (double)json_array_size(count) : json_number_value(count));
    end_with_bounds(entry);
}

static void print_animation(const json_t *entry) {
    print_counted("animation", entry, "frames");
}

static void print_slice(const json_t *entry) {
    print_counted("slice", entry, "keys");
}

static void print_layer(const json_t *entry) {
    print_counted("layer", entry,
                  has_field(entry, "tiles")     ? "tiles"
                  : has_field(entry, "objects") ? "objects"
                                                : "images");
}

/* A tileset has hundreds of solid frames, and their warnings would bury the list. The reader's come
 * first, and are all printed. */
static void print_warnings(const json_t *warnings, size_t from_reader) {
    const size_t most = from_reader + 5;
    size_t count = json_array_size(warnings);
    fflush(stdout);
    for (size_t i = 0; i < count && i < most; i++) {
        fputs("hitmask: warning: ", stderr);
        print_name(stderr, json_string_value(json_array_get(warnings, i)));
        fputs("\n", stderr);
    }
    if (count > most) {
        fprintf(stderr, "hitmask: and %zu more; --json lists every warning\n", count - most);
    }
}

static void print_each(const json_t *report, const char *key, void (*print)(const json_t *)) {
    const json_t *list = json_object_get(report, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        print(json_array_get(list, i));
    }
}

static void print_report(const json_t *report) {
    print_field(report, "file");
    fputs(": ", stdout);
    print_field(report, "kind");
    const char *orientation = json_string_value(json_object_get(report, "orientation"));
    if (orientation && strcmp(orientation, "orthogonal") != 0) {
        printf(", %s", orientation);
    }
    double cell[2];
    if (json_unpack(json_object_get(report, "cell"), "[FF]", cell, cell + 1) == 0) {
        print_words(", with cells of # x #", cell);
    }
    fputs("\n", stdout);
    print_each(report, "frames", print_frame);
    print_each(report, "animations", print_animation);
    print_each(report, "slices", print_slice);
    print_each(report, "layers", print_layer);
}

/* Whether any pixel of a square is solid, so that thin parts survive shrinking. */
static bool any_solid(const hm_shape *mask, int32_t left, int32_t top, int32_t side) {
    for (int32_t y = top; y < top + side; y++) {
        for (int32_t x = left; x < left + side; x++) {
            if (hm_mask_get(mask, x, y)) {
                return true;
            }
        }
    }
    return false;
}

/* Each character shows two squares, one above the other. */
static void print_mask(const hm_shape *mask) {
    const int32_t most_squares = 76;
    const char *const blocks[] = {"\xC2\xB7", "\xE2\x96\x80", "\xE2\x96\x84", "\xE2\x96\x88"};
    int32_t width = hm_mask_width(mask);
    int32_t height = hm_mask_height(mask);
    int32_t side = ((width > height ? width : height) - 1) / most_squares + 1;
    for (int32_t y = 0; y < height; y += 2 * side) {
        fputs("  ", stdout);
        for (int32_t x = 0; x < width; x += side) {
            fputs(blocks[any_solid(mask, x, y, side) + 2 * any_solid(mask, x, y + side, side)],
                  stdout);
        }
        fputs("\n", stdout);
    }
}

static bool sketch(frame_list *list, hm_failure *why) {
    hm_figure mask;
    json_t *entry = frame_list_get(list, 0, &mask, why);
    bool ok = entry != NULL;
    if (ok) {
        print_mask(mask.shape);
    }
    hm_shape_release(mask.shape);
    json_decref(entry);
    return ok;
}

static bool add_reader_warnings(const hm_assets *files, json_t *warnings, hm_failure *why) {
    for (int32_t i = 0; i < hm_assets_warning_count(files); i++) {
        if (json_array_insert_new(warnings, (size_t)i, text_json(hm_assets_warning(files, i))) !=
            0) {
            return hm_reject_memory(why);
        }
    }
    return true;
}

/* What an atlas or a map says, for which no shape is made. */
static bool describe(const frame_list *list, json_t *report, hm_failure *why) {
    hm_reader *reader = &list->files->reader;
    if (hm_node_get(list->source, "image")) {
        return hm_reject(why, "%s is an image; --describe needs an atlas or a map", list->path);
    }
    const hm_node *tree = hm_node_get(list->source, "map")
                              ? hm_reader_describe_map(reader, list->path, &why->library)
                              : hm_reader_describe_atlas(reader, list->path, &why->library);
    return tree && put(report, "description", node_json(tree), why);
}

static bool inspect(frame_list *list, const arguments *given, json_t *report, hm_failure *why) {
    if (has_option(given, "describe")) {
        return option_text(given, "picture") ? hm_reject(why, "--describe draws no --picture")
                                             : describe(list, report, why);
    }
    return hm_node_get(list->source, "map") ? inspect_map(list, given, report, why)
                                            : inspect_frames(list, given, report, why);
}

static int run_show(const arguments *given, hm_assets *files, hm_failure *why) {
    frame_list list;
    json_t *report = json_object();
    bool ok = frame_list_open(files, given, &list, why) &&
              library_spares(files, option_text(given, "picture"), why) &&
              put(report, "file", text_json(list.path), why) &&
              put(report, "kind", json_string(list.kind), why) &&
              put(report, "warnings", json_array(), why) && inspect(&list, given, report, why) &&
              add_reader_warnings(files, json_object_get(report, "warnings"), why);
    if (ok && (has_option(given, "json") || has_option(given, "describe"))) {
        print_json(stdout, report);
    } else if (ok) {
        print_report(report);
        ok = list.count != 1 || option_text(given, "picture") || sketch(&list, why);
        print_warnings(json_object_get(report, "warnings"), (size_t)hm_assets_warning_count(files));
    }
    frame_list_free(&list);
    json_decref(report);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const command show_command = {
    .name = "show",
    .usage = "hitmask show FILE [OPTIONS]",
    .summary = "list and draw what is solid in an image, sheet, atlas or map",
    .help =
        "Lists the masks of an image, sheet or atlas, or the layers of a Tiled map. It warns\n"
        "of all that was skipped or assumed, and when a mask is empty or fully solid. With no\n"
        "--picture, a single mask is drawn in the terminal.\n\n" SOURCE_HELP MAP_HELP
        "  --json               print the list as one line of JSON\n"
        "  --describe           print all that an atlas or a map says instead, as JSON: its\n"
        "                       classes, properties, objects, durations and so on\n" PICTURE_HELP
        "\n"
        "Examples:\n"
        "  hitmask show art/ship.png --threshold 127\n"
        "  hitmask show art/bat_sheet.png --grid 6,1 --picture bats.png\n",
    .least = 1,
    .most = 1,
    .options = "json describe picture width ",
    .shape_flags = SOURCE_FLAGS MAP_FLAGS,
    .run = run_show,
};
