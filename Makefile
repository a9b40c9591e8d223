# The project's commands. Each installs what it needs; CMake does the building.
# The files in mk/ add one area's commands each.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SHARED ?= ../shared
PACKAGES := gcc libc6-dev cmake pkg-config python3 libpng-dev libstb-dev libjansson-dev \
	libexpat1-dev zlib1g-dev libzstd-dev
MAKEFLAGS += --no-print-directory

# $(call cmake_build,FOLDER,OPTIONS) configures and builds $(BUILD)/FOLDER.
cmake_build = cmake -S . -B $(BUILD)/$(1) --log-level=WARNING \
		-DHITMASK_SHARED_DATA=$(abspath $(SHARED)) $(2) $(CMAKE_OPTIONS) && \
	cmake --build $(BUILD)/$(1) -j $(JOBS)

.PHONY: all test clean

all:
	@scripts/need $(PACKAGES)
	$(call cmake_build,.)

test:
	@scripts/need $(PACKAGES) libcmocka-dev
	$(call cmake_build,.,-DHITMASK_TESTS=ON)
	cd $(BUILD) && ctest -j $(JOBS) --output-on-failure

clean:
	rm -rf $(BUILD)

include $(wildcard mk/*.mk)
