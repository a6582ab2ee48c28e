cmake_minimum_required(VERSION 3.21...3.31)
project(movenext VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "C#-style generators and Unity-style coroutines as plain C++17 state machines")

include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the examples" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
endif()
option(MOVENEXT_WERROR "Treat warnings in movenext's own code as errors" OFF)
option(MOVENEXT_INSTALL "Give movenext install rules" ${PROJECT_IS_TOP_LEVEL})
set(MOVENEXT_BUILD_TOOL AUTO CACHE STRING "Build the tool: ON, OFF, or AUTO for wherever it can be built")

set(MOVENEXT_WARNINGS)
if(NOT MSVC)
  set(MOVENEXT_WARNINGS -Wall -Wextra $<$<BOOL:${MOVENEXT_WERROR}>:-Werror>)
endif()

add_subdirectory(runtime)
add_subdirectory(tool)
