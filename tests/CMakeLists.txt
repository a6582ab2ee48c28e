find_package(doctest REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)
find_program(MOVENEXT_TEST_CLANG NAMES clang++-${MOVENEXT_CLANG_MAJOR} clang++ REQUIRED)
find_program(MOVENEXT_TEST_GCC g++ REQUIRED)

include(support/helpers.cmake)

# What toolbox.py reads, so that a script can also be run by hand.
list(JOIN MOVENEXT_FLAGS_sanitized " " sanitizer_flags)
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/test-settings.txt" CONTENT
"tool=$<TARGET_FILE:movenext_tool>
runtime=$<TARGET_FILE:movenext_static>
sanitized_runtime=${MOVENEXT_RUNTIME_sanitized}
sanitizer_flags=${sanitizer_flags}
core_batch=${MOVENEXT_CORE_BATCH}
saving_batch=${MOVENEXT_SAVING_BATCH}
clang=${MOVENEXT_TEST_CLANG}
clang_major=${MOVENEXT_CLANG_MAJOR}
gcc=${MOVENEXT_TEST_GCC}
")

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
