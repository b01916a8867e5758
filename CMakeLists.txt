cmake_minimum_required(VERSION 3.25)
project(Nicoscope VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${CMAKE_SOURCE_DIR} ${CCACHE})
endif()

if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    # Only the numeric library gains from -O3, and asks for it itself.
    string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

include(cmake/Libraries.cmake)
include(CTest)

# Adds a static library of the given sources, included by their path from the project's root.
function(nicoscope_library name)
    add_library(${name} STATIC ${ARGN})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

# Each layer links only those before it.
add_subdirectory(core)
add_subdirectory(devices)
add_subdirectory(demo)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(installer)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
