/* Tile grids. */
#include "binding.h"

enum {
    CELLS = 1,
    CELL_WIDTH,
    CELL_HEIGHT,
    OPTIONS
};

static void copy_cells(lua_State *L, int list, uint32_t *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        push_entry(L, list, i);
        cells[i] = check_bits(L, -1, "a cell");
        lua_pop(L, 1);
    }
}

/* The cells are one flat list if `columns` is set already, and else a list of rows. */
static void read_cells(lua_State *L, hm_tiles_options *grid) {
    size_t length = check_list(L, CELLS, "cells");
    bool flat = grid->columns != 0;
    if (flat && (grid->columns < 0 || length % (size_t)grid->columns != 0)) {
        fail(L, "%d cells do not make rows of %d", (int)length, (int)grid->columns);
    }
    grid->rows = (int32_t)(flat ? length / (size_t)grid->columns : length);
    if (!flat && length > 0) {
        push_entry(L, CELLS, 0);
        grid->columns = (int32_t)check_list(L, -1, "without the option columns, each row");
        lua_pop(L, 1);
    }
    size_t columns = (size_t)grid->columns, rows = (size_t)grid->rows;
    if ((uint64_t)columns * rows > HM_MAX_CELLS) {
        return; /* The library refuses the size. */
    }
    uint32_t *cells = new_scratch(L, columns * rows, sizeof *cells);
    grid->cells = cells;
    if (flat) {
        copy_cells(L, CELLS, cells, length);
        return;
    }
    for (size_t row = 0; row < rows; row++) {
        push_entry(L, CELLS, row);
        size_t width = check_list(L, -1, "each row");
        if (width != columns) {
            fail(L, "row %d has %d cells, but row 1 has %d", (int)row + 1, (int)width,
                 (int)columns);
        }
        copy_cells(L, -1, cells + row * columns, columns);
        lua_pop(L, 1);
    }
}

/* Reads the id and tile on top, and replaces the tile with its shape or nil. */
static hm_tile check_tile(lua_State *L) {
    hm_tile tile = {.id = check_bits(L, -2, "a tile's id")};
    if (lua_istable(L, -1)) {
        has_options(L, -1, "shape one_way width height offset");
        tile.one_way = bool_field(L, -1, "one_way");
        tile.width = number_field(L, -1, "width", 0);
        tile.height = number_field(L, -1, "height", 0);
        tile.offset = vec_field(L, -1, "offset");
        lua_getfield(L, -1, "shape");
        lua_replace(L, -2);
    }
    tile.shape = lua_isnil(L, -1) ? NULL : check_shape(L, -1, "a tile");
    return tile;
}

/* Reads the table on top, from ids to tiles. */
static void read_tiles(lua_State *L, hm_tiles_options *grid) {
    int table = lua_gettop(L);
    if (!lua_istable(L, table)) {
        fail_type(L, table, "tiles", "a table");
    }
    size_t capacity = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        capacity++;
    }
    hm_tile *tiles = new_scratch(L, capacity, sizeof *tiles);
    grid->tiles = tiles;
    new_list(L, capacity); /* keeps the shapes alive */
    int shapes = lua_gettop(L);
    for (lua_pushnil(L); grid->tile_count < capacity && lua_next(L, table);) {
        tiles[grid->tile_count++] = check_tile(L);
        lua_rawseti(L, shapes, (int)grid->tile_count);
    }
    lua_settop(L, shapes);
}

static int make_tiles(lua_State *L) {
    fix_arguments(L, OPTIONS);
    hm_tiles_options grid = {.size = sizeof grid};
    grid.cell_width = check_number(L, CELL_WIDTH, "cell_width");
    grid.cell_height = optional_number(L, CELL_HEIGHT, "cell_height", grid.cell_width);
    if (has_options(L, OPTIONS, "tiles columns origin unlisted_empty editable")) {
        grid.columns = int32_field(L, OPTIONS, "columns");
        grid.origin = vec_field(L, OPTIONS, "origin");
        grid.unlisted_empty = bool_field(L, OPTIONS, "unlisted_empty");
        grid.editable = bool_field(L, OPTIONS, "editable");
        if (push_field(L, OPTIONS, "tiles")) {
            read_tiles(L, &grid);
        }
    }
    read_cells(L, &grid);
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    return return_shape(L, owner, hm_tiles(&grid, &error), &error);
}

static hm_shape *check_tiles(lua_State *L) {
    hm_shape *tiles = check_shape(L, 1, "self");
    if (hm_shape_kind(tiles) != HM_KIND_TILES) {
        fail(L, "the shape is not a tile grid");
    }
    return tiles;
}

static int tiles_columns(lua_State *L) {
    return return_whole(L, hm_tiles_columns(check_tiles(L)));
}

static int tiles_rows(lua_State *L) {
    return return_whole(L, hm_tiles_rows(check_tiles(L)));
}

int tiles_get(lua_State *L) {
    int32_t column = check_int32(L, 2, "column");
    int32_t row = check_int32(L, 3, "row");
    return return_whole(L, hm_tiles_get(check_tiles(L), column, row));
}

int tiles_set(lua_State *L) {
    int32_t column = check_int32(L, 2, "column");
    int32_t row = check_int32(L, 3, "row");
    uint32_t cell = check_bits(L, 4, "cell");
    hm_error error = {0};
    hm_tiles_set(check_tiles(L), column, row, cell, &error);
    check_error(L, &error);
    return 0;
}

static void push_tile(lua_State *L, const hm_tile *tile) {
    lua_createtable(L, 0, 5);
    set_bool(L, "one_way", tile->one_way);
    set_number(L, "width", tile->width);
    set_number(L, "height", tile->height);
    set_vec(L, "offset", tile->offset);
    if (tile->shape) {
        handle *owner = new_shape_handle(L);
        own_shape(L, owner, hm_shape_retain(tile->shape));
        lua_setfield(L, -2, "shape");
    }
}

int tiles_geometry(lua_State *L) {
    hm_tiles_options grid = {.size = sizeof grid};
    hm_error error = {0};
    hm_tiles_geometry(check_tiles(L), &grid, &error);
    check_error(L, &error);
    size_t count = (size_t)grid.columns * (size_t)grid.rows;
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        push_whole(L, grid.cells[i]);
        set_entry(L, i);
    }
    lua_pushnumber(L, grid.cell_width);
    lua_pushnumber(L, grid.cell_height);
    lua_createtable(L, 0, 5);
    set_whole(L, "columns", grid.columns);
    set_vec(L, "origin", grid.origin);
    set_bool(L, "unlisted_empty", grid.unlisted_empty);
    set_bool(L, "editable", grid.editable);
    lua_newtable(L);
    for (size_t i = 0; i < grid.tile_count; i++) {
        push_tile(L, &grid.tiles[i]);
        lua_rawseti(L, -2, (int)grid.tiles[i].id);
    }
    lua_setfield(L, -2, "tiles");
    return 4;
}

const luaL_Reg tiles_functions[] = {{"tiles", make_tiles}, {NULL, NULL}};

const luaL_Reg tiles_methods[] = {{"columns", tiles_columns}, {"rows", tiles_rows}, {NULL, NULL}};
