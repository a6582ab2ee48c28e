# movenext_add_test(<name> SOURCES <file>... [FLAVOUR <flavour>] [OPTIONS <flag>...] [LIBRARIES <target>...]
#                   [ARGS <word>...] [OWN_MAIN] [NOT_LOWERED])
#
# Builds a program from the sources, the runtime and doctest's main(), and makes it a test. With no FLAVOUR it
# is an ordinary target of the build's compiler, lowered unless NOT_LOWERED. The flavours use Clang, and take
# no LIBRARIES:
#
#   sanitized   lowered, under ASan and UBSan
#   threads     lowered, under ThreadSanitizer
#   native      C++20 coroutines, under ASan and UBSan
#
# movenext_add_python_test(<name> <script> [<word>...])
#
# Runs a script that can import tests/support/toolbox.py.

set(MOVENEXT_FLAGS_sanitized -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
set(MOVENEXT_FLAGS_threads -g1 -O1 -fsanitize=thread)

add_library(movenext_doctest_main STATIC "${CMAKE_CURRENT_LIST_DIR}/doctest_main.cpp")
target_link_libraries(movenext_doctest_main PUBLIC doctest::doctest)
target_compile_options(movenext_doctest_main PRIVATE -O0)
set_target_properties(movenext_doctest_main PROPERTIES POSITION_INDEPENDENT_CODE ON)

# CMake has one C++ compiler for each build, so Clang is run by custom commands.
function(_movenext_compile_with_clang folder objects_result)
  cmake_parse_arguments(PARSE_ARGV 2 arg LOWERED "" "SOURCES;FLAGS")
  set(launcher ${CMAKE_CXX_COMPILER_LAUNCHER})
  set(tool)
  if(arg_LOWERED)
    set(tool movenext_tool)
    list(TRANSFORM launcher PREPEND --via=)
    set(launcher $<TARGET_FILE:movenext_tool> compile ${launcher} --)
  endif()
  set(doctest_folders "$<TARGET_PROPERTY:doctest::doctest,INTERFACE_INCLUDE_DIRECTORIES>")
  set(objects)
  file(MAKE_DIRECTORY "${folder}")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    set(object "${folder}/${name}.o")
    add_custom_command(OUTPUT "${object}" DEPENDS "${source}" ${tool} DEPFILE "${object}.d"
      COMMAND ${launcher} "${MOVENEXT_TEST_CLANG}" ${MOVENEXT_WARNINGS} ${arg_FLAGS}
              "-I${PROJECT_SOURCE_DIR}/runtime/include" "-idirafter$<JOIN:${doctest_folders},;-idirafter>"
              -MD -MF "${object}.d" -c "${source}" -o "${object}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  set(${objects_result} "${objects}" PARENT_SCOPE)
endfunction()

set(MOVENEXT_SAVING_BATCH "${PROJECT_BINARY_DIR}/runtime/CMakeFiles/movenext_objects.dir/Unity/unity_saving_cxx.cxx")
# The rest of the runtime. It is many small files so that a program links only what it uses, but in one piece it
# builds several times as fast.
set(MOVENEXT_CORE_BATCH "${CMAKE_CURRENT_BINARY_DIR}/runtime_core.cpp")
get_target_property(sources movenext_objects SOURCES)
list(FILTER sources EXCLUDE REGEX /src/save/)
list(JOIN sources "\"\n#include \"" included)
file(GENERATE OUTPUT "${MOVENEXT_CORE_BATCH}" CONTENT "#include \"${included}\"\n")

foreach(flavour sanitized threads)
  set(MOVENEXT_RUNTIME_${flavour} "${CMAKE_CURRENT_BINARY_DIR}/runtime-${flavour}/libmovenext.a")
  set(sources "${MOVENEXT_CORE_BATCH}")
  if(flavour STREQUAL sanitized)
    list(APPEND sources "${MOVENEXT_SAVING_BATCH}")
  endif()
  _movenext_compile_with_clang("${CMAKE_CURRENT_BINARY_DIR}/runtime-${flavour}" objects
    SOURCES ${sources} FLAGS -std=c++17 -O1 ${MOVENEXT_FLAGS_${flavour}})
  add_custom_command(OUTPUT "${MOVENEXT_RUNTIME_${flavour}}" DEPENDS ${objects}
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${MOVENEXT_RUNTIME_${flavour}}"
    COMMAND "${CMAKE_AR}" rcs "${MOVENEXT_RUNTIME_${flavour}}" ${objects} VERBATIM)
  add_custom_target(movenext_runtime_${flavour} ALL DEPENDS "${MOVENEXT_RUNTIME_${flavour}}")
endforeach()

function(movenext_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OWN_MAIN;NOT_LOWERED" FLAVOUR "SOURCES;OPTIONS;LIBRARIES;ARGS")
  set(main movenext_doctest_main)
  if(arg_OWN_MAIN)
    set(main)
  endif()

  if(NOT arg_FLAVOUR)
    add_executable(${name} ${arg_SOURCES})
    target_compile_options(${name} PRIVATE ${MOVENEXT_WARNINGS} ${arg_OPTIONS})
    target_link_libraries(${name} PRIVATE movenext::runtime Threads::Threads ${main} ${arg_LIBRARIES})
    if(NOT arg_NOT_LOWERED)
      movenext_enable(${name})
    endif()
    add_test(NAME ${name} COMMAND ${name} ${arg_ARGS})
    return()
  endif()

  set(runtime ${arg_FLAVOUR})
  set(how LOWERED FLAGS -std=c++17)
  if(arg_FLAVOUR STREQUAL native)
    set(runtime sanitized)
    set(how FLAGS -std=c++20)
  endif()
  if(NOT TARGET movenext_runtime_${runtime} OR arg_LIBRARIES)
    message(FATAL_ERROR "${name}: the flavours are sanitized, threads and native, and they take no LIBRARIES")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.dir")
  set(flags ${MOVENEXT_FLAGS_${runtime}} -pthread ${arg_OPTIONS})
  _movenext_compile_with_clang("${folder}" objects SOURCES ${arg_SOURCES} ${how} ${flags})
  add_custom_command(OUTPUT "${folder}/${name}"
    DEPENDS ${objects} ${main} movenext_runtime_${runtime} "${MOVENEXT_RUNTIME_${runtime}}"
    COMMAND "${MOVENEXT_TEST_CLANG}" ${flags} ${objects} $<$<BOOL:${main}>:$<TARGET_FILE:movenext_doctest_main>>
            "${MOVENEXT_RUNTIME_${runtime}}" -o "${folder}/${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${folder}/${name}")
  add_test(NAME ${name} COMMAND "${folder}/${name}" ${arg_ARGS})
endfunction()

function(movenext_add_python_test name script)
  cmake_path(ABSOLUTE_PATH script)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${script}" ${ARGN})
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support" "MOVENEXT_BUILD=${PROJECT_BINARY_DIR}")
endfunction()
