"""Commands in the style of Microsoft's compiler, which clang-cl compiles for Windows. Nothing here is run."""
import unittest

from projects import COUNTER, WINDOWS_HEADERS
from toolbox import CLANG_MAJOR, INCLUDE, TOOL, ScratchTest

FLAGS = ["/nologo", "/std:c++17", "/EHsc", "/W4", "/WX", "/external:I", str(INCLUDE), *WINDOWS_HEADERS]
CLANG_CL = [f"clang-cl-{CLANG_MAJOR}", *FLAGS]
TEMPLATE = """\
#pragma once
#include <movenext/movenext.hpp>
template <class T> MN_GENERATOR mn::Machine<T> Once(T value) { co_yield value; }
"""


class ClStyle(ScratchTest):
    def test_the_parse_is_for_windows_and_heeds_the_flags(self) -> None:
        self.write("main.cpp", COUNTER + """
            static_assert(sizeof(long) == 4 && _MSC_VER >= 1900 && _DLL && _DEBUG && char(-1) > 0);
            static_assert(sizeof(PATH) == 6 && alignof(Packed) == 2);
            """)
        self.write("flags.rsp", r'"/DPATH=R\"(a\b c)\"" /Zp2 /FIpacked.hpp /MDd /J')
        self.write("packed.hpp", "#pragma pack(push, 0)\nstruct Packed { double wide; };\n#pragma pack(pop)\n")
        self.succeed(TOOL, "main.cpp", "-o", "out.cpp", "--", "--driver-mode=cl", *FLAGS, "@flags.rsp")

    def test_a_template_that_is_never_used_is_lowered(self) -> None:
        self.write("main.cpp", TEMPLATE.removeprefix("#pragma once\n"))
        self.succeed(TOOL, "main.cpp", "-o", "out.cpp", "--", "--driver-mode=cl", *FLAGS)
        self.assertIn("MoveNext", self.read("out.cpp"))

    def test_the_shown_includes_name_the_users_files(self) -> None:
        self.write("inc/once.hpp", TEMPLATE)
        self.write("main.cpp", '#include "once.hpp"\n' + COUNTER)
        for source in ["/Tpmain.cpp"], ["--", "main.cpp"]:
            printed = self.succeed(TOOL, "compile", "--", *CLANG_CL, "/Iinc", "/showIncludes", "/Fomain.obj", "/c",
                                   *source)
            self.assertIn("Note: including file: inc/once.hpp\n", printed)
            self.assertIn("movenext/movenext.hpp\n", printed)
            self.assertNotIn("lowered", printed)
            (self.folder / "main.obj").unlink()

    def test_a_folder_for_the_object_and_a_source_of_any_name(self) -> None:
        self.write("main.txt", COUNTER)
        (self.folder / "out").mkdir()
        self.succeed(TOOL, "compile", "--", *CLANG_CL, "/Foout/", "/TP", "/c", "main.txt")
        self.assertEqual(sorted(file.name for file in self.folder.glob("out/*")), ["main.lowered.txt", "main.obj"])

    def test_the_header_of_yu_keeps_its_spelling(self) -> None:
        self.write("src/all.h", "#pragma once\n#include <movenext/movenext.hpp>\n")
        self.write("src/all.cpp", '#include "all.h"\n')
        self.write("src/main.cpp", '// Skipped.\n#include "all.h"\nstatic_assert(__LINE__ == 3);\n' + COUNTER)
        command = [str(TOOL), "compile", "--", *CLANG_CL, "-Wno-microsoft-include", "/Fpall.pch", "/c"]
        self.succeed(*command, "/Ycall.h", "/Foall.obj", "src/all.cpp")
        self.succeed(*command, "/Yuall.h", "/Fomain.obj", "src/main.cpp")
        self.assertIn('#include "all.h"\n', self.read("main.lowered.cpp"))

        self.write("src/all.h", TEMPLATE)
        self.fail_with(1, r"main.cpp:2:\d+: error: .*/Yu", *command, "/Yuall.h", "/Fomain.obj", "src/main.cpp")

    def test_the_runtime_compiles_without_gnu_extensions(self) -> None:
        self.write("plain.hpp", """
            #include <string>
            #pragma push_macro("__GNUC__")
            #pragma push_macro("__clang__")
            #undef __GNUC__
            #undef __clang__
            #include <movenext/detail/config.hpp>
            #pragma pop_macro("__GNUC__")
            #pragma pop_macro("__clang__")
            static_assert(!MN_DETAIL_GNU_EXTENSIONS);
            """)
        self.write("main.cpp", COUNTER + "#include <movenext/save.hpp>\n")
        self.succeed(TOOL, "compile", "--", *CLANG_CL, "/permissive-", "/w", "/FIplain.hpp", "/Fomain.obj", "/c",
                     "main.cpp")


if __name__ == "__main__":
    unittest.main()
