set(FOURTRAN_PYTHON python3 CACHE FILEPATH "A Python with the packages of tests/python/environment.yml")

# One executable holds every suite, since each unit and each link costs seconds. CTest runs each suite by itself.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/fuzz/")
add_executable(fourtran_tests ${sources})
target_link_libraries(fourtran_tests PRIVATE fourtran_app Qt6::Test)
# With the library's assertions, reading an empty optional fails a test.
target_compile_definitions(fourtran_tests PRIVATE _GLIBCXX_ASSERTIONS
  FOURTRAN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOURTRAN_EXECUTABLE="$<TARGET_FILE:fourtran>"
  FOURTRAN_PYTHON="${FOURTRAN_PYTHON}")
set_target_properties(fourtran_tests PROPERTIES AUTOMOC ON)
add_dependencies(fourtran_tests fourtran)
fourtran_unite(fourtran_tests)

list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM suite)
  add_test(NAME ${suite} COMMAND fourtran_tests ${suite})
  set_tests_properties(${suite} PROPERTIES TIMEOUT 600)
endforeach()
foreach(scale 1.5 2)
  add_test(NAME picking_test_at_${scale} COMMAND fourtran_tests picking_test)
  set_tests_properties(picking_test_at_${scale} PROPERTIES TIMEOUT 600 ENVIRONMENT QT_SCALE_FACTOR=${scale})
endforeach()

# These drive the built program with files and models from real NumPy, PyTorch and e3nn. AOTInductor needs a compiler.
file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM suite)
  add_test(NAME python_${suite} COMMAND ${FOURTRAN_PYTHON} -B -m pytest -q ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python_${suite} PROPERTIES TIMEOUT 900
    ENVIRONMENT "FOURTRAN_EXECUTABLE=$<TARGET_FILE:fourtran>;CXX=${CMAKE_CXX_COMPILER}")
endforeach()

# Only so that the linters see it; tests/fuzz/run builds the fuzzer itself.
add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzz/fuzz_reader.cpp)
target_link_libraries(fuzz_entry PRIVATE fourtran_model)
