/* What the files of the Lua module share.
 *
 * A Lua error unwinds past C, so whatever a call allocates belongs to a value on the stack: see
 * new_scratch and new_handle. Lua code may also run at any allocation or field read, so no borrowed
 * pointer is kept across one. */
#ifndef HITMASK_LUA_BINDING_H
#define HITMASK_LUA_BINDING_H

#include <hitmask/reader.h>
#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

/* Every function has these upvalues, which are quicker to reach than the registry. */
enum {
    UP_SHAPE = 1, /* metatables */
    UP_WORLD,
    UP_SNAPSHOT,
    UP_READER,
    UP_POLYGONS,
    UP_KNOWN_SHAPES, /* weak, from an hm_shape's address to its one Lua value */
    UP_FILTER_DEPTH, /* an int: how many `accept` functions are running */
    UP_X,            /* the keys of points and poses */
    UP_Y,
    UP_A,
    UP_B,
    UP_C,
    UP_D,
    UP_ANGLE,
    UP_SX,
    UP_SY,
    UP_OX,
    UP_OY,
    UP_KX,
    UP_KY,
    UP_COUNT = UP_KY
};

/* ==== errors.c ================================================================================ */

_Noreturn void fail(lua_State *L, const char *format, ...);
_Noreturn void fail_type(lua_State *L, int index, const char *name, const char *expected);
/* Raises the library's message, if the call failed. */
void check_error(lua_State *L, const hm_error *error);
/* The same for a call on lists, whose message counts entries from 0. */
void check_list_error(lua_State *L, const hm_error *error);

/* ==== handles.c =============================================================================== */

/* The userdata that owns one of the library's objects. */
typedef struct {
    void *object; /* NULL until it is made, and once it is collected */
    void (*release)(void *object);
    bool shares_users; /* a world: a snapshot has the same tables of user values */
    bool threaded;     /* a world */
} handle;

/* Pushes an empty one. `type` is the upvalue of its metatable. */
handle *new_handle(lua_State *L, int type, void (*release)(void *object));
/* NULL for any other value. */
handle *to_handle(lua_State *L, int index, int type);
handle *check_handle(lua_State *L, int index, int type, const char *name);
int collect_handle(lua_State *L);
/* Tells the collector of memory that it cannot see. */
void report_memory(lua_State *L, size_t bytes);
/* Roughly what a shape takes, without the shapes that it holds. */
size_t shape_bytes(const hm_shape *shape);
/* Pushes a block that lasts while it is on the stack. */
void *new_scratch(lua_State *L, size_t count, size_t item_size);

hm_shape *check_shape(lua_State *L, int index, const char *name);
handle *new_shape_handle(lua_State *L);
/* Gives a reference to the handle on top, which may be replaced by the shape's earlier value. */
int own_shape(lua_State *L, handle *owner, hm_shape *shape);
/* The same for a call's result, raising its error for NULL. */
int return_shape(lua_State *L, handle *owner, hm_shape *shape, const hm_error *error);

/* ==== arguments.c ============================================================================= */

/* Pads the arguments with nil, so that what is pushed later is not taken for one. */
void fix_arguments(lua_State *L, int count);
int absolute_index(lua_State *L, int index);

double check_number(lua_State *L, int index, const char *name);
double optional_number(lua_State *L, int index, const char *name, double fallback);
int64_t check_whole(lua_State *L, int index, const char *name, double low, double high);
int32_t check_int32(lua_State *L, int index, const char *name);
/* 32 bits, signed or not, as `bit.bnot` and `~` give them. */
uint32_t check_bits(lua_State *L, int index, const char *name);
hm_id check_id(lua_State *L, int index, const char *name);
bool optional_bool(lua_State *L, int index, const char *name, bool fallback);
const char *check_string(lua_State *L, int index, const char *name, size_t *length);
/* The position of a string among `choices`, which are separated by spaces. */
int32_t check_choice(lua_State *L, int index, const char *name, const char *choices);

/* False for nil. A key that is not among `keys` is an error, so that a typo does not pass. */
bool has_options(lua_State *L, int index, const char *keys);
/* Pushes the field, or nothing if it is nil. */
bool push_field(lua_State *L, int table, const char *key);
/* Where there is no fallback, a missing field is 0. */
double number_field(lua_State *L, int table, const char *key, double fallback);
int32_t int32_field(lua_State *L, int table, const char *key);
uint32_t bits_field(lua_State *L, int table, const char *key);
bool bool_field(lua_State *L, int table, const char *key);
hm_vec vec_field(lua_State *L, int table, const char *key);

hm_vec check_vec(lua_State *L, int index, const char *name);
/* Reads a point or two numbers, and moves `*index` past them. */
hm_vec take_vec(lua_State *L, int *index, const char *name);
hm_box check_box(lua_State *L, int index, const char *name);
hm_disc check_disc(lua_State *L, int index, const char *name);
/* NULL for nil. */
const hm_region *optional_region(lua_State *L, int index, hm_region *region);

/* ==== lists.c: each "read" pushes what holds its result ======================================= */

size_t check_list(lua_State *L, int index, const char *name);
void push_entry(lua_State *L, int list, size_t position);
/* Pops a value into the list below it. Both count positions from 0. */
void set_entry(lua_State *L, size_t position);
void new_list(lua_State *L, size_t count);

/* Points are {x1, y1, x2, y2, ...}, or a list of points. */
size_t count_vecs(lua_State *L, int index, const char *name);
void copy_vecs(lua_State *L, int index, const char *name, hm_vec *vecs, size_t count);
hm_vec *read_vecs(lua_State *L, int index, const char *name, size_t count);
/* NULL for nil. Poses are a list of poses, or a flat list with 2 or 6 numbers for each. */
hm_pose *read_poses(lua_State *L, int index, const char *name, size_t count);
hm_id *read_ids(lua_State *L, int index, const char *name, size_t count);
double *read_numbers(lua_State *L, int index, const char *name, size_t count);
/* A list of shapes, or one shape for every entry. */
const hm_shape **read_shapes(lua_State *L, int index, const char *name, size_t count);

/* Runs a call that lists things, with more room if it needs it. Gives them and their count. */
typedef size_t list_call(void *context, void *items, size_t capacity, hm_error *error);
void *read_listed(lua_State *L, list_call *call, void *context, size_t item_size, size_t *count);

/* ==== results.c: each "set" fills a field of the table on top ================================= */

void push_whole(lua_State *L, int64_t value);
void push_ids(lua_State *L, const hm_id *ids, size_t count);
void push_vec(lua_State *L, hm_vec vec);
void push_flat_vecs(lua_State *L, const hm_vec *vecs, size_t count);
void push_box(lua_State *L, hm_box box);
void push_region(lua_State *L, hm_region region);
void push_hit(lua_State *L, const hm_hit *hit);
void push_distance(lua_State *L, const hm_distance_result *result);
/* {corners = ..., holes = {...}} */
void push_polygon(lua_State *L, const hm_vec *corners, const size_t *ring_sizes, size_t ring_count);
void set_number(lua_State *L, const char *key, double value);
void set_whole(lua_State *L, const char *key, int64_t value);
void set_bool(lua_State *L, const char *key, bool value);
void set_vec(lua_State *L, const char *key, hm_vec vec);
void set_members(lua_State *L, int32_t member_a, int32_t member_b);
int return_bool(lua_State *L, bool value);
int return_whole(lua_State *L, int64_t value);
/* Returns nil, or raises the error if the call failed. */
int return_none(lua_State *L, const hm_error *error);

/* ==== pose.c ================================================================================== */

hm_pose check_pose(lua_State *L, int index, const char *name);
/* A pose, or the numbers that love.graphics.draw takes, from `index` on. */
hm_pose check_placement(lua_State *L, int index);
hm_motion check_motion(lua_State *L, int index, const char *name);
void push_pose(lua_State *L, const hm_pose *pose);

/* The arguments (a, at_a, b, at_b). */
typedef struct {
    const hm_shape *a, *b;
    hm_pose at_a, at_b;
} shape_pair;

shape_pair check_pair(lua_State *L);

/* ==== mask.c ================================================================================== */

hm_shape *check_mask(lua_State *L, int index);
/* Pushes the string that holds the pixels. */
hm_pixels read_pixels(lua_State *L, int index);
uint8_t optional_threshold(lua_State *L, int index);

/* ==== world.c and users.c: the world is argument 1 ============================================ */

hm_world *check_world(lua_State *L);
hm_world *check_world_to_change(lua_State *L);
/* Pushes an empty world, and reads the options at `index` for it. */
handle *new_world_handle(lua_State *L, int index, hm_world_options *options);

void init_users(lua_State *L, int world);
/* What the library keeps of a user value: itself if it is a whole number, and else 0. */
uint64_t stored_user(lua_State *L, int index);
void store_user(lua_State *L, int world, hm_id id, int index);
void push_user(lua_State *L, hm_id id);
/* Sets a body's id and its user value in the table on top. */
void set_body(lua_State *L, const char *id_key, const char *user_key, hm_id id);
void push_body_hit(lua_State *L, const hm_body_hit *hit);
/* Keeps a removed body's value for the events that name it. */
void retire_user(lua_State *L, hm_id id);
void release_retired_users(lua_State *L, const hm_world *world);
/* From a world to a snapshot, or back. */
void share_users(lua_State *L, int from, int to);

/* ==== filter.c ================================================================================ */

typedef struct {
    hm_filter filter;
    lua_State *L;
    int accept; /* the stack index of the function, and then of the error that it raised */
    bool raised;
} query_filter;

#define FILTER_KEYS "layers skip accept one_way up"

void read_filter(lua_State *L, int index, query_filter *query);
/* The same, for a table that may have more keys than FILTER_KEYS. */
void read_filter_with_keys(lua_State *L, int index, const char *keys, query_filter *query);
/* Raises what `accept` raised, if it did. */
void check_filter(const query_filter *query);
/* A query in progress relies on every world and shape staying as it is. */
void forbid_in_filter(lua_State *L);

/* ==== reader.c ================================================================================ */

hm_reader *check_reader(lua_State *L);

/* ==== The functions of each file ============================================================== */

extern const luaL_Reg pose_functions[], shape_functions[], shape_methods[], mask_functions[],
    mask_methods[], edit_methods[], trace_methods[], tiles_functions[], tiles_methods[],
    relation_functions[], measure_functions[], cast_functions[], world_functions[], world_methods[],
    event_methods[], world_query_methods[], world_cast_methods[], character_methods[],
    snapshot_functions[], snapshot_methods[], bytes_functions[], bytes_shape_methods[],
    bytes_world_methods[], sight_functions[], sight_shape_methods[], sight_world_methods[],
    reader_functions[], reader_methods[], map_methods[];

/* tiles.c: a grid's side of the methods that other shapes have too. */
int tiles_get(lua_State *L);
int tiles_set(lua_State *L);
int tiles_geometry(lua_State *L);

/* The files of bindings/lua/src, which the build embeds. A NULL name ends the list. */
typedef struct {
    const char *name;
    const unsigned char *text;
} embedded_script;

extern const embedded_script embedded_scripts[];

#endif
