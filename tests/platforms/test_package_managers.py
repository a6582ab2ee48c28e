"""The Conan recipe and the vcpkg port. Each builds the tool, so `./setup.sh packages` runs these alone."""
import os
import shutil
import unittest
from pathlib import Path

from toolbox import ROOT, ScratchTest

PACKAGES = ROOT / "runtime/packages"
COUNTED = (ROOT / "tests/scheduler/examples/counter.out").read_text()


class PackageManagers(ScratchTest):
    def test_conan(self) -> None:
        home = {"CONAN_HOME": str(self.folder / "conan")}
        self.succeed("conan", "profile", "detect", env=home)
        self.succeed("conan", "create", PACKAGES / "conan", "--no-remote", "--conf",
                     f"tools.cmake.cmake_layout:test_folder={self.folder}/test", env=home, seconds=3600)
        self.assertEqual(self.succeed(next(self.folder.glob("test/**/counter"))), COUNTED)
        self.assertFalse((ROOT / "examples/counter/CMakeUserPresets.json").exists())

    def test_vcpkg(self) -> None:
        root = Path(shutil.which("vcpkg") or "").parents[1] / "share/vcpkg"
        installed = self.folder / "installed"
        offline = {"VCPKG_ROOT": str(root), "VCPKG_DISABLE_METRICS": "1", "VCPKG_FORCE_SYSTEM_BINARIES": "1",
                   "VCPKG_BINARY_SOURCES": "clear", "VCPKG_MAX_CONCURRENCY": os.environ.get("JOBS", "2")}
        self.succeed("vcpkg", "install", "movenext", "--no-downloads", f"--overlay-ports={PACKAGES}/vcpkg",
                     f"--x-install-root={installed}", f"--x-buildtrees-root={self.folder}/trees",
                     f"--x-packages-root={self.folder}/packages", env=offline, seconds=3600)
        self.succeed("cmake", "-S", ROOT / "examples/counter", "-B", "build", "--toolchain",
                     root / "scripts/buildsystems/vcpkg.cmake", f"-DVCPKG_INSTALLED_DIR={installed}")
        self.succeed("cmake", "--build", "build")
        self.assertEqual(self.succeed("build/counter"), COUNTED)


if __name__ == "__main__":
    unittest.main()
