// A compiler may be newer than the tool's Clang, and its standard library with it.
#pragma once

namespace clang {
class Preprocessor;
}

namespace mn::tool {

/// If the first error comes while the standard library's own text is being read, adds one that says what to
/// do, and ends the parse.
void WatchStandardLibrary(clang::Preprocessor& preprocessor);

}  // namespace mn::tool
