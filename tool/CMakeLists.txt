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

add_library(movenext_clang INTERFACE)
target_include_directories(movenext_clang INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(movenext_clang SYSTEM INTERFACE "${clang_include_dir}")
target_link_libraries(movenext_clang INTERFACE ${clang_libraries} fmt::fmt)
target_compile_features(movenext_clang INTERFACE cxx_std_17)
target_compile_options(movenext_clang INTERFACE ${MOVENEXT_WARNINGS} $<$<NOT:$<BOOL:${clang_has_rtti}>>:-fno-rtti>)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/lowering/CMakeLists.txt")
  add_subdirectory(lowering)
endif()
