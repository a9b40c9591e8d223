# make game plays the SDL2 shooter, and make test-game plays it from a script without a display.

SHOOTER := $(BUILD)/examples/shooter/shooter

.PHONY: shooter game test-game

shooter:
	@scripts/need $(PACKAGES) libsdl2-dev
	$(call cmake_build,.,-DHITMASK_EXAMPLES=ON) --target shooter

game: shooter
	$(SHOOTER) art

test-game: shooter
	examples/shooter/check $(SHOOTER)
