add_library(assets_support STATIC support.c)
hitmask_flags(assets_support)
target_compile_definitions(assets_support PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/"
                           SHARED_DATA="${HITMASK_SHARED_DATA}/data/")
target_link_libraries(assets_support PUBLIC test_support hitmask-assets)

hitmask_tests(. assets_support)
