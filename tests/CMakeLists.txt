# Lists the tests for CTest. The Makefile builds them and passes BIN (the folder of the two
# programs), BUILD, TESTS, SANITIZE and NO_SKIPS: run `make test`.
cmake_minimum_required(VERSION 3.16)
project(sliding_block_tests NONE)
enable_testing()

get_filename_component(ROOT "${CMAKE_CURRENT_SOURCE_DIR}/.." ABSOLUTE)

# These take longest, and start in this order, so that no core is left to finish one alone. CTest
# orders the others by their times in the last run.
set(slowest unit/families_test unit/mid_size_test programs/page_chromium_test unit/heuristics_test
  unit/study_test unit/generate_test unit/search_test unit/any_test programs/study_test)

# These would repeat their work under a sanitizer, since they do not run the programs in $BIN.
set(unsanitized broken_browser_test core_test install_test layers_test line_ends_test makefile_test mocks_test)

# Every test runs in the project's root, finds the programs in $BIN and the mocks in $BUILD, and exits
# with 77 to be skipped.
# If TESTS names some, the others are left out.
separate_arguments(TESTS)
function(add_project_test name)
  string(REGEX REPLACE "_test$" "" short_name "${name}")
  if(TESTS AND NOT short_name IN_LIST TESTS)
    return()
  endif()
  add_test(NAME "${name}" COMMAND ${ARGN} WORKING_DIRECTORY "${ROOT}")
  set_tests_properties("${name}" PROPERTIES
    ENVIRONMENT "BIN=${BIN};BUILD=${BUILD};SANITIZE=${SANITIZE}" TIMEOUT 3600)
  if(NOT NO_SKIPS)
    set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 77)
  endif()
  list(FIND slowest "${name}" rank)
  if(rank GREATER_EQUAL 0)
    math(EXPR cost "10000 - ${rank}")
    set_tests_properties("${name}" PROPERTIES COST ${cost})
  endif()
endfunction()

file(GLOB units unit/*.cpp)
foreach(unit IN LISTS units)
  get_filename_component(name "${unit}" NAME_WE)
  add_project_test("unit/${name}" "${BUILD}/tests/unit/${name}")
endforeach()

file(GLOB scripts programs/*_test.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  if(NOT (SANITIZE AND name IN_LIST unsanitized))
    add_project_test("programs/${name}" bash "${script}")
  endif()
endforeach()

file(GLOB outputs RELATIVE "${ROOT}" "${ROOT}/expected_output/*/*.txt")
foreach(output IN LISTS outputs)
  add_project_test("${output}" bash tests/programs/expected_output.sh "${output}")
endforeach()
