cmake_minimum_required(VERSION 3.25...3.31)
project(own_scheduler CXX)

find_package(movenext REQUIRED)
add_executable(own_scheduler main.cpp)
movenext_enable(own_scheduler)
