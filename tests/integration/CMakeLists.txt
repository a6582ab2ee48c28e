foreach(topic cl_style cmake code_generation command_line dependencies headers inspecting microsoft packaging saved_files
    shared_libraries)
  movenext_add_python_test(integration_${topic} test_${topic}.py)
endforeach()

add_custom_target(long-tests USES_TERMINAL VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support"
          "MOVENEXT_BUILD=${PROJECT_BINARY_DIR}"
          "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/long_test_toolchains.py" -v)
add_dependencies(long-tests movenext_tool movenext_static movenext_shared movenext_runtime_sanitized)
