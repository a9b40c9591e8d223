/* Raising Lua errors. */
#include "binding.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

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
    fail(L, "%s must be %s, not %s", name, expected,
         lua_isnone(L, index) ? "nil" : luaL_typename(L, index));
}

void check_error(lua_State *L, const hm_error *error) {
    if (error->code != HM_OK) {
        fail(L, "%s", error->message);
    }
}

void check_list_error(lua_State *L, const hm_error *error) {
    if (error->code == HM_OK) {
        return;
    }
    luaL_Buffer message;
    luaL_buffinit(L, &message);
    for (const char *at = error->message; *at;) {
        luaL_addchar(&message, *at);
        if (*at++ == '[' && isdigit((unsigned char)*at)) {
            char *end;
            lua_pushfstring(L, "%d", (int)strtol(at, &end, 10) + 1);
            luaL_addvalue(&message);
            at = end;
        }
    }
    luaL_pushresult(&message);
    fail(L, "%s", lua_tostring(L, -1));
}
