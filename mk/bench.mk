# make bench [SPRITES=folder] [ROWS="words that a row's name must hold"]
# Other files add their own benchmarks as prerequisites of `bench`.

SPRITES ?= $(firstword $(wildcard $(SHARED)/data/sprites) art)
BENCH_PACKAGES := g++ libpython3-dev python3-pygame libbox2d-dev libchipmunk-dev
BENCH_PROGRAMS := $(sort $(basename $(wildcard bench/bench_*.c bench/bench_*.cpp)))

.PHONY: bench bench-core

bench: bench-core

bench-core:
	@scripts/need $(PACKAGES) $(BENCH_PACKAGES)
	$(call cmake_build,release,-DCMAKE_BUILD_TYPE=Release -DHITMASK_BENCH=ON)
	@for program in $(BENCH_PROGRAMS); do \
		$(BUILD)/release/$$program --sprites "$(SPRITES)" $(ROWS) || exit; \
	done
