add_executable(shooter game.c ground.c hits.c main.c scenery.c things.c view.c)
hitmask_flags(shooter)
target_link_libraries(shooter PRIVATE example_common hitmask::assets)
