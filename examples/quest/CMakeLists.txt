cmake_minimum_required(VERSION 3.25...3.31)
project(quest CXX)

find_package(movenext REQUIRED)
foreach(release shipped patched)
  add_executable(quest_${release} main.cpp ${release}.cpp)
  target_include_directories(quest_${release} PRIVATE ../common)
  movenext_enable(quest_${release})
endforeach()

# A studio would keep the first schema in its repository, and build quest_check in CI.
set(shipped "${CMAKE_CURRENT_BINARY_DIR}/shipped.json")
movenext_schema(quest_schema TARGETS quest_shipped OUTPUT "${shipped}")
movenext_schema(quest_check TARGETS quest_patched OUTPUT patched.json CHECK "${shipped}")
add_dependencies(quest_check quest_schema)
