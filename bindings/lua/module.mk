# Builds the Lua module, with the core and the reader inside it. The rockspec and mk/lua.mk run this
# from the repository's root. The core's objects know nothing of Lua, so every Lua shares them.

OBJECTS ?= build/lua/objects
MODULE ?= build/lua/rock/hitmask.so
CFLAGS ?= -O2
LIBFLAG ?= $(if $(filter Darwin,$(shell uname)),-bundle -undefined dynamic_lookup,-shared)
# On Windows, the Lua library to link with.
LUA_LIBS ?=

# Fused multiply-adds round differently, and every platform must give the same bits. GCC's pairing
# of an hm_vec's two numbers stalls each call that takes one.
FLAGS := -std=c11 -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize -fvisibility=hidden \
	-DHM_API= -Iinclude
# clang refuses these for the MSVC target, which does not need them.
ifeq ($(findstring msvc,$(shell $(CC) -dumpmachine)),)
FLAGS += -fPIC -pthread
SYSTEM_LIBS := -lm
endif
LIBRARY := $(patsubst %,$(OBJECTS)/%.o,$(shell cat src/folders.txt)) \
	$(patsubst src/%.c,$(OBJECTS)/%.o,$(wildcard src/formats/*.c))
SCRIPTS := $(sort $(wildcard bindings/lua/src/*.lua))

# luarocks asks for no parallel jobs.
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

# The same path may be wanted for another Lua's headers, so the module is always built again.
.PHONY: $(MODULE) $(OBJECTS)/scripts.c install

$(MODULE): $(LIBRARY) $(OBJECTS)/scripts.c
	@mkdir -p $(@D)
	@echo "Linking $@"
	@$(CC) $(CFLAGS) $(FLAGS) -Ibindings/lua/native -I"$(LUA_INCDIR)" $(LIBFLAG) $(LDFLAGS) -o $@ \
		bindings/lua/native/*.c $^ $(LUA_LIBS) $(SYSTEM_LIBS)

# A folder of the core is one unit, so that its headers are read once.
$(OBJECTS)/%.o: src/%/.
	@mkdir -p $(@D)
	@echo "Compiling src/$*"
	@printf '#include "%s"\n' $(patsubst src/%,%,$(sort $(wildcard src/$*/*.c))) >$(@:.o=.c)
	@$(CC) $(CFLAGS) $(FLAGS) -Isrc -MMD -MP -c -o $@ $(@:.o=.c)

$(OBJECTS)/%.o: src/%.c
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(FLAGS) -Isrc -MMD -MP -c -o $@ $<

$(OBJECTS)/scripts.c:
	@mkdir -p $(@D)
	@{ echo '#include "binding.h"'; echo 'const embedded_script embedded_scripts[] = {'; \
	for script in $(SCRIPTS); do \
		echo "{\"=hitmask/$${script##*/}\", (const unsigned char[]){"; \
		od -An -v -tu1 $$script | sed 's/[0-9][0-9]*/&,/g'; echo '0}},'; \
	done; echo '{NULL, NULL}};'; } >$@

install:
	mkdir -p "$(INST_LIBDIR)"
	cp $(MODULE) "$(INST_LIBDIR)"

-include $(LIBRARY:.o=.d)
