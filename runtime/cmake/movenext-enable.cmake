# movenext_enable(<target> [NO_LINE_DIRECTIVES] [REQUIRE_COPYABLE])
#
# Lowers the target's C++ sources as they are compiled, and links movenext::runtime. The tool becomes the
# target's compiler launcher, so it is handed the very command that CMake makes for each source, and no flag
# has to be worked out here. Where that cannot be, or if MOVENEXT_CUSTOM_COMMANDS is set, custom commands run it.
#
# movenext::runtime is the shared library if any enabled target is SHARED or MODULE, and otherwise the static one.
# MOVENEXT_SHARED_RUNTIME, if it is set, decides instead.
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/movenext-commands.cmake")

# Holds the choice for the whole project, since each folder that finds the package has targets of its own.
if(NOT TARGET movenext::choice)
  add_library(movenext::choice INTERFACE IMPORTED GLOBAL)
endif()

function(_movenext_choose_runtime is_library_shared)
  if(DEFINED MOVENEXT_SHARED_RUNTIME)
    set_property(TARGET movenext::choice PROPERTY SHARED "${MOVENEXT_SHARED_RUNTIME}")
  elseif(is_library_shared)
    set_property(TARGET movenext::choice PROPERTY SHARED ON)
  endif()
endfunction()

# Makes `runtime` lead to the library that is chosen in the end.
function(_movenext_link_runtime runtime)
  _movenext_choose_runtime(OFF)
  set(prefix movenext::)
  if(TARGET movenext_static)
    set(prefix movenext_)
  endif()
  set(library ${prefix}static)
  if(TARGET ${prefix}shared)
    set(library "$<IF:$<BOOL:$<TARGET_PROPERTY:movenext::choice,SHARED>>,${prefix}shared,${prefix}static>")
  endif()
  set_property(TARGET ${runtime} PROPERTY INTERFACE_LINK_LIBRARIES "$<BUILD_INTERFACE:${library}>")
  if(MSVC)
    # Without it clang-cl too parses a template's local classes late, and out of their scope.
    set_property(TARGET ${runtime} PROPERTY INTERFACE_COMPILE_OPTIONS $<$<COMPILE_LANGUAGE:CXX>:/permissive->)
  endif()
endfunction()

# Sets `result` to the program that lowers `target`.
function(_movenext_find_tool target result)
  if(MOVENEXT_TOOL)
    if(NOT IS_ABSOLUTE "${MOVENEXT_TOOL}" OR NOT EXISTS "${MOVENEXT_TOOL}")
      message(FATAL_ERROR "MOVENEXT_TOOL must be the full path of movenext, and '${MOVENEXT_TOOL}' is not")
    endif()
    set(${result} "${MOVENEXT_TOOL}" PARENT_SCOPE)
  elseif(TARGET movenext_tool)
    add_dependencies(${target} movenext_tool)
    set(${result} "$<TARGET_FILE:movenext_tool>" PARENT_SCOPE)
  elseif(TARGET movenext::tool)
    get_target_property(location movenext::tool LOCATION)
    set(${result} "${location}" PARENT_SCOPE)
  else()
    find_program(MOVENEXT_TOOL movenext NO_CMAKE_FIND_ROOT_PATH DOC "A movenext that runs on the build machine")
    if(NOT MOVENEXT_TOOL)
      message(FATAL_ERROR "movenext_enable(${target}) needs the tool, and this movenext is the runtime alone. "
              "Set MOVENEXT_TOOL to a movenext that runs on this machine, or install Clang's libraries and fmt "
              "(Debian: libclang-19-dev libclang-cpp19-dev llvm-19-dev libfmt-dev) so that it can be built.")
    endif()
    set(${result} "${MOVENEXT_TOOL}" PARENT_SCOPE)
  endif()
endfunction()

# Any library's code may end up in a module, which one of GCC's unique symbols would keep loaded for good.
function(_movenext_must_unload target result)
  get_property(has_unique_symbols TARGET ${target} PROPERTY _MOVENEXT_HAS_UNIQUE_SYMBOLS)
  get_property(is_runtime_shared TARGET movenext::choice PROPERTY SHARED)
  set(${result} OFF PARENT_SCOPE)
  if(has_unique_symbols AND is_runtime_shared)
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

function(_movenext_set_commands target)
  _movenext_must_unload(${target} must_unload)
  if(must_unload)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-gnu-unique>)
  endif()
  _movenext_finish_commands(${target})
endfunction()

# Runs when the whole project has been read, so that it keeps a launcher that was set after the call.
function(_movenext_set_launcher target)
  get_property(tool TARGET ${target} PROPERTY _MOVENEXT_TOOL)
  get_property(options TARGET ${target} PROPERTY _MOVENEXT_OPTIONS)
  set(command "${tool}" compile ${options})
  get_property(launcher TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)

  # A cache set in this older way would stand in front of the tool, and take it for the compiler.
  get_property(rule_launcher TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE)
  if(rule_launcher MATCHES "ccache\"?$")
    separate_arguments(rule_launcher NATIVE_COMMAND "${rule_launcher}")
    list(PREPEND launcher ${rule_launcher})
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE "")
  endif()

  _movenext_must_unload(${target} must_unload)
  if(must_unload)
    list(APPEND command --unloadable)
  endif()

  set_property(TARGET ${target} PROPERTY _MOVENEXT_NEXT_LAUNCHER "${launcher}")
  set(words "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},_MOVENEXT_NEXT_LAUNCHER>>")
  set(via "--via=$<JOIN:${words},$<SEMICOLON>--via=>")
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER ${command} "${via}" --)
endfunction()

function(movenext_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 option "NO_LINE_DIRECTIVES;REQUIRE_COPYABLE" "" "")
  if(option_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "movenext_enable takes one target, and does not know '${option_UNPARSED_ARGUMENTS}'")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "movenext_enable: there is no target '${target}'; call it after add_executable")
  endif()
  get_target_property(aliased ${target} ALIASED_TARGET)
  if(aliased)
    set(target ${aliased})
  endif()
  get_property(enabled TARGET ${target} PROPERTY _MOVENEXT_TOOL SET)
  if(enabled)
    return()
  endif()

  # Not target_link_libraries, whose plain and keyword forms may not be mixed on one target.
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES movenext::runtime)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL INTERFACE_LIBRARY)
    return()
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES movenext::runtime)
  string(REGEX MATCH "SHARED|MODULE" is_library_shared ${type})
  _movenext_choose_runtime("${is_library_shared}")
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT type STREQUAL EXECUTABLE)
    set_property(TARGET ${target} PROPERTY _MOVENEXT_HAS_UNIQUE_SYMBOLS ON)
  endif()

  _movenext_find_tool(${target} tool)
  set_property(TARGET ${target} PROPERTY _MOVENEXT_TOOL "${tool}")
  if(option_NO_LINE_DIRECTIVES)
    set_property(TARGET ${target} APPEND PROPERTY _MOVENEXT_OPTIONS --no-line-directives)
  endif()
  if(option_REQUIRE_COPYABLE)
    set_property(TARGET ${target} APPEND PROPERTY _MOVENEXT_OPTIONS --require-copyable)
  endif()

  set(finish _movenext_set_launcher)
  if(MOVENEXT_CUSTOM_COMMANDS OR MSVC OR NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    set(finish _movenext_set_commands)
    set_property(TARGET ${target} PROPERTY _MOVENEXT_HAS_COMMANDS ON)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _movenext_add_commands ${target} ${target}_movenext)")
  endif()
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL ${finish} ${target})")
endfunction()

# movenext_schema(<name> TARGETS <target>... OUTPUT <file> [CHECK <shipped schema>])
#
# Adds the target <name>, which writes the schema of the MN_SAVEABLE functions in those enabled targets. With
# CHECK, it fails if a save of the shipped build could not be loaded.
function(movenext_schema name)
  cmake_parse_arguments(PARSE_ARGV 1 option "" "OUTPUT;CHECK" TARGETS)
  if(option_UNPARSED_ARGUMENTS OR option_KEYWORDS_MISSING_VALUES OR NOT option_TARGETS OR NOT option_OUTPUT)
    message(FATAL_ERROR "write movenext_schema(<name> TARGETS <target>... OUTPUT <file> [CHECK <shipped schema>])")
  endif()
  list(GET option_TARGETS 0 first)
  get_property(tool TARGET ${first} PROPERTY _MOVENEXT_TOOL)
  if(NOT tool)
    message(FATAL_ERROR "movenext_schema: call movenext_enable(${first}) first")
  endif()
  get_property(has_commands TARGET ${first} PROPERTY _MOVENEXT_HAS_COMMANDS)
  if(has_commands)
    list(TRANSFORM option_TARGETS REPLACE ".+" "$<GENEX_EVAL:$<TARGET_PROPERTY:\\0,_MOVENEXT_SCHEMA_INPUTS>>"
      OUTPUT_VARIABLE inputs)
  else()
    set_property(TARGET ${option_TARGETS} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    list(JOIN CMAKE_CXX_SOURCE_FILE_EXTENSIONS "|" extensions)
    string(REPLACE "+" "[+]" extensions "${extensions}")
    list(TRANSFORM option_TARGETS REPLACE ".+" "$<FILTER:$<TARGET_OBJECTS:\\0>,INCLUDE,[.](${extensions})[.]o(bj)?$>"
      OUTPUT_VARIABLE inputs)
    list(APPEND inputs -p "${CMAKE_BINARY_DIR}")
  endif()
  cmake_path(ABSOLUTE_PATH option_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  if(option_CHECK)
    cmake_path(ABSOLUTE_PATH option_CHECK NORMALIZE)
    if(option_CHECK STREQUAL option_OUTPUT)
      message(FATAL_ERROR "movenext_schema: OUTPUT would replace the shipped schema '${option_CHECK}'")
    endif()
    set(check COMMAND "${tool}" schema --check "${option_CHECK}" "${option_OUTPUT}")
  endif()
  add_custom_target(${name} COMMAND "${tool}" schema "${inputs}" -o "${option_OUTPUT}" ${check}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_dependencies(${name} ${option_TARGETS})
endfunction()

cmake_policy(POP)
