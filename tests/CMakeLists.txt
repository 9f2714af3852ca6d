set(FOURTRAN_PYTHON python3 CACHE FILEPATH "A Python with the packages of tests/python/environment.yml")
set(FOURTRAN_SUITES app model render storm CACHE STRING "The folders whose suites are built")

# One executable holds every suite, since each unit and each link costs seconds. CTest runs each suite by itself.
list(TRANSFORM FOURTRAN_SUITES APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp ${patterns})
add_executable(fourtran_tests ${sources})
target_link_libraries(fourtran_tests PRIVATE fourtran_app Qt6::Test)
# With the library's assertions, reading an empty optional fails a test.
target_compile_definitions(fourtran_tests PRIVATE _GLIBCXX_ASSERTIONS
  FOURTRAN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOURTRAN_EXECUTABLE="$<TARGET_FILE:fourtran>"
  FOURTRAN_PYTHON="${FOURTRAN_PYTHON}")
# The suites themselves are slow to optimise, and quick enough without.
target_compile_options(fourtran_tests PRIVATE -O1 -Wno-maybe-uninitialized)
set_target_properties(fourtran_tests PROPERTIES AUTOMOC ON)
add_dependencies(fourtran_tests fourtran)
fourtran_unite(fourtran_tests)

# Suites run side by side, so idle threads must not spin. Those with windows share one display's keyboard and mouse.
function(fourtran_suite name suite)
  add_test(NAME ${name} COMMAND fourtran_tests ${suite})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "KMP_BLOCKTIME=0;QTEST_FUNCTION_TIMEOUT=900000;${ARGN}")
endfunction()

list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM suite)
  fourtran_suite(${suite} ${suite})
  file(STRINGS ${source} windowed REGEX "Needs::Display")
  if(windowed)
    set_tests_properties(${suite} PROPERTIES RESOURCE_LOCK display COST 100)
  endif()
endforeach()
foreach(scale 1.5 2)
  fourtran_suite(picking_test_at_${scale} picking_test QT_SCALE_FACTOR=${scale})
  set_tests_properties(picking_test_at_${scale} PROPERTIES RESOURCE_LOCK display COST 100)
endforeach()

# These drive the built program with files and models from real NumPy, PyTorch and e3nn. AOTInductor needs a compiler,
# and VTK's readers the Python that came with it. With one thread each, they share the cores best.
find_program(FOURTRAN_VTK_PYTHON python)
file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM suite)
  add_test(NAME python_${suite} COMMAND ${FOURTRAN_PYTHON} -B -m pytest -q ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python_${suite} PROPERTIES TIMEOUT 900 COST 50 ENVIRONMENT
    "FOURTRAN_EXECUTABLE=$<TARGET_FILE:fourtran>;CXX=${CMAKE_CXX_COMPILER};FOURTRAN_VTK_PYTHON=${FOURTRAN_VTK_PYTHON};OMP_NUM_THREADS=1;MKL_NUM_THREADS=1")
endforeach()

# Only so that the linters see it; tests/fuzz/run builds the fuzzer itself.
add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzz/fuzz_reader.cpp)
target_link_libraries(fuzz_entry PRIVATE fourtran_model)
