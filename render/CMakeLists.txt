find_package(VTK 9.7 REQUIRED COMPONENTS
  CommonCore CommonDataModel CommonMath FiltersCore IOXML RenderingCore RenderingOpenGL2)

fourtran_library(fourtran_render)
target_link_libraries(fourtran_render PUBLIC fourtran_model Qt6::Gui Qt6::Svg ${VTK_LIBRARIES})
# Movies are encoded by the program, which an installation has beside itself and a build in its environment.
find_program(FOURTRAN_FFMPEG ffmpeg REQUIRED)
cmake_path(GET FOURTRAN_FFMPEG PARENT_PATH tools)
target_compile_definitions(fourtran_render PRIVATE FOURTRAN_FFMPEG_FOLDER="${tools}")
vtk_module_autoinit(TARGETS fourtran_render MODULES ${VTK_LIBRARIES})
