include(cmake/movenext-libraries.cmake)
_movenext_add_libraries("${CMAKE_CURRENT_SOURCE_DIR}/src" "${CMAKE_CURRENT_SOURCE_DIR}/include" ${PROJECT_VERSION})
target_compile_options(movenext_objects PRIVATE ${MOVENEXT_WARNINGS})
set_target_properties(movenext_objects movenext_static PROPERTIES EXCLUDE_FROM_ALL OFF)
add_library(movenext::static ALIAS movenext_static)
set(targets movenext_runtime movenext_static)
if(TARGET movenext_shared)
  add_library(movenext::shared ALIAS movenext_shared)
  list(APPEND targets movenext_shared)
endif()

# One of the two, as movenext-enable.cmake decides for the whole project.
add_library(movenext_runtime INTERFACE)
add_library(movenext::runtime ALIAS movenext_runtime)
set_target_properties(movenext_runtime PROPERTIES EXPORT_NAME runtime)
target_compile_features(movenext_runtime INTERFACE cxx_std_17)
target_include_directories(movenext_runtime INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

include(cmake/movenext-enable.cmake)
_movenext_link_runtime(movenext_runtime)

if(MOVENEXT_INSTALL)
  set_target_properties(${targets} PROPERTIES EXCLUDE_FROM_ALL OFF)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(movenext-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
  configure_package_config_file(cmake/movenext-config.cmake.in movenext-config.cmake
    INSTALL_DESTINATION "${MOVENEXT_PACKAGE_DIR}" PATH_VARS CMAKE_INSTALL_DATADIR CMAKE_INSTALL_INCLUDEDIR
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
  install(TARGETS ${targets} EXPORT movenext-runtime)
  install(DIRECTORY include/movenext TYPE INCLUDE)
  file(RELATIVE_PATH pkgconfig_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/movenext.pc.in movenext.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/movenext.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  install(DIRECTORY src DESTINATION "${CMAKE_INSTALL_DATADIR}/movenext")
  install(FILES ../LICENSE gdb/movenext.py DESTINATION "${CMAKE_INSTALL_DATADIR}/movenext")
  install(EXPORT movenext-runtime NAMESPACE movenext:: DESTINATION "${MOVENEXT_PACKAGE_DIR}")
  install(FILES cmake/movenext-commands.cmake cmake/movenext-enable.cmake cmake/movenext-libraries.cmake
                "${CMAKE_CURRENT_BINARY_DIR}/movenext-config.cmake"
                "${CMAKE_CURRENT_BINARY_DIR}/movenext-config-version.cmake"
          DESTINATION "${MOVENEXT_PACKAGE_DIR}")
endif()
