add_executable(nicoscope WIN32 window_main.cpp)
target_link_libraries(nicoscope PRIVATE nicoscope_ui)

# A library, so that the tests can run commands without starting a process.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.cpp)
nicoscope_library(nicoscope_commands ${command_sources})
target_link_libraries(nicoscope_commands PUBLIC nicoscope_reports nicoscope_demo PRIVATE CLI11::CLI11)
# CLI11 is slow to compile, so only this file includes it.
set_source_files_properties(cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(nicoscope-cli cli_main.cpp)
target_link_libraries(nicoscope-cli PRIVATE nicoscope_commands)
