find_package(CLI11 REQUIRED)

fourtran_library(fourtran_app)
target_link_libraries(fourtran_app PUBLIC fourtran_widgets PRIVATE CLI11::CLI11 Qt6::Concurrent)
target_compile_definitions(fourtran_app PRIVATE FOURTRAN_VERSION="${PROJECT_VERSION}")
set_target_properties(fourtran_app PROPERTIES AUTOMOC ON)

# Compiled in, so that the executable needs no folder beside it.
file(GLOB resources CONFIGURE_DEPENDS ../resources/checkpoints/*.safetensors ../resources/icons/*.svg ../resources/pages/*.html)
qt_add_resources(fourtran_app bundled PREFIX / BASE ../resources FILES ${resources} OPTIONS --no-compress)

add_executable(fourtran main.cpp)
target_link_libraries(fourtran PRIVATE fourtran_app)
set_target_properties(fourtran PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
