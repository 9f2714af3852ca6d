# One executable holds every suite, since each unit and each link costs seconds. CTest runs each suite by itself.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(fourtran_tests ${sources})
target_link_libraries(fourtran_tests PRIVATE fourtran_app Qt6::Test)
# With the library's assertions, reading an empty optional fails a test.
target_compile_definitions(fourtran_tests PRIVATE _GLIBCXX_ASSERTIONS
  FOURTRAN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOURTRAN_EXECUTABLE="$<TARGET_FILE:fourtran>")
set_target_properties(fourtran_tests PROPERTIES AUTOMOC ON)
add_dependencies(fourtran_tests fourtran)
fourtran_unite(fourtran_tests)

list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM suite)
  add_test(NAME ${suite} COMMAND fourtran_tests ${suite})
  set_tests_properties(${suite} PROPERTIES TIMEOUT 600)
endforeach()
