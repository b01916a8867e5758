file(GLOB_RECURSE device_sources CONFIGURE_DEPENDS *.cpp)
nicoscope_library(nicoscope_devices ${device_sources})
target_link_libraries(nicoscope_devices PUBLIC nicoscope_records PRIVATE PkgConfig::SerialPort PkgConfig::HidApi)
