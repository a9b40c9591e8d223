# make release [RELEASE=folder] writes the two-file core, the wheel, the npm tarball and the rock.
# Each is named for the version in hitmask.h, so one whose own version differs is an error.

RELEASE ?= $(BUILD)/dist
VERSION = $(shell sed -n 's/^.define HM_VERSION_[A-Z]* //p' include/hitmask/hitmask.h | paste -sd. -)
ROCK_SOURCES := LICENSE include src bindings/lua/module.mk bindings/lua/native bindings/lua/src

.PHONY: release

# A source rock is a zip of the rockspec and the archive that it names. `luarocks pack` would look
# for that archive online.
release: wheel js
	@scripts/need python3 zip
	python3 scripts/amalgamate.py $(RELEASE)
	cp LICENSE $(PYTHON_DIR)/wheel/hitmask-$(VERSION)-*.whl $(RELEASE)
	npm pack --silent --ignore-scripts --pack-destination $(RELEASE)
	test -f $(RELEASE)/hitmask-$(VERSION).tgz
	tar -czf $(BUILD)/hitmask-$(VERSION).tar.gz --exclude src/assets $(ROCK_SOURCES)
	zip -q -j -MM - hitmask-$(VERSION)-1.rockspec $(BUILD)/hitmask-$(VERSION).tar.gz \
		>$(RELEASE)/hitmask-$(VERSION)-1.src.rock
	@echo "The files of release $(VERSION) are in $(RELEASE)"
