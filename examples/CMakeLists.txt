# Each folder with a CMakeLists.txt is a project of its own, which a user can copy; some need common/ too.
# Here they find this build's movenext in place of an installed one.
file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/movenext-config.cmake" "")
add_compile_options(${MOVENEXT_WARNINGS})

file(GLOB projects CONFIGURE_DEPENDS */CMakeLists.txt)
# Its module would give every other program here the shared runtime, so it is built only by itself.
list(FILTER projects EXCLUDE REGEX "/hot_reload/CMakeLists.txt$")
foreach(project IN LISTS projects)
  cmake_path(GET project PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
