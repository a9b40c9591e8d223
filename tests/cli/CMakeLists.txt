find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ tool_ name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT HITMASK=$<TARGET_FILE:hitmask-tool>)
endforeach()

# Every file of shared cases, on the best instruction set and on the plain one.
file(GLOB case_files ${HITMASK_SHARED_DATA}/cases/*.jsonl)
foreach(file ${case_files})
  get_filename_component(name ${file} NAME_WE)
  foreach(simd auto plain)
    add_test(NAME cases_${name}_${simd}
             COMMAND Python3::Interpreter ${HITMASK_SHARED_DATA}/check-cases
                     "'$<TARGET_FILE:hitmask-tool>' --simd ${simd} query" ${file})
  endforeach()
endforeach()
set(faults ${HITMASK_SHARED_DATA}/faults/files/cases.jsonl)
if(EXISTS ${faults})
  add_test(NAME cases_faults_auto COMMAND Python3::Interpreter ${HITMASK_SHARED_DATA}/check-cases
           "'$<TARGET_FILE:hitmask-tool>' query" ${faults})
endif()
if(NOT case_files)
  set(reason "Skipping the shared cases: there are none in ${HITMASK_SHARED_DATA}")
  message(NOTICE ${reason})
  add_test(NAME cases COMMAND ${CMAKE_COMMAND} -E echo ${reason})
  set_tests_properties(cases PROPERTIES SKIP_REGULAR_EXPRESSION Skipping)
endif()
