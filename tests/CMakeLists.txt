# Lists the tests for CTest. The Makefile builds them and passes BIN (the folder of the two
# programs), BUILD and SANITIZE: run `make test`.
cmake_minimum_required(VERSION 3.16)
project(sliding_block_tests NONE)
enable_testing()

get_filename_component(ROOT "${CMAKE_CURRENT_SOURCE_DIR}/.." ABSOLUTE)

# Every test runs in the project's root, finds the programs in $BIN and the mocks in $BUILD, and exits
# with 77 to be skipped.
function(add_project_test name)
  add_test(NAME "${name}" COMMAND ${ARGN} WORKING_DIRECTORY "${ROOT}")
  set_tests_properties("${name}" PROPERTIES
    ENVIRONMENT "BIN=${BIN};BUILD=${BUILD};SANITIZE=${SANITIZE}" SKIP_RETURN_CODE 77 TIMEOUT 1800)
endfunction()

file(GLOB sources unit/*.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_project_test("unit/${name}" "${BUILD}/tests/unit/${name}")
endforeach()

file(GLOB scripts programs/*_test.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_project_test("programs/${name}" bash "${script}")
endforeach()

file(GLOB outputs RELATIVE "${ROOT}" "${ROOT}/expected_output/*/*.txt")
foreach(output IN LISTS outputs)
  add_project_test("${output}" bash tests/programs/expected_output.sh "${output}")
endforeach()
