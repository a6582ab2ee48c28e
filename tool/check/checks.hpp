// Everything that is refused before planning. Each check reports all that it finds.
#pragma once

#include "analysis/body_index.hpp"
#include "check/diagnostics.hpp"
#include "find/find.hpp"
#include "lifetime/borrows.hpp"

namespace clang {
class Sema;
}

namespace mn::tool {

/// Gives the generator that `coroutine` is. Nothing if it is someone else's coroutine, or refused.
std::optional<Generator> CheckSignature(const Coroutine& coroutine, clang::Sema& sema,
                                        Diagnostics& diagnostics);

/// `mn::Machine<T>` may be written only as a generator's return type, and used only after its definition.
void CheckMachines(const Findings& findings, const TokenStream& tokens, Diagnostics& diagnostics);

/// Refuses what no frame can hold.
void CheckBody(const BodyIndex& index, const TokenStream& tokens, Diagnostics& diagnostics);

/// Refuses an MN_SAVEABLE that is not on the definition of a generator that can have it.
void CheckSaveables(const Findings& findings, const TokenStream& tokens, Diagnostics& diagnostics);

/// Refuses unwritten work, such as an allocation, that must come before a suspension.
void CheckOrder(const BodyIndex& index, Diagnostics& diagnostics);

/// What a plan evaluates ahead of the rest of its expression.
struct EarlyWork {
  std::vector<TokenRange> steps;  ///< Suspensions, and the temporaries that outlive one.
  llvm::ArrayRef<TokenRange> wholeLists;
};

/// Refuses a member that braces leave out, if its initialiser must run before one of those steps.
void CheckOmittedMembers(const clang::Stmt* code, const EarlyWork& early, const TokenStream& tokens,
                         Diagnostics& diagnostics);

/// Refuses an initialiser that reads its own variable too soon, or makes a temporary that cannot be kept.
void CheckInitialisers(const BodyIndex& index, const TokenStream& tokens, Diagnostics& diagnostics);

/// Refuses a marked function that is no coroutine, unless it returns a generator on every path.
void CheckMarks(const Findings& findings, Diagnostics& diagnostics);

/// Refuses a generator that outlives a temporary or a local which it refers to.
void CheckDangling(const Findings& findings, BorrowAnalysis& borrows, Diagnostics& diagnostics);

/// Refuses an Owner that stops its coroutines after a member which they use as they end is destroyed.
void CheckOwners(const Findings& findings, BorrowAnalysis& borrows, Diagnostics& diagnostics);

/// Refuses a generator that uses its object after deleting it.
void CheckSelfDeletion(const Findings& findings, BorrowAnalysis& borrows, Diagnostics& diagnostics);

}  // namespace mn::tool
