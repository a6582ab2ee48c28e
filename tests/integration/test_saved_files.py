"""Files as editors save them give the same program, with the same line numbers."""
import unittest

from toolbox import TOOL, ScratchTest

# Each variant is a header in a namespace of its own, so that one compile checks them all.
GENERATOR = """\
// NOTE
#include "empty.hpp"
MN_GENERATOR inline mn::Enumerator<int> Lines(int first) {  // NOTE
  int total = first +  /* NOTE */
              __LINE__;
  co_yield total;
  // NOTE
  for (int step = 0; step < 1; step++) {
    co_yield \\
      __LINE__;
  }
}
inline int After() { return __LINE__; }  // NOTE
"""
PLAIN = GENERATOR.encode()
MAIN = """\
#include <movenext/movenext.hpp>
#include <cstdio>
{includes}
template <class Lines> void Print(const char* name, Lines lines, int after) {{
  std::printf("%s", name);
  for (int line : lines) std::printf(" %d", line);
  std::printf(" %d\\n", after);
}}
int main() {{ {calls} }}
"""


def with_mixed_line_ends(text: bytes) -> bytes:
    return b"".join(line + (b"\r\n" if number % 2 else b"\n") for number, line in enumerate(text.splitlines()))


VARIANTS = {
    "plain": PLAIN,
    "crlf": PLAIN.replace(b"\n", b"\r\n"),
    "mixed": with_mixed_line_ends(PLAIN),
    "bom": b"\xef\xbb\xbf" + PLAIN,
    "tabs": PLAIN.replace(b"  ", b"\t"),
    "unended": PLAIN.rstrip(),
    "chinese": GENERATOR.replace("NOTE", "计数器").replace("total", "总数").replace("step", "步").encode(),
    "latin1": GENERATOR.replace("NOTE", "déjà vu ÿ").encode("latin-1"),
    "gbk": GENERATOR.replace("NOTE", "中文注释").encode("gbk"),
}


class SavedFiles(ScratchTest):
    def test_every_variant_as_a_header(self) -> None:
        self.write("empty.hpp", "")
        for name, content in VARIANTS.items():
            self.write(f"{name}.hpp", content)
        self.write("main.cpp", MAIN.format(
            includes="".join(f'namespace {name} {{\n#include "{name}.hpp"\n}}\n' for name in VARIANTS),
            calls="".join(f'Print("{name}", {name}::Lines(100), {name}::After());' for name in VARIANTS)))
        self.assertEqual(self.build_and_run(self.lower("main.cpp")),
                         "".join(f"{name} 105 10 13\n" for name in VARIANTS))
        for name, content in VARIANTS.items():
            lowered = (self.folder / f"out/lowered.cpp.headers/{name}.hpp").read_bytes()
            self.assertTrue(lowered.endswith(content[content.index(b"inline int After"):]), name)

    def test_an_input_with_all_of_them_and_an_awkward_name(self) -> None:
        name = 'café "??-x\\y.cpp'
        text = ("#include <movenext/movenext.hpp>\n#include <cstdio>\n"
                + GENERATOR.replace('#include "empty.hpp"', "")
                + 'int main() { for (int line : Lines(0)) std::printf("%d ", line); std::puts(__FILE__); }')
        self.write(name, b"\xef\xbb\xbf" + with_mixed_line_ends(text.encode().replace(b"NOTE", b"\xe9\xff")).rstrip())
        self.assertEqual(self.build_and_run(self.lower(name)), f"7 12 {name}\n")

    def test_wide_encodings_are_named(self) -> None:
        self.write("main.cpp", '#include "wide.hpp"\n')
        for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32"):
            with self.subTest(encoding):
                self.write("wide.hpp", GENERATOR.encode(encoding))
                family = encoding[:6].upper()
                self.fail_with(1, rf"wide\.hpp:1:1: error: .*{family}", TOOL, "wide.hpp", "-o", "out.cpp")
                self.fail_with(1, rf"error: .*{family}", TOOL, "main.cpp", "-o", "out.cpp")


if __name__ == "__main__":
    unittest.main()
