# make lua [LUA=lua5.4] builds $(BUILD)/lua/hitmask.so, by default for LÖVE and LuaJIT.
# make love, make test-lua, make lint-lua, make bench-lua [SPRITES=folder] [ROWS=words]

LUA ?= luajit
LUA_DIR := $(abspath $(BUILD))/lua
LUA_MODULE ?= $(LUA_DIR)/hitmask.so
LUA_INCDIR ?= $(shell pkg-config --cflags-only-I $(LUA) | sed 's/^-I//; s/ .*//')
LUA_HEADERS_luajit := libluajit-5.1-dev
LUA_HEADERS_lua5.1 := liblua5.1-0-dev
LUA_HEADERS_lua5.4 := liblua5.4-dev
LUAS := luajit lua5.1 lua5.4
LUA_TEST_PACKAGES := $(LUAS) $(foreach lua,$(LUAS),$(LUA_HEADERS_$(lua))) luarocks lua-busted \
	lua-dkjson love xvfb xauth libgl1-mesa-dri
WITH_MODULE := LUA_CPATH='$(LUA_DIR)/?.so;;'
WITHOUT_DISPLAY := XDG_DATA_HOME=$(LUA_DIR)/data xvfb-run -a timeout 120
BUSTED = $$(command -v busted) --no-recursive -m 'bindings/lua/spec/?.lua' bindings/lua/spec

.PHONY: lua love test-lua test-love lint-lua bench-lua

lua:
	@scripts/need gcc libc6-dev pkg-config $(LUA_HEADERS_$(LUA))
	@$(MAKE) -j $(JOBS) -f bindings/lua/module.mk OBJECTS=$(BUILD)/lua/objects \
		MODULE=$(LUA_MODULE) LUA_INCDIR="$(LUA_INCDIR)"

love: lua
	@scripts/need love
	$(WITH_MODULE) love examples/love

# Each Lua tests the rock that luarocks installed for it. The sanitizers then look for leaks.
test-lua: export HITMASK_SHARED = $(abspath $(SHARED))
test-lua: test-love
	@for lua in $(LUAS); do \
		version=$$($$lua -e 'print(_VERSION:sub(5))') && tree=$(LUA_DIR)/trees/$$lua && \
		headers=$$(pkg-config --cflags-only-I $$lua | sed 's/^-I//; s/ .*//') && \
		luarocks --lua-version $$version --tree $$tree make LUA_INCDIR=$$headers && \
		LUA_CPATH="$$tree/lib/lua/$$version/?.so;;" $$lua $(BUSTED) || exit; \
	done
	@$(MAKE) lua LUA=lua5.4 LUA_MODULE=$(LUA_DIR)/checked/hitmask.so \
		LDFLAGS="-O0 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
	LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) LUA_CPATH='$(LUA_DIR)/checked/?.so;;' \
		lua5.4 $(BUSTED) --exclude-tags=cases

test-love: lua
	@scripts/need $(LUA_TEST_PACKAGES)
	$(WITH_MODULE) $(WITHOUT_DISPLAY) love bindings/lua/spec/love
	$(WITH_MODULE) $(WITHOUT_DISPLAY) love examples/love --script $(LUA_DIR)/love.png

lint-lua:
	@scripts/need lua-check clang-format clang-tidy pkg-config python3 $(LUA_HEADERS_lua5.4)
	luacheck -q --no-color bindings/lua examples/love *.rockspec .luacheckrc
	python3 scripts/check_bindings.py lua
	clang-format --dry-run -Werror bindings/lua/native/*.[ch]
	ls bindings/lua/native/*.c | xargs -P $(JOBS) -I {} clang-tidy --quiet $(TIDY_OPTIONS) {} -- \
		-std=c11 -Wall -Wextra -Wconversion -Wshadow -Werror -Iinclude \
		$$(pkg-config --cflags-only-I lua5.4 | sed 's/-I/-isystem /g')

bench: bench-lua

bench-lua: lua
	@scripts/need love
	$(WITH_MODULE) love bindings/lua/bench $(wildcard $(SPRITES)/*.png) $(ROWS)
