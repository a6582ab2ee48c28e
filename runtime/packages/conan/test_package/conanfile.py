"""Builds and runs examples/counter with the package."""
from pathlib import Path

from conan import ConanFile  # type: ignore[import]
from conan.tools.build import can_run  # type: ignore[import]
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout  # type: ignore[import]


class Counter(ConanFile):  # type: ignore[misc]
    settings = "os", "compiler", "build_type", "arch"

    def requirements(self) -> None:
        self.requires(self.tested_reference_str)

    def layout(self) -> None:
        cmake_layout(self, src_folder="../../../../examples/counter")

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        # Conan would write its presets into the example's folder.
        toolchain.user_presets_path = False
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def test(self) -> None:
        if can_run(self):
            self.run(f'"{Path(self.cpp.build.bindir).resolve() / "counter"}"')
