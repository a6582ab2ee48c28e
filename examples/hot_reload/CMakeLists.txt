cmake_minimum_required(VERSION 3.25...3.31)
project(hot_reload CXX)

find_package(movenext REQUIRED)
add_library(hot_scripts MODULE scripts.cpp)
movenext_enable(hot_scripts)

add_executable(hot_reload main.cpp)
target_compile_definitions(hot_reload PRIVATE "SCRIPTS=\"$<TARGET_FILE:hot_scripts>\"")
target_link_libraries(hot_reload PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(hot_reload hot_scripts)
movenext_enable(hot_reload)
