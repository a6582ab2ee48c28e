cmake_minimum_required(VERSION 3.25...3.31)
project(background_load CXX)

find_package(movenext REQUIRED)
add_executable(background_load main.cpp)
movenext_enable(background_load)

find_package(Threads REQUIRED)
target_link_libraries(background_load PRIVATE Threads::Threads)
