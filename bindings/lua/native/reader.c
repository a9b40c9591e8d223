/* The library's reader of maps and queries. It is private to src/reader.lua, which drives it. */
#include "binding.h"

typedef struct {
    hm_reader *reader;
    hm_document *request; /* a query or a shape */
    hm_document *filling; /* the request, or a file's document */
} reading;

static void release_reading(void *object) {
    reading *r = object;
    hm_document_free(r->request);
    hm_reader_free(r->reader);
    hm_free(r);
}

static reading *check_reading(lua_State *L) {
    return check_handle(L, 1, UP_READER, "self")->object;
}

hm_reader *check_reader(lua_State *L) {
    return check_reading(L)->reader;
}

static const char *check_path(lua_State *L) {
    return check_string(L, 2, "path", NULL);
}

static int reader_new(lua_State *L) {
    handle *owner = new_handle(L, UP_READER, release_reading);
    lua_newtable(L); /* the pixels that the reader borrows */
    lua_setuservalue(L, -2);
    hm_error error = {0};
    reading *r = hm_alloc(sizeof *r, &error);
    if (r) {
        *r = (reading){.reader = hm_reader_new(NULL, &error)};
        owner->object = r;
    }
    check_error(L, &error);
    return 1;
}

/* ==== Documents =============================================================================== */

/* Starts the document of a path, or without one, a new request. */
static int reader_start_document(lua_State *L) {
    reading *r = check_reading(L);
    hm_error error = {0};
    if (lua_isnoneornil(L, 2)) {
        hm_document_free(r->request);
        r->filling = r->request = hm_document_new(&error);
    } else {
        r->filling = hm_reader_add_document(r->reader, check_path(L), &error);
    }
    check_error(L, &error);
    return 0;
}

static const char *optional_name(lua_State *L) {
    return lua_isnoneornil(L, 2) ? NULL : check_string(L, 2, "name", NULL);
}

/* A value that JSON has no word for, such as a parser's own null, is null. */
static int reader_add(lua_State *L) {
    hm_document *document = check_reading(L)->filling;
    const char *name = optional_name(L);
    switch (lua_type(L, 3)) {
    case LUA_TBOOLEAN:
        return return_bool(L, hm_document_add_bool(document, name, lua_toboolean(L, 3)));
    case LUA_TNUMBER:
        return return_bool(L, hm_document_add_number(document, name, lua_tonumber(L, 3)));
    case LUA_TSTRING: {
        size_t length;
        const char *text = lua_tolstring(L, 3, &length);
        return return_bool(L, hm_document_add_text(document, name, text, length));
    }
    default:
        return return_bool(L, hm_document_add_null(document, name));
    }
}

static int reader_open(lua_State *L) {
    int32_t type = lua_toboolean(L, 3) ? HM_NODE_ARRAY : HM_NODE_OBJECT;
    return return_bool(L, hm_document_open(check_reading(L)->filling, type, optional_name(L), 0));
}

static int reader_close(lua_State *L) {
    return return_bool(L, hm_document_close(check_reading(L)->filling));
}

/* ==== Calls: each gives its result, or nil and then a list of needs or a message ============ */

static int return_needs(lua_State *L, const hm_reader *reader, const hm_error *error) {
    static const char *const kinds[] = {
        [HM_NEED_DOCUMENT] = "document",
        [HM_NEED_IMAGE] = "image",
        [HM_NEED_PIXELS] = "pixels",
        [HM_NEED_INFLATED] = "inflated",
    };
    lua_pushnil(L);
    if (error->code != HM_ERROR_NEEDS) {
        lua_pushstring(L, error->message);
        return 2;
    }
    lua_newtable(L);
    for (int32_t i = 0; i < hm_reader_need_count(reader); i++) {
        const hm_need *need = hm_reader_need(reader, i);
        lua_createtable(L, 0, 4);
        lua_pushstring(L, kinds[need->kind]);
        lua_setfield(L, -2, "kind");
        lua_pushstring(L, need->path);
        lua_setfield(L, -2, "path");
        lua_pushstring(L, need->compression);
        lua_setfield(L, -2, "compression");
        if (need->bytes) {
            lua_pushlstring(L, need->bytes, need->byte_count);
            lua_setfield(L, -2, "bytes");
        }
        set_entry(L, (size_t)i);
    }
    return 2;
}

static void push_node(lua_State *L, const hm_node *node) {
    luaL_checkstack(L, 2, NULL);
    switch (node->type) {
    case HM_NODE_BOOL:
        lua_pushboolean(L, node->number != 0);
        break;
    case HM_NODE_NUMBER:
        lua_pushnumber(L, node->number);
        break;
    case HM_NODE_INTEGER:
        push_whole(L, (int64_t)node->number);
        break;
    case HM_NODE_TEXT:
        lua_pushstring(L, node->text);
        break;
    case HM_NODE_ARRAY:
    case HM_NODE_OBJECT: {
        lua_newtable(L);
        size_t position = 0;
        for (const hm_node *child = node->first; child; child = child->next) {
            push_node(L, child);
            if (node->type == HM_NODE_ARRAY) {
                set_entry(L, position++);
            } else {
                lua_setfield(L, -2, child->name);
            }
        }
        break;
    }
    default:
        lua_pushnil(L);
    }
}

static int return_node(lua_State *L, const hm_reader *reader, const hm_node *node,
                       const hm_error *error) {
    if (!node) {
        return return_needs(L, reader, error);
    }
    push_node(L, node);
    return 1;
}

static int reader_query(lua_State *L) {
    const reading *r = check_reading(L);
    hm_error error = {0};
    return return_node(L, r->reader, hm_reader_query(r->reader, r->request, &error), &error);
}

static int reader_describe_map(lua_State *L) {
    hm_reader *reader = check_reader(L);
    hm_error error = {0};
    return return_node(L, reader, hm_reader_describe_map(reader, check_path(L), &error), &error);
}

static int reader_shape(lua_State *L) {
    const reading *r = check_reading(L);
    handle *owner = new_shape_handle(L);
    hm_pose pose;
    hm_error error = {0};
    hm_shape *shape = hm_reader_shape(r->reader, r->request, &pose, &error);
    if (!shape) {
        return return_needs(L, r->reader, &error);
    }
    return_shape(L, owner, shape, &error);
    push_pose(L, &pose);
    return 2;
}

static int reader_warnings(lua_State *L) {
    const hm_reader *reader = check_reader(L);
    lua_newtable(L);
    for (int32_t i = 0; i < hm_reader_warning_count(reader); i++) {
        lua_pushstring(L, hm_reader_warning(reader, i));
        set_entry(L, (size_t)i);
    }
    return 1;
}

/* ==== Meeting needs =========================================================================== */

static int reader_add_image(lua_State *L) {
    hm_reader *reader = check_reader(L);
    hm_pixels pixels = read_pixels(L, 3);
    lua_getuservalue(L, 1);
    lua_insert(L, -2);
    set_entry(L, lua_rawlen(L, -2));
    hm_error error = {0};
    hm_reader_add_image(reader, check_path(L), &pixels, &error);
    check_error(L, &error);
    return 0;
}

static int reader_add_inflated(lua_State *L) {
    size_t size;
    const char *bytes = check_string(L, 3, "bytes", &size);
    hm_error error = {0};
    hm_reader_add_inflated(check_reader(L), check_path(L), bytes, size, &error);
    check_error(L, &error);
    return 0;
}

/* (path, cause, is_missing) */
static int reader_refuse(lua_State *L) {
    const char *cause = check_string(L, 3, "cause", NULL);
    int32_t code = lua_toboolean(L, 4) ? HM_ERROR_FILE : HM_ERROR_FORMAT;
    hm_error error = {0};
    hm_reader_refuse(check_reader(L), check_path(L), code, 0, cause, &error);
    check_error(L, &error);
    return 0;
}

const luaL_Reg reader_functions[] = {{"new_reader", reader_new}, {NULL, NULL}};

const luaL_Reg reader_methods[] = {
    {"start_document", reader_start_document},
    {"add", reader_add},
    {"open", reader_open},
    {"close", reader_close},
    {"query", reader_query},
    {"describe_map", reader_describe_map},
    {"shape", reader_shape},
    {"warnings", reader_warnings},
    {"add_image", reader_add_image},
    {"add_inflated", reader_add_inflated},
    {"refuse", reader_refuse},
    {"free", collect_handle},
    {NULL, NULL},
};
