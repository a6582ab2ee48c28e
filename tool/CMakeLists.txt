# A cross build cannot run a tool that it builds, and a project that names a tool needs no other.
if(NOT MOVENEXT_BUILD_TOOL OR (MOVENEXT_BUILD_TOOL STREQUAL AUTO AND (CMAKE_CROSSCOMPILING OR MOVENEXT_TOOL)))
  return()
endif()

include(find_clang.cmake)
find_package(fmt QUIET)
if(NOT clang_found OR NOT fmt_FOUND)
  set(severity FATAL_ERROR)
  if(MOVENEXT_BUILD_TOOL STREQUAL AUTO)
    set(severity STATUS)
  endif()
  message(${severity} "movenext: only the runtime can be built. The tool needs Clang 19 to 22 and fmt "
          "(Debian: libclang-19-dev libclang-cpp19-dev llvm-19-dev libfmt-dev). Set MOVENEXT_LLVM_CONFIG "
          "if llvm-config is not on the PATH.")
  return()
endif()

# The tool has to match Clang's libraries, and not the program that it serves, whose flags may well turn off
# exceptions or choose another standard library.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_FLAGS "-O1 -DNDEBUG")
  set(CMAKE_EXE_LINKER_FLAGS "")
  foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${configuration}" configuration)
    set(CMAKE_CXX_FLAGS_${configuration} "")
    set(CMAKE_EXE_LINKER_FLAGS_${configuration} "")
  endforeach()
  foreach(inherited COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_OPTIONS LINK_LIBRARIES)
    set_property(DIRECTORY PROPERTY ${inherited} "")
  endforeach()
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_CXX_CLANG_TIDY "")
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()

add_library(movenext_clang INTERFACE)
target_include_directories(movenext_clang INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(movenext_clang SYSTEM INTERFACE "${clang_include_dir}")
target_link_libraries(movenext_clang INTERFACE ${clang_libraries} fmt::fmt)
target_compile_features(movenext_clang INTERFACE cxx_std_17)
target_compile_options(movenext_clang INTERFACE ${MOVENEXT_WARNINGS} $<$<NOT:$<BOOL:${clang_has_rtti}>>:-fno-rtti>)
# False alarms: GCC's wherever it inlines CXXRecordDecl::bases(), and Clang's inside libstdc++ 12's stable_sort.
target_compile_options(movenext_clang INTERFACE
  $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull> $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

# Parsing Clang's headers is most of the cost of each file, so batches build several times faster.
set(CMAKE_UNITY_BUILD ${MOVENEXT_UNITY_BUILD})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

# The tool spends its time inside Clang's libraries, so more would only slow the build.
add_compile_options($<$<CONFIG:Release>:-O1>)

# The tool reads saves and matches schemas with the runtime's own code.
set(sources cbor file matching schema sums)
list(TRANSFORM sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/runtime/src/save/\\0.cpp")
add_library(movenext_save_format STATIC ${sources})
target_link_libraries(movenext_save_format PRIVATE movenext_clang)
target_include_directories(movenext_save_format INTERFACE "${PROJECT_SOURCE_DIR}/runtime/src")

add_subdirectory(lowering)

file(GLOB sources CONFIGURE_DEPENDS driver/*.cpp explain/*.cpp saves/*.cpp)
add_library(movenext_driver STATIC ${sources})
set_target_properties(movenext_driver PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(movenext_driver PUBLIC movenext_lowering movenext_clang)
file(RELATIVE_PATH bin_to_include "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
target_compile_definitions(movenext_driver PRIVATE
  MOVENEXT_VERSION="${PROJECT_VERSION}"
  MOVENEXT_BIN_TO_INCLUDE="${bin_to_include}"
  MOVENEXT_CLANG_RESOURCE_DIR="${clang_resource_dir}")

add_executable(movenext_tool main.cpp)
add_executable(movenext::tool ALIAS movenext_tool)
target_link_libraries(movenext_tool PRIVATE movenext_driver)
set_target_properties(movenext_tool PROPERTIES
  OUTPUT_NAME movenext
  EXPORT_NAME tool
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
  INSTALL_RPATH_USE_LINK_PATH ON
  UNITY_BUILD OFF)

# The build tree is laid out as an installation is, so the tool finds the runtime's headers in the same way.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runtime/include/movenext" "${PROJECT_BINARY_DIR}/include/movenext"
     SYMBOLIC)

set(MOVENEXT_CLANG_MAJOR ${clang_major} PARENT_SCOPE)
set(MOVENEXT_CLANG_RESOURCES "${clang_resource_dir}" PARENT_SCOPE)
if(MOVENEXT_INSTALL)
  install(TARGETS movenext_tool EXPORT movenext-tool)
  install(EXPORT movenext-tool NAMESPACE movenext:: DESTINATION "${MOVENEXT_PACKAGE_DIR}")
endif()
