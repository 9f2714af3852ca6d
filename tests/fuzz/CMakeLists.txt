# The readers under libFuzzer, AddressSanitizer and UndefinedBehaviorSanitizer. tests/fuzz/run builds this with Clang.
cmake_minimum_required(VERSION 4.4)
project(FourTranFuzz CXX)
include(../../tools/compiler.cmake)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -DNDEBUG -D_GLIBCXX_ASSERTIONS")
add_compile_options(-w -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)

add_subdirectory(../../model model)
# No reader reaches these, and LibTorch's headers would double the build.
get_target_property(sources fourtran_model SOURCES)
list(FILTER sources EXCLUDE REGEX "/(train|exported|policy)/")
set_target_properties(fourtran_model PROPERTIES SOURCES "${sources}")

add_executable(fuzz_reader fuzz_reader.cpp ../../model/policy/decision.cpp)
target_link_libraries(fuzz_reader PRIVATE fourtran_model)
target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr)
