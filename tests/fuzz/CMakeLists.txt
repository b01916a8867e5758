# The test suite feeds each target its seeds. The preset "fuzz" also links them to libFuzzer.
add_library(nicoscope_fuzz_targets OBJECT
    device_targets.cpp sample_files.cpp stored_targets.cpp table_targets.cpp target.cpp typed_targets.cpp)
target_link_libraries(nicoscope_fuzz_targets PUBLIC nicoscope_devices nicoscope_clinic PkgConfig::Zip ${READSTAT_LIBRARY})
target_compile_options(nicoscope_fuzz_targets PRIVATE $<$<CONFIG:Release>:-O0>)

if(NICOSCOPE_LIBFUZZER)
    add_executable(nicoscope-fuzz libfuzzer.cpp)
    target_link_options(nicoscope-fuzz PRIVATE -fsanitize=fuzzer)
else()
    # Only compiled, so that it cannot go stale.
    add_library(nicoscope-fuzz OBJECT libfuzzer.cpp)
endif()
target_link_libraries(nicoscope-fuzz PRIVATE nicoscope_fuzz_targets)
