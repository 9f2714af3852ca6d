# Needs neither Qt nor VTK, and builds alone: cmake -S model -B build-model
cmake_minimum_required(VERSION 4.4)
project(FourTranModel CXX)
include(${CMAKE_CURRENT_LIST_DIR}/../tools/compiler.cmake)

find_package(Torch 2.10 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(assimp REQUIRED)
find_package(hwy 1.4 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(Lzf REQUIRED IMPORTED_TARGET liblzf)
pkg_check_modules(Png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(Pixbuf REQUIRED IMPORTED_TARGET gdk-pixbuf-2.0)

fourtran_library(fourtran_model)
# libzip comes before Assimp, which exports another library's zip_open and zip_close.
target_link_libraries(fourtran_model
  PUBLIC Eigen3::Eigen nlohmann_json::nlohmann_json torch
  PRIVATE PkgConfig::Zip assimp::assimp hwy::hwy OpenMP::OpenMP_CXX PkgConfig::Pixbuf PkgConfig::Lzf
    PkgConfig::Png PkgConfig::Yaml)
# Hot loops are compiled for SSE2, AVX2 and AVX-512, and chosen at run time. Other targets would only slow the build.
target_compile_definitions(fourtran_model
  PUBLIC EIGEN_DONT_PARALLELIZE
  PRIVATE "HWY_DISABLED_TARGETS=(~(HWY_SSE2|HWY_AVX2|HWY_AVX3|HWY_EMU128|HWY_SCALAR))")
