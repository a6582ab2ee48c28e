"""Scripts in shared libraries, and in modules that are loaded at run time."""
import unittest
from pathlib import Path

from projects import FIND_PACKAGE, ProjectTest
from toolbox import CLANG, GCC, ROOT, TOOL

SOURCES = Path(__file__).resolve().parent / "modules"
HIDDEN = ["-DCMAKE_CXX_VISIBILITY_PRESET=hidden", "-DCMAKE_VISIBILITY_INLINES_HIDDEN=ON"]


def round_of(version: int) -> str:
    return (f"a literal 1 of {version}\n" * 2 + f"version {version} {version}\nfinally\nfinally\ndeleted\nunloaded\n")


class SharedLibraries(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.install()

    def write_host_project(self, host: str) -> None:
        self.write("game/scripts.cpp", f'#include "{SOURCES}/module.cpp"\n')
        self.write_project(f"""
            add_compile_options(-Wall -Wextra -Werror)
            add_executable(host "{SOURCES}/{host}.cpp")
            target_link_libraries(host ${{CMAKE_DL_LIBS}})
            movenext_enable(host)
            add_library(scripts MODULE scripts.cpp)
            movenext_enable(scripts)
            """)

    def check_reloading(self, *options: str) -> None:
        self.write_host_project("reloading_host")
        self.configure(*options)
        self.build()
        rebuild = "sed -i '1i #define VERSION 2' game/scripts.cpp && cmake --build build >&2"
        self.assertEqual(self.succeed("build/host", "build/libscripts.so", rebuild), round_of(1) + round_of(2))

    def test_a_module_is_rebuilt_and_loaded_again(self) -> None:
        self.check_reloading(f"-DCMAKE_CXX_COMPILER={GCC}")

    def test_the_same_with_clang_and_hidden_symbols(self) -> None:
        self.check_reloading(f"-DCMAKE_CXX_COMPILER={CLANG}", *HIDDEN)

    def test_two_copies_of_the_runtime_say_so(self) -> None:
        self.write_host_project("separate_host")
        self.configure("-DMOVENEXT_SHARED_RUNTIME=OFF")
        self.build()
        self.assertRegex(self.succeed("build/host", "build/libscripts.so"),
                         r"^(two copies of the movenext runtime .*MOVENEXT_SHARED_RUNTIME.*\n){4}"
                         r"cannot take a snapshot of Holder: 'numbers' .*another copy of the movenext runtime\n"
                         r"stopping\nended\n$")

    def write_library_project(self, kind: str, get_movenext: str) -> None:
        """The program only links the runtime, from a folder that is read before the library's."""
        self.write_project("add_subdirectory(app)\nadd_subdirectory(lib)",
                           "" if "find_" in get_movenext else get_movenext)
        each_folder = get_movenext if "find_" in get_movenext else ""
        self.write("game/app/CMakeLists.txt",
                   f"{each_folder}\nadd_executable(app app.cpp)\ntarget_link_libraries(app lib movenext::runtime)\n")
        self.write("game/lib/CMakeLists.txt", f"{each_folder}\nadd_library(lib {kind} lib.cpp)\nmovenext_enable(lib)\n")
        self.write("game/lib/lib.cpp", f'#include "{SOURCES}/module.cpp"\n')
        self.write("game/app/app.cpp", f"""
            #include "{SOURCES}/module.hpp"
            extern "C" const Scripts kScripts;
            int main() {{
              mn::Scheduler scheduler;
              kScripts.start(scheduler);
              scheduler.Restore(scheduler.TakeSnapshot());
              scheduler.Tick(0.1);
            }}
            """)

    def check_library(self, kind: str, get_movenext: str, *options: str) -> None:
        self.write_library_project(kind, get_movenext)
        self.configure(*HIDDEN, *options)
        self.build()
        self.assertEqual(self.succeed("build/app/app"), "a literal 1 of 1\nfinally\n")
        self.assertEqual("libmovenext-shared" in self.succeed("ldd", "build/app/app"), kind == "SHARED")

    def test_a_shared_library_with_hidden_symbols(self) -> None:
        self.check_library("SHARED", FIND_PACKAGE)

    def test_the_same_with_the_runtime_built_in_the_project(self) -> None:
        self.check_library("SHARED", f'add_subdirectory("{ROOT}" movenext)', f"-DMOVENEXT_TOOL={TOOL}")

    def test_a_project_with_no_shared_library_keeps_the_static_runtime(self) -> None:
        self.check_library("STATIC", FIND_PACKAGE)


if __name__ == "__main__":
    unittest.main()
