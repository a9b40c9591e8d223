# What `cmake --install` puts down: headers, libraries, the tool, and pkg-config and CMake packages.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hitmask)
# The .pc files find the prefix from where they lie, so an installed tree can be moved.
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

function(hitmask_install name header about requires needs_packages needs_libraries)
  install(TARGETS ${name} EXPORT ${name}-targets)
  install(EXPORT ${name}-targets NAMESPACE hitmask:: DESTINATION ${package_folder})
  install(FILES include/hitmask/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hitmask)
  # A static library's needs are its user's too.
  if(BUILD_SHARED_LIBS)
    set(private_packages ${needs_packages})
    set(private_libraries ${needs_libraries})
  else()
    set(requires "${requires} ${needs_packages}")
    set(libraries ${needs_libraries})
  endif()
  configure_file(cmake/hitmask.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(UNIX)
  set(system_libraries "-lm ${CMAKE_THREAD_LIBS_INIT}")
endif()
hitmask_install(hitmask hitmask.h "${PROJECT_DESCRIPTION}" "" "" "${system_libraries}")

set(has_assets FALSE)
if(TARGET hitmask-assets)
  set(has_assets TRUE)
  list(JOIN HITMASK_ASSET_PACKAGES " " asset_packages)
  string(REPLACE ">=" " >= " pc_packages "${asset_packages}")
  hitmask_install(hitmask-assets assets.h "Images, atlases and Tiled maps for hitmask" hitmask
                  "${pc_packages}" "${HITMASK_ICONV_FLAG}")
  install(FILES include/hitmask/formats.h include/hitmask/reader.h
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hitmask)
  install(TARGETS hitmask-tool)
  if(BUILD_SHARED_LIBS AND UNIX)
    set(here $<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>)
    file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(hitmask-tool PROPERTIES INSTALL_RPATH "${here}/${bin_to_lib}")
    set_target_properties(hitmask-assets PROPERTIES INSTALL_RPATH "${here}")
  endif()
endif()

get_target_property(library_type hitmask TYPE)
configure_file(cmake/hitmask-config.cmake.in hitmask-config.cmake @ONLY)
write_basic_package_version_file(hitmask-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/hitmask-config.cmake
              ${PROJECT_BINARY_DIR}/hitmask-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
