/* Poses and motions, from tables, LÖVE's Transforms and the arguments of love.graphics.draw. */
#include "binding.h"

#define MATRIX_ENTRIES 16 /* Transform:getMatrix gives 4 rows of 4 */

static const hm_pose identity = {1, 0, 0, 1, 0, 0};

/* As love.graphics.draw takes them. */
typedef struct {
    double x, y, angle, sx, sy, ox, oy, kx, ky;
} draw_arguments;

static hm_pose pose_of_draw(const draw_arguments *d) {
    if (d->kx == 0 && d->ky == 0) {
        return hm_pose_make(d->x, d->y, d->angle, d->sx, d->sy, d->ox, d->oy);
    }
    hm_pose outer = hm_pose_make(d->x, d->y, d->angle, d->sx, d->sy, 0, 0);
    hm_pose shear = {1, d->ky, d->kx, 1, -(d->ox + d->kx * d->oy), -(d->ky * d->ox + d->oy)};
    return hm_pose_compose(&outer, &shear);
}

typedef struct {
    int index;
    const char *name;
    bool has_metatable; /* without one, the quicker raw read gives the same */
} pose_table;

/* Pushes a field whose key is an upvalue, and gives its type. */
static int push_keyed(lua_State *L, const pose_table *table, int key) {
    lua_pushvalue(L, lua_upvalueindex(key));
    if (table->has_metatable) {
        lua_gettable(L, table->index);
    } else {
        lua_rawget(L, table->index);
    }
    return lua_type(L, -1);
}

/* Leaves the field on the stack, since popping all of a pose's at once is quicker. */
static double keyed_number(lua_State *L, const pose_table *table, int key, double fallback) {
    int type = push_keyed(L, table, key);
    if (type == LUA_TNUMBER) {
        return lua_tonumber(L, -1);
    }
    if (type != LUA_TNIL) {
        fail(L, "%s.%s must be a number, not %s", table->name,
             lua_tostring(L, lua_upvalueindex(key)), lua_typename(L, type));
    }
    return fallback;
}

static hm_pose pose_of_list(lua_State *L, int list, const char *name) {
    size_t count = lua_rawlen(L, list);
    if (count != 2 && count != 6) {
        fail(L, "%s has %d entries, but needs 2 or 6", name, (int)count);
    }
    const double *n = read_numbers(L, list, name, count);
    return count == 2 ? hm_pose_at(n[0], n[1]) : (hm_pose){n[0], n[1], n[2], n[3], n[4], n[5]};
}

static hm_pose pose_of_table(lua_State *L, int index, const char *name) {
    pose_table table = {index, name, lua_getmetatable(L, index)};
    double x = keyed_number(L, &table, UP_X, 0);
    if (lua_isnil(L, -1) && lua_rawlen(L, index) > 0) {
        return pose_of_list(L, index, name);
    }
    double y = keyed_number(L, &table, UP_Y, 0);
    if (push_keyed(L, &table, UP_D) == LUA_TNUMBER && push_keyed(L, &table, UP_A) == LUA_TNUMBER) {
        hm_pose pose = {.a = lua_tonumber(L, -1), .d = lua_tonumber(L, -2), .x = x, .y = y};
        pose.b = keyed_number(L, &table, UP_B, 0);
        pose.c = keyed_number(L, &table, UP_C, 0);
        return pose;
    }
    draw_arguments d = {.x = x, .y = y};
    d.angle = keyed_number(L, &table, UP_ANGLE, 0);
    d.sx = keyed_number(L, &table, UP_SX, 1);
    d.sy = keyed_number(L, &table, UP_SY, d.sx);
    d.ox = keyed_number(L, &table, UP_OX, 0);
    d.oy = keyed_number(L, &table, UP_OY, 0);
    d.kx = keyed_number(L, &table, UP_KX, 0);
    d.ky = keyed_number(L, &table, UP_KY, 0);
    return pose_of_draw(&d);
}

static bool has_method(lua_State *L, int index, const char *method) {
    if (lua_type(L, index) != LUA_TUSERDATA || !luaL_getmetafield(L, index, "__index")) {
        return false;
    }
    lua_getfield(L, index, method);
    bool found = lua_isfunction(L, -1);
    lua_pop(L, 2);
    return found;
}

static hm_pose pose_of_transform(lua_State *L, int transform) {
    int first = lua_gettop(L) + 1;
    lua_getfield(L, transform, "getMatrix");
    lua_pushvalue(L, transform);
    lua_call(L, 1, MATRIX_ENTRIES);
    double m[8];
    for (int i = 0; i < 8; i++) {
        m[i] = check_number(L, first + i, "a Transform's entry");
    }
    return (hm_pose){m[0], m[4], m[1], m[5], m[3], m[7]};
}

hm_pose check_pose(lua_State *L, int index, const char *name) {
    int type = lua_type(L, index);
    if (type == LUA_TNONE || type == LUA_TNIL) {
        return identity;
    }
    int top = lua_gettop(L);
    index = absolute_index(L, index);
    luaL_checkstack(L, MATRIX_ENTRIES + LUA_MINSTACK, NULL);
    if (type != LUA_TTABLE && !has_method(L, index, "getMatrix")) {
        fail_type(L, index, name, "a table, a Transform or nil");
    }
    hm_pose pose = type == LUA_TTABLE ? pose_of_table(L, index, name) : pose_of_transform(L, index);
    lua_settop(L, top);
    return pose;
}

hm_pose check_placement(lua_State *L, int index) {
    int top = lua_gettop(L);
    if (lua_type(L, index) != LUA_TNUMBER && (top <= index || !lua_isnil(L, index))) {
        return check_pose(L, index, "pose");
    }
    draw_arguments d;
    d.x = optional_number(L, index, "x", 0);
    d.y = optional_number(L, index + 1, "y", 0);
    if (top <= index + 1) {
        return hm_pose_at(d.x, d.y);
    }
    d.angle = optional_number(L, index + 2, "angle", 0);
    d.sx = optional_number(L, index + 3, "sx", 1);
    d.sy = optional_number(L, index + 4, "sy", d.sx);
    d.ox = optional_number(L, index + 5, "ox", 0);
    d.oy = optional_number(L, index + 6, "oy", 0);
    d.kx = optional_number(L, index + 7, "kx", 0);
    d.ky = optional_number(L, index + 8, "ky", 0);
    return pose_of_draw(&d);
}

shape_pair check_pair(lua_State *L) {
    shape_pair pair;
    pair.a = check_shape(L, 1, "a");
    pair.at_a = check_pose(L, 2, "at_a");
    pair.b = check_shape(L, 3, "b");
    pair.at_b = check_pose(L, 4, "at_b");
    return pair;
}

hm_motion check_motion(lua_State *L, int index, const char *name) {
    hm_motion motion = {0};
    if (!lua_isnoneornil(L, index) && !lua_istable(L, index)) {
        fail_type(L, index, name, "a table or nil");
    }
    if (has_options(L, index, "move turn pivot")) {
        motion.move = vec_field(L, index, "move");
        motion.turn = number_field(L, index, "turn", 0);
        motion.pivot = vec_field(L, index, "pivot");
    }
    return motion;
}

void push_pose(lua_State *L, const hm_pose *pose) {
    const double entries[] = {pose->x, pose->y, pose->a, pose->b, pose->c, pose->d};
    lua_createtable(L, 0, 6);
    for (int key = UP_X; key <= UP_D; key++) {
        lua_pushvalue(L, lua_upvalueindex(key));
        lua_pushnumber(L, entries[key - UP_X]);
        lua_rawset(L, -3);
    }
}

static int return_pose(lua_State *L, hm_pose pose) {
    push_pose(L, &pose);
    return 1;
}

/* The image and the Quad may come first, as they do for love.graphics.draw. */
static int pose_make(lua_State *L) {
    int first = 1;
    while (has_method(L, first, "typeOf") && !has_method(L, first, "getMatrix")) {
        first++;
    }
    return return_pose(L, check_placement(L, first));
}

static int pose_compose(lua_State *L) {
    hm_pose outer = check_pose(L, 1, "outer");
    hm_pose inner = check_pose(L, 2, "inner");
    return return_pose(L, hm_pose_compose(&outer, &inner));
}

static int pose_invert(lua_State *L) {
    hm_pose pose = check_pose(L, 1, "pose"), inverse;
    if (!hm_pose_invert(&pose, &inverse)) {
        lua_pushnil(L);
        return 1;
    }
    return return_pose(L, inverse);
}

static int pose_apply(lua_State *L) {
    hm_pose pose = check_pose(L, 1, "pose");
    push_vec(L, hm_pose_apply(&pose, take_vec(L, &(int){2}, "point")));
    return 1;
}

static int pose_during(lua_State *L) {
    hm_pose start = check_pose(L, 1, "start");
    hm_motion motion = check_motion(L, 2, "motion");
    return return_pose(L, hm_pose_during(&start, &motion, check_number(L, 3, "time")));
}

static int motion_between(lua_State *L) {
    hm_pose from = check_pose(L, 1, "from");
    hm_pose to = check_pose(L, 2, "to");
    hm_vec pivot = lua_isnoneornil(L, 3) ? (hm_vec){0, 0} : take_vec(L, &(int){3}, "pivot");
    hm_motion motion = hm_motion_between(&from, &to, pivot);
    lua_createtable(L, 0, 3);
    set_vec(L, "move", motion.move);
    set_number(L, "turn", motion.turn);
    set_vec(L, "pivot", motion.pivot);
    return 1;
}

static int radians(lua_State *L) {
    lua_pushnumber(L, hm_radians(check_number(L, 1, "degrees")));
    return 1;
}

const luaL_Reg pose_functions[] = {
    {"pose", pose_make},          {"pose_compose", pose_compose},
    {"pose_invert", pose_invert}, {"pose_apply", pose_apply},
    {"pose_during", pose_during}, {"motion_between", motion_between},
    {"radians", radians},         {NULL, NULL},
};
