enable_language(CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(PYTHON REQUIRED IMPORTED_TARGET python3-embed)
pkg_check_modules(BOX2D REQUIRED IMPORTED_TARGET box2d)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(bench_support STATIC ${support_sources})
hitmask_flags(bench_support)
target_include_directories(bench_support PUBLIC .)
target_compile_definitions(bench_support PRIVATE PYTHON_PROGRAM="${PYTHON_PREFIX}/bin/python3")
target_link_libraries(bench_support PUBLIC hitmask hitmask-assets m
                      PRIVATE PkgConfig::PYTHON ${CMAKE_DL_LIBS})

# Each bench_NAME.c or bench_NAME.cpp is one program.
file(GLOB sources CONFIGURE_DEPENDS bench_*.c bench_*.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  hitmask_flags(${name})
  target_link_libraries(${name} PRIVATE bench_support PkgConfig::BOX2D ${CHIPMUNK_LIBRARY})
endforeach()
