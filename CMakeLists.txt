cmake_minimum_required(VERSION 4.4)
project(FourTranStudio VERSION 0.1.0 LANGUAGES C CXX)
include(tools/compiler.cmake)

# Each folder is a target that links only those above it in this list.
add_subdirectory(model)

find_package(Qt6 6.9 REQUIRED COMPONENTS Concurrent Gui OpenGLWidgets Svg Test Widgets)
# Qt's `slots` macro breaks LibTorch's headers.
add_compile_definitions(QT_NO_KEYWORDS)
add_subdirectory(render)
add_subdirectory(widgets)
add_subdirectory(app)
include(tools/install.cmake)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
