if(CMAKE_VERSION VERSION_LESS 3.25)
  set(movenext_FOUND FALSE)
  set(movenext_NOT_FOUND_MESSAGE "movenext needs CMake 3.25 or later")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/movenext-runtime.cmake")
# A package built without Clang holds the runtime alone.
include("${CMAKE_CURRENT_LIST_DIR}/movenext-tool.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/movenext-enable.cmake")
_movenext_link_runtime(movenext::runtime)
