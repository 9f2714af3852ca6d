# Settings that every target shares.
include_guard(GLOBAL)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "FourTran Studio needs GCC 16, and this is ${CMAKE_CXX_COMPILER_VERSION}. ./run sets one up.")
endif()

option(FOURTRAN_UNITY "Compile each folder as one unit" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

# Compiles each folder of a target as one unit. Eigen's, LibTorch's and Qt's headers cost seconds in every unit, so this
# makes a clean build three times faster. Highway's files include themselves once for each target, and stay apart.
function(fourtran_unite name)
  get_target_property(sources ${name} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    file(STRINGS ${source} dispatched REGEX "hwy/|-inl\\.h")
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(NOT dispatched)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${FOURTRAN_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# One static library from the calling folder's sources. Includes are written from the repository's root.
function(fourtran_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  target_include_directories(${name} PUBLIC ${root})
  fourtran_unite(${name})
endfunction()
