# A program that sees only the headers of release 0.1, linked with the current libraries.
add_library(release_0_1 INTERFACE)
target_include_directories(release_0_1 SYSTEM INTERFACE 0.1)
target_link_libraries(release_0_1 INTERFACE $<LINK_ONLY:hitmask-assets>)

add_executable(old_program EXCLUDE_FROM_ALL old_program.c)
hitmask_flags(old_program)
target_compile_definitions(old_program PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/assets/fixtures/")
target_link_libraries(old_program PRIVATE release_0_1 PkgConfig::CMOCKA)
