file(GLOB demo_sources CONFIGURE_DEPENDS *.cpp)
nicoscope_library(nicoscope_demo ${demo_sources})
target_link_libraries(nicoscope_demo PUBLIC nicoscope_devices nicoscope_clinic)
