cmake_minimum_required(VERSION 3.16)

file(STRINGS include/hitmask/hitmask.h version_lines REGEX "^#define HM_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(hitmask VERSION ${version} LANGUAGES C
        DESCRIPTION "2D collision detection for shapes and sprites")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(top_level ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
else()
  set(top_level OFF)
endif()

option(HITMASK_ASSETS "Build hitmask-assets and the tool, if their libraries are found" ${top_level})
option(HITMASK_INSTALL "Add the install rules" ${top_level})
option(HITMASK_TESTS "Build the tests" OFF)
option(HITMASK_BENCH "Build the benchmarks" OFF)
option(HITMASK_FUZZ "Build the libFuzzer targets, with clang" OFF)
option(HITMASK_EXAMPLES "Build the example game, which needs SDL2" OFF)
option(HITMASK_WERROR "Treat warnings as errors" OFF)
set(HITMASK_SHARED_DATA "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "The folder with the shared cases and art; tests that need it are skipped without it")

include(GNUInstallDirs)
include(cmake/flags.cmake)

file(GLOB core_sources CONFIGURE_DEPENDS src/base/*.c src/convex/*.c src/mask/*.c src/broad/*.c
     src/shape/*.c src/query/*.c src/world/*.c)
add_library(hitmask ${core_sources})
add_library(hitmask::hitmask ALIAS hitmask)
hitmask_library(hitmask)
target_include_directories(hitmask PRIVATE src)
if(UNIX)
  target_link_libraries(hitmask PRIVATE m)
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(Threads REQUIRED)
  target_link_libraries(hitmask PRIVATE ${CMAKE_THREAD_LIBS_INIT})
endif()

if(HITMASK_ASSETS)
  add_subdirectory(src/assets)
endif()

if(HITMASK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(TARGET hitmask-assets)
  add_subdirectory(cli)
  if(HITMASK_TESTS)
    add_subdirectory(tests/cli)
  endif()
  if(HITMASK_TESTS OR HITMASK_FUZZ)
    add_subdirectory(fuzz)
  endif()
endif()

if(HITMASK_BENCH)
  add_subdirectory(bench)
endif()

if(HITMASK_EXAMPLES)
  add_subdirectory(examples/shooter)
endif()

if(HITMASK_INSTALL)
  include(cmake/install.cmake)
endif()
