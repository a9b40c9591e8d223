#include "trace_svg.h"

#include "output.h"

#include <math.h>
#include <string.h>

/* A name as XML text. XML has no way to write control characters, U+FFFE or U+FFFF. */
static void print_escaped(FILE *out, const char *name) {
    for (; *name; name++) {
        if (strchr("<>&\"'", *name)) {
            fprintf(out, "&#%d;", *name);
        } else if (strncmp(name, "\xEF\xBF\xBE", 3) == 0 || strncmp(name, "\xEF\xBF\xBF", 3) == 0) {
            putc('?', out);
            name += 2;
        } else {
            putc((unsigned char)*name < ' ' ? '?' : *name, out);
        }
    }
}

static void print_ring(FILE *out, const json_t *ring) {
    for (size_t i = 0; i < json_array_size(ring); i++) {
        const json_t *corner = json_array_get(ring, i);
        putc(i ? 'L' : 'M', out);
        print_number(out, json_number_value(json_array_get(corner, 0)));
        putc(' ', out);
        print_number(out, json_number_value(json_array_get(corner, 1)));
    }
    putc('Z', out);
}

static void print_polygon(FILE *out, const char *class_name, const json_t *polygon) {
    const json_t *holes = json_object_get(polygon, "holes");
    fprintf(out, "<path class=\"%s\" d=\"", class_name);
    print_ring(out, json_object_get(polygon, "polygon"));
    for (size_t i = 0; i < json_array_size(holes); i++) {
        print_ring(out, json_array_get(holes, i));
    }
    fputs("\"/>\n", out);
}

static void print_polygons(FILE *out, const char *class_name, const json_t *polygons) {
    for (size_t i = 0; i < json_array_size(polygons); i++) {
        print_polygon(out, class_name, json_array_get(polygons, i));
    }
}

static void print_frame(FILE *out, const json_t *frame, double unit) {
    print_polygons(out, "outline", json_object_get(frame, "outlines"));
    print_polygons(out, "convex", json_object_get(frame, "convex"));
    if (json_is_object(json_object_get(frame, "hull"))) {
        print_polygon(out, "hull", json_object_get(frame, "hull"));
    }
    const json_t *pieces = json_object_get(frame, "pieces");
    double n[4];
    for (size_t i = 0; json_unpack(json_object_get(json_array_get(pieces, i), "bounds"), "[FFFF]",
                                   n, n + 1, n + 2, n + 3) == 0;
         i++) {
        fprintf(out, "<rect class=\"piece\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"/>\n", n[0],
                n[1], n[2], n[3]);
    }
    if (json_unpack(json_object_get(frame, "centroid"), "[FF]", n, n + 1) == 0) {
        fprintf(out, "<circle class=\"centroid\" cx=\"%g\" cy=\"%g\" r=\"%g\"/>\n", n[0], n[1],
                3 * unit);
    }
}

/* `unit` is the width of a line. */
static void print_style(FILE *out, double unit) {
    fprintf(out,
            "<style>\n"
            "path, rect { fill: none; fill-rule: evenodd; stroke-linejoin: round; "
            "stroke-width: %g }\n"
            ".outline { fill: #45c4ff; fill-opacity: 0.35; stroke: #1689cf }\n"
            ".convex { stroke: #8a5cf0 }\n"
            ".hull { stroke: #f09618; stroke-dasharray: %g }\n"
            ".piece { stroke: #22b573 }\n"
            ".centroid { fill: #ff2e7e }\n"
            "text { fill: #76809c; font: %gpx sans-serif }\n"
            "</style>\n",
            unit, 4 * unit, 12 * unit);
}

void print_trace_svg(FILE *out, const frame_list *list, const json_t *frames) {
    frame_grid grid = frame_grid_of(list, frames);
    double unit = fmax(grid.width, grid.height) / (list->count > 1 ? 160 : 400);
    double gap = ceil(10 * unit);
    hm_vec pitch = {grid.width + gap, grid.height + gap * (list->is_whole ? 3 : 1)};
    double width = gap + pitch.x * (double)grid.columns;
    double height = gap + pitch.y * (double)grid.rows;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%g %g %g %g\" width=\"%.0f\" "
            "height=\"%.0f\">\n",
            -gap, -gap, width, height, width / unit, height / unit);
    print_style(out, unit);
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        size_t row = i / grid.columns;
        fprintf(out, "<g transform=\"translate(%.0f %.0f)\">\n",
                (double)(i % grid.columns) * pitch.x, (double)row * pitch.y);
        print_frame(out, frame, unit);
        if (list->is_whole) {
            char digits[16];
            fprintf(out, "<text y=\"%g\">", number_at(frame, "height") + 1.5 * gap);
            print_escaped(out, frame_label(frame, digits));
            fputs("</text>\n", out);
        }
        fputs("</g>\n", out);
    }
    fputs("</svg>\n", out);
}
