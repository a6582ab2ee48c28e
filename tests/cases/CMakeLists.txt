# One test, so that all cases share the precompiled headers. The script uses every core itself.
movenext_add_python_test(cases run_cases.py)
set_tests_properties(cases PROPERTIES RUN_SERIAL ON TIMEOUT 3600)
