rockspec_format = "3.0"
package = "hitmask"
version = "0.2.0-1"

-- `make release` puts this archive inside the rock. `luarocks make` builds the checkout instead.
source = { url = "file://hitmask-0.2.0.tar.gz", dir = "." }

description = {
    summary = "2D collision detection for shapes and sprites, exact to the pixel under any pose",
    detailed = "Shapes, pixel masks, Tiled maps, a world with events, characters and rollback.",
    license = "MIT",
    labels = { "love", "game", "collision" },
}

dependencies = { "lua >= 5.1, < 5.5" }

build = {
    type = "make",
    makefile = "bindings/lua/module.mk",
    variables = { MODULE = "build/lua/rock/hitmask.$(LIB_EXTENSION)" },
    build_variables = { CFLAGS = "$(CFLAGS)", LIBFLAG = "$(LIBFLAG)", LUA_INCDIR = "$(LUA_INCDIR)" },
    install_variables = { INST_LIBDIR = "$(LIBDIR)" },
    copy_directories = {},
    platforms = { windows = { build_variables = { LUA_LIBS = "$(LUA_LIBDIR)/$(LUALIB)" } } },
}
