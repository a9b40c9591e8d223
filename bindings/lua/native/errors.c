/* Raising Lua errors. */
#include "binding.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void fail(lua_State *L, const char *format, ...) {
    luaL_where(L, 1);
    va_list values;
    va_start(values, format);
    lua_pushvfstring(L, format, values);
    va_end(values);
    lua_concat(L, 2);
    lua_error(L);
    abort(); /* Lua's header does not say that lua_error never returns. */
}

void fail_type(lua_State *L, int index, const char *name, const char *expected) {
    const char *actual = lua_isnone(L, index) ? "nil" : luaL_typename(L, index);
    if (lua_isuserdata(L, index) && luaL_getmetafield(L, index, "__metatable") &&
        lua_isstring(L, -1)) {
        actual = lua_tostring(L, -1);
    }
    fail(L, "%s must be %s, not %s", name, expected, actual);
}

void check_error(lua_State *L, const hm_error *error) {
    if (error->code != HM_OK) {
        fail(L, "%s", error->message);
    }
}

/* Messages write an index as in "poses[0]" or "hole 0". */
static bool is_index(const char *message, const char *at) {
    static const char hole[] = "hole ";
    ptrdiff_t length = sizeof hole - 1;
    return isdigit((unsigned char)*at) &&
           (at[-1] == '[' ||
            (at - message >= length && memcmp(at - length, hole, (size_t)length) == 0));
}

void check_list_error(lua_State *L, const hm_error *error) {
    if (error->code == HM_OK) {
        return;
    }
    luaL_Buffer message;
    luaL_buffinit(L, &message);
    for (const char *at = error->message; *at;) {
        luaL_addchar(&message, *at);
        if (is_index(error->message, ++at)) {
            char *end;
            lua_pushfstring(L, "%d", (int)strtol(at, &end, 10) + 1);
            luaL_addvalue(&message);
            at = end;
        }
    }
    luaL_pushresult(&message);
    fail(L, "%s", lua_tostring(L, -1));
}
