# Lets libserialport open a pseudo-terminal. The tests link it, and preload it into the programs that they start.
add_library(pty_as_serial SHARED support/pty_as_serial.cpp)
add_library(failing_disk MODULE support/failing_disk.cpp support/power_cut.cpp)
target_include_directories(failing_disk PRIVATE ${PROJECT_SOURCE_DIR})

add_subdirectory(fuzz)

file(GLOB test_sources CONFIGURE_DEPENDS core/*.cpp devices/*.cpp cli/*.cpp window/*.cpp)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp bench/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "pty_as_serial|failing_disk|power_cut")
add_executable(nicoscope-tests ${support_sources} ${test_sources})
target_link_libraries(nicoscope-tests PRIVATE pty_as_serial nicoscope_ui nicoscope_commands Qt6::Test
    nicoscope_fuzz_targets)
target_link_options(nicoscope-tests PRIVATE LINKER:--no-as-needed)
target_compile_options(nicoscope-tests PRIVATE -O0)
target_compile_definitions(nicoscope-tests PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    CLI_PROGRAM="$<TARGET_FILE:nicoscope-cli>"
    PTY_LIBRARY="$<TARGET_FILE:pty_as_serial>"
    FAULT_LIBRARY="$<TARGET_FILE:failing_disk>")
set_target_properties(nicoscope-tests PROPERTIES AUTOMOC ON)
add_dependencies(nicoscope-tests nicoscope-cli failing_disk)

foreach(source ${test_sources})
    get_filename_component(suite ${source} NAME_WE)
    add_test(NAME ${suite} COMMAND nicoscope-tests ${suite})
endforeach()
foreach(language tr ko es)
    add_test(NAME look_test_${language} COMMAND nicoscope-tests look_test everyPage)
    set_tests_properties(look_test_${language} PROPERTIES ENVIRONMENT NICOSCOPE_TEST_LANGUAGE=${language})
endforeach()
add_test(NAME translations_test COMMAND ${PROJECT_SOURCE_DIR}/scripts/translations)
# It has its own file, so that without the shared folder CTest lists it as skipped.
set_tests_properties(real_data_test PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: RealDataTest::initTestCase")
add_test(NAME layers_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-layers WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
