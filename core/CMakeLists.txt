# Adds the library of one folder, with its subfolders.
function(core_library folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX colour_scheme)
    nicoscope_library(nicoscope_${folder} ${sources})
    set(level $<IF:$<STREQUAL:${folder},numeric>,-O3,-O2>)
    target_compile_options(nicoscope_${folder} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:${level}>)
endfunction()

foreach(folder base numeric table study records store clinic)
    core_library(${folder})
endforeach()

target_link_libraries(nicoscope_base
    PUBLIC Qt6::Core nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE PkgConfig::Sodium)
target_compile_definitions(nicoscope_base PUBLIC NICOSCOPE_VERSION="${PROJECT_VERSION}")
file(GLOB catalogues CONFIGURE_DEPENDS ../translations/*.po)
foreach(catalogue ${catalogues})
    get_filename_component(language ${catalogue} NAME_WE)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${language}.qm)
    add_custom_command(OUTPUT ${compiled} COMMAND Qt6::lconvert ${catalogue} -o ${compiled} DEPENDS ${catalogue})
    qt_add_resources(nicoscope_base ${language} PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endforeach()

# The one part of base that only the window needs.
nicoscope_library(nicoscope_colour_scheme base/system/colour_scheme.cpp base/system/colour_scheme.h)
target_link_libraries(nicoscope_colour_scheme PUBLIC Qt6::Gui $<TARGET_NAME_IF_EXISTS:Qt6::DBus>)
set_target_properties(nicoscope_colour_scheme PROPERTIES AUTOMOC ON)

# It knows no Qt, and of base only the headers at its top.
target_link_libraries(nicoscope_numeric
    PUBLIC nlohmann_json::nlohmann_json Boost::headers Threads::Threads
    PRIVATE Eigen3::Eigen PkgConfig::Highway dlib_headers)
# Highway includes the first two once for each instruction set, and dlib's macros must not leak into other files.
set_source_files_properties(numeric/learn/kernels/simd.cpp numeric/learn/networks/simd_network.cpp numeric/minimise.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_link_libraries(nicoscope_table
    PUBLIC nicoscope_base nicoscope_numeric
    PRIVATE PkgConfig::Zip PkgConfig::XlsxWriter ${CSV_LIBRARY} ${READSTAT_LIBRARY})
target_link_libraries(nicoscope_study PUBLIC nicoscope_table)
target_link_libraries(nicoscope_records PUBLIC nicoscope_study)
target_link_libraries(nicoscope_store PUBLIC nicoscope_records PRIVATE PkgConfig::SqlCipher PkgConfig::Sodium)
target_link_libraries(nicoscope_clinic PUBLIC nicoscope_records PRIVATE nicoscope_store)
qt_add_resources(nicoscope_records models PREFIX / BASE ../resources FILES
    ../resources/models/quit.json ../resources/models/copd.json)

