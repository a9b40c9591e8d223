# hitmask-assets, if its libraries are found. It uses only the core's public calls.
set(packages libpng>=1.6 jansson>=2.11 expat>=2.1 zlib>=1.2 libzstd>=1.3.1)
set(HITMASK_ASSET_PACKAGES ${packages} PARENT_SCOPE)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(HITMASK_ASSET_LIBS QUIET IMPORTED_TARGET GLOBAL ${packages})
endif()
find_path(HITMASK_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
find_package(Iconv QUIET)
if(NOT HITMASK_ASSET_LIBS_FOUND OR NOT Iconv_FOUND OR NOT HITMASK_STB_INCLUDE_DIR)
  list(JOIN packages ", " names)
  message(NOTICE
          "Skipping hitmask-assets and the tool: they need pkg-config, ${names}, iconv and stb")
  return()
endif()

# Targets, not paths, so that the installed package can find them again wherever it is used.
set(libraries PkgConfig::HITMASK_ASSET_LIBS Iconv::Iconv $<$<BOOL:${UNIX}>:m>)
if(NOT Iconv_IS_BUILT_IN)
  set(HITMASK_ICONV_FLAG -liconv PARENT_SCOPE)
endif()

# Compiled once, for the library and for the tool, which also uses what the library hides.
file(GLOB sources CONFIGURE_DEPENDS *.c ../formats/*.c)
add_library(hitmask-readers OBJECT ${sources})
hitmask_library(hitmask-readers)
target_include_directories(hitmask-readers PUBLIC ..)
target_include_directories(hitmask-readers SYSTEM PRIVATE ${HITMASK_STB_INCLUDE_DIR})
target_compile_definitions(hitmask-readers PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:HM_BUILD_SHARED>)
target_link_libraries(hitmask-readers PUBLIC hitmask ${libraries})

add_library(hitmask-assets $<TARGET_OBJECTS:hitmask-readers>)
add_library(hitmask::assets ALIAS hitmask-assets)
hitmask_library(hitmask-assets)
set_target_properties(hitmask-assets PROPERTIES EXPORT_NAME assets)
target_link_libraries(hitmask-assets PUBLIC hitmask PRIVATE ${libraries})
