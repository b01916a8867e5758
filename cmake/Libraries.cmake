find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg PrintSupport LinguistTools Test)
if(LINUX)
    find_package(Qt6 REQUIRED COMPONENTS DBus)
endif()
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy libhwy-contrib)
pkg_check_modules(SqlCipher REQUIRED IMPORTED_TARGET sqlcipher)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(SerialPort REQUIRED IMPORTED_TARGET libserialport)
pkg_check_modules(HidApi REQUIRED IMPORTED_TARGET hidapi-hidraw)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(XlsxWriter REQUIRED IMPORTED_TARGET xlsxwriter)

# These ship neither a CMake package nor a pkg-config file.
find_library(CSV_LIBRARY csv REQUIRED)
find_library(READSTAT_LIBRARY readstat REQUIRED)

# dlib's optimisers live in its headers. Its library is left out: that links plain SQLite, which would take
# SQLCipher's place and write clinics unencrypted. The definitions switch off the two headers that need the library.
find_path(DLIB_INCLUDE_DIR dlib/optimization.h REQUIRED)
add_library(dlib_headers INTERFACE)
target_include_directories(dlib_headers SYSTEM INTERFACE ${DLIB_INCLUDE_DIR})
target_compile_definitions(dlib_headers INTERFACE DLIB_TEST_FOR_ODR_VIOLATIONS_H_ DLIB_MATRIx_BLAS_BINDINGS_)
