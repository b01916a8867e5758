# Numbers only: it knows neither Qt nor the store.
file(GLOB_RECURSE numeric_sources CONFIGURE_DEPENDS base/*.cpp learn/*.cpp evaluate/*.cpp forecast/*.cpp pulse/*.cpp)
nicoscope_library(nicoscope_numeric ${numeric_sources})
target_link_libraries(nicoscope_numeric
    PUBLIC nlohmann_json::nlohmann_json Boost::headers Threads::Threads
    PRIVATE Eigen3::Eigen PkgConfig::Highway dlib_headers)
target_compile_options(nicoscope_numeric PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O3>)
# Highway includes the first two once for each instruction set, and dlib's macros must not leak into other files.
set_source_files_properties(learn/simd.cpp learn/simd_network.cpp base/minimise.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB core_sources CONFIGURE_DEPENDS text/*.cpp clinic/*.cpp store/*.cpp table/*.cpp study/*.cpp plan/*.cpp
    service/*.cpp exchange/*.cpp)
nicoscope_library(nicoscope_core ${core_sources})
qt_add_resources(nicoscope_core models PREFIX / BASE ../resources FILES
    ../resources/models/quit.json ../resources/models/copd.json)
file(GLOB catalogues CONFIGURE_DEPENDS ../translations/*.po)
foreach(catalogue ${catalogues})
    get_filename_component(language ${catalogue} NAME_WE)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${language}.qm)
    add_custom_command(OUTPUT ${compiled} COMMAND Qt6::lconvert ${catalogue} -o ${compiled} DEPENDS ${catalogue})
    qt_add_resources(nicoscope_core ${language} PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endforeach()
target_link_libraries(nicoscope_core
    PUBLIC nicoscope_numeric Qt6::Core
    PRIVATE PkgConfig::SqlCipher PkgConfig::Sodium PkgConfig::Zip PkgConfig::XlsxWriter ${CSV_LIBRARY} ${READSTAT_LIBRARY})
target_compile_definitions(nicoscope_core PUBLIC NICOSCOPE_VERSION="${PROJECT_VERSION}")
target_compile_options(nicoscope_core PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O2>)
