# Builds the runtime from its sources, in a checkout or in an installed package.
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

# Adds an object library of the runtime's sources.
function(_movenext_add_objects name source_folder include_folder)
  file(GLOB sources CONFIGURE_DEPENDS "${source_folder}/*/*.cpp")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_compile_features(${name} PRIVATE cxx_std_17)
  target_include_directories(${name} PRIVATE "${include_folder}")
  if(MSVC)
    target_compile_options(${name} PRIVATE /permissive- /bigobj)
    target_compile_definitions(${name} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # For 32-bit Arm, GCC would print pages of notes on a change to its ABI in version 7. A project that hides its own
    # symbols must not hide these.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi> -fvisibility=default)
    set_source_files_properties("${source_folder}/schedule/debugger_list.cpp" PROPERTIES COMPILE_OPTIONS
      "-g;$<$<CXX_COMPILER_ID:Clang,AppleClang>:-fstandalone-debug>")
  endif()

  # A program links all of saving or none, and in one piece it builds in a third of the time.
  list(FILTER sources INCLUDE REGEX "/save/[^/]*$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP saving)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Adds movenext_static, and movenext_shared where that can be. Each is built only if something needs it.
function(_movenext_add_libraries source_folder include_folder version)
  _movenext_add_objects(movenext_objects "${source_folder}" "${include_folder}")
  get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
  set_target_properties(movenext_objects PROPERTIES POSITION_INDEPENDENT_CODE "${has_shared_libraries}")
  add_library(movenext_static STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:movenext_objects>)
  set_target_properties(movenext_static PROPERTIES OUTPUT_NAME movenext EXPORT_NAME static)
  if(NOT has_shared_libraries)
    return()
  endif()

  set(objects movenext_objects)
  if(WIN32)
    set(objects movenext_dll_objects)
    _movenext_add_objects(${objects} "${source_folder}" "${include_folder}")
    target_compile_definitions(${objects} PRIVATE MN_DETAIL_BUILDING_DLL)
  endif()
  # Under the static one's name, -lmovenext would find it first.
  add_library(movenext_shared SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${objects}>)
  string(REGEX MATCH "[0-9]+[.][0-9]+" minor_version ${version})
  set_target_properties(movenext_shared PROPERTIES OUTPUT_NAME movenext-shared EXPORT_NAME shared
    VERSION ${version} SOVERSION ${minor_version} WINDOWS_EXPORT_ALL_SYMBOLS ON)
  target_compile_definitions(movenext_shared INTERFACE MN_SHARED_RUNTIME)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    # Its pool must outlast the module that brought it in, and it must call no inline function of that module,
    # which could then never be unloaded.
    target_link_options(movenext_shared PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
  elseif(MINGW)
    # With -static it would export the compiler's own libraries too.
    target_link_options(movenext_shared PRIVATE LINKER:--exclude-libs,ALL)
  endif()
endfunction()

# Whether this project differs from the build of the installed libraries in a way that they could feel.
function(_movenext_needs_own_libraries result installed_platform)
  set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_COMPILER_ARG1}")
  foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${configuration}" configuration)
    string(APPEND flags " ${CMAKE_CXX_FLAGS_${configuration}}")
  endforeach()
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  set(${result} OFF PARENT_SCOPE)
  if(DEFINED MOVENEXT_BUILD_RUNTIME)
    set(${result} "${MOVENEXT_BUILD_RUNTIME}" PARENT_SCOPE)
  elseif(MSVC)
    # Each configuration may have another C library, and other iterators.
    set(${result} ON PARENT_SCOPE)
  elseif(NOT "${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_SIZEOF_VOID_P}" STREQUAL installed_platform
         OR "${flags} ${options} ${definitions}" MATCHES
            "-stdlib=libc[+]|-fsanitize=|-fno-exceptions|-fno-rtti|_GLIBCXX_DEBUG|_GLIBCXX_USE_CXX11_ABI=0")
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

cmake_policy(POP)
