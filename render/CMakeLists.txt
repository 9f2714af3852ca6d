find_package(VTK 9.7 REQUIRED COMPONENTS
  CommonCore CommonDataModel CommonMath FiltersCore RenderingCore RenderingOpenGL2)

fourtran_library(fourtran_render)
target_link_libraries(fourtran_render PUBLIC fourtran_model Qt6::Gui Qt6::Svg ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS fourtran_render MODULES ${VTK_LIBRARIES})
