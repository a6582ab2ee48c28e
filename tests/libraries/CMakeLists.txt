movenext_add_python_test(libraries ../cases/run_cases.py "${CMAKE_CURRENT_SOURCE_DIR}" --jobs 1)
