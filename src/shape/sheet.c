/* Where the frames of a sprite sheet lie. */
#include "base/error.h"

/* A sheet along one axis. Sizes are wide so that no sum of the caller's numbers overflows. */
typedef struct {
    int64_t count, cell;
    int64_t length;
    const char *count_name, *cell_name, *length_name;
} sheet_axis;

static bool divide_sheet_axis(sheet_axis *axis, const hm_sheet *sheet, hm_error *error) {
    int64_t room = axis->length - 2 * (int64_t)sheet->margin - (axis->count - 1) * sheet->spacing;
    if (room < axis->count || room % axis->count != 0) {
        return hm_fail(error, HM_ERROR_ARGUMENT,
                       "a grid of %d %s does not divide the sheet's %s of %d, with margin %d and "
                       "spacing %d",
                       (int)axis->count, axis->count_name, axis->length_name, (int)axis->length,
                       sheet->margin, sheet->spacing);
    }
    axis->cell = room / axis->count;
    return true;
}

/* As in Tiled, the far margin need not be there, and a part of a cell is left out. */
static bool count_sheet_cells(sheet_axis *axis, const hm_sheet *sheet, hm_error *error) {
    axis->count = (axis->length - sheet->margin + sheet->spacing) / (axis->cell + sheet->spacing);
    if (axis->count < 1) {
        return hm_fail(error, HM_ERROR_ARGUMENT,
                       "%s is %d, which does not fit the sheet's %s of %d with margin %d",
                       axis->cell_name, (int)axis->cell, axis->length_name, (int)axis->length,
                       sheet->margin);
    }
    return true;
}

static bool settle_sheet_axis(sheet_axis *axis, const hm_sheet *sheet, hm_error *error) {
    if (!hm_check_count((int32_t)axis->count, axis->count_name, error) ||
        !hm_check_count((int32_t)axis->cell, axis->cell_name, error) ||
        !hm_check_count((int32_t)axis->length, axis->length_name, error)) {
        return false;
    }
    if ((axis->count > 0) == (axis->cell > 0)) {
        return hm_fail(error, HM_ERROR_ARGUMENT,
                       "%s is %d and %s is %d: exactly one of them must be above 0",
                       axis->count_name, (int)axis->count, axis->cell_name, (int)axis->cell);
    }
    return axis->count ? divide_sheet_axis(axis, sheet, error)
                       : count_sheet_cells(axis, sheet, error);
}

/* Gives `out` both its grid and its cell size. */
static bool settle_sheet(hm_sheet *out, const hm_sheet *sheet, int32_t width, int32_t height,
                         hm_error *error) {
    if (!hm_check_given(sheet, "sheet", error) ||
        !hm_read_options(out, sizeof *out, HM_FIRST_SHEET_SIZE, sheet, "sheet", error) ||
        !hm_check_count(out->margin, "margin", error) ||
        !hm_check_count(out->spacing, "spacing", error)) {
        return false;
    }
    sheet_axis across = {out->columns, out->cell_width, width, "columns", "cell_width", "width"};
    sheet_axis down = {out->rows, out->cell_height, height, "rows", "cell_height", "height"};
    if (!settle_sheet_axis(&across, out, error) || !settle_sheet_axis(&down, out, error)) {
        return false;
    }
    if (across.count * down.count > INT32_MAX) {
        return hm_fail(error, HM_ERROR_LIMIT, "the sheet has more frames than the limit of %d",
                       INT32_MAX);
    }
    out->columns = (int32_t)across.count;
    out->rows = (int32_t)down.count;
    out->cell_width = (int32_t)across.cell;
    out->cell_height = (int32_t)down.cell;
    return true;
}

int32_t hm_sheet_frame_count(const hm_sheet *sheet, int32_t width, int32_t height,
                             hm_error *error) {
    hm_sheet settled;
    return settle_sheet(&settled, sheet, width, height, error) ? settled.columns * settled.rows : 0;
}

bool hm_sheet_frame_region(const hm_sheet *sheet, int32_t width, int32_t height, int32_t frame,
                           hm_region *region, hm_error *error) {
    hm_sheet settled;
    if (!hm_check_given(region, "region", error) ||
        !settle_sheet(&settled, sheet, width, height, error)) {
        return false;
    }
    int32_t count = settled.columns * settled.rows;
    if (frame < 0 || frame >= count) {
        return hm_fail(error, HM_ERROR_RANGE,
                       "frame %d is out of range: the sheet has %d frames, counted from 0", frame,
                       count);
    }
    int32_t column = frame % settled.columns;
    int32_t row = frame / settled.columns;
    *region = (hm_region){settled.margin + column * settled.cell_width + column * settled.spacing,
                          settled.margin + row * settled.cell_height + row * settled.spacing,
                          settled.cell_width, settled.cell_height};
    return true;
}
