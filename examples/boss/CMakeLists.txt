cmake_minimum_required(VERSION 3.25...3.31)
project(boss CXX)

find_package(SDL2 QUIET)
if(NOT TARGET SDL2::SDL2)
  message(STATUS "boss: not built, since SDL2 was not found (Debian: libsdl2-dev)")
  return()
endif()

find_package(movenext REQUIRED)
add_executable(boss main.cpp boss.cpp game.cpp view.cpp canvas.cpp font.cpp)
target_compile_definitions(boss PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(boss PRIVATE SDL2::SDL2)
movenext_enable(boss)
