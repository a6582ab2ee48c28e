cmake_minimum_required(VERSION 3.25...3.31)
project(rollback CXX)

find_package(movenext REQUIRED)
add_executable(rollback main.cpp)
movenext_enable(rollback)
