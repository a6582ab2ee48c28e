file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(movenext_runtime STATIC ${sources})
add_library(movenext::runtime ALIAS movenext_runtime)
set_target_properties(movenext_runtime PROPERTIES
  OUTPUT_NAME movenext EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
target_compile_features(movenext_runtime PUBLIC cxx_std_17)
target_compile_options(movenext_runtime PRIVATE ${MOVENEXT_WARNINGS})
target_include_directories(movenext_runtime PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

if(MOVENEXT_INSTALL)
  install(TARGETS movenext_runtime EXPORT movenext-runtime)
  install(DIRECTORY include/movenext TYPE INCLUDE)
endif()
