# clang-cl, with Microsoft's ABI, run under Wine. Microsoft's own headers and libraries cannot be had freely, so the C
# library is MinGW's, and the C++ one is the libc++ that CMakeLists.txt builds in the folder KIT.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER clang-cl-${CLANG_MAJOR})
find_program(CMAKE_LINKER lld-link-${CLANG_MAJOR} REQUIRED)
find_program(CMAKE_AR llvm-lib-${CLANG_MAJOR} REQUIRED)
find_program(CMAKE_RC_COMPILER llvm-rc-${CLANG_MAJOR} REQUIRED)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CLANG_MAJOR KIT)
set(CMAKE_MSVC_RUNTIME_LIBRARY "")

set(LIBCXX /usr/share/emscripten/system/lib/libcxx)
execute_process(COMMAND clang-${CLANG_MAJOR} -print-resource-dir OUTPUT_VARIABLE builtin OUTPUT_STRIP_TRAILING_WHITESPACE)
# MinGW's headers must believe that this is GCC. The C library has no stack cookie, and nothing that guards a static.
set(CMAKE_CXX_FLAGS_INIT "/Zl /GS- /Zc:threadSafeInit- -fgnuc-version=12 -D__MINGW32__ -D__MINGW64__ -D_UCRT -nobuiltininc")
foreach(folder "${CMAKE_CURRENT_LIST_DIR}" "${KIT}/include" ${LIBCXX}/include ${builtin}/include /usr/share/mingw-w64/include)
  string(APPEND CMAKE_CXX_FLAGS_INIT " -imsvc \"${folder}\"")
endforeach()

set(mingw /usr/x86_64-w64-mingw32/lib)
execute_process(COMMAND x86_64-w64-mingw32-g++-posix -print-libgcc-file-name OUTPUT_VARIABLE libgcc
  OUTPUT_STRIP_TRAILING_WHITESPACE)
set(link "-lldmingw /manifest:no /alternatename:__image_base__=__ImageBase /alternatename:__chkstk=___chkstk_ms")
set(CMAKE_EXE_LINKER_FLAGS_INIT "${link} ${mingw}/crt2.o")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${link} /entry:DllMainCRTStartup ${mingw}/dllcrt2.o")
set(CMAKE_CXX_STANDARD_LIBRARIES "\"${KIT}/cxx.lib\" \"${KIT}/vcruntime140.lib\" ${mingw}/libmingw32.a \
${mingw}/libmingwex.a ${mingw}/libucrt.a ${mingw}/libkernel32.a ${libgcc}" CACHE STRING "")
