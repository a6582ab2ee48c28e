movenext_add_test(driver_tests NOT_LOWERED OPTIONS -O0 LIBRARIES movenext_driver
  SOURCES arguments_test.cpp explain_test.cpp files_test.cpp)
set_target_properties(driver_tests PROPERTIES UNITY_BUILD ${MOVENEXT_UNITY_BUILD})
