# What the command line shares with the window: charts, documents and reports.
file(GLOB report_sources CONFIGURE_DEPENDS
    theme.cpp charts/*.cpp charts/*.h document/*.cpp document/*.h reports/*.cpp widgets/*.cpp widgets/*.h)
nicoscope_library(nicoscope_reports ${report_sources})
target_link_libraries(nicoscope_reports PUBLIC nicoscope_devices Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS pages/*.cpp pages/*.h)
nicoscope_library(nicoscope_ui main_window.cpp main_window.h ${page_sources})
target_link_libraries(nicoscope_ui PUBLIC nicoscope_reports)

set_target_properties(nicoscope_reports nicoscope_ui PROPERTIES AUTOMOC ON)
