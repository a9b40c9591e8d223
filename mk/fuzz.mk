# make fuzz [FUZZ_SECONDS=300] [FUZZ_TARGETS="atlas map"]
# What it finds is left in $(BUILD)/fuzz/. Once that is fixed, add it to fuzz/corpus/NAME/.

FUZZ_SECONDS ?= 300
FUZZ_TARGETS ?= $(patsubst fuzz/fuzz_%.c,%,$(sort $(wildcard fuzz/fuzz_*.c)))
FUZZ_FLAGS := -g -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz

fuzz:
	@scripts/need $(PACKAGES) clang libclang-rt-dev
	$(call cmake_build,fuzz,-DHITMASK_FUZZ=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None \
		-DCMAKE_C_FLAGS="$(FUZZ_FLAGS)") --target $(addprefix fuzz_,$(FUZZ_TARGETS))
	@for name in $(FUZZ_TARGETS); do \
		mkdir -p $(BUILD)/fuzz/corpus/$$name && \
		$(BUILD)/fuzz/fuzz/fuzz_$$name $(BUILD)/fuzz/corpus/$$name fuzz/corpus/$$name \
			-max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$(BUILD)/fuzz/$$name- \
			|| exit; \
	done
