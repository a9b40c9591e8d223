/* Many rays or sweeps in one call. Each gives a block of the library's hits. */
#include "binding.h"

#include <string.h>

/* A cast costs several times what a yes or no does. */
#define MANY_CASTS (MANY_ITEMS / 8)

/* Rays from `starts`, or else sweeps of the batch's shapes. */
typedef struct {
    size_t count;
    const hm_vec *starts, *moves;
    const hm_id *skips;
    placed_batch batch;
    void *hits;
    PyObject *start_block, *move_block, *skip_block, *hit_block;
    hm_error error;
} casts;

/* `from` is the rays' starts where `shapes` is None, and else the shapes' poses. */
static bool read_origins(PyObject *shapes, PyObject *from, casts *self) {
    if (shapes != Py_None) {
        bool done = read_batch(shapes, from, &self->batch);
        self->count = self->batch.count;
        return done;
    }
    self->start_block = copy_vecs(from);
    if (self->start_block) {
        self->starts = BLOCK(hm_vec, self->start_block);
        self->count = BLOCK_COUNT(hm_vec, self->start_block);
    }
    return self->start_block != NULL;
}

static bool read_casts(PyObject *shapes, PyObject *from, PyObject *moves, size_t hit_size,
                       casts *self) {
    if (!read_origins(shapes, from, self)) {
        return false;
    }
    self->move_block = with_count(copy_vecs(moves), sizeof(hm_vec), self->count, "moves");
    self->hit_block = self->move_block ? new_block(self->count, hit_size) : NULL;
    if (!self->hit_block) {
        return false;
    }
    self->moves = BLOCK(hm_vec, self->move_block);
    self->hits = BLOCK(void, self->hit_block);
    return true;
}

static bool read_skips(PyObject *skips, casts *self) {
    if (skips == Py_None) {
        return true;
    }
    self->skip_block = with_count(copy_integers(skips), sizeof(hm_id), self->count, "skips");
    self->skips = self->skip_block ? BLOCK(hm_id, self->skip_block) : NULL;
    return self->skips != NULL;
}

static PyObject *end_casts(casts *self) {
    if (self->error.code != HM_OK) {
        raise_error(&self->error);
    }
    if (PyErr_Occurred()) {
        Py_CLEAR(self->hit_block);
    }
    free_batch(&self->batch);
    Py_XDECREF(self->start_block);
    Py_XDECREF(self->move_block);
    Py_XDECREF(self->skip_block);
    return self->hit_block;
}

static void cast_at_shape(casts *self, const placed *target) {
    hm_hit *hits = self->hits;
    if (self->starts) {
        hm_ray_batch(self->starts, self->moves, self->count, PLACED_ARGUMENTS(*target), hits,
                     &self->error);
    } else {
        hm_sweep_batch(self->batch.shapes, self->batch.poses, self->moves, self->count,
                       PLACED_ARGUMENTS(*target), hits, &self->error);
    }
}

static void cast_in_world(casts *self, hm_world *world, const hm_filter *filter) {
    hm_body_hit *hits = self->hits;
    if (self->starts) {
        hm_world_ray_batch(world, self->starts, self->moves, self->skips, self->count, filter, hits,
                           &self->error);
    } else {
        hm_world_sweep_batch(world, self->batch.shapes, self->batch.poses, self->moves, self->skips,
                             self->count, filter, hits, &self->error);
    }
}

FUNCTION(cast_batch) {
    PyObject *shapes, *from, *moves;
    placed target;
    casts self = {0};
    if (PyArg_ParseTuple(args, "OOO" PLACED, &shapes, &from, &moves, PLACED_INTO(target)) &&
        read_casts(shapes, from, moves, sizeof(hm_hit), &self)) {
        call casting = begin_reading(self.count >= MANY_CASTS);
        cast_at_shape(&self, &target);
        end_call(casting);
    }
    return end_casts(&self);
}

FUNCTION(world_cast_batch) {
    PyObject *shapes, *from, *moves, *skips;
    filtered_world in;
    casts self = {0};
    if (!PyArg_ParseTuple(args, "OOOOO&", &shapes, &from, &moves, &skips, read_filtered_world,
                          &in)) {
        return NULL;
    }
    if (in.accept) {
        raise_argument_error("a batch runs without the GIL, so it takes no `accept`");
    } else if (read_casts(shapes, from, moves, sizeof(hm_body_hit), &self) &&
               read_skips(skips, &self)) {
        call casting = begin_world_call(&in.owner->gate, self.count >= MANY_CASTS);
        cast_in_world(&self, in.owner->world, &in.filter);
        end_call(casting);
    }
    end_query(&in);
    return end_casts(&self);
}

/* (table, row_size, offset, size): those bytes of each row, packed. */
FUNCTION(column) {
    PyObject *table;
    uint8_t row_size, offset, size;
    if (!PyArg_ParseTuple(args, "Sbbb", &table, &row_size, &offset, &size)) {
        return NULL;
    }
    if (size == 0 || offset + size > row_size) {
        return raise_argument_error("the column is not within the row");
    }
    size_t count = BLOCK_COUNT(char, table) / row_size;
    PyObject *block = new_block(count, size);
    const char *from = BLOCK(char, table) + offset;
    char *to = block ? BLOCK(char, block) : NULL;
    for (size_t i = 0; to && i < count; i++) {
        /* A copy of a constant size is one move, and this is the usual one. */
        if (size == sizeof(double)) {
            memcpy(to + i * size, from + i * row_size, sizeof(double));
        } else {
            memcpy(to + i * size, from + i * row_size, size);
        }
    }
    return block;
}

PyMethodDef batch_functions[] = {ENTRY(column), ENTRY(cast_batch), ENTRY(world_cast_batch),
                                 END_OF_ENTRIES};
