"""movenext_enable, in projects that find an installed movenext."""
import os
import shutil
import unittest
from pathlib import Path

from projects import COUNTER, ProjectTest
from toolbox import CLANG, GCC, TOOL, Word

SOURCE_NAMED_PART = """\
#include <movenext/movenext.hpp>
MN_GENERATOR mn::Enumerator<int> {name}() {{ co_yield {value}; }}
"""


class Launcher(ProjectTest):
    route = "-DMOVENEXT_CUSTOM_COMMANDS=OFF"
    lowered = "CMakeFiles/game.dir"
    cached = r"main\.lowered\.cpp"

    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.install()
        self.has_launcher = self.route.endswith("OFF")

    def configure(self, *options: Word, generator: str = "Ninja", folder: str = "game", build: str = "build") -> str:
        return super().configure(self.route, *options, generator=generator, folder=folder, build=build)

    def make_newest(self, file: Path) -> None:
        """Some file systems keep coarse times, so a touch just after a build may not count as later."""
        built = max(path.stat().st_mtime_ns for path in self.folder.rglob("*.o"))
        while file.stat().st_mtime_ns <= built:
            os.utime(file)

    def test_an_awkward_project(self) -> None:
        game, build = "my gâme 游戏", "my büild"
        self.write_project("""
            enable_language(C)
            add_subdirectory(lib)
            add_custom_command(OUTPUT made/made.hpp DEPENDS made.hpp.in VERBATIM
              COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/made.hpp.in made/made.hpp)
            add_executable(game main.cpp a/part.cpp b/part.cpp plain.c made/made.hpp)
            target_link_libraries(game lib)
            movenext_enable(game)
            target_sources(game PRIVATE late.cpp)
            target_include_directories(game PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/made)
            target_compile_definitions(game PRIVATE "LATE=sizeof(\\"a b\\")")
            target_compile_options(game PRIVATE -Wall -Wextra -Werror -Wlogical-op -fno-gnu-unique -fipa-pta)
            target_precompile_headers(game PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<movenext/movenext.hpp$<ANGLE-R>>")
            set_source_files_properties(a/part.cpp PROPERTIES COMPILE_DEFINITIONS OWN=2)
            set_target_properties(game PROPERTIES CXX_STANDARD 20)
            """, folder=game)
        self.write(f"{game}/lib/CMakeLists.txt", """
            add_library(lib lib.cpp)
            movenext_enable(lib)
            target_include_directories(lib PUBLIC include)
            target_compile_definitions(lib PUBLIC SHARED_VALUE=1)
            """)
        self.write(f"{game}/lib/include/lib.hpp", """
            #pragma once
            #include <movenext/movenext.hpp>
            MN_GENERATOR inline mn::Machine<int> Shared() { co_yield SHARED_VALUE; }
            int FromLibrary();
            """)
        self.write(f"{game}/lib/lib.cpp",
                   "#include <lib.hpp>\nint FromLibrary() { auto m = Shared(); return m.MoveNext() ? 7 : 0; }\n")
        self.write(f"{game}/a/part.cpp", SOURCE_NAMED_PART.format(name="A", value="OWN"))
        self.write(f"{game}/b/part.cpp", SOURCE_NAMED_PART.format(name="B", value="3"))
        self.write(f"{game}/late.cpp", SOURCE_NAMED_PART.format(name="Late", value="int{LATE}"))
        self.write(f"{game}/made.hpp.in", "MN_GENERATOR inline mn::Enumerator<int> Made() { co_yield 5; }\n")
        self.write(f"{game}/plain.c", "int FromC(void) { int class = 6; return class; }\n")
        self.write(f"{game}/main.cpp", """
            #include <cstdio>
            #include <lib.hpp>
            #include "made.hpp"
            static_assert(__cplusplus == 202002L && __LINE__ == 4);
            MN_GENERATOR mn::Machine<int> Held() { co_yield 0; }
            struct Holder { decltype(Held()) machine; };
            extern "C" int FromC();
            mn::Enumerator<int> A(), B(), Late();
            template <class G> void Print(G generator) { for (int value : generator) std::printf("%d ", value); }
            int main() {
              Print(Shared()), Print(A()), Print(B()), Print(Late()), Print(Made());
              std::printf("%d %d", FromC(), FromLibrary());
            }
            """)
        self.configure(folder=game, build=build)
        self.build(build=build)
        self.assertEqual(self.succeed(f"./{build}/game"), "1 2 3 4 5 6 7")
        objects = self.folder / build / self.lowered
        self.assertEqual(sorted(str(file.relative_to(objects)) for file in objects.rglob("*.lowered.cpp")),
                         ["a/part.lowered.cpp", "b/part.lowered.cpp", "late.lowered.cpp", "main.lowered.cpp"])
        self.assertIn("no work to do", self.build(build=build))

    def check_rebuilds(self, generator: str) -> None:
        self.write("game/main.cpp", '#include "count.hpp"\n')
        self.write("game/count.hpp", '#include "limit.hpp"\n' + COUNTER)
        self.write("game/limit.hpp", "#define LIMIT 1\n")
        self.write("game/plain.cpp", "int Plain() { return 0; }\n")
        self.write_project("add_executable(game main.cpp plain.cpp)\nmovenext_enable(game)")
        self.configure(generator=generator)
        self.build()
        self.assertEqual(self.succeed("build/game"), "0 ")
        self.assertEqual((self.folder / "build" / self.lowered / "plain.lowered.cpp").exists(), not self.has_launcher)
        self.assertNotIn("Building", self.build())

        self.make_newest(self.write("game/limit.hpp", "#define LIMIT 2\n"))
        self.assertNotIn("plain.cpp", self.build())
        self.assertEqual(self.succeed("build/game"), "0 1 ")
        self.make_newest(self.write("game/count.hpp", COUNTER.replace("co_yield count", "co_yield -count")))
        (self.folder / "game/limit.hpp").unlink()
        self.build()
        self.assertEqual(self.succeed("build/game"), "0 -1 -2 ")

        self.make_newest(self.prefix / "bin/movenext")
        self.assertIn("main.cpp", self.build())
        if self.has_launcher or generator == "Ninja":
            self.assertNotIn("Building", self.build())
        else:
            # For a custom command, CMake's Makefiles go on waiting for a header that its depfile has dropped.
            self.assertNotIn("limit.hpp", self.read(f"build/{self.lowered}/main.lowered.cpp.d"))
            self.assertIn("limit.hpp", self.read("build/CMakeFiles/game_movenext.dir/compiler_depend.make"))

    def test_rebuilds_with_ninja(self) -> None:
        self.check_rebuilds("Ninja")

    def test_rebuilds_with_makefiles(self) -> None:
        self.check_rebuilds("Unix Makefiles")

    def test_each_configuration_has_its_own_flags_and_files(self) -> None:
        self.write_counter_project(more="target_compile_definitions(game PRIVATE LIMIT=$<IF:$<CONFIG:Debug>,1,2>)")
        self.configure(generator="Ninja Multi-Config")
        for configuration, printed in (("Debug", "0 "), ("Release", "0 1 ")):
            self.build("--config", configuration)
            self.assertEqual(self.succeed(f"build/{configuration}/game"), printed)
            self.assertTrue((self.folder / f"build/{self.lowered}/{configuration}/main.lowered.cpp").exists())
        self.assertIn("no work to do", self.build("--config", "Debug"))

    def test_unity_build_and_precompiled_header_with_clang(self) -> None:
        self.write("game/part.cpp", SOURCE_NAMED_PART.format(name="Part", value="1"))
        self.write_counter_project(more="target_sources(game PRIVATE part.cpp)\n"
                                        "target_precompile_headers(game PRIVATE <movenext/movenext.hpp>)")
        self.configure("-DCMAKE_UNITY_BUILD=ON", f"-DCMAKE_CXX_COMPILER={CLANG}")
        self.assertEqual("unity_0" in self.build(), self.has_launcher)
        self.assertEqual(self.succeed("build/game"), "0 1 2 ")
        self.assertIn("no work to do", self.build())

    def test_ccache_hits_on_the_lowered_file(self) -> None:
        ways = ("set_target_properties(game PROPERTIES CXX_COMPILER_LAUNCHER ccache)",
                "set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE ccache)")
        cache = {"CCACHE_DIR": str(self.folder / "cache"), "CCACHE_STATSLOG": str(self.folder / "log")}
        for way in ways:
            shutil.rmtree(self.folder / "build", ignore_errors=True)
            self.write_counter_project(more=way)
            self.configure()
            self.succeed("cmake", "--build", "build", env=cache)
            self.assertEqual(self.succeed("build/game"), "0 1 2 ")
        self.assertRegex(self.read("log"), rf"(?s){self.cached}\n.*cache_miss.*{self.cached}\n.*_cache_hit")

    def test_errors_name_the_users_line(self) -> None:
        self.write_counter_project(more="target_compile_options(game PRIVATE -Werror=unused-variable)")
        self.configure()
        for mistake in ("cuont++;", "int unused;"):  # One for the tool to find, and one for the compiler.
            self.write("game/main.cpp", COUNTER.replace("co_yield count;", f"co_yield count;\n{{ {mistake} }}"))
            self.fail_with(1, r"game/main\.cpp:9:\d+: error: ", "cmake", "--build", "build")

    def test_require_copyable(self) -> None:
        self.write("game/main.cpp", """
            #include <memory>
            #include <movenext/movenext.hpp>
            MN_GENERATOR mn::Routine<> Own() { auto owned = std::make_unique<int>(); co_yield nullptr; }
            int main() {}
            """)
        self.write_project("add_executable(game main.cpp)\nmovenext_enable(game REQUIRE_COPYABLE)")
        self.configure(f"-DMOVENEXT_TOOL={TOOL}")
        self.fail_with(1, r"main.cpp:3:\d+: error: .*'owned'", "cmake", "--build", "build")

    def test_no_line_directives(self) -> None:
        self.write("game/main.cpp", COUNTER)
        self.write_project("add_executable(game main.cpp)\nmovenext_enable(game NO_LINE_DIRECTIVES)")
        self.configure(f"-DMOVENEXT_TOOL={TOOL}")
        self.assertIn(str(TOOL), self.build("--verbose"))
        self.assertNotIn("#line", self.read(f"build/{self.lowered}/main.lowered.cpp"))

    def test_a_source_from_another_folder_and_a_header_that_a_library_makes(self) -> None:
        self.write("game/app/main.cpp", '#include "limit.hpp"\n' + COUNTER + "mn::Enumerator<int> (*late)() = Late;\n")
        self.write("game/limit.in", "#include <movenext/movenext.hpp>\n#define LIMIT 2\nmn::Enumerator<int> Late();\n")
        self.write("game/late.cpp", SOURCE_NAMED_PART.format(name="Late", value="1"))
        self.write("game/app/CMakeLists.txt", "add_executable(game main.cpp)\nmovenext_enable(game)\n")
        self.write_project("""
            add_subdirectory(app)
            add_custom_command(OUTPUT limit.hpp COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/limit.in limit.hpp)
            add_custom_target(make_limit DEPENDS limit.hpp)
            add_library(limits INTERFACE)
            target_include_directories(limits INTERFACE ${CMAKE_BINARY_DIR})
            add_dependencies(limits make_limit)
            target_link_libraries(game PRIVATE limits)
            target_sources(game PRIVATE late.cpp)
            movenext_schema(schema TARGETS game OUTPUT schema.json)
            """)
        self.configure(generator="Unix Makefiles")
        self.build("--target", "schema")
        self.assertEqual(self.succeed("build/app/game"), "0 1 ")
        self.assertIn("movenextSchema", self.read("build/schema.json"))

    def test_sources_within_generator_expressions(self) -> None:
        for name in "A", "B":
            self.write(f"game/{name}.cpp", SOURCE_NAMED_PART.format(name=name, value="1"))
        self.write("game/odd,A.cpp", "")
        self.write("game/in/part.cpp", "")
        self.write("game/windows.cpp", "#include <windows.h>\n")
        self.write("game/main.cpp", "#include <movenext/movenext.hpp>\nmn::Enumerator<int> A(), B();\n"
                                    "int main() { return *A().begin() - *B().begin(); }")
        self.write_project("""
            add_executable(game main.cpp ./main.cpp "$<$<PLATFORM_ID:Linux>:A.cpp;${CMAKE_SOURCE_DIR}/B.cpp>"
              $<$<PLATFORM_ID:Windows>:windows.cpp> $<$<BOOL:OFF>:absent.cpp> odd,A.cpp in/$<1:part.cpp>)
            movenext_enable(game)
            movenext_schema(schema TARGETS game OUTPUT schema.json)
            """)
        self.configure()
        self.build("--target", "schema")
        self.succeed("build/game")

    def test_a_template_that_a_precompiled_header_instantiates_can_be_cloned(self) -> None:
        self.write("game/each.hpp", """
            #include <movenext/movenext.hpp>
            #include <vector>
            struct Bag { std::vector<int> items{7}; };
            template <class T> MN_GENERATOR mn::Enumerator<int> Each(T bag) { co_yield bag.items[0]; }
            inline mn::Enumerator<int> OfBag() { return Each(Bag()); }
            """)
        self.write("game/main.cpp", "int main() { auto clone = OfBag().Clone(); return *clone.begin() - 7; }")
        self.write_project("add_executable(game main.cpp)\nmovenext_enable(game)\n"
                           "target_precompile_headers(game PRIVATE each.hpp)")
        self.configure(f"-DCMAKE_CXX_COMPILER={CLANG}")
        self.build()
        self.succeed("build/game")

    def test_a_generator_in_a_precompiled_header(self) -> None:
        one = SOURCE_NAMED_PART.format(name="One", value="1").replace("MN_G", "inline MN_G")
        self.write("game/one.hpp", "#pragma once\n" + one)
        self.write("game/main.cpp", '#include "one.hpp"\nint Other();\nint main() { return Other() - *One().begin(); }')
        self.write("game/other.cpp", "int Other() { return std::vector<int>{*One().begin()}[0]; }\n")
        self.write("game/again.cpp", '#include "one.hpp"\nint main() { return *One().begin() - 1; }')
        self.write_project("""
            add_executable(game main.cpp other.cpp)
            movenext_enable(game)
            target_precompile_headers(game PRIVATE <vector> one.hpp)
            add_executable(again again.cpp)
            movenext_enable(again)
            target_precompile_headers(again REUSE_FROM game)
            """)
        for compiler in GCC, CLANG:
            shutil.rmtree(self.folder / "build", ignore_errors=True)
            self.configure(f"-DCMAKE_CXX_COMPILER={compiler}")
            self.build()
            self.succeed("build/game")
            self.succeed("build/again")
            self.assertIn("no work to do", self.build())
        self.make_newest(self.write("game/one.hpp", self.read("game/one.hpp").replace("yield 1", "yield 2")))
        self.assertIn("other.cpp", self.build())


class CustomCommands(Launcher):
    """The route for Visual Studio and Xcode."""

    route = "-DMOVENEXT_CUSTOM_COMMANDS=ON"
    lowered = "game.movenext"
    cached = r"stubs/main\.cpp"


if __name__ == "__main__":
    unittest.main()
