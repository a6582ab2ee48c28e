set(rules ../scheduler/world.cpp owner_test.cpp pause_test.cpp event_test.cpp result_test.cpp skip_test.cpp report_test.cpp)

movenext_add_test(gameplay SOURCES ${rules} rollback_test.cpp OPTIONS -O0)
movenext_add_test(gameplay_sanitized FLAVOUR sanitized SOURCES ${rules} rollback_test.cpp)
movenext_add_test(gameplay_native FLAVOUR native SOURCES ${rules})
movenext_add_python_test(gameplay_programs test_gameplay_programs.py)

# The examples are defined after this folder, and this one only where SDL2 is.
find_package(SDL2 QUIET)
if(TARGET SDL2::SDL2)
  add_test(NAME example_arena COMMAND arena --replay "${PROJECT_SOURCE_DIR}/examples/arena/recording.txt" arena.bmp)
  set_tests_properties(example_arena PROPERTIES PASS_REGULAR_EXPRESSION
    "skipped the cutscene.*paused.*rewound [1-9][0-9]+ frames, and [1-9][0-9]* came back to life.*the replay is identical")
endif()
