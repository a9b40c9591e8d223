/* A query's filter, and the Lua function that it may call. */
#include "binding.h"

/* LuaJIT sets no limit on the C stack, of which a query takes tens of kilobytes. */
#define MOST_NESTED_FILTERS 4

static int *filter_depth(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(UP_FILTER_DEPTH));
}

void forbid_in_filter(lua_State *L) {
    if (*filter_depth(L) > 0) {
        fail(L, "an accept function must not change a world or a shape, or start a batch");
    }
}

/* An error must not unwind through the library, so it is kept for check_filter. */
static bool call_accept(void *context, hm_id id, int32_t member) {
    query_filter *query = context;
    lua_State *L = query->L;
    if (query->raised) {
        return false;
    }
    lua_pushvalue(L, query->accept);
    push_whole(L, (int64_t)id);
    if (member == HM_NO_MEMBER) {
        lua_pushnil(L);
    } else {
        push_whole(L, (int64_t)member + 1);
    }
    push_user(L, id);
    ++*filter_depth(L);
    query->raised = lua_pcall(L, 3, 1, 0) != 0;
    --*filter_depth(L);
    if (query->raised) {
        lua_replace(L, query->accept);
        return false;
    }
    bool accepted = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return accepted;
}

void read_filter_with_keys(lua_State *L, int index, const char *keys, query_filter *query) {
    *query = (query_filter){.filter.size = sizeof query->filter, .L = L};
    if (!has_options(L, index, keys)) {
        return;
    }
    hm_filter *filter = &query->filter;
    filter->layers = bits_field(L, index, "layers");
    filter->up = vec_field(L, index, "up");
    if (push_field(L, index, "one_way")) {
        filter->one_way = check_choice(L, -1, "one_way", "solid absent from_above");
    }
    if (push_field(L, index, "skip")) {
        if (lua_istable(L, -1)) {
            filter->skip_count = check_list(L, -1, "skip");
            filter->skip_ids = read_ids(L, lua_gettop(L), "skip", filter->skip_count);
        } else {
            filter->skip = check_id(L, -1, "skip");
        }
    }
    if (push_field(L, index, "accept")) {
        if (!lua_isfunction(L, -1)) {
            fail_type(L, -1, "accept", "a function");
        }
        if (*filter_depth(L) >= MOST_NESTED_FILTERS) {
            fail(L, "accept functions are nested more than %d deep", MOST_NESTED_FILTERS);
        }
        query->accept = lua_gettop(L);
        filter->accept = call_accept;
        filter->user = query;
    }
}

void read_filter(lua_State *L, int index, query_filter *query) {
    read_filter_with_keys(L, index, FILTER_KEYS, query);
}

void check_filter(const query_filter *query) {
    if (query->raised) {
        lua_pushvalue(query->L, query->accept);
        lua_error(query->L);
    }
}
