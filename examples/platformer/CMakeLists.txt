add_executable(platformer game.c hero.c level.c main.c overlay.c rewind.c view.c)
hitmask_flags(platformer)
target_link_libraries(platformer PRIVATE example_common hitmask::assets)
