/* hitmask._core: the C calls, with their arguments checked. The package adds names and types.
 *
 * Every function works in three steps, in this order, and that is what makes it safe:
 * 1. Read the arguments. This can run any Python code, so arrays are copied.
 * 2. Call the library between begin_* and end_call, running no Python code.
 * 3. Build the result, from nothing that the library merely lends. */
#ifndef HITMASK_PYTHON_BINDING_H
#define HITMASK_PYTHON_BINDING_H

#define PY_SSIZE_T_CLEAN
#ifndef Py_GIL_DISABLED /* a free-threaded Python has no stable ABI */
#define Py_LIMITED_API 0x030B0000
#endif
#include <Python.h>

#include <hitmask/reader.h>

/* Without a GIL, a critical section on the module stands in for it: it too is let go whenever the
 * thread detaches. So "the GIL" means either throughout. */
#ifdef Py_GIL_DISABLED
#define WITH_GIL(statement)                                                                        \
    Py_BEGIN_CRITICAL_SECTION(core_module);                                                        \
    statement;                                                                                     \
    Py_END_CRITICAL_SECTION()
#else
#define WITH_GIL(statement) statement
#endif

extern PyObject *core_module;

#define FUNCTION(name)                                                                             \
    static PyObject *name##_body(PyObject *args);                                                  \
    static PyObject *name(PyObject *Py_UNUSED(module), PyObject *args) {                           \
        PyObject *result;                                                                          \
        WITH_GIL(result = name##_body(args));                                                      \
        return result;                                                                             \
    }                                                                                              \
    static PyObject *name##_body(PyObject *args)
#define ENTRY(name)                                                                                \
    { #name, name, METH_VARARGS, NULL }
#define AS_FUNCTION(fast_call) ((PyCFunction)(void (*)(void))(fast_call))
#define END_OF_ENTRIES                                                                             \
    { NULL, NULL, 0, NULL }

extern PyMethodDef pose_functions[], shape_functions[], mask_functions[], edit_functions[],
    trace_functions[], tiles_functions[], relation_functions[], measure_functions[],
    world_functions[], world_query_functions[], event_functions[], batch_functions[],
    mover_functions[], sight_functions[], rollback_functions[], reader_functions[],
    level_functions[];

/* ---- errors.c: each returns NULL or None, for the caller to return ---- */

bool add_error_types(PyObject *module);
PyObject *raise_error(const hm_error *error);
/* The same, for one entry of a batch. */
PyObject *raise_entry_error(const hm_error *error, size_t entry);
PyObject *raise_argument_error(const char *format, ...);
/* For a call that found nothing or failed. */
PyObject *none_or_raise(const hm_error *error);
PyObject *done_or_raise(bool done, const hm_error *error);

/* ---- gate.c: keeps calls that run without the GIL apart from those that would disturb them ----
 */

typedef struct {
    PyThread_type_lock queue; /* held by the call that is next in line */
    PyThread_type_lock busy;  /* held while any call is inside without the GIL */
    int readers, waiting;
    bool writing;
} gate;

typedef struct {
    PyThreadState *thread; /* NULL while the call holds the GIL */
    gate *world;
    bool edits;
} call;

/* A batch, group, polygon or world of this many is worth the cost of releasing the GIL. */
#define MANY_ITEMS 512
#define MANY_PIXELS (1 << 17)

extern gate shape_gate;
bool gate_init(gate *self);
void gate_free(gate *self);
/* A long call gives up the GIL until end_call. A short one keeps it, and needs no end_call. */
call begin_reading(bool is_long);
call begin_editing(bool is_long);
call begin_world_call(gate *world, bool is_long);
call begin_world_edit(gate *world, bool is_long); /* it edits the world's shapes too */
void end_call(call self);

/* A query with a filter in Python keeps the GIL, but holds the gates as a long call does, since
 * other threads can run. Its own thread would wait at them for ever, so it may only read. */
bool filters_init(void);
call begin_filtered_call(gate *world);
void end_filtered_call(call self);
/* The gate of the world whose filter this thread is running, or NULL. */
const gate *filtering_world(void);
/* Raises an error within a filter. */
bool check_not_filtering(void);

/* ---- values.c: converters for the "O&" format, and results ---- */

int read_double(PyObject *object, void *number);
int read_vec(PyObject *object, void *vec);
int read_pose(PyObject *object, void *pose);
int read_limit(PyObject *object, void *limit); /* a double, which may be infinite */
int read_uint32(PyObject *object, void *number);
int read_layers(PyObject *object, void *bits); /* 32 bits, or what ~ makes of them */
int read_uint64(PyObject *object, void *number);
int read_box(PyObject *object, void *box);
/* Reads a sequence of exactly `count` numbers. `what` says what was wanted. */
bool read_numbers(PyObject *object, double *numbers, Py_ssize_t count, const char *what);
/* Raises TypeError: "expected WHAT, not TYPE". */
bool wrong_type(PyObject *object, const char *what);

PyObject *vec_result(hm_vec vec);
PyObject *box_result(hm_box box);
PyObject *region_result(hm_region region);
PyObject *pose_result(hm_pose pose);
PyObject *member_result(int32_t member);
PyObject *hit_result(const hm_hit *hit);
PyObject *distance_result(const hm_distance_result *gap);
PyObject *body_hit_result(const hm_body_hit *found);
PyObject *body_hits_result(const hm_body_hit *hits, size_t count);
/* Takes over the item. If it is NULL or cannot be added, the list is cleared. */
void append_result(PyObject **list, PyObject *item);

/* Makes a type and adds it to the module. */
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec);
/* The end of tp_dealloc for a type of this module, or a subclass of one. */
void free_object(PyObject *self);

/* ---- arrays.c: private copies of a caller's array or sequence, each held in a bytes object ----
 */

PyObject *new_block(size_t count, size_t item_size);
#define BLOCK(type, block) ((type *)(void *)PyBytes_AsString(block))
#define BLOCK_COUNT(type, block) ((size_t)PyBytes_Size(block) / sizeof(type))

PyObject *copy_integers(PyObject *object); /* uint64_t */
PyObject *copy_doubles(PyObject *object);
PyObject *copy_vecs(PyObject *object);
/* Exactly `count` poses. None stands for that many identities. */
PyObject *copy_poses(PyObject *object, size_t count);

/* Takes over a block, and refuses it unless it has `count` items. */
PyObject *with_count(PyObject *block, size_t item_size, size_t count, const char *what);
bool add_array_type(PyObject *module);

/* Shapes and a pose for each, which no other thread can free or change. */
typedef struct {
    const hm_shape *const *shapes;
    const hm_pose *poses;
    size_t count;
    PyObject *objects; /* a tuple of the shape_objects */
    PyObject *shape_block, *pose_block;
} placed_batch;

bool read_batch(PyObject *shapes, PyObject *poses, placed_batch *batch);
void free_batch(placed_batch *batch);

/* A library call that writes at most `capacity` items and returns how many there are. */
typedef size_t lister(const void *question, void *items, size_t capacity, hm_error *error);
PyObject *list_all(lister *list, const void *question, size_t item_size);

/* ---- mask.c ---- */

/* A caller's image. Release the view once `read_image` has succeeded. */
typedef struct {
    Py_buffer view;
    hm_pixels pixels;
} image_view;

/* From (data, width, height, stride_bytes, format). */
bool read_image(PyObject *fields, image_view *image);

#define REGION "(iiii)"
#define REGION_INTO(it) &(it).x, &(it).y, &(it).width, &(it).height

/* ---- documents.c and reader.c ---- */

/* Adds plain values to the document, which is looked up afresh after any Python code has run. */
bool add_value(hm_document *const *document, const char *name, PyObject *value);
PyObject *node_result(const hm_node *node);
PyObject *text_result(const char *text);
bool add_reader_type(PyObject *module);
/* From (reader, path), for a map that the reader has loaded. */
int read_map(PyObject *fields, void *map);

/* ---- shape.c, world.c and rollback.c ---- */

typedef struct {
    PyObject ob_base;
    hm_shape *shape;
    bool large; /* work on all of it takes long */
} shape_object;

typedef struct {
    PyObject ob_base;
    hm_world *world;
    gate gate;
    long threads_process; /* the process that its threads run in; 0 without any */
} world_object;

bool add_shape_type(PyObject *module);
bool add_world_type(PyObject *module);
int read_shape(PyObject *object, void *shape);        /* to a borrowed shape_object pointer */
int read_edited_shape(PyObject *object, void *shape); /* the same, for a call that changes it */
int read_world(PyObject *object, void *world);        /* to a borrowed world_object pointer */
bool add_snapshot_type(PyObject *module);
/* Takes over the reference. For NULL it is none_or_raise. */
PyObject *shape_result(hm_shape *shape, const hm_error *error);
/* Waits until a short call may use the world. */
hm_world *enter_world(world_object *self);

/* A shape and its pose, as two arguments: PLACED in the format, and PLACED_INTO among the rest. */
typedef struct {
    shape_object *object;
    hm_pose pose;
} placed;

#define PLACED "O&O&"
#define PLACED_INTO(it) read_shape, &(it).object, read_pose, &(it).pose
#define PLACED_ARGUMENTS(it) (it).object->shape, &(it).pose

/* The same for a world and an id. BODY_ARGUMENTS enters the world. */
typedef struct {
    world_object *world;
    hm_id id;
} body;

#define BODY "O&O&"
#define BODY_INTO(it) read_world, &(it).world, read_uint64, &(it).id
#define BODY_ARGUMENTS(it) enter_world((it).world), (it).id

/* ---- filter.c ---- */

/* A world and the filter of one query on it. */
typedef struct {
    world_object *owner;
    hm_filter filter;
    PyObject *skip_block;
    PyObject *accept; /* borrowed; NULL without one */
    call call;
} filtered_world;

/* From (world, layers, skip, accept, one_way, up), which the caller holds. It must be the last
 * argument that is read, and be followed by end_query. */
int read_filtered_world(PyObject *fields, void *self);
/* Waits until a query that keeps the GIL may use the world. */
hm_world *begin_query(filtered_world *self);
/* False if the filter raised an exception. */
bool end_query(filtered_world *self);
/* list_all, between those two. */
PyObject *list_filtered(filtered_world *self, lister *list, const void *question, size_t item_size);

#define MOTION "(O&dO&)"
#define MOTION_INTO(it) read_vec, &(it).move, &(it).turn, read_vec, &(it).pivot

/* A small shape only ever meets a small part of a large one. */
static inline call begin_reading_pair(const placed *a, const placed *b) {
    return begin_reading(a->object->large && b->object->large);
}

#endif
