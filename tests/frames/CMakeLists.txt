set(rules clone_test.cpp clone_refusal_test.cpp snapshot_test.cpp scene_rollback_test.cpp describe_test.cpp)

# Each compiler spells names and lays out closures in its own way, so both build the rules.
movenext_add_test(frames SOURCES ${rules} cost_test.cpp OPTIONS -O0)
# Only optimised code shows whether a Machine draws warnings from the flow analysis of GCC.
movenext_add_test(frames_machines SOURCES machine_test.cpp OPTIONS -O2)
movenext_add_test(frames_sanitized FLAVOUR sanitized SOURCES ${rules} machine_test.cpp rollback_random_test.cpp)
movenext_add_python_test(frames_programs test_frame_programs.py)

# The examples are defined after this folder, and this one only where SDL2 is.
find_package(SDL2 QUIET)
if(TARGET SDL2::SDL2)
  add_test(NAME example_boss COMMAND boss --headless boss.bmp)
  set_tests_properties(example_boss PROPERTIES PASS_REGULAR_EXPRESSION "from 'II. Bloom' to 'I. Rings'\nthe replay is identical")
endif()
