/* Moving characters and crowds through a world. */
#include "binding.h"

/* A slide is many sweeps. */
#define MANY_SLIDES (MANY_ITEMS / 32)

static int read_slide_options(PyObject *fields, void *out) {
    hm_slide_options options = {.size = sizeof options};
    int drop_through, top_down, ladders;
    if (!PyArg_Parse(fields, "(O&O&dddppdp)", read_layers, &options.layers, read_vec, &options.up,
                     &options.step_height, &options.max_slope, &options.snap_distance,
                     &drop_through, &top_down, &options.nudge_distance, &ladders)) {
        return false;
    }
    options.drop_through = drop_through;
    options.top_down = top_down;
    options.ladders = ladders;
    *(hm_slide_options *)out = options;
    return true;
}

static PyObject *slide_result(const hm_slide_result *it) {
    return Py_BuildValue("NNKNNNNNN", pose_result(it->pose), vec_result(it->moved),
                         (unsigned long long)it->floor, vec_result(it->floor_normal),
                         PyBool_FromLong(it->on_floor), PyBool_FromLong(it->on_wall),
                         PyBool_FromLong(it->on_ceiling), PyBool_FromLong(it->stuck),
                         body_hits_result(it->contacts, (size_t)it->contact_count));
}

FUNCTION(world_slide) {
    body it;
    hm_vec move;
    hm_slide_options options;
    hm_slide_result result;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&O&", BODY_INTO(it), read_vec, &move, read_slide_options,
                          &options)) {
        return NULL;
    }
    return hm_world_slide(BODY_ARGUMENTS(it), move, &options, &result, &error)
               ? slide_result(&result)
               : raise_error(&error);
}

/* A shape or pose of None is the body's own. */
FUNCTION(world_try_slide) {
    body it;
    PyObject *shape, *pose;
    placed as = {0};
    hm_vec move;
    hm_slide_options options;
    hm_slide_result result;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&O&OO", BODY_INTO(it), read_vec, &move, read_slide_options,
                          &options, &shape, &pose) ||
        (shape != Py_None && !read_shape(shape, &as.object)) || !read_pose(pose, &as.pose)) {
        return NULL;
    }
    return hm_world_try_slide(BODY_ARGUMENTS(it), as.object ? as.object->shape : NULL,
                              pose == Py_None ? NULL : &as.pose, move, &options, &result, &error)
               ? slide_result(&result)
               : raise_error(&error);
}

FUNCTION(world_push_out) {
    body it;
    hm_slide_options options;
    hm_push_out_result result;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&", BODY_INTO(it), read_slide_options, &options)) {
        return NULL;
    }
    if (!hm_world_push_out(BODY_ARGUMENTS(it), &options, &result, &error)) {
        return raise_error(&error);
    }
    return Py_BuildValue("NNNy#", pose_result(result.pose), vec_result(result.moved),
                         PyBool_FromLong(result.crushed), (const char *)result.bodies,
                         (Py_ssize_t)sizeof(hm_id) * result.body_count);
}

/* The package knows this layout. The contacts are rows of a second table. */
typedef struct {
    hm_pose pose;
    hm_vec moved, floor_normal;
    uint64_t floor, first_contact;
    int32_t contact_count;
    bool on_floor, on_wall, on_ceiling, stuck;
} slide_row;

static PyObject *slide_tables(const hm_slide_result *results, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += (size_t)results[i].contact_count;
    }
    PyObject *row_block = new_block(count, sizeof(slide_row));
    PyObject *contact_block = row_block ? new_block(total, sizeof(hm_body_hit)) : NULL;
    if (!contact_block) {
        Py_XDECREF(row_block);
        return NULL;
    }
    slide_row *rows = BLOCK(slide_row, row_block);
    hm_body_hit *contacts = BLOCK(hm_body_hit, contact_block);
    for (size_t i = 0, used = 0; i < count; i++) {
        const hm_slide_result *it = &results[i];
        rows[i] = (slide_row){it->pose,       it->moved,         it->floor_normal, it->floor,
                              used,           it->contact_count, it->on_floor,     it->on_wall,
                              it->on_ceiling, it->stuck};
        for (int32_t j = 0; j < it->contact_count; j++) {
            contacts[used++] = it->contacts[j];
        }
    }
    return Py_BuildValue("NN", row_block, contact_block);
}

FUNCTION(world_slide_batch) {
    world_object *self;
    PyObject *given_ids, *given_moves;
    hm_slide_options options;
    if (!PyArg_ParseTuple(args, "O&OOO&", read_world, &self, &given_ids, &given_moves,
                          read_slide_options, &options)) {
        return NULL;
    }
    PyObject *id_block = copy_integers(given_ids);
    size_t count = id_block ? BLOCK_COUNT(hm_id, id_block) : 0;
    PyObject *move_block =
        id_block ? with_count(copy_vecs(given_moves), sizeof(hm_vec), count, "moves") : NULL;
    PyObject *result_block = move_block ? new_block(count, sizeof(hm_slide_result)) : NULL;
    PyObject *tables = NULL;
    if (result_block) {
        hm_error error;
        const hm_id *ids = BLOCK(hm_id, id_block);
        const hm_vec *moves = BLOCK(hm_vec, move_block);
        hm_slide_result *results = BLOCK(hm_slide_result, result_block);
        call sliding = begin_world_call(&self->gate, count >= MANY_SLIDES);
        bool done = hm_world_slide_batch(self->world, ids, moves, count, &options, results, &error);
        end_call(sliding);
        tables = done ? slide_tables(results, count) : raise_error(&error);
    }
    Py_XDECREF(id_block);
    Py_XDECREF(move_block);
    Py_XDECREF(result_block);
    return tables;
}

/* Copies an array that may be None. */
static bool copy_optional(PyObject *given, PyObject *(*copy)(PyObject *), size_t item_size,
                          size_t count, const char *what, PyObject **block) {
    *block = given == Py_None ? NULL : with_count(copy(given), item_size, count, what);
    return given == Py_None || *block;
}

/* Takes the blocks of ids, moves and weights, and gives one of poses. */
static PyObject *separate(filtered_world *in, const hm_separate_options *options,
                          PyObject *id_block, PyObject *move_block, PyObject *weight_block) {
    size_t count = BLOCK_COUNT(hm_id, id_block);
    PyObject *pose_block = new_block(count, sizeof(hm_pose));
    if (!pose_block) {
        return NULL;
    }
    hm_error error;
    const hm_id *ids = BLOCK(hm_id, id_block);
    const hm_vec *moves = move_block ? BLOCK(hm_vec, move_block) : NULL;
    const double *weights = weight_block ? BLOCK(double, weight_block) : NULL;
    hm_pose *poses = BLOCK(hm_pose, pose_block);
    call moving = begin_world_call(&in->owner->gate, count >= MANY_SLIDES);
    bool done =
        hm_world_separate(in->owner->world, ids, moves, weights, count, options, poses, &error);
    end_call(moving);
    if (!done) {
        raise_error(&error);
        Py_CLEAR(pose_block);
    }
    return pose_block;
}

FUNCTION(world_separate) {
    PyObject *given_ids, *given_moves, *given_weights;
    hm_separate_options options = {.size = sizeof options};
    filtered_world in;
    if (!PyArg_ParseTuple(args, "OOOiO&", &given_ids, &given_moves, &given_weights, &options.passes,
                          read_filtered_world, &in)) {
        return NULL;
    }
    options.walls = &in.filter;
    in.filter.accept = NULL; /* it runs without the GIL */
    PyObject *ids = copy_integers(given_ids), *moves = NULL, *weights = NULL, *poses = NULL;
    size_t count = ids ? BLOCK_COUNT(hm_id, ids) : 0;
    if (ids && copy_optional(given_moves, copy_vecs, sizeof(hm_vec), count, "moves", &moves) &&
        copy_optional(given_weights, copy_doubles, sizeof(double), count, "weights", &weights)) {
        poses = separate(&in, &options, ids, moves, weights);
    }
    end_query(&in);
    Py_XDECREF(ids);
    Py_XDECREF(moves);
    Py_XDECREF(weights);
    return poses;
}

PyMethodDef mover_functions[] = {ENTRY(world_slide),    ENTRY(world_try_slide),
                                 ENTRY(world_push_out), ENTRY(world_slide_batch),
                                 ENTRY(world_separate), END_OF_ENTRIES};
