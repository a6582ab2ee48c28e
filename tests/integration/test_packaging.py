"""The ways in which movenext reaches a user's project."""
import shutil
import unittest

from projects import ProjectTest
from toolbox import BUILD, CLANG_MAJOR, GCC, ROOT, TOOL

NO_CLANG = "-DMOVENEXT_LLVM_CONFIG=/absent/llvm-config"


class Packages(ProjectTest):
    def test_the_archive_works_wherever_it_is_unpacked(self) -> None:
        self.succeed("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "TGZ", "-B", "packages")
        (self.folder / "prefix").mkdir()
        archive, = self.folder.glob("packages/*.tar.gz")
        self.succeed("tar", "xf", archive, "-C", "prefix", "--strip-components=1")
        moved = (self.folder / "prefix").rename(self.folder / "moved hère")
        self.write_counter_project()
        self.configure(f"-DCMAKE_PREFIX_PATH={moved}")
        self.build()
        self.assertEqual(self.succeed("build/game"), "0 1 2 ")

        self.succeed(moved / "bin/movenext", "game/main.cpp", "-o", "out.cpp", "--depfile", "out.d")
        self.assertIn("moved\\ hère/include/movenext/movenext.hpp", self.read("out.d"))
        self.assertEqual([path for path in self.read("out.d").split() if path.startswith(f"{ROOT}/")], [])

    def test_the_deb_holds_everything_and_names_its_needs(self) -> None:
        self.succeed("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", "packages")
        package, = self.folder.glob("packages/*.deb")
        needs = self.succeed("dpkg-deb", "--field", package, "Depends")
        self.assertIn(f"libclang-cpp{CLANG_MAJOR}", needs)
        self.assertIn(f"libclang-common-{CLANG_MAJOR}-dev", needs)
        self.succeed("dpkg-deb", "--extract", package, "root")

        shutil.copytree(ROOT / "examples/makefile", self.folder / "example")
        make = ["make", "-C", "example", f"PREFIX={self.folder}/root/usr"]
        self.succeed(*make)
        self.assertEqual(self.succeed("example/build/primes"), "2 3 5 7 11 13 17 19 23 29\n")
        self.succeed(*make, "--question")
        self.fail_with(1, "^$", *make, "--question", "--no-print-directory", "--what-if=primes.hpp")


class OtherBuilds(ProjectTest):
    def test_meson(self) -> None:
        package = next(self.install().glob("**/movenext.pc")).parent
        self.succeed("meson", "setup", "build", ROOT / "examples/meson", "--pkg-config-path", package,
                     env={"CXX": f"{self.folder}/prefix/bin/movenext compile -- {GCC}"})
        self.succeed("ninja", "-C", "build")
        self.assertEqual(self.succeed("build/countdown"), "3 2 1 lift-off\n")

    def test_the_package_builds_the_runtime_only_where_its_own_would_not_do(self) -> None:
        self.install()
        self.write_counter_project()
        for number, (flags, builds) in enumerate([("-O1", False), ("-fsanitize=thread", True), ("-fno-rtti", True)]):
            self.configure(f"-DCMAKE_CXX_FLAGS={flags}", build=f"build{number}")
            commands = self.succeed("ninja", "-C", f"build{number}", "-t", "commands")
            self.assertEqual(("pool.cpp" in commands, "prefix/lib" in commands), (builds, not builds))


class Sources(ProjectTest):
    """These use the tool that is already built. The long tests build one."""

    def test_fetch_content_from_a_git_url(self) -> None:
        self.write_counter_project(self.publish_repository())
        self.configure(f"-DMOVENEXT_TOOL={TOOL}")
        self.build()
        self.assertEqual(self.succeed("build/game"), "0 1 2 ")

    def test_add_subdirectory_builds_the_tool_before_the_target(self) -> None:
        self.write_counter_project(f'add_compile_options(-fno-exceptions)\nadd_subdirectory("{ROOT}" movenext)')
        self.configure(f"-DMOVENEXT_LLVM_CONFIG=llvm-config-{CLANG_MAJOR}", "-DCMAKE_CXX_FLAGS=-D_GLIBCXX_DEBUG")
        commands = self.succeed("ninja", "-C", "build", "-t", "commands", "CMakeFiles/game.dir/main.cpp.o")
        self.assertRegex(commands, r"(?s)-o movenext/bin/movenext .*/build/movenext/bin/movenext compile ")
        self.assertNotRegex(self.succeed("ninja", "-C", "build", "-t", "commands", "movenext_tool"),
                            "-fno-exceptions|_GLIBCXX_DEBUG")

    def test_the_runtime_alone_needs_no_clang(self) -> None:
        self.assertIn("only the runtime", self.configure(NO_CLANG, "-DCMAKE_BUILD_TYPE=None", folder=str(ROOT),
                                                         build="runtime"))
        self.build(build="runtime")
        self.succeed("cmake", "--install", "runtime", "--prefix", "prefix")
        self.assertFalse((self.folder / "prefix/bin").exists())

        self.write_counter_project()
        self.fail_with(1, "needs the tool", "cmake", "-S", "game", "-B", "toolless", "-G", "Ninja",
                       f"-DCMAKE_PREFIX_PATH={self.folder}/prefix", "-DCMAKE_IGNORE_PATH=/usr/local/bin")
        self.configure(f"-DMOVENEXT_TOOL={TOOL}")
        self.build()
        self.assertEqual(self.succeed("build/game"), "0 1 2 ")


if __name__ == "__main__":
    unittest.main()
