cmake_minimum_required(VERSION 3.25...3.31)
project(counter CXX)

find_package(movenext REQUIRED)
add_executable(counter main.cpp)
movenext_enable(counter)
