movenext_add_test(stages NOT_LOWERED OPTIONS -O0 LIBRARIES movenext_lowering
  SOURCES lower.cpp judgement_test.cpp plan_test.cpp verify_test.cpp emit_test.cpp)
target_compile_definitions(stages PRIVATE RUNTIME_HEADERS="${PROJECT_SOURCE_DIR}/runtime/include"
                           CLANG_RESOURCES="${MOVENEXT_CLANG_RESOURCES}")
set_target_properties(stages PROPERTIES UNITY_BUILD ${MOVENEXT_UNITY_BUILD})
movenext_add_python_test(stage_includes check_includes.py)
