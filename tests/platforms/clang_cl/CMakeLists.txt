# What toolchain.cmake links with: libc++ for Microsoft's ABI, and the imports of a DLL that Wine has.
cmake_minimum_required(VERSION 3.25)
project(kit CXX)

# Microsoft's names would not tell apart the three forms of each comparison of views.
file(READ ${LIBCXX}/include/string_view text)
set(head "template<class _CharT, class _Traits>(\n[^\n]*\nbool[ \n]operator[=!<>]+ ?\\(")
string(REGEX REPLACE "${head}typename common_type)" "template<class _CharT, class _Traits, int = 1>\\1" text "${text}")
string(REGEX REPLACE "${head}[^,]*,[^,]*,[ \n]*typename common_type)" "template<class _CharT, class _Traits, int = 2>\\1"
  text "${text}")
file(WRITE "${KIT}/include/string_view.new" "${text}")
file(COPY_FILE "${KIT}/include/string_view.new" "${KIT}/include/string_view" ONLY_IF_DIFFERENT)

set(sources algorithm any charconv chrono condition_variable condition_variable_destructor exception functional future hash
  ios ios.instantiations iostream locale memory mutex mutex_destructor new optional random stdexcept string system_error thread
  typeinfo utility variant vector support/win32/locale_win32 support/win32/support support/win32/thread_win32)
list(TRANSFORM sources REPLACE ".+" "${LIBCXX}/src/\\0.cpp")
add_library(cxx STATIC ${sources} exception_pointers.cpp start.cpp)
target_compile_features(cxx PRIVATE cxx_std_20)
target_compile_definitions(cxx PRIVATE _LIBCPP_BUILDING_LIBRARY)
target_compile_options(cxx PRIVATE /w)

execute_process(COMMAND "${CMAKE_AR}" /machine:x64 "/def:${CMAKE_CURRENT_SOURCE_DIR}/vcruntime140.def" /out:vcruntime140.lib
  WORKING_DIRECTORY "${CMAKE_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)
