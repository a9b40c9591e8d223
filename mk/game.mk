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
