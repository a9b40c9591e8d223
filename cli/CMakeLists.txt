# The hitmask tool. All but main.c is a library, so that the fuzzers can call it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(HITMASK_TOOL_LIBS REQUIRED IMPORTED_TARGET GLOBAL jansson libpng)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(hitmask-commands STATIC ${sources})
hitmask_flags(hitmask-commands)
target_include_directories(hitmask-commands PUBLIC .)
target_include_directories(hitmask-commands SYSTEM PRIVATE ${HITMASK_STB_INCLUDE_DIR})
target_link_libraries(hitmask-commands PUBLIC hitmask-readers PkgConfig::HITMASK_TOOL_LIBS
                      $<$<BOOL:${UNIX}>:m>)

add_executable(hitmask-tool main.c)
hitmask_flags(hitmask-tool)
target_link_libraries(hitmask-tool PRIVATE hitmask-commands)
set_target_properties(hitmask-tool PROPERTIES
                      OUTPUT_NAME hitmask RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
