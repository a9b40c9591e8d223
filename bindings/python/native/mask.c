/* Making masks and reading them. */
#include "binding.h"

static uint64_t bits_per_pixel(int32_t format) {
    switch (format) {
    case HM_PIXELS_BITS_MSB:
    case HM_PIXELS_BITS_LSB:
        return 1;
    case HM_PIXELS_ALPHA:
        return 8;
    case HM_PIXELS_RGB:
    case HM_PIXELS_BGR:
        return 24;
    default:
        return 32;
    }
}

/* The library cannot know where the caller's memory ends. It refuses a negative size itself. */
static bool check_length(const hm_pixels *pixels, size_t length) {
    if (pixels->width <= 0 || pixels->height <= 0) {
        return true;
    }
    uint64_t row = ((uint64_t)pixels->width * bits_per_pixel(pixels->format) + 7) / 8;
    uint64_t stride = pixels->stride_bytes ? pixels->stride_bytes : row;
    if (row <= length && (uint64_t)pixels->height - 1 <= (length - row) / stride) {
        return true;
    }
    raise_argument_error("data has %zu bytes: too few for %d rows of %d pixels, %llu bytes apart",
                         length, pixels->height, pixels->width, (unsigned long long)stride);
    return false;
}

bool read_image(PyObject *fields, image_view *image) {
    hm_pixels *pixels = &image->pixels;
    uint32_t stride;
    if (!PyArg_Parse(fields, "(y*iiO&i)", &image->view, &pixels->width, &pixels->height,
                     read_uint32, &stride, &pixels->format)) {
        return false;
    }
    pixels->data = image->view.buf;
    pixels->stride_bytes = stride;
    if (!check_length(pixels, (size_t)image->view.len)) {
        PyBuffer_Release(&image->view);
        return false;
    }
    return true;
}

FUNCTION(mask_from_pixels) {
    PyObject *fields;
    image_view image;
    hm_mask_options options = {.size = sizeof options};
    int use_key;
    hm_error error;
    if (!PyArg_ParseTuple(args, "ObpO&" REGION "i(ii)(ii)", &fields, &options.threshold, &use_key,
                          read_uint32, &options.key, REGION_INTO(options.region), &options.stored,
                          &options.offset_x, &options.offset_y, &options.width, &options.height) ||
        !read_image(fields, &image)) {
        return NULL;
    }
    options.use_key = use_key;
    int64_t work = options.region.width ? (int64_t)options.region.width * options.region.height
                                        : (int64_t)image.pixels.width * image.pixels.height;
    call self = begin_reading(work >= MANY_PIXELS);
    hm_shape *mask = hm_mask_from_pixels(&image.pixels, &options, &error);
    end_call(self);
    PyBuffer_Release(&image.view);
    return shape_result(mask, &error);
}

FUNCTION(mask_new) {
    int width, height;
    hm_error error;
    if (!PyArg_ParseTuple(args, "ii", &width, &height)) {
        return NULL;
    }
    call self = begin_reading((int64_t)width * height >= MANY_PIXELS);
    hm_shape *mask = hm_mask_new(width, height, &error);
    end_call(self);
    return shape_result(mask, &error);
}

FUNCTION(mask_get) {
    shape_object *mask;
    int x, y;
    if (!PyArg_ParseTuple(args, "O&ii", read_shape, &mask, &x, &y)) {
        return NULL;
    }
    begin_reading(false);
    return PyBool_FromLong(hm_mask_get(mask->shape, x, y));
}

FUNCTION(mask_count) {
    shape_object *mask;
    if (!PyArg_ParseTuple(args, "O&", read_shape, &mask)) {
        return NULL;
    }
    begin_reading(false);
    return PyLong_FromLongLong(hm_mask_count(mask->shape));
}

FUNCTION(mask_read) {
    shape_object *mask;
    hm_region region;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&" REGION, read_shape, &mask, REGION_INTO(region))) {
        return NULL;
    }
    if ((uint32_t)region.width > HM_MAX_SIDE || (uint32_t)region.height > HM_MAX_SIDE) {
        return raise_argument_error("region is %d by %d; each side must be from 0 to %d",
                                    region.width, region.height, HM_MAX_SIDE);
    }
    size_t count = (size_t)region.width * (size_t)region.height;
    PyObject *block = new_block(count, 1);
    if (!block || count == 0) {
        return block;
    }
    uint8_t *alpha = BLOCK(uint8_t, block);
    call self = begin_reading(count >= MANY_PIXELS);
    bool done = hm_mask_read(mask->shape, &region, alpha, (size_t)region.width, &error);
    end_call(self);
    if (!done) {
        Py_DECREF(block);
        return raise_error(&error);
    }
    return block;
}

FUNCTION(mask_shared) {
    placed a, b;
    hm_error error;
    if (!PyArg_ParseTuple(args, PLACED PLACED, PLACED_INTO(a), PLACED_INTO(b))) {
        return NULL;
    }
    call self = begin_reading(a.object->large);
    hm_shape *mask = hm_mask_shared(PLACED_ARGUMENTS(a), PLACED_ARGUMENTS(b), &error);
    end_call(self);
    return shape_result(mask, &error);
}

#define SHEET "(iiiiii)"
#define SHEET_INTO(it)                                                                             \
    &(it).columns, &(it).rows, &(it).cell_width, &(it).cell_height, &(it).margin, &(it).spacing

FUNCTION(sheet_frame_count) {
    hm_sheet sheet = {.size = sizeof sheet};
    int width, height;
    hm_error error;
    if (!PyArg_ParseTuple(args, SHEET "ii", SHEET_INTO(sheet), &width, &height)) {
        return NULL;
    }
    int32_t count = hm_sheet_frame_count(&sheet, width, height, &error);
    return count ? PyLong_FromLong(count) : raise_error(&error);
}

FUNCTION(sheet_frame_region) {
    hm_sheet sheet = {.size = sizeof sheet};
    int width, height, frame;
    hm_region region;
    hm_error error;
    if (!PyArg_ParseTuple(args, SHEET "iii", SHEET_INTO(sheet), &width, &height, &frame)) {
        return NULL;
    }
    return hm_sheet_frame_region(&sheet, width, height, frame, &region, &error)
               ? region_result(region)
               : raise_error(&error);
}

PyMethodDef mask_functions[] = {
    ENTRY(mask_from_pixels),  ENTRY(mask_new),           ENTRY(mask_get),
    ENTRY(mask_count),        ENTRY(mask_read),          ENTRY(mask_shared),
    ENTRY(sheet_frame_count), ENTRY(sheet_frame_region), END_OF_ENTRIES};
