file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(movenext_runtime STATIC ${sources})
add_library(movenext::runtime ALIAS movenext_runtime)
set_target_properties(movenext_runtime PROPERTIES
  OUTPUT_NAME movenext EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
target_compile_features(movenext_runtime PUBLIC cxx_std_17)
target_compile_options(movenext_runtime PRIVATE ${MOVENEXT_WARNINGS})
# For 32-bit Arm, GCC would print pages of notes on a change to its ABI in version 7.
target_compile_options(movenext_runtime PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
target_include_directories(movenext_runtime PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

include(cmake/movenext-enable.cmake)

if(MOVENEXT_INSTALL)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(movenext-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(TARGETS movenext_runtime EXPORT movenext-runtime)
  install(DIRECTORY include/movenext TYPE INCLUDE)
  install(EXPORT movenext-runtime NAMESPACE movenext:: DESTINATION "${MOVENEXT_PACKAGE_DIR}")
  install(FILES cmake/movenext-config.cmake cmake/movenext-enable.cmake
                "${CMAKE_CURRENT_BINARY_DIR}/movenext-config-version.cmake"
          DESTINATION "${MOVENEXT_PACKAGE_DIR}")
endif()
