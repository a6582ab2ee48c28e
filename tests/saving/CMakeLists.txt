set(rules values_test.cpp calls_test.cpp)
set(random game.cpp lockstep_test.cpp bad_files_test.cpp)

# Each compiler lays out closures and names types in its own way, so both build the rules.
movenext_add_test(saving SOURCES ${rules} OPTIONS -O0)
movenext_add_test(saving_sanitized FLAVOUR sanitized SOURCES ${rules} ${random})
movenext_add_python_test(saving_across_builds test_across_builds.py)
movenext_add_python_test(saving_patches test_patches.py)
movenext_add_python_test(saving_random_edits test_random_edits.py)
movenext_add_python_test(saving_programs test_saving_programs.py)

# Never built: it gives clang-tidy and editors the flags of this file.
add_library(movenext_fuzz_dump_source OBJECT EXCLUDE_FROM_ALL fuzz_dump.cpp)
target_link_libraries(movenext_fuzz_dump_source PRIVATE movenext_clang)

add_custom_target(fuzz-saves USES_TERMINAL VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E env "MOVENEXT_BUILD=${PROJECT_BINARY_DIR}"
          "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py")
add_dependencies(fuzz-saves movenext_tool movenext_runtime_sanitized)
