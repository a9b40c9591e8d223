find_package(SDL2 REQUIRED)

add_library(example_common STATIC common/app.c common/draw.c common/text.c)
hitmask_flags(example_common)
target_include_directories(example_common PUBLIC common)
target_link_libraries(example_common PUBLIC $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)

add_subdirectory(platformer)
add_subdirectory(shooter)
