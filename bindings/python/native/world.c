/* The object that holds a world, and its bodies. */
#include "binding.h"

static PyTypeObject *world_type;

static int read_any_world(PyObject *object, void *world) {
    *(world_object **)world = (world_object *)object;
    return PyObject_TypeCheck(object, world_type) || wrong_type(object, "a world");
}

int read_world(PyObject *object, void *world) {
    return read_any_world(object, world) && check_not_filtering();
}

/* For a call that a filter may make on its own world. */
static int read_unchanged_world(PyObject *object, void *world) {
    return read_any_world(object, world) &&
           (filtering_world() == &((world_object *)object)->gate || check_not_filtering());
}

hm_world *enter_world(world_object *self) {
    begin_world_call(&self->gate, false);
    return self->world;
}

static long this_process(void) {
#ifdef _WIN32
    return 1; /* it never forks */
#else
    return (long)getpid();
#endif
}

static void free_world(PyObject *object) {
    world_object *self = (world_object *)object;
    /* A forked child has none of the world's threads, and would wait for them for ever. */
    if (!self->threads_process || self->threads_process == this_process()) {
        hm_world_free(self->world);
    }
    gate_free(&self->gate);
    free_object(object);
}

/* An empty world, or the one that some bytes hold. */
static PyObject *new_world(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    hm_world_options options = {.size = sizeof options};
    uint64_t max_pairs;
    int count_touching;
    PyObject *bytes = NULL;
    hm_error error;
    if (!PyArg_ParseTuple(args, "iO&p|S", &options.threads, read_uint64, &max_pairs,
                          &count_touching, &bytes)) {
        return NULL;
    }
    options.max_pairs = (size_t)max_pairs == max_pairs ? (size_t)max_pairs : SIZE_MAX;
    options.count_touching = count_touching;
    world_object *self = (world_object *)PyType_GenericAlloc(type, 0);
    if (self && gate_init(&self->gate)) {
        self->threads_process = options.threads > 1 ? this_process() : 0;
        self->world = bytes ? hm_world_from_bytes(BLOCK(char, bytes), BLOCK_COUNT(char, bytes),
                                                  &options, &error)
                            : hm_world_new(&options, &error);
        if (self->world) {
            return (PyObject *)self;
        }
        raise_error(&error);
    }
    Py_XDECREF((PyObject *)self);
    return NULL;
}

bool add_world_type(PyObject *module) {
    static PyType_Slot slots[] = {{Py_tp_new, new_world}, {Py_tp_dealloc, free_world}, {0, NULL}};
    static PyType_Spec spec = {"hitmask._core.World", sizeof(world_object), 0,
                               Py_TPFLAGS_IMMUTABLETYPE, slots};
    world_type = add_type(module, &spec);
    return world_type != NULL;
}

#define BODY_OPTIONS "O&O&O&"
#define BODY_OPTIONS_INTO(it)                                                                      \
    read_uint32, &(it).flags, read_layers, &(it).layers, read_layers, &(it).ignores

FUNCTION(world_add) {
    world_object *self;
    placed it;
    hm_body_options options = {.size = sizeof options};
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&" PLACED "O&" BODY_OPTIONS, read_world, &self, PLACED_INTO(it),
                          read_uint64, &options.user, BODY_OPTIONS_INTO(options))) {
        return NULL;
    }
    hm_id id = hm_world_add(enter_world(self), PLACED_ARGUMENTS(it), &options, &error);
    return id ? PyLong_FromUnsignedLongLong(id) : raise_error(&error);
}

/* Adds every body or none, and returns how many it got through. */
static size_t add_batch(hm_world *world, const placed_batch *batch, const uint64_t *users,
                        hm_body_options options, hm_id *ids, hm_error *error) {
    for (size_t i = 0; i < batch->count; i++) {
        options.user = users[i];
        ids[i] = hm_world_add(world, batch->shapes[i], &batch->poses[i], &options, error);
        if (!ids[i]) {
            for (size_t added = i; added > 0; added--) {
                hm_world_remove(world, ids[added - 1], NULL);
            }
            return i;
        }
    }
    return batch->count;
}

static PyObject *add_many(world_object *self, const placed_batch *batch, PyObject *user_block,
                          hm_body_options options) {
    PyObject *block = new_block(batch->count, sizeof(hm_id));
    if (!block) {
        return NULL;
    }
    hm_error error;
    const uint64_t *users = BLOCK(uint64_t, user_block);
    hm_id *ids = BLOCK(hm_id, block);
    call adding = begin_world_call(&self->gate, batch->count >= MANY_ITEMS);
    size_t added = add_batch(self->world, batch, users, options, ids, &error);
    end_call(adding);
    if (added < batch->count) {
        Py_DECREF(block);
        return raise_entry_error(&error, added);
    }
    return block;
}

FUNCTION(world_add_many) {
    world_object *self;
    PyObject *shapes, *poses, *given_users;
    placed_batch batch;
    hm_body_options options = {.size = sizeof options};
    if (!PyArg_ParseTuple(args, "O&OOO" BODY_OPTIONS, read_world, &self, &shapes, &poses,
                          &given_users, BODY_OPTIONS_INTO(options)) ||
        !read_batch(shapes, poses, &batch)) {
        return NULL;
    }
    PyObject *users =
        with_count(copy_integers(given_users), sizeof(uint64_t), batch.count, "user values");
    PyObject *result = users ? add_many(self, &batch, users, options) : NULL;
    Py_XDECREF(users);
    free_batch(&batch);
    return result;
}

FUNCTION(world_remove) {
    body it;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY, BODY_INTO(it))) {
        return NULL;
    }
    return done_or_raise(hm_world_remove(BODY_ARGUMENTS(it), &error), &error);
}

FUNCTION(world_move) {
    world_object *self;
    PyObject *given_ids, *given_poses;
    int teleport;
    if (!PyArg_ParseTuple(args, "O&OOp", read_world, &self, &given_ids, &given_poses, &teleport)) {
        return NULL;
    }
    PyObject *id_block = copy_integers(given_ids);
    size_t count = id_block ? BLOCK_COUNT(hm_id, id_block) : 0;
    PyObject *pose_block = id_block ? copy_poses(given_poses, count) : NULL;
    PyObject *result = NULL;
    if (pose_block) {
        hm_error error;
        const hm_id *ids = BLOCK(hm_id, id_block);
        const hm_pose *poses = BLOCK(hm_pose, pose_block);
        call moving = begin_world_call(&self->gate, count >= (size_t)MANY_ITEMS * 8);
        bool done =
            (teleport ? hm_world_teleport : hm_world_move)(self->world, ids, poses, count, &error);
        end_call(moving);
        result = done_or_raise(done, &error);
    }
    Py_XDECREF(id_block);
    Py_XDECREF(pose_block);
    return result;
}

FUNCTION(world_set_shape) {
    body it;
    shape_object *shape;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&", BODY_INTO(it), read_shape, &shape)) {
        return NULL;
    }
    return done_or_raise(hm_world_set_shape(BODY_ARGUMENTS(it), shape->shape, &error), &error);
}

FUNCTION(world_set_layers) {
    body it;
    uint32_t layers, ignores;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&O&", BODY_INTO(it), read_layers, &layers, read_layers,
                          &ignores)) {
        return NULL;
    }
    return done_or_raise(hm_world_set_layers(BODY_ARGUMENTS(it), layers, ignores, &error), &error);
}

FUNCTION(world_set_flags) {
    body it;
    uint32_t flags;
    int on;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&p", BODY_INTO(it), read_uint32, &flags, &on)) {
        return NULL;
    }
    return done_or_raise(hm_world_set_flags(BODY_ARGUMENTS(it), flags, on, &error), &error);
}

FUNCTION(world_set_user) {
    body it;
    uint64_t user;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&", BODY_INTO(it), read_uint64, &user)) {
        return NULL;
    }
    return done_or_raise(hm_world_set_user(BODY_ARGUMENTS(it), user, &error), &error);
}

FUNCTION(world_body) {
    body it;
    hm_body found;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY, read_unchanged_world, &it.world, read_uint64, &it.id)) {
        return NULL;
    }
    if (!hm_world_body(BODY_ARGUMENTS(it), &found, &error)) {
        return raise_error(&error);
    }
    PyObject *shape = shape_result(hm_shape_retain(found.shape), &error);
    return Py_BuildValue("NNKIII", shape, pose_result(found.pose), (unsigned long long)found.user,
                         found.layers, found.ignores, found.flags);
}

FUNCTION(world_body_count) {
    world_object *self;
    if (!PyArg_ParseTuple(args, "O&", read_unchanged_world, &self)) {
        return NULL;
    }
    return PyLong_FromSize_t(hm_world_body_count(enter_world(self)));
}

FUNCTION(world_update) {
    world_object *self;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&", read_world, &self)) {
        return NULL;
    }
    /* Many bodies can be quick and a few can be slow, but this is the guess that costs nothing. */
    bool is_long = hm_world_body_count(enter_world(self)) >= MANY_ITEMS / 4;
    call updating = begin_world_call(&self->gate, is_long);
    bool done = hm_world_update(self->world, &error);
    end_call(updating);
    return done_or_raise(done, &error);
}

FUNCTION(world_sync) {
    world_object *self;
    hm_error error;
    if (!PyArg_ParseTuple(args, "O&", read_world, &self)) {
        return NULL;
    }
    return done_or_raise(hm_world_sync(enter_world(self), &error), &error);
}

static size_t list_bodies(const void *world, void *ids, size_t capacity, hm_error *error) {
    return hm_world_bodies(world, ids, capacity, error);
}

FUNCTION(world_bodies) {
    world_object *self;
    return PyArg_ParseTuple(args, "O&", read_unchanged_world, &self)
               ? list_all(list_bodies, enter_world(self), sizeof(hm_id))
               : NULL;
}

FUNCTION(world_ignore_pair) {
    body it;
    hm_id other;
    int on;
    hm_error error;
    if (!PyArg_ParseTuple(args, BODY "O&p", BODY_INTO(it), read_uint64, &other, &on)) {
        return NULL;
    }
    return done_or_raise(hm_world_ignore_pair(BODY_ARGUMENTS(it), other, on, &error), &error);
}

PyMethodDef world_functions[] = {
    ENTRY(world_add),       ENTRY(world_add_many),    ENTRY(world_remove),    ENTRY(world_move),
    ENTRY(world_set_shape), ENTRY(world_set_layers),  ENTRY(world_set_flags), ENTRY(world_set_user),
    ENTRY(world_body),      ENTRY(world_body_count),  ENTRY(world_update),    ENTRY(world_sync),
    ENTRY(world_bodies),    ENTRY(world_ignore_pair), END_OF_ENTRIES};
