# Finds Clang's libraries through llvm-config. Clang's own CMake package would also demand a C compiler,
# zlib, libxml2 and every tool of the distribution, none of which the shared libraries need.
#
# Sets clang_found and, if it is true, clang_include_dir, clang_libraries, clang_resource_dir, clang_major
# and clang_has_rtti.
set(clang_found FALSE)

function(_movenext_ask_llvm_config program question answer)
  execute_process(COMMAND "${program}" ${question} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${answer} "${text}" PARENT_SCOPE)
endfunction()

if(MOVENEXT_LLVM_CONFIG)
  set(candidates "${MOVENEXT_LLVM_CONFIG}")
else()
  set(candidates llvm-config-19 llvm-config-20 llvm-config-21 llvm-config-22 llvm-config)
endif()
set(MOVENEXT_LLVM_CONFIG "" CACHE FILEPATH "llvm-config of the Clang to build the tool against")

foreach(candidate IN LISTS candidates)
  _movenext_ask_llvm_config("${candidate}" --version version)
  if(NOT version MATCHES "^(19|2[0-9])\\.")
    continue()
  endif()
  set(clang_major ${CMAKE_MATCH_1})
  _movenext_ask_llvm_config("${candidate}" --includedir clang_include_dir)
  _movenext_ask_llvm_config("${candidate}" --libdir library_dir)
  _movenext_ask_llvm_config("${candidate}" --has-rtti clang_has_rtti)
  unset(clang_cpp)
  unset(llvm)
  find_library(clang_cpp clang-cpp PATHS "${library_dir}" NO_DEFAULT_PATH NO_CACHE)
  find_library(llvm NAMES LLVM LLVM-${clang_major} PATHS "${library_dir}" NO_DEFAULT_PATH NO_CACHE)
  if(clang_cpp AND llvm AND EXISTS "${clang_include_dir}/clang/AST/AST.h")
    set(clang_found TRUE)
    set(clang_libraries "${clang_cpp}" "${llvm}")
    set(clang_resource_dir "${library_dir}/clang/${clang_major}")
    message(STATUS "movenext: building the tool against Clang ${version}")
    break()
  endif()
endforeach()
