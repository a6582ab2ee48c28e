cmake_minimum_required(VERSION 3.25...3.31)
project(arena CXX)

find_package(movenext REQUIRED)
include(../common/game.cmake)
add_game(arena main.cpp scripts.cpp game.cpp view.cpp)
