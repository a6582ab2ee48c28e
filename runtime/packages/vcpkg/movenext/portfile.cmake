# Packages the checkout that this file is in. The tool is built with the system's Clang libraries and fmt; a cross
# build gets the runtime alone, and finds the tool of the host's triplet.
cmake_path(SET checkout NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../../..")
set(builds_tool ON)
if(VCPKG_CROSSCOMPILING)
  set(builds_tool OFF)
endif()
# Where a configuration cannot use this library, the package builds its own from source.
set(VCPKG_BUILD_TYPE release)

vcpkg_cmake_configure(SOURCE_PATH "${checkout}" OPTIONS -DBUILD_TESTING=OFF -DMOVENEXT_BUILD_TOOL=${builds_tool}
  -DCMAKE_INSTALL_BINDIR=tools/movenext -DMOVENEXT_PACKAGE_DIR=share/movenext)
vcpkg_cmake_install()
vcpkg_install_copyright(FILE_LIST "${checkout}/LICENSE")
file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/movenext")
