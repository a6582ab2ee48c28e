"""The user's side of the integration tests: small sources, and CMake projects round them."""
import shutil
from pathlib import Path

from toolbox import BUILD, CLANG_MAJOR, ROOT, ScratchTest, Word

COUNTER = """\
#include <movenext/movenext.hpp>
#include <cstdio>
#ifndef LIMIT
#define LIMIT 3
#endif
MN_GENERATOR mn::Enumerator<int> Count() {
  for (int count = 0; count < LIMIT; count++) {
    co_yield count;
  }
}
int main() {
  for (int value : Count()) std::printf("%d ", value);
}
"""

# For clang-cl, since Microsoft's headers cannot be had freely: libc++ over MinGW's C library, which must see a GCC.
WINDOWS_HEADERS = ["-fgnuc-version=12", "-D__MINGW32__", "-D__MINGW64__", "-D_UCRT", "-D_LIBCPP_NO_VCRUNTIME",
                   "-nobuiltininc", f"-imsvc/usr/lib/llvm-{CLANG_MAJOR}/include/c++/v1",
                   f"-imsvc/usr/lib/clang/{CLANG_MAJOR}/include", "-imsvc/usr/share/mingw-w64/include"]

FIND_PACKAGE = "find_package(movenext REQUIRED)"


class ProjectTest(ScratchTest):
    def install(self) -> Path:
        prefix = self.folder / "prefix"
        self.succeed("cmake", "--install", BUILD, "--prefix", prefix)
        return prefix

    def write_project(self, body: str, get_movenext: str = FIND_PACKAGE, folder: str = "game") -> None:
        self.write(f"{folder}/CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n"
                   f"set(CMAKE_CXX_STANDARD 17)\n{get_movenext}\n{body}")

    def write_counter_project(self, get_movenext: str = FIND_PACKAGE, more: str = "") -> None:
        self.write("game/main.cpp", COUNTER)
        self.write_project(f"add_executable(game main.cpp)\nmovenext_enable(game)\n{more}", get_movenext)

    def configure(self, *options: Word, generator: str = "Ninja", folder: str = "game", build: str = "build") -> str:
        return self.succeed("cmake", "-S", folder, "-B", build, "-G", generator,
                            f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}", *options)

    def build(self, *options: Word, build: str = "build") -> str:
        return self.succeed("cmake", "--build", build, *options, seconds=1800)

    def publish_repository(self) -> str:
        """Gives the CMake lines that fetch movenext, as it is in the working tree, from a local git URL."""
        repository = self.folder / "repository"
        for part in ("runtime", "tool"):
            shutil.copytree(ROOT / part, repository / part)
        for file in ("CMakeLists.txt", "LICENSE"):
            shutil.copy(ROOT / file, repository)
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        for words in (["init", "-q", "-b", "main"], ["add", "."], ["commit", "-qm", "Publish"]):
            self.succeed(*git, *words, cwd=repository)
        return (f"include(FetchContent)\nFetchContent_Declare(movenext GIT_REPOSITORY {repository.as_uri()} "
                "GIT_TAG main)\nFetchContent_MakeAvailable(movenext)")
