// All that is decided about one generator. Emission turns it into text and decides nothing.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "analysis/body_index.hpp"
#include "analysis/types.hpp"
#include "plan/copy_facts.hpp"
#include "plan/entity.hpp"
#include "plan/save_facts.hpp"

namespace mn::tool {

using GateId = unsigned;

/// A place that a resume cannot jump past or into: a guard, a reference, a `try`, an `if constexpr`. A resume
/// hops to its label, runs it, and is dispatched again from behind it.
struct Gate {
  std::string label;
  /// The gate whose label this one shares: the two branches of an `if constexpr`.
  std::optional<GateId> sharesLabel;
  /// Without this, a gate with no guards or bindings is jumped straight through.
  bool isBarrier = false;
  std::vector<EntityId> guards;
  std::vector<std::string> guardNames;
  /// Declarations that are safe to run again at each resume.
  Code bindings;

  /// Where a resume in states `first` to `last` goes next.
  struct Hop {
    int first = 0;
    int last = 0;
    std::optional<GateId> gate;  ///< If none, the suspension itself.
  };
  std::vector<Hop> hops;

  bool IsNeeded() const { return isBarrier || !guards.empty() || !bindings.Empty(); }
};

/// A scope of the lowered code: what begins in it, in order. All of that ends with it.
struct Scope {
  struct Item {
    enum class Kind {
      Scope,       ///< Scope `id` of the plan.
      Suspension,  ///< In state `id`.
      Gate,
      Building,  ///< The storage of entity `id` is in use, though it is not yet alive.
      Alive,     ///< Entity `id` is, until this scope ends or else `keeper` does.
    };

    Kind kind = Kind::Scope;
    unsigned id = 0;
    std::optional<GateId> keeper{};
  };

  std::vector<Item> items;
};

struct Suspension {
  const clang::Expr* expression = nullptr;
  std::string label;
  /// Nothing runs between its resume and the end.
  bool endsBody = false;
};

enum class Construction {
  Assign,       ///< `x = code`
  Place,        ///< `::new (x.Raw()) T code`, where code has its brackets
  PlaceOrBind,  ///< `::new (x.Raw()) Placed<T> code`, where T may be a reference
  PlaceArray,   ///< `::new (x.Raw()) Array<T>{code}`
  Emplace,      ///< `x.Emplace(code)`, for a class of the runtime's that takes a reference
  Return,       ///< `x.Construct([&]() -> T { return code; })`
  Bind,         ///< `x.Bind(code)`
  CopyArray,    ///< `CopyArray(x, code)`
  Yield,        ///< `current.YieldOn(x, code)`. It has no guard: a Form::Take destroys it.
  Await,        ///< The same with `Await`.
};

struct Step;
using Steps = std::vector<Step>;

/// One statement of the lowered body.
struct Step {
  enum class Kind {
    Verbatim,   ///< `code` is a whole statement.
    Inline,     ///< `code` is the inside of the user's block `tokens`.
    Evaluate,   ///< `code;`
    Declare,    ///< `T x;` for entity `id`
    Construct,  ///< Builds entity `id` from `code`.
    Block,      ///< `code { body }`, where `code` is a head such as `if (x)`, or nothing
    Enter,      ///< The label, guards, bindings and dispatch of gate `id`.
    GateLabel,
    Dispatch,
    Label,    ///< Jump label `id`, and then `code`.
    Jump,     ///< `goto` it.
    Suspend,  ///< In state `id`.
  };

  Kind kind = Kind::Verbatim;
  unsigned id = 0;
  Code code;
  Construction construction = Construction::Assign;
  TokenRange tokens;
  Steps body;
  /// A block that stands for the unbraced body of an `if` or a loop.
  bool isBody = false;
  /// The expansion whose present element this step is for.
  std::optional<unsigned> expansion;
  /// Leaves the step out unless entity `id`'s `hoisted` has this value.
  std::optional<bool> ifHoisted;
  /// The storage for each element of a pack that the step uses.
  std::vector<EntityId> packs;
  /// Where a generated lambda holds `code`: the structured bindings in it, which C++17 cannot capture.
  std::optional<std::vector<EntityId>> captures;

  static Step Of(Kind kind, unsigned id = 0, Code code = Code()) {
    Step step;
    step.kind = kind;
    step.id = id;
    step.code = std::move(code);
    return step;
  }
  static Step Verbatim(Code code) { return Of(Kind::Verbatim, 0, std::move(code)); }
  static Step Evaluate(Code code) { return Of(Kind::Evaluate, 0, std::move(code)); }
  static Step Construct(EntityId entity, Construction construction, Code code) {
    Step step = Of(Kind::Construct, entity, std::move(code));
    step.construction = construction;
    return step;
  }
  static Step Block(Steps body, Code head = Code()) {
    Step step = Of(Kind::Block, 0, std::move(head));
    step.body = std::move(body);
    return step;
  }
};

/// A pack expansion that suspends. It runs as a loop, each step of which picks one element out of a fold.
struct Expansion {
  EntityId index = 0;
  EntityId storage = 0;
  /// A type that mentions the pack.
  Code witness;
};

/// Replaces a run of tokens. Later rewrites are laid over earlier ones, which they see through Source pieces.
struct Rewrite {
  TokenRange tokens;
  Code code;
  /// Applies only if this entity is hoisted.
  std::optional<EntityId> ifHoisted;
};

/// Changes one token. Unlike a rewrite it can be made inside a macro's argument.
struct TokenEdit {
  Code prefix;
  /// The token is this entity's name.
  std::optional<EntityId> entity;
  /// Stands in place of the token.
  Code replacement;
  Code suffix;
};

/// A declaration in front of the class.
struct PreludeItem {
  enum class Kind {
    Declaration,  ///< `code;`
    Alias,        ///< `using alias = code;`
    Probe,        ///< An alias of type `result`, which is valid after the statement `code`.
    Constant,     ///< A copy of the constant that `code` declares inside `contexts`.
    Static,       ///< A reference to the static variable that `code` declares inside `contexts`.
    Factory,      ///< A function that returns the closure `code`.
  };

  Kind kind = Kind::Declaration;
  EntityId entity = 0;
  Code code;
  Code result;
  /// What a probe or a factory is passed. In the other kinds such names only stand for their types.
  std::vector<EntityId> parameters;
  struct Wrapper {
    Context::Kind kind;
    Code code;
  };
  std::vector<Wrapper> contexts;
  /// The struct whose function holds `code`, for the kinds that need one.
  std::string maker;
  /// The `#pragma pack` that `code` was written under, if that is not the function's.
  std::optional<unsigned> packing;
};

struct AssumedTarget {
  TokenRange operand;
  clang::QualType type;
  /// The operand is braces that make an initializer_list of `type`.
  bool isList = false;
};

/// A default argument that is written out, so that its temporary can be kept.
struct KeptDefault {
  TokenRange call;
  const clang::ParmVarDecl* parameter = nullptr;
};

struct PlanOptions {
  /// Puts printable names before plain code.
  bool forDebugger = false;
  /// Finds the limits and risks of CopyFacts too.
  bool judgesCopies = false;
};

struct Plan {
  const clang::FunctionDecl* function = nullptr;
  GeneratorKind kind = GeneratorKind::Enumerator;
  TokenRange body;

  /// A deque, so that references to entities survive new ones.
  std::deque<Entity> entities;
  std::vector<Rewrite> rewrites;
  llvm::DenseMap<TokenIndex, llvm::SmallVector<unsigned, 1>> rewritesByStart;
  llvm::DenseMap<TokenIndex, TokenEdit> tokenEdits;
  std::vector<Steps> stepLists;
  std::vector<Expansion> expansions;
  /// The first is the top of MoveNext().
  std::deque<Gate> gates;
  /// Element `n` is state `n + 1`.
  std::vector<Suspension> suspensions;
  std::vector<std::string> jumpLabels;
  Steps steps;
  /// The first is the function's.
  std::vector<Scope> scopes;

  std::vector<PreludeItem> prelude;
  /// It asks for the type of an expression such as `i++`.
  bool preludeNamesEffects = false;
  /// It stores a SIMD vector, whose attributes GCC warns that it drops from a template's argument.
  bool storesVectors = false;
  /// What the function passes to the class, in the order of their fields.
  std::vector<EntityId> arguments;
  /// The other fields, in order. Those of one group share their storage.
  std::vector<std::vector<EntityId>> fieldGroups;
  /// Storage that no suspension needs, which is declared at the top of MoveNext().
  std::vector<EntityId> stackStorage;
  /// Expressions that the function must discard, so that what they name counts as used.
  std::vector<Code> unusedValues;
  /// Names for the unnamed parameters.
  std::vector<std::pair<TokenIndex, EntityId>> parameterNames;

  CopyFacts copying;
  std::optional<SaveFacts> saving;

  /// The `T` of the return type.
  EntityId element = 0;
  /// Stands for `current` in a residue, which a probe may need to repeat.
  EntityId current = 0;
  bool currentIsScalar = false;
  /// An instantiation may lose a branch of `if constexpr`, and the only use of something with it.
  bool discardsBranches = false;

  /// For each member that holds the body.
  Code attributes;
  /// The `#pragma pack` that governs the body, and must not govern the fields. Zero if there is none.
  unsigned packing = 0;
  /// The first tokens of the loops that a resume jumps into.
  std::vector<TokenIndex> resumedLoops;

  std::string className;
  /// Set where the body needs a name that the class must also have, such as `state`. The body and the
  /// locals then go in a base class of this name.
  std::string baseName;
  /// The member that holds the body where MoveNext() cannot: with a base class, or to unpack a pack.
  std::string runName;
  /// Set where a lambda in that member, of this name, must take the packs. Clang 19 gives a local class's
  /// member no arguments for the pack of a generic lambda that is in a template.
  std::string unpackerName;
  std::string stateName = "state";
  std::string currentName = "current";
  /// What a probe or a factory calls it.
  std::string currentParameterName;
  std::string selectorName;
  std::string tableName;
  std::string disposedStateName;
  /// Whether a scope round the function gives `mn` or `std` another meaning.
  bool hidesRuntime = false;
  bool hidesStandard = false;

  /// What a template's instantiations are checked against: the temporaries and the `ElementsOf` that the
  /// text alone gave room for.
  std::vector<TokenRange> heldTemporaries;
  /// Each has room for an object of its type alone, if that is known, and not for what that is made from.
  std::vector<AssumedTarget> convertedTemporaries;
  std::vector<TokenRange> extendedTemporaries;
  std::vector<TokenRange> extendedConversions;
  std::vector<KeptDefault> keptDefaults;
  /// The operands that steps evaluate: as they are written, with their implicit conversions, or into a copy.
  std::vector<TokenRange> settledOperands;
  std::vector<TokenRange> convertedOperands;
  std::vector<TokenRange> copiedOperands;
  std::vector<TokenRange> operandsCopiedIfScalar;
  /// The unresolved `&&`, `||` and commas that are taken to be the built-in ones.
  std::vector<TokenIndex> builtInOperators;
  std::vector<TokenIndex> overloadedOperators;
  /// The ellipses of the folds whose operators are applied element by element.
  std::vector<TokenIndex> steppedFolds;
  /// The operands that are converted early, to what they are taken to initialise.
  std::vector<AssumedTarget> assumedTargets;
  /// The braces that a step evaluates with the members that they leave out.
  std::vector<TokenRange> wholeLists;
  std::vector<TokenIndex> elementYields;

  /// Whether `step` has turned out not to be needed.
  bool Omits(const Step& step) const {
    if (step.ifHoisted) return *step.ifHoisted != entities[step.id].hoisted;
    if (step.kind == Step::Kind::Declare) return !entities[step.id].declaredInPlace;
    return step.kind == Step::Kind::Enter && !gates[step.id].IsNeeded();
  }
};

}  // namespace mn::tool
