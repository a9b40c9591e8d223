# hitmask-assets, if its libraries are found. It uses only the core's public calls.
set(packages libpng jansson expat zlib libzstd)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(HITMASK_ASSET_LIBS QUIET IMPORTED_TARGET GLOBAL ${packages})
endif()
find_path(HITMASK_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
if(NOT HITMASK_ASSET_LIBS_FOUND OR NOT HITMASK_STB_INCLUDE_DIR)
  list(JOIN packages ", " names)
  message(NOTICE "Skipping hitmask-assets and the tool: they need pkg-config, ${names} and stb")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(hitmask-assets ${sources})
add_library(hitmask::assets ALIAS hitmask-assets)
hitmask_library(hitmask-assets)
set_target_properties(hitmask-assets PROPERTIES EXPORT_NAME assets)
target_include_directories(hitmask-assets SYSTEM PRIVATE ${HITMASK_STB_INCLUDE_DIR}
                           ${HITMASK_ASSET_LIBS_INCLUDE_DIRS})
target_link_libraries(hitmask-assets PUBLIC hitmask PRIVATE ${HITMASK_ASSET_LIBS_LINK_LIBRARIES}
                      $<$<BOOL:${UNIX}>:m>)
