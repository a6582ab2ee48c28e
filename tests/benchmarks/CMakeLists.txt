movenext_add_python_test(benchmarks_agree run_benchmarks.py --check)

# Never built: it gives clang-tidy and editors the flags of these files.
file(GLOB rows CONFIGURE_DEPENDS rows/*.cpp)
add_library(movenext_benchmark_sources OBJECT EXCLUDE_FROM_ALL harness.cpp ${rows})
target_compile_features(movenext_benchmark_sources PRIVATE cxx_std_20)
target_include_directories(movenext_benchmark_sources PRIVATE .)
target_link_libraries(movenext_benchmark_sources PRIVATE movenext::runtime)

add_custom_target(scaling-test USES_TERMINAL VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E env "MOVENEXT_BUILD=${PROJECT_BINARY_DIR}"
          "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/measure_scaling.py")
add_dependencies(scaling-test movenext_tool)
# A later folder defines long-tests.
cmake_language(DEFER DIRECTORY .. CALL add_dependencies long-tests scaling-test)
add_subdirectory(growth)
