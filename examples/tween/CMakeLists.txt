cmake_minimum_required(VERSION 3.25...3.31)
project(tween CXX)

find_package(movenext REQUIRED)
add_executable(tween main.cpp)
movenext_enable(tween)
