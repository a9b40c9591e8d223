# Checks beyond `make test`, and the two-file core.

C_FILES = $(shell git ls-files '*.c' '*.h' '*.cpp')
ABI_OPTIONS := -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Debug
ABI_LIBRARIES := libhitmask src/assets/libhitmask-assets
# The analyzer's usual 225,000 steps a function take minutes more. It skips the tests and
# benchmarks, which get every other check.
ANALYZER_STEPS ?= 10000
TIDY_OPTIONS = $(addprefix --extra-arg=,-fno-caret-diagnostics \
	-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS))
# The laws' test tries 20,000 pairs a round.
SOAK_ROUNDS ?= 500
# The other seeded tests, which hold each fast path to its reference, run this many times as long.
SOAK_OTHERS ?= 30
SEEDED_TESTS = $(basename $(notdir $(shell grep -l rounds_to_run tests/core/*.c)))

.PHONY: amalgamation portability cross-compile format lint coverage soak abi-check abi-record

amalgamation:
	python3 scripts/amalgamate.py $(BUILD)/amalgamation

portability:
	scripts/portability $(BUILD)/portability

cross-compile:
	scripts/cross-compile $(BUILD)/portability

format:
	@scripts/need clang-format
	clang-format -i $(C_FILES)

lint:
	@scripts/need $(PACKAGES) $(BENCH_PACKAGES) libcmocka-dev git clang-format clang-tidy
	@clang-format --dry-run --Werror $(C_FILES)
	python3 scripts/check_layers.py
	cmake -S . -B $(BUILD)/lint --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
		-DHITMASK_TESTS=ON -DHITMASK_BENCH=ON
	git ls-files 'src/*.c' 'cli/*.c' | \
		xargs -P $(JOBS) -n 1 clang-tidy --quiet -p $(BUILD)/lint $(TIDY_OPTIONS)
	git ls-files tests bench fuzz | grep -E '\.c(pp)?$$' | xargs -P $(JOBS) -n 1 clang-tidy \
		--quiet -p $(BUILD)/lint $(TIDY_OPTIONS) '--checks=-clang-analyzer-*'

coverage:
	@scripts/need gcovr
	CFLAGS="-O1 --coverage" $(MAKE) test BUILD=$(BUILD)/coverage CMAKE_OPTIONS=-DCMAKE_BUILD_TYPE=None
	gcovr $(BUILD)/coverage --filter src/ --exclude 'src/(assets|formats)/' --txt --print-summary \
		--gcov-ignore-parse-errors --fail-under-line 95

soak:
	@scripts/need $(PACKAGES) libcmocka-dev
	$(call cmake_build,.,-DHITMASK_TESTS=ON) --target $(SEEDED_TESTS)
	sed -n 's/^TEST(\(.*\)) {/\1/p' tests/core/test_laws.c | \
		HITMASK_SOAK=$(SOAK_ROUNDS) xargs -P $(JOBS) -n 1 $(BUILD)/tests/test_laws
	printf '%s\n' $(filter-out test_laws,$(SEEDED_TESTS)) | \
		HITMASK_SOAK=$(SOAK_OTHERS) xargs -P $(JOBS) -I {} env $(BUILD)/tests/{}

# Fails when an exported function or a public struct differs from abi/. Additions pass.
abi-check:
	@scripts/need $(PACKAGES) abigail-tools
	$(call cmake_build,abi,$(ABI_OPTIONS)) >/dev/null
	for library in $(ABI_LIBRARIES); do \
		scripts/describe-abi $(BUILD)/abi/$$library.so >$(BUILD)/abi/current.abi && \
		abidiff --no-added-syms abi/$${library##*/}.abi $(BUILD)/abi/current.abi || exit; \
	done

abi-record:
	@scripts/need $(PACKAGES) abigail-tools
	$(call cmake_build,abi,$(ABI_OPTIONS)) >/dev/null
	for library in $(ABI_LIBRARIES); do \
		scripts/describe-abi $(BUILD)/abi/$$library.so >abi/$${library##*/}.abi || exit; \
	done
