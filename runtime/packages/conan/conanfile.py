"""Packages this checkout: `conan create runtime/packages/conan`.

The tool is built with the system's Clang libraries and fmt. A cross build gets the runtime alone, and takes the tool
from a `tool_requires` of this same package.
"""
import re
from pathlib import Path

from conan import ConanFile  # type: ignore[import]
from conan.tools.build import cross_building  # type: ignore[import]
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout  # type: ignore[import]
from conan.tools.files import copy  # type: ignore[import]


class Movenext(ConanFile):  # type: ignore[misc]
    name = "movenext"
    description = "C#-style generators and Unity-style coroutines as plain C++17 state machines"
    license = "MIT"
    package_type = "static-library"
    settings = "os", "compiler", "build_type", "arch"

    def checkout(self) -> Path:
        return Path(self.recipe_folder).parents[2]

    def set_version(self) -> None:
        self.version = re.findall(r"movenext VERSION (\S+)", (self.checkout() / "CMakeLists.txt").read_text())[0]

    def export_sources(self) -> None:
        for pattern in "CMakeLists.txt", "LICENSE", "runtime/*", "tool/*":
            copy(self, pattern, self.checkout(), self.export_sources_folder, excludes=["runtime/packages/*", "build*"])

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["BUILD_TESTING"] = False
        toolchain.cache_variables["MOVENEXT_BUILD_TOOL"] = not cross_building(self)
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder) / "licenses")

    def package_info(self) -> None:
        self.cpp_info.libs = ["movenext"]
        # Only the package's own CMake files have movenext_enable.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/movenext"]
