/* The filter of a query on a world. */
#include "binding.h"

/* Once it has raised an exception, everything is rejected, which soon ends the query. */
static bool call_accept(void *accept, hm_id id, int32_t member) {
    if (PyErr_Occurred()) {
        return false;
    }
    PyObject *answer =
        PyObject_CallFunction(accept, "KN", (unsigned long long)id, member_result(member));
    bool accepted = answer && PyObject_IsTrue(answer) > 0;
    Py_XDECREF(answer);
    return accepted;
}

/* None, one id, or many. */
static bool read_skip(PyObject *skip, filtered_world *self) {
    if (skip == Py_None) {
        return true;
    }
    /* A NumPy array has __index__ too. */
    if (PyIndex_Check(skip) && !PySequence_Check(skip)) {
        return read_uint64(skip, &self->filter.skip);
    }
    self->skip_block = copy_integers(skip);
    if (self->skip_block) {
        self->filter.skip_ids = BLOCK(hm_id, self->skip_block);
        self->filter.skip_count = BLOCK_COUNT(hm_id, self->skip_block);
    }
    return self->skip_block != NULL;
}

int read_filtered_world(PyObject *fields, void *out) {
    filtered_world *self = out;
    hm_filter *filter = &self->filter;
    PyObject *skip, *accept;
    *self = (filtered_world){.filter.size = sizeof *filter};
    if (!PyTuple_Check(fields)) {
        return wrong_type(fields, "a tuple");
    }
    if (!PyArg_ParseTuple(fields, "O&O&OOiO&", read_world, &self->owner, read_layers,
                          &filter->layers, &skip, &accept, &filter->one_way, read_vec,
                          &filter->up)) {
        return false;
    }
    if (accept != Py_None) {
        self->accept = accept;
        filter->accept = call_accept;
        filter->user = accept;
    }
    return read_skip(skip, self);
}

hm_world *begin_query(filtered_world *self) {
    if (!self->accept) {
        return enter_world(self->owner);
    }
    self->call = begin_filtered_call(&self->owner->gate);
    return self->owner->world;
}

bool end_query(filtered_world *self) {
    if (self->call.world) {
        end_filtered_call(self->call);
    }
    Py_CLEAR(self->skip_block);
    return !PyErr_Occurred();
}

PyObject *list_filtered(filtered_world *self, lister *list, const void *question,
                        size_t item_size) {
    begin_query(self);
    PyObject *block = list_all(list, question, item_size);
    if (!end_query(self)) {
        Py_CLEAR(block);
    }
    return block;
}
