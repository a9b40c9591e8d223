/* The contact sheet that `hitmask show` draws. */
#include "show.h"

#include "stage.h"

#include <math.h>

enum {
    TALLEST = 3000,        /* pixels, of the whole picture */
    NAMED_CELL_WIDTH = 100 /* leaves room for an atlas frame's name */
};

typedef struct {
    painter brush;
    frame_grid grid;
    double zoom, gap, caption_height;
    float text_zoom;
    hm_vec room;  /* for one frame */
    hm_vec pitch; /* from one cell to the next */
} contact_sheet;

/* Gives an atlas fewer, wider columns, as long as the picture can grow tall enough. */
static void make_room_for_names(frame_grid *grid, size_t count, int32_t width) {
    size_t columns = (size_t)width / NAMED_CELL_WIDTH;
    size_t rows = (count + columns - 1) / columns;
    if (columns < grid->columns && rows * NAMED_CELL_WIDTH * 2 / 3 <= TALLEST) {
        grid->columns = columns;
        grid->rows = rows;
    }
}

static float zoom_for_labels(const json_t *entries, double room) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        char digits[16];
        if (text_width(frame_label(json_array_get(entries, i), digits), TEXT_LARGE) > room) {
            return TEXT_SMALL;
        }
    }
    return TEXT_LARGE;
}

static bool lay_out(contact_sheet *page, const json_t *entries, int32_t width, hm_failure *why) {
    double columns = (double)page->grid.columns;
    double rows = (double)page->grid.rows;
    page->gap = floor(fmin(16, fmin(width / columns, TALLEST / rows) / 10));
    page->pitch.x = (width - page->gap) / columns;
    double most_down = fmin(width, (TALLEST - page->gap) / rows);
    page->room.x = page->pitch.x - page->gap;
    page->text_zoom = zoom_for_labels(entries, page->room.x);
    page->caption_height = fmin(page->pitch.x, most_down) >= 48 ? 6 + 10 * page->text_zoom : 0;
    page->zoom = fmin(page->room.x / page->grid.width,
                      (most_down - page->gap - page->caption_height) / page->grid.height);
    /* A whole zoom keeps the pixels all one size. */
    page->zoom = page->zoom >= 2 ? floor(page->zoom) : page->zoom;
    page->room.y = page->grid.height * page->zoom;
    page->pitch.y = page->room.y + page->caption_height + page->gap;
    int32_t height = (int32_t)ceil(page->pitch.y * rows + page->gap);
    return canvas_make(&page->brush.picture, width, height > 0 ? height : 1, why);
}

/* The usual sign for "transparent". */
static void chequer(canvas *picture, hm_box box) {
    const int side = 8;
    for (int y = 0; y < box.height; y += side) {
        for (int x = 0; x < box.width; x += side) {
            hm_box square = {box.x + x, box.y + y, fmin(side, box.width - x),
                             fmin(side, box.height - y)};
            canvas_box(picture, square, (x + y) / side % 2 ? 0x28304CFF : 0x303A5AFF);
        }
    }
}

/* Draws a cell's background and caption, and turns the view to it. */
static void open_cell(contact_sheet *page, size_t index, const hm_shape *mask, const char *label) {
    size_t row = index / page->grid.columns;
    hm_vec room = page->room;
    hm_vec cell = {page->gap + (double)(index % page->grid.columns) * page->pitch.x,
                   page->gap + (double)row * page->pitch.y};
    hm_vec size = {hm_mask_width(mask), hm_mask_height(mask)};
    /* A small frame does not shrink just because a large one must. */
    double zoom = fmax(page->zoom, fmin(1, fmin(room.x / size.x, room.y / size.y)));
    hm_box box = {floor(cell.x + (room.x - size.x * zoom) / 2),
                  floor(cell.y + room.y - size.y * zoom), size.x * zoom, size.y * zoom};
    chequer(&page->brush.picture, box);
    if (page->caption_height > 0) {
        double spare = fmax(0, room.x - text_width(label, page->text_zoom));
        hm_vec at = {cell.x + spare / 2, cell.y + room.y + 6};
        canvas_text(&page->brush.picture, at, label, page->text_zoom, room.x);
    }
    page->brush.view = hm_pose_make(box.x, box.y, 0, zoom, zoom, 0, 0);
}

static bool draw_art_and_mask(contact_sheet *page, const hm_figure *mask, hm_failure *why) {
    open_cell(page, 0, mask->shape, "image");
    paint_art(&page->brush, mask, 1);
    open_cell(page, 1, mask->shape, "mask");
    page->brush.files = NULL;
    return paint_figure(&page->brush, mask, colour_of(0), why);
}

static bool draw_frame(contact_sheet *page, frame_list *list, int32_t index, hm_failure *why) {
    hm_figure mask;
    json_t *entry = frame_list_get(list, index, &mask, why);
    bool ok = entry != NULL;
    if (ok && list->count == 1) {
        ok = draw_art_and_mask(page, &mask, why);
    } else if (ok) {
        char digits[16];
        open_cell(page, (size_t)index, mask.shape, frame_label(entry, digits));
        paint_art(&page->brush, &mask, 0.25);
        ok = paint_figure(&page->brush, &mask, colour_of(0), why);
    }
    hm_shape_release(mask.shape);
    json_decref(entry);
    return ok;
}

bool draw_frames(frame_list *list, const json_t *entries, const arguments *given, hm_failure *why) {
    contact_sheet page = {.brush.files = list->files, .grid = frame_grid_of(list, entries)};
    page.grid.columns += list->count == 1;
    page.grid.rows += list->count == 0;
    int32_t width = 0;
    if (!picture_width(given->options, &width, why)) {
        return false;
    }
    if (list->atlas && list->count > 1) {
        make_room_for_names(&page.grid, (size_t)list->count, width);
    }
    bool ok = lay_out(&page, entries, width, why);
    for (int32_t i = 0; ok && i < list->count; i++) {
        ok = draw_frame(&page, list, i, why);
    }
    ok = ok && canvas_save(&page.brush.picture, option_text(given, "picture"), why);
    canvas_free(&page.brush.picture);
    return ok;
}
