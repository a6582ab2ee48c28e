cmake_minimum_required(VERSION 3.25...3.31)
project(typewriter CXX)

find_package(movenext REQUIRED)
add_executable(typewriter main.cpp)
movenext_enable(typewriter)
