#include "stage.h"

#include <math.h>
#include <stdio.h>

enum {
    PADDING = 28,
    LEGEND_ROW = 26,
    LEGEND_PADDING = 8,
    CHIP = 14
};

bool picture_width(const hm_node *options, int32_t *width, hm_failure *why) {
    *width = 720;
    return hm_field_integer(options, "width", 200, 2000, width, why);
}

void stage_include(stage *set, hm_box box) {
    hm_box old = set->has_extent ? set->extent : box;
    double left = fmin(old.x, box.x);
    double top = fmin(old.y, box.y);
    set->extent = (hm_box){left, top, fmax(old.x + old.width, box.x + box.width) - left,
                           fmax(old.y + old.height, box.y + box.height) - top};
    set->has_extent = true;
}

void stage_include_figure(stage *set, const hm_figure *placed) {
    hm_box bounds;
    if (hm_shape_bounds(placed->shape, &placed->pose, &bounds, NULL)) {
        stage_include(set, bounds);
    }
}

void stage_label(stage *set, colour ink, const char *text) {
    if (set->legend_count < LEGEND_ENTRIES) {
        snprintf(set->legend[set->legend_count].text, sizeof set->legend->text, "%s", text);
        set->legend[set->legend_count++].ink = ink;
    }
}

void stage_measure(stage *set, colour ink, const char *name, double number) {
    char text[sizeof set->legend->text];
    snprintf(text, sizeof text, "%s %.*g", name, number < 1e4 ? 4 : 9, number);
    stage_label(set, ink, text);
}

/* Flows the entries into rows and gives their height. Draws them too, unless `picture` is NULL. */
static int32_t flow_legend(const stage *set, int32_t width, canvas *picture, int32_t top) {
    const double left = PADDING / 2.0;
    hm_vec at = {left, top + LEGEND_PADDING + (LEGEND_ROW - TEXT_HEIGHT) / 2.0};
    int32_t rows = 1;
    for (size_t i = 0; i < set->legend_count; i++) {
        double indent = set->legend[i].ink ? CHIP + 8 : 0;
        double length = indent + text_width(set->legend[i].text, TEXT_LARGE);
        if (i > 0 && at.x + length > width - left) {
            at = (hm_vec){left, at.y + LEGEND_ROW};
            rows++;
        }
        if (picture) {
            canvas_box(picture, (hm_box){at.x, at.y, CHIP, CHIP}, set->legend[i].ink);
            canvas_text(picture, (hm_vec){at.x + indent, at.y}, set->legend[i].text, TEXT_LARGE,
                        width - at.x - indent);
        }
        at.x += length + 22;
    }
    return rows * LEGEND_ROW + 2 * LEGEND_PADDING;
}

/* Lines at round coordinates, from 20 to 50 pixels apart. */
static void rule(painter *on, int32_t width, int32_t height) {
    const colour ink = 0xFFFFFF0C;
    double step = pow(10, floor(log10(20 / on->view.a))) * on->view.a;
    step *= step >= 20 ? 1 : step >= 10 ? 2 : step >= 4 ? 5 : 10;
    for (int i = 0; (i - 1) * step < fmax(width, height); i++) {
        canvas_box(&on->picture, (hm_box){floor(fmod(on->view.x, step) + i * step), 0, 1, height},
                   ink);
        canvas_box(&on->picture, (hm_box){0, floor(fmod(on->view.y, step) + i * step), width, 1},
                   ink);
    }
}

static double fitting_zoom(hm_box extent, double room_across, double room_down) {
    double needed = fmax(extent.width / room_across, extent.height / room_down);
    /* Far from the origin, a close view would be a pose that is out of the library's range. */
    double reach = fmax(fabs(extent.x) + extent.width, fabs(extent.y) + extent.height) + 1;
    return fmin(needed > 0 ? 1 / needed : 10, HM_MAX_COORDINATE / 2 / SAMPLES / reach);
}

bool stage_open(stage *set, const hm_node *options, hm_assets *files, hm_failure *why) {
    int32_t width = 0;
    if (!picture_width(options, &width, why)) {
        return false;
    }
    hm_box extent = set->extent;
    double zoom = fitting_zoom(extent, width - 2 * PADDING, width * 0.625 - 2 * PADDING);
    int32_t height = (int32_t)fmax(extent.height * zoom + 2 * PADDING, width * 0.3);
    set->brush.files = files;
    set->brush.view = hm_pose_make(width / 2.0, height / 2.0, 0, zoom, zoom,
                                   extent.x + extent.width / 2, extent.y + extent.height / 2);
    if (!canvas_make(&set->brush.picture, width, height + flow_legend(set, width, NULL, 0), why)) {
        return false;
    }
    rule(&set->brush, width, height);
    return true;
}

bool stage_close(stage *set, bool drawn, const char *path, hm_failure *why) {
    canvas *picture = &set->brush.picture;
    if (drawn) {
        int32_t width = picture->width / SAMPLES;
        int32_t height = flow_legend(set, width, NULL, 0);
        int32_t top = picture->height / SAMPLES - height;
        canvas_box(picture, (hm_box){0, top, width, height}, COLOUR_PANEL);
        flow_legend(set, width, picture, top);
    }
    bool saved = drawn && canvas_save(picture, path, why);
    canvas_free(picture);
    return saved;
}
