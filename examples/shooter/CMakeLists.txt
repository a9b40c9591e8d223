find_package(SDL2 REQUIRED)

add_executable(shooter game.c ground.c hits.c main.c scenery.c text.c things.c view.c)
hitmask_flags(shooter)
target_link_libraries(shooter PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2
                      hitmask::assets)
