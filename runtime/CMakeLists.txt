file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp)
add_library(movenext_objects OBJECT ${sources})
set_target_properties(movenext_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(movenext_objects PRIVATE cxx_std_17)
target_include_directories(movenext_objects PRIVATE include)
# For 32-bit Arm, GCC would print pages of notes on a change to its ABI in version 7. A project that hides its own
# symbols must not hide these.
target_compile_options(movenext_objects PRIVATE ${MOVENEXT_WARNINGS} $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>
  $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fvisibility=default>)

# A program links all of saving or none, and in one piece it builds in a third of the time.
file(GLOB saving CONFIGURE_DEPENDS src/save/*.cpp)
set_source_files_properties(${saving} PROPERTIES UNITY_GROUP saving)
set_target_properties(movenext_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

set_source_files_properties(src/schedule/debugger_list.cpp PROPERTIES COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-g>;$<$<CXX_COMPILER_ID:Clang,AppleClang>:-fstandalone-debug>")

add_library(movenext_static STATIC $<TARGET_OBJECTS:movenext_objects>)
set_target_properties(movenext_static PROPERTIES OUTPUT_NAME movenext EXPORT_NAME static)
set(targets movenext_runtime movenext_static)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT WIN32)
  # Under the static one's name, -lmovenext would find it first.
  add_library(movenext_shared SHARED $<TARGET_OBJECTS:movenext_objects>)
  set_target_properties(movenext_shared PROPERTIES OUTPUT_NAME movenext-shared EXPORT_NAME shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT MOVENEXT_INSTALL)
    set_target_properties(movenext_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  target_compile_definitions(movenext_shared INTERFACE MN_SHARED_RUNTIME)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    # Its pool must outlast the module that brought it in, and it must call no inline function of that module,
    # which could then never be unloaded.
    target_link_options(movenext_shared PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
  endif()
  list(APPEND targets movenext_shared)
  add_library(movenext::shared ALIAS movenext_shared)
endif()
add_library(movenext::static ALIAS movenext_static)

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
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(movenext-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(TARGETS ${targets} EXPORT movenext-runtime)
  install(DIRECTORY include/movenext TYPE INCLUDE)
  install(FILES gdb/movenext.py DESTINATION "${CMAKE_INSTALL_DATADIR}/movenext")
  install(EXPORT movenext-runtime NAMESPACE movenext:: DESTINATION "${MOVENEXT_PACKAGE_DIR}")
  install(FILES cmake/movenext-config.cmake cmake/movenext-enable.cmake
                "${CMAKE_CURRENT_BINARY_DIR}/movenext-config-version.cmake"
          DESTINATION "${MOVENEXT_PACKAGE_DIR}")
endif()
