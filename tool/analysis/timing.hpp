// Whether a program could tell when a piece of code runs.
#pragma once

namespace clang {
class Expr;
}

namespace mn::tool {

/// Whether `expression` surely has no effect, and reads nothing that could change. Allocation does not count.
bool IsTimeless(const clang::Expr& expression);

/// The same for what a conversion or a constructor does with its operands, whatever those are.
bool AppliesTimelessly(const clang::Expr& operation);

}  // namespace mn::tool
