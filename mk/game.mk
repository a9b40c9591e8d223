# make game plays the SDL2 shooter, and make platformer the platformer.
# make test-game plays both from scripts without a display.

SHOOTER := $(BUILD)/examples/shooter/shooter
PLATFORMER := $(BUILD)/examples/platformer/platformer

.PHONY: example-games shooter game platformer test-game

example-games:
	@scripts/need $(PACKAGES) libsdl2-dev
	$(call cmake_build,.,-DHITMASK_EXAMPLES=ON) --target shooter platformer

shooter: example-games

game: example-games
	$(SHOOTER) art

platformer: example-games
	$(PLATFORMER) art

test-game: example-games
	examples/shooter/check $(SHOOTER)
	examples/platformer/check $(PLATFORMER)

.PHONY: lint-game

lint-game:
	@scripts/need clang-format clang-tidy libsdl2-dev
	clang-format --dry-run -Werror examples/*/*.[ch]
	ls examples/*/*.c | xargs -P $(JOBS) -I {} clang-tidy --quiet $(TIDY_OPTIONS) {} -- -std=c11 \
		-Wall -Wextra -Wconversion -Wshadow -Werror -Iinclude -Iexamples/common \
		$$(pkg-config --cflags-only-I sdl2 | sed 's/-I/-isystem /g')
