find_package(VTK 9.7 REQUIRED COMPONENTS GUISupportQt)

fourtran_library(fourtran_widgets)
target_link_libraries(fourtran_widgets PUBLIC fourtran_render Qt6::Widgets Qt6::OpenGLWidgets VTK::GUISupportQt)
set_target_properties(fourtran_widgets PROPERTIES AUTOMOC ON)
