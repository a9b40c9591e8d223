/* Editing masks. Each returns the region that changed, or None. */
#include "binding.h"

typedef struct {
    call call;
    hm_region changed;
    hm_error error;
} edit;

static PyObject *end_edit(const edit *self, bool done) {
    end_call(self->call);
    if (!done) {
        return raise_error(&self->error);
    }
    return self->changed.width ? region_result(self->changed) : Py_NewRef(Py_None);
}

FUNCTION(mask_set) {
    shape_object *mask;
    int x, y, solid;
    if (!PyArg_ParseTuple(args, "O&iip", read_edited_shape, &mask, &x, &y, &solid)) {
        return NULL;
    }
    edit self = {.call = begin_editing(false)};
    return end_edit(&self, hm_mask_set(mask->shape, x, y, solid, &self.changed, &self.error));
}

FUNCTION(mask_write) {
    shape_object *mask;
    PyObject *fields;
    image_view image;
    int x, y;
    uint8_t threshold;
    if (!PyArg_ParseTuple(args, "O&iiOb", read_edited_shape, &mask, &x, &y, &fields, &threshold) ||
        !read_image(fields, &image)) {
        return NULL;
    }
    edit self = {
        .call = begin_editing((int64_t)image.pixels.width * image.pixels.height >= MANY_PIXELS)};
    PyObject *changed = end_edit(&self, hm_mask_write(mask->shape, x, y, &image.pixels, threshold,
                                                      &self.changed, &self.error));
    PyBuffer_Release(&image.view);
    return changed;
}

FUNCTION(mask_brush) {
    shape_object *mask;
    placed brush;
    int solid;
    if (!PyArg_ParseTuple(args, "O&" PLACED "p", read_edited_shape, &mask, PLACED_INTO(brush),
                          &solid)) {
        return NULL;
    }
    edit self = {.call = begin_editing(mask->large && brush.object->large)};
    return end_edit(&self, (solid ? hm_mask_paint : hm_mask_erase)(
                               mask->shape, PLACED_ARGUMENTS(brush), &self.changed, &self.error));
}

FUNCTION(mask_fill) {
    shape_object *mask;
    int solid;
    if (!PyArg_ParseTuple(args, "O&p", read_edited_shape, &mask, &solid)) {
        return NULL;
    }
    edit self = {.call = begin_editing(mask->large)};
    return end_edit(&self, hm_mask_fill(mask->shape, solid, &self.changed, &self.error));
}

FUNCTION(mask_invert) {
    shape_object *mask;
    if (!PyArg_ParseTuple(args, "O&", read_edited_shape, &mask)) {
        return NULL;
    }
    edit self = {.call = begin_editing(mask->large)};
    return end_edit(&self, hm_mask_invert(mask->shape, &self.changed, &self.error));
}

FUNCTION(mask_grow_or_shrink) {
    shape_object *mask;
    double radius;
    int grow;
    if (!PyArg_ParseTuple(args, "O&dp", read_edited_shape, &mask, &radius, &grow)) {
        return NULL;
    }
    edit self = {.call = begin_editing(mask->large)};
    return end_edit(&self, (grow ? hm_mask_grow : hm_mask_shrink)(mask->shape, radius,
                                                                  &self.changed, &self.error));
}

PyMethodDef edit_functions[] = {ENTRY(mask_set),  ENTRY(mask_write),  ENTRY(mask_brush),
                                ENTRY(mask_fill), ENTRY(mask_invert), ENTRY(mask_grow_or_shrink),
                                END_OF_ENTRIES};
