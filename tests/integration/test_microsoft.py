"""What needs Microsoft's extensions to the language, or an option of the tool's, with mocks of its library."""
import unittest

from toolbox import CLANG, ROOT, TOOL, ScratchTest

EXTENSIONS = ["-fms-extensions", "-Wno-microsoft-string-literal-from-predefined"]


class Microsoft(ScratchTest):
    def test_a_function_name_that_is_joined_to_a_literal_is_refused(self) -> None:
        source = self.write("main.cpp", """
            #include <movenext/movenext.hpp>
            #define WHERE(text) __FUNCSIG__ ": " text
            MN_GENERATOR mn::Enumerator<const void*> Names() {
              co_yield "in " __FUNCTION__;
              co_yield WHERE("here");
              co_yield L__FUNCTION__ L"!";
              co_yield [] { return "in " __FUNCTION__; }();
              co_yield __FUNCTION__;
            }""")
        printed = self.fail_with(1, "(?s):4:.*__FUNCTION__ is joined.*:5:.*__FUNCSIG__ is joined.*:6:.*L__FUNCTION__",
                                 TOOL, source, "-o", "out.cpp", "--", "-std=c++17", *EXTENSIONS)
        self.assertEqual(printed.count("error:"), 3)

    def test_a_signature_is_the_users_functions(self) -> None:
        source = self.write("main.cpp", """
            #include <cstdio>
            #include <movenext/movenext.hpp>
            const char* Caller(const char* name = __builtin_FUNCSIG()) { return name; }
            MN_GENERATOR mn::Enumerator<const char*> Names(int) {
              co_yield __builtin_FUNCTION();
              co_yield __builtin_FUNCSIG();
              co_yield Caller();
              co_yield __FUNCSIG__;
            }
            int main() { for (const char* name : Names(0)) std::puts(name); }""")
        self.assertRegex(self.build_and_run(self.lower(source, *EXTENSIONS), *EXTENSIONS, compiler=CLANG),
                         r"\ANames\n(mn::Enumerator<const char \*> __cdecl Names\(int\)\n){3}\Z")

    def test_a_property_may_keep_its_object_but_not_hold_a_suspension(self) -> None:
        source = self.write("main.cpp", """
            #include <cstdio>
            #include <movenext/movenext.hpp>
            const int* noted;
            struct Cell {
              int number;
              int Get() const { return *(noted = &number); }
              void Put(int given) { number = given; }
              __declspec(property(get = Get, put = Put)) int value;
            };
            MN_GENERATOR mn::Enumerator<int> Reads() {
              Cell cell{3};
              const int first = cell.value;
              co_yield first;
              co_yield *noted;
            }
            #ifdef SUSPENDS
            MN_GENERATOR mn::Enumerator<int> Writes(Cell cell) { cell.value = (co_yield 1, 2); }
            #endif
            int main() { for (const int each : Reads()) std::printf("%d", each); }""")
        self.assertRegex(self.succeed(TOOL, "explain", source, "--", *EXTENSIONS), "cell .*its address may be kept")
        self.assertEqual(self.build_and_run(self.lower(source, *EXTENSIONS), *EXTENSIONS, compiler=CLANG), "33")
        self.fail_with(1, ":17:.*this extension", TOOL, source, "-o", "out.cpp", "--", "-DSUSPENDS", *EXTENSIONS)

    def test_require_copyable_refuses_a_linked_iterator(self) -> None:
        source = self.write("main.cpp", """
            #include <vector>
            #include <movenext/movenext.hpp>
            #include "microsoft_iterators.hpp"
            std::vector<int> numbers;
            struct Reader { decltype(std::_At(numbers, 0)) at; };
            struct Range {
              auto begin() const { return std::_At(numbers, 0); }
              auto end() const { return std::_At(numbers, 2); }
            };
            MN_GENERATOR mn::Routine<> Reads(Reader reader) { co_yield nullptr; numbers.push_back(*reader.at); }
            MN_GENERATOR mn::Routine<> Loops() { for (int number : Range()) co_yield mn::WaitForFrames(number); }""")
        command = ["--require-copyable", str(source), "-o", "out.cpp", "--", f"-I{ROOT}/tests/cases/frames"]
        self.fail_with(1, r"(?s)'reader' is a Reader, which cannot be copied unless _ITERATOR_DEBUG_LEVEL is 0"
                       r".*'\(loop\)' is a .* unless _ITERATOR_DEBUG_LEVEL is 0", TOOL, *command, "-DLEVEL=2")
        self.succeed(TOOL, *command, "-DLEVEL=0")


if __name__ == "__main__":
    unittest.main()
