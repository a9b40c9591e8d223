# The flags of every target in the project.
function(hitmask_flags target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  # Fused multiply-adds round differently, and every platform must give the same bits.
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /W3 $<$<BOOL:${HITMASK_WERROR}>:/WX>
                           /fp:precise "/FI${PROJECT_SOURCE_DIR}/src/no_contraction.h")
  else()
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
                           -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${HITMASK_WERROR}>:-Werror>)
  endif()
endfunction()

# The same, for a library that is installed.
function(hitmask_library target)
  hitmask_flags(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${target} PROPERTIES
                        VERSION ${PROJECT_VERSION} SOVERSION 0 DEFINE_SYMBOL HM_BUILD_SHARED
                        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
endfunction()
