# A user's project, which gets hitmask in the way that WAY names.
cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)

if(WAY STREQUAL find_package)
  find_package(hitmask 0.1 REQUIRED)
  add_executable(with_assets with_assets.cpp)
  target_link_libraries(with_assets PRIVATE hitmask::assets)
elseif(WAY STREQUAL add_subdirectory)
  add_subdirectory(${HITMASK} hitmask)
else()
  include(FetchContent)
  FetchContent_Declare(hitmask GIT_REPOSITORY ${HITMASK} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(hitmask)
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE hitmask::hitmask)
