set(rules world.cpp frame_test.cpp wait_test.cpp result_test.cpp group_test.cpp race_test.cpp stop_test.cpp lock_test.cpp
  scene_test.cpp pool_test.cpp timer_order_test.cpp)

# Optimising these would take longer than running them.
movenext_add_test(scheduler SOURCES ${rules} cost_test.cpp OPTIONS -O0)
movenext_add_test(scheduler_sanitized FLAVOUR sanitized SOURCES ${rules} random_test.cpp)
movenext_add_test(scheduler_native FLAVOUR native SOURCES ${rules} random_test.cpp)
movenext_add_test(scheduler_out_of_memory FLAVOUR sanitized SOURCES out_of_memory_test.cpp)
movenext_add_test(scheduler_threads FLAVOUR threads SOURCES thread_test.cpp)
movenext_add_test(scheduler_parts NOT_LOWERED SOURCES parts_test.cpp OPTIONS -O0)
target_include_directories(scheduler_parts PRIVATE "${PROJECT_SOURCE_DIR}/runtime/src")
movenext_add_python_test(scheduler_programs test_programs.py)

foreach(example counter typewriter tween background_load own_scheduler rollback)
  add_test(NAME example_${example} COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${example}>"
    "-DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/examples/${example}.out"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/examples/compare.cmake")
endforeach()
