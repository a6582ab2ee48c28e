// Each judgement alone. A variable whose name begins with `yes` is one that it must be granted for, and one
// that begins with `no` is one that it must not.
#include <doctest/doctest.h>

#include "analysis/body_index.hpp"
#include "analysis/effects.hpp"
#include "analysis/escape.hpp"
#include "analysis/liveness.hpp"
#include "clang/AST/ASTContext.h"
#include "lower.hpp"

namespace mn::tool::test {
namespace {

/// Returns whether `variable` is one of the marked.
bool CheckVerdict(const clang::VarDecl& variable, llvm::function_ref<bool()> judge) {
  const std::string name = variable.getNameAsString();
  const bool isYes = llvm::StringRef(name).starts_with("yes");
  if (!isYes && !llvm::StringRef(name).starts_with("no")) return false;
  CHECK_MESSAGE(judge() == isYes, name);
  return true;
}

void CheckGlobals(const std::string& source, llvm::function_ref<bool(const clang::VarDecl&)> judge) {
  int marked = 0;
  Examine(source, [&](const Parsed& parsed) {
    for (const clang::Decl* declaration : parsed.context.getTranslationUnitDecl()->decls()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && parsed.context.getSourceManager().isInMainFile(variable->getLocation()))
        marked += CheckVerdict(*variable, [&] { return judge(*variable); });
    }
  });
  CHECK(marked > 0);
}

void CheckLocals(const std::string& source,
                 llvm::function_ref<bool(const Parsed&, const BodyIndex&, const LocalDeclaration&)> judge) {
  int marked = 0;
  Examine(source, [&](const Parsed& parsed) {
    const BodyIndex index = IndexBody(parsed.tokens, *parsed.generators.at(0).function);
    for (const LocalDeclaration& local : index.locals)
      marked += CheckVerdict(*llvm::cast<clang::VarDecl>(local.declaration),
                             [&] { return judge(parsed, index, local); });
  });
  CHECK(marked > 0);
}

TEST_CASE("code is timeless only by a rule") {
  CheckGlobals(R"(
    #include <atomic>
    #include <chrono>
    #include <functional>
    #include <memory>
    #include <vector>
    int counter = 0;
    int* pointer = &counter;
    const char* text = "text";
    extern const int limit;
    struct Cache { mutable int hits; };
    extern const Cache cache;
    std::atomic<int> shared;
    constexpr int Take(int* from) { return ++*from; }
    constexpr int Peek(const int* from) { return *from; }
    constexpr int Square(int n) { return n * n; }
    inline int SumTo(int n) { int sum = 0; for (int i = 1; i <= n; i++) sum += i; return sum; }
    inline int Bump(int& n) { return ++n; }
    inline int Count() { static int calls = 0; return ++calls; }
    inline int Forever(int n) { return Forever(n); }
    inline int Throws() { throw 1; }
    int DefinedLater();
    int DefinedLater() { return 1; }
    int Unseen();
    struct Point { int x, y; Point(int both) : x(both) { y = x + 1; } };
    struct Linked { int& to; Linked(int& target) : to(target) { to = 1; } };
    struct Plain { int n; };
    Plain plain;
    inline int Overwrite() { plain = Plain{1}; return 0; }
    struct Noisy { ~Noisy(); };
    struct Defaults { int id = Take(&counter); };
    struct Base { virtual int Get() const { return 1; } };
    template <class T> struct Pool : std::allocator<T> { Pool(); template <class U> struct rebind { using other = Pool<U>; }; };

    int yesConstant = Square(3);
    int yesOperators = limit > 0 ? -limit * 2 : 0;
    int yesOwnVariables = SumTo(limit);
    Point yesOwnWrite = Point(limit);
    Plain yesTrivial = Plain{limit};
    std::string yesLiteral = "a literal";
    std::vector<int> yesList = {1, limit};
    std::vector<Noisy> yesEmpty = {};
    std::unique_ptr<Noisy> yesEmptyHolder = {};
    std::chrono::milliseconds yesDuration = std::chrono::seconds(limit);

    int noGlobal = counter;
    int noMutable = cache.hits;
    int noPointer = *pointer;
    int noConstexprWrite = Take(&counter);
    int noConstexprRead = Peek(&counter);
    int noWriteThroughReference = Bump(counter);
    int noStatic = Count();
    int noRecursion = Forever(1);
    int noThrow = Throws();
    int noDefinedLater = DefinedLater();
    int noUnseen = Unseen();
    int noTrivialAssignment = Overwrite();
    int noVirtual = Base().Get();
    int noAtomic = shared.load();
    Linked noReferenceMember = Linked(counter);
    Defaults noDefaultMember = {};
    Noisy noDestructor = Noisy{};
    std::string noText = text;
    std::vector<int, Pool<int>> noAllocator = {};
    int* noNew = new int;
  )",
               [](const clang::VarDecl& variable) { return IsTimeless(*variable.getInit()); });
}

TEST_CASE("the end of an object goes unnoticed only by a rule") {
  CheckGlobals(R"(
    #include <map>
    #include <memory>
    #include <memory_resource>
    #include <vector>
    struct Noisy { ~Noisy(); };
    struct Quiet { std::string name; std::vector<Quiet> children; };
    struct Holder { Noisy member; };
    struct Heir : Noisy {};
    struct Order { ~Order(); bool operator()(int, int) const; };
    template <class T> struct Pool : std::allocator<T> { template <class U> struct rebind { using other = Pool<U>; }; };

    int yesTrivial;
    std::map<int, std::string> yesStandardValue;
    Quiet yesImplicit;

    Noisy noWritten;
    Holder noField;
    Heir noBase;
    std::vector<Noisy> noElement;
    std::vector<int, Pool<int>> noAllocator;
    std::pmr::string noResource;
    std::map<int, int, Order> noComparison;
    std::optional<std::vector<int, Pool<int>>> noNestedAllocator;
    std::shared_ptr<int> noOtherStandardClass;
  )",
               [](const clang::VarDecl& variable) { return !DestructionIsObservable(variable.getType()); });
}

TEST_CASE("an address is forgotten only by a rule") {
  EscapeAnalysis analysis;
  CheckLocals(R"(
    #include <algorithm>
    #include <map>
    int* kept;
    void Unseen(const int&);
    inline int Reads(const int& n) { return n; }
    inline void Keeps(int& n) { kept = &n; }
    int DefinedLater(const int&);
    int DefinedLater(const int& n) { return n; }
    struct Plain { int n; };
    struct Listed { Listed() { kept = &n; } int n; };
    struct Base { virtual void See(const int&) {} };
    struct Order { bool operator()(const int&, const int&) const; };
    MN_GENERATOR mn::Enumerator<int> Locals(Base& base, std::map<int, Listed>& map, std::map<int, int, Order>& ordered) {
      int yesLookedUp = 1, noCompared = 1;
      co_yield map[yesLookedUp].n + ordered[noCompared];
      int yesRead = 1, yesStandard = 1, yesSeen = 1, yesYielded = 1;
      Plain yesCopied{}, copy = yesCopied;
      co_yield yesRead + std::max(yesStandard, 2) + Reads(yesSeen) + copy.n;
      co_yield yesYielded;
      int noTaken = 1, noUnseen = 1, noKept = 1, noDefinedLater = 1, noVirtual = 1, noCaptured = 1, noInteger = 1;
      Listed noPublished;
      kept = &noTaken;
      Unseen(noUnseen);
      Keeps(noKept);
      DefinedLater(noDefinedLater);
      base.See(noVirtual);
      auto closure = [&noCaptured] {};
      co_yield int(reinterpret_cast<long>(&noInteger));
    })",
              [&](const Parsed& parsed, const BodyIndex& /*index*/, const LocalDeclaration& local) {
                const Escapes& escapes = analysis.OfGenerator(*parsed.generators.at(0).function);
                return !escapes.variables.contains(llvm::cast<clang::VarDecl>(local.declaration));
              });
}

TEST_CASE("a value is dead at every suspension only by a rule") {
  CheckLocals(R"(
    void Use(int);
    MN_GENERATOR mn::Enumerator<int> Locals(bool again) {
      int yesStraightLine = 1, yesAssignedAgain = 1, yesUnevaluated = 1;
      int noReadLater = 1, noInLoop = 1, noAssignedInBranch = 1, noAfterLabel = 1;
    top:
      Use(noAfterLabel);
      { int yesAfterLabel = 1; Use(yesAfterLabel); }
      while (again) { Use(noInLoop); co_yield 0; }
      yesAssignedAgain = 2;
      if (again) { noAssignedInBranch = 2; }
      Use(yesAssignedAgain + noAssignedInBranch + noReadLater + sizeof yesUnevaluated);
      int yesBeforeYield = 1;
      co_yield yesBeforeYield;
      if (again) goto top;
    })",
              [](const Parsed& parsed, const BodyIndex& index, const LocalDeclaration& local) {
                return !Liveness(parsed.tokens, index)
                            .CrossesSuspension(*llvm::cast<clang::VarDecl>(local.declaration),
                                               parsed.tokens.IndexOf(local.declaration->getEndLoc()),
                                               local.scopeEnd);
              });
}

}  // namespace
}  // namespace mn::tool::test
