cmake_minimum_required(VERSION 3.25...3.31)
project(dialogue CXX)

find_package(movenext REQUIRED)
add_executable(dialogue main.cpp)
movenext_enable(dialogue)
