cmake_minimum_required(VERSION 3.25...3.31)
project(boss CXX)

find_package(movenext REQUIRED)
include(../common/game.cmake)
add_game(boss main.cpp boss.cpp game.cpp view.cpp)
