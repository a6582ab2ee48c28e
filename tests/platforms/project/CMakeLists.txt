# The runtime's tests and the lowering cases, as a user's project that has only the installed package.
cmake_minimum_required(VERSION 3.25)
project(platform CXX)
enable_testing()
find_package(movenext REQUIRED)
set(CMAKE_CXX_STANDARD 17)
add_compile_options("$<IF:$<BOOL:${MSVC}>,/W4;/WX,-Wall;-Wextra;-Werror>")
cmake_path(SET tests NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../../")

# SUITES and CASES are lists of sources, from run_platform.py.
if(SUITES)
  add_executable(suites "${tests}support/doctest_main.cpp" ${SUITES})
  # Only doctest may come from the build machine's headers.
  find_path(doctest doctest/doctest.h REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include)
  file(COPY "${doctest}/doctest" DESTINATION outside)
  target_include_directories(suites SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/outside")
  target_compile_definitions(suites PRIVATE DOCTEST_CONFIG_NO_WINDOWS_SEH)
  movenext_enable(suites)
  add_test(NAME suites COMMAND suites $<$<PLATFORM_ID:Emscripten>:--test-case-exclude=*thread*>)
endif()

function(add_case name source)
  add_executable(${name} "${source}")
  movenext_enable(${name})
  file(STRINGS "${source}" standard REGEX "^// std: ")
  if(standard MATCHES "[0-9]+")
    set_target_properties(${name} PROPERTIES CXX_STANDARD ${CMAKE_MATCH_0})
  endif()
  cmake_path(REPLACE_EXTENSION source .out)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" "-DEXPECTED=${source}"
    "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${name}>" -P "${tests}scheduler/examples/compare.cmake")
endfunction()

foreach(case IN LISTS CASES)
  string(REGEX REPLACE ".*/(.*)/(.*)[.]cpp" "\\1_\\2" name "${case}")
  add_case(${name} "${case}")
endforeach()

if(DLL)
  # With it the whole project has the shared runtime.
  add_library(numbers SHARED numbers_library.cpp)
  movenext_enable(numbers)
  add_case(numbers_host "${CMAKE_CURRENT_SOURCE_DIR}/numbers_host.cpp")
  target_link_libraries(numbers_host PRIVATE numbers)
else()
  add_case(windows_macros "${CMAKE_CURRENT_SOURCE_DIR}/windows_macros.cpp")
  add_case(precompiled "${CMAKE_CURRENT_SOURCE_DIR}/precompiled.cpp")
  target_precompile_headers(precompiled PRIVATE <cstdio> precompiled.hpp)
endif()
