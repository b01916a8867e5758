# What the command line shares with the window: charts, documents and reports.
file(GLOB_RECURSE report_sources CONFIGURE_DEPENDS theme/*.cpp charts/*.cpp charts/*.h document/*.cpp reports/*.cpp)
nicoscope_library(nicoscope_reports ${report_sources})
target_link_libraries(nicoscope_reports PUBLIC nicoscope_devices nicoscope_clinic Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS widgets/*.cpp widgets/*.h desk/*.cpp desk/*.h pages/*.cpp pages/*.h)
nicoscope_library(nicoscope_ui main_window.cpp main_window.h workspace.cpp workspace.h ${page_sources})
target_link_libraries(nicoscope_ui PUBLIC nicoscope_reports PRIVATE nicoscope_demo nicoscope_colour_scheme Qt6::PrintSupport)

file(GLOB look CONFIGURE_DEPENDS ../resources/theme.qss ../resources/icons/*.svg)
qt_add_resources(nicoscope_ui look PREFIX / BASE ../resources FILES ${look})
file(GLOB manual CONFIGURE_DEPENDS ../docs/*.md ../docs/images/*.png)
qt_add_resources(nicoscope_ui manual PREFIX / BASE .. FILES ${manual})

set_target_properties(nicoscope_reports nicoscope_ui PROPERTIES AUTOMOC ON)
