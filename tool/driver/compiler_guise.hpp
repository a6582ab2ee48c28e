// The output must suit GCC as well as Clang, and the user's code may ask which of them is reading it.
#pragma once

namespace clang {
class Preprocessor;
}

namespace mn::tool {

enum class Guise { Clang, Gcc };

/// Makes the user's files see `guise`'s macros, and sets `wasAsked` if they test one of those. System headers
/// and the runtime's must still see Clang, which is what parses them.
void WearGuise(clang::Preprocessor& preprocessor, Guise guise, bool& wasAsked);

}  // namespace mn::tool
