add_library(assets_support STATIC support.c)
hitmask_flags(assets_support)
target_compile_definitions(assets_support PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/"
                           SHARED_DATA="${HITMASK_SHARED_DATA}/data/")
target_link_libraries(assets_support PUBLIC test_support hitmask-assets)

hitmask_tests(. assets_support)
# The reader's test is a host, and borrows the codecs that the library hides.
target_sources(test_reader PRIVATE host.c)
target_link_libraries(test_reader PRIVATE hitmask-readers)
