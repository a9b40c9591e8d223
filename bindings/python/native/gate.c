/* The GIL keeps short calls apart. A long call gives it up, so it first passes a gate that later
 * calls wait at. One gate guards the content of all shapes, since any group or world may hold an
 * editable one; each world has another. A gate's fields are touched only with the GIL. */
#include "binding.h"

gate shape_gate;
static Py_tss_t *filtering; /* each thread's filtering_world */

bool gate_init(gate *self) {
    *self = (gate){.queue = PyThread_allocate_lock(), .busy = PyThread_allocate_lock()};
    if (!self->queue || !self->busy) {
        PyErr_NoMemory();
        return false;
    }
    return true;
}

void gate_free(gate *self) {
    if (self->queue) {
        PyThread_free_lock(self->queue);
    }
    if (self->busy) {
        PyThread_free_lock(self->busy);
    }
}

static bool is_shut(const gate *self, bool to_write) {
    return self->writing || (to_write && self->readers > 0);
}

static void wait_in_line(gate *self, bool to_write) {
    self->waiting++;
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(self->queue, WAIT_LOCK);
    PyEval_RestoreThread(thread);
    while (is_shut(self, to_write)) {
        thread = PyEval_SaveThread();
        PyThread_acquire_lock(self->busy, WAIT_LOCK);
        PyThread_release_lock(self->busy);
        PyEval_RestoreThread(thread);
    }
    PyThread_release_lock(self->queue);
    self->waiting--;
}

/* A long call never jumps the line, or a stream of them would starve whoever waits. */
static void wait_until_open(gate *self, bool to_write, bool is_long) {
    if (is_shut(self, to_write) || (is_long && self->waiting > 0)) {
        wait_in_line(self, to_write);
    }
}

static void go_in(gate *self, bool to_write) {
    if (self->readers == 0) {
        PyThread_acquire_lock(self->busy, WAIT_LOCK);
    }
    self->writing = to_write;
    self->readers += !to_write;
}

static void go_out(gate *self, bool wrote) {
    self->writing = false;
    self->readers -= !wrote;
    if (self->readers == 0) {
        PyThread_release_lock(self->busy);
    }
}

const gate *filtering_world(void) {
    return shape_gate.readers > 0 ? PyThread_tss_get(filtering) : NULL;
}

static inline call begin_call(gate *world, bool edits, bool is_long) {
    if (filtering_world()) {
        return (call){NULL, NULL, false};
    }
    /* Waiting at the second gate lets other threads run, and one may shut the first. */
    do {
        if (world) {
            wait_until_open(world, true, is_long);
        }
        wait_until_open(&shape_gate, edits, is_long);
    } while (world && is_shut(world, true));
    if (!is_long) {
        return (call){NULL, NULL, false};
    }
    if (world) {
        go_in(world, true);
    }
    go_in(&shape_gate, edits);
    return (call){PyEval_SaveThread(), world, edits};
}

call begin_reading(bool is_long) {
    return begin_call(NULL, false, is_long);
}

call begin_editing(bool is_long) {
    return begin_call(NULL, true, is_long);
}

call begin_world_call(gate *world, bool is_long) {
    return begin_call(world, false, is_long);
}

call begin_world_edit(gate *world, bool is_long) {
    return begin_call(world, true, is_long);
}

void end_call(call self) {
    if (!self.thread) {
        return;
    }
    PyEval_RestoreThread(self.thread);
    go_out(&shape_gate, self.edits);
    if (self.world) {
        go_out(self.world, true);
    }
}

bool filters_init(void) {
    filtering = PyThread_tss_alloc();
    return (filtering && PyThread_tss_create(filtering) == 0) || PyErr_NoMemory();
}

call begin_filtered_call(gate *world) {
    call self = begin_world_call(world, true);
    PyEval_RestoreThread(self.thread);
    PyThread_tss_set(filtering, world);
    return self;
}

void end_filtered_call(call self) {
    PyThread_tss_set(filtering, NULL);
    go_out(&shape_gate, false);
    go_out(self.world, true);
}

bool check_not_filtering(void) {
    return !filtering_world() ||
           raise_argument_error("`accept` may read shapes and its own world's bodies, but not "
                                "change or query anything");
}
