#include "operand.h"
#include "output.h"
#include "trace_svg.h"

#include <string.h>

typedef struct {
    double tolerance;
    int32_t max_corners;
    bool hull, convex, pieces, diagonal;
} trace_plan;

static bool read_plan(const arguments *given, trace_plan *plan, hm_failure *why) {
    *plan = (trace_plan){.hull = has_option(given, "hull"),
                         .convex = has_option(given, "convex"),
                         .pieces = has_option(given, "pieces"),
                         .diagonal = has_option(given, "diagonal")};
    if (!hm_field_number(given->options, "tolerance", &plan->tolerance, why) ||
        !hm_field_integer(given->options, "convex", 0, INT32_MAX, &plan->max_corners, why)) {
        return false;
    }
    if (plan->max_corners == 1 || plan->max_corners == 2) {
        return hm_reject(why, "--convex must allow 3 corners or more, or be 0 for any number");
    }
    if (has_option(given, "json") && has_option(given, "svg")) {
        return hm_reject(why, "give either --json or --svg, not both");
    }
    return !plan->diagonal || plan->pieces || hm_reject(why, "--diagonal needs --pieces");
}

static json_t *ring_json(const hm_vec *corners, size_t count) {
    json_t *ring = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(ring, vec_json(corners[i])) != 0) {
            json_decref(ring);
            return NULL;
        }
    }
    return ring;
}

/* Adds each polygon to `list` as the shape that a query takes. NULL `polygons` had an error. */
static bool add_polygons(json_t *list, const hm_polygons *polygons, hm_failure *why) {
    bool ok = polygons != NULL;
    for (size_t i = 0; ok && i < hm_polygons_count(polygons); i++) {
        const size_t *sizes = NULL;
        size_t rings = 0;
        const hm_vec *corners = hm_polygons_get(polygons, i, &sizes, &rings);
        json_t *shape = json_pack("{so}", "polygon", ring_json(corners, sizes[0]));
        ok = append(list, shape, why) && (rings == 1 || put(shape, "holes", json_array(), why));
        for (size_t ring = 1; ok && ring < rings; ring++) {
            corners += sizes[ring - 1];
            ok = append(json_object_get(shape, "holes"), ring_json(corners, sizes[ring]), why);
        }
    }
    return ok;
}

static bool add_convex_parts(json_t *entry, const hm_polygons *outlines, int32_t max_corners,
                             hm_failure *why) {
    bool ok = put(entry, "convex", json_array(), why);
    for (size_t i = 0; ok && i < hm_polygons_count(outlines); i++) {
        const size_t *sizes = NULL;
        size_t rings = 0;
        const hm_vec *corners = hm_polygons_get(outlines, i, &sizes, &rings);
        hm_shape *polygon = hm_polygon_with_holes(corners, sizes, rings, &why->library);
        hm_polygons *parts = polygon ? hm_polygon_split(polygon, max_corners, &why->library) : NULL;
        ok = add_polygons(json_object_get(entry, "convex"), parts, why);
        hm_polygons_free(parts);
        hm_shape_release(polygon);
    }
    return ok;
}

static bool add_hull(json_t *entry, const hm_shape *mask, hm_failure *why) {
    json_t *list = json_array();
    hm_polygons *hull = hm_mask_hull(mask, &why->library);
    bool ok = add_polygons(list, hull, why) &&
              put(entry, "hull",
                  json_array_size(list) ? json_incref(json_array_get(list, 0)) : json_null(), why);
    hm_polygons_free(hull);
    json_decref(list);
    return ok;
}

static json_t *centroid_json(const hm_shape *mask, const hm_pose *pose) {
    hm_vec centre;
    return hm_mask_centroid(mask, &centre, NULL) ? vec_json(hm_pose_apply(pose, centre))
                                                 : json_null();
}

static bool add_pieces(json_t *entry, const hm_shape *mask, bool diagonal, hm_failure *why) {
    hm_shape *pieces = hm_mask_pieces(mask, diagonal, &why->library);
    bool ok = pieces && put(entry, "pieces", json_array(), why);
    for (int32_t i = 0; ok && i < hm_shape_member_count(pieces); i++) {
        hm_pose pose;
        const hm_shape *piece = hm_shape_member(pieces, i, &pose, NULL);
        ok = append(json_object_get(entry, "pieces"),
                    json_pack("{sIsoso}", "pixels", (json_int_t)hm_mask_count(piece), "bounds",
                              bounds_json(piece, &pose), "centroid", centroid_json(piece, &pose)),
                    why);
    }
    hm_shape_release(pieces);
    return ok;
}

static bool trace_mask(json_t *entry, const hm_shape *mask, const trace_plan *plan,
                       hm_failure *why) {
    hm_polygons *outlines = hm_mask_outlines(mask, plan->tolerance, &why->library);
    bool ok = outlines && put(entry, "centroid", centroid_json(mask, NULL), why) &&
              put(entry, "outlines", json_array(), why) &&
              add_polygons(json_object_get(entry, "outlines"), outlines, why) &&
              (!plan->hull || add_hull(entry, mask, why)) &&
              (!plan->convex || add_convex_parts(entry, outlines, plan->max_corners, why)) &&
              (!plan->pieces || add_pieces(entry, mask, plan->diagonal, why));
    hm_polygons_free(outlines);
    return ok;
}

static bool trace_frames(frame_list *list, const trace_plan *plan, json_t *report,
                         hm_failure *why) {
    if (hm_node_get(list->source, "map")) {
        return hm_reject(why, "%s is a map; trace takes an image or an atlas", list->path);
    }
    bool ok =
        put(report, "file", text_json(list->path), why) && put(report, "frames", json_array(), why);
    for (int32_t i = 0; ok && i < list->count; i++) {
        hm_figure mask;
        json_t *entry = frame_list_get(list, i, &mask, why);
        ok = entry && append(json_object_get(report, "frames"), entry, why) &&
             trace_mask(entry, mask.shape, plan, why);
        hm_shape_release(mask.shape);
    }
    return ok;
}

static bool write_trace(const frame_list *list, json_t *report, const arguments *given,
                        hm_failure *why) {
    const char *path = option_text(given, "output");
    path = path && strcmp(path, "-") == 0 ? NULL : path;
    FILE *out = library_spares(list->files, path, why) ? output_open(path, why) : NULL;
    if (!out) {
        return false;
    }
    if (has_option(given, "svg") ||
        (path && has_extension(path, "svg") && !has_option(given, "json"))) {
        print_trace_svg(out, list, json_object_get(report, "frames"));
    } else {
        print_json(out, report);
    }
    return output_close(out, path, why);
}

static int run_trace(const arguments *given, hm_assets *files, hm_failure *why) {
    trace_plan plan;
    frame_list list = {0};
    json_t *report = json_object();
    bool ok = read_plan(given, &plan, why) && frame_list_open(files, given, &list, why) &&
              trace_frames(&list, &plan, report, why) && write_trace(&list, report, given, why);
    frame_list_free(&list);
    json_decref(report);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const command trace_command = {
    .name = "trace",
    .usage = "hitmask trace FILE [OPTIONS]",
    .summary = "turn an image, sheet or atlas into polygons, as JSON or SVG",
    .help =
        "Writes each frame's outlines, with their holes, and its centroid.\n\n" SOURCE_HELP
        "  --tolerance T        let the outlines stray by T pixels (default 0: exact)\n"
        "  --hull               add the convex hull\n"
        "  --convex N           add convex parts of at most N corners (0: any number)\n"
        "  --pieces             add the connected pieces\n"
        "  --diagonal           pixels that share only a corner are one piece\n"
        "  --json, --svg        the form to write (default JSON, or SVG for an output FILE.svg)\n"
        "  --output FILE        write there instead of to standard output\n\n"
        "Examples:\n"
        "  hitmask trace art/ship.png --tolerance 1 --convex 8\n"
        "  hitmask trace art/bat_sheet.png --grid 6,1 --hull --svg --output bats.svg\n",
    .least = 1,
    .most = 1,
    .options = "tolerance hull convex pieces diagonal json svg output ",
    .shape_flags = SOURCE_FLAGS,
    .run = run_trace,
};
