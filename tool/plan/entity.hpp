// An entity is anything that lowering may store, move or rename.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clang/AST/DeclCXX.h"
#include "clang/AST/StmtCXX.h"
#include "plan/code.hpp"

namespace mn::tool {

enum class Role {
  Parameter,
  Capture,  ///< What a generator lambda captured.
  Self,
  Local,
  Binding,    ///< One name of a structured binding.
  Generated,  ///< A temporary, a loop's cursor, or anything else that the user did not name.
  // The rest exist once for the function. They stay where they are unless the class needs them, and then
  // they are hoisted in front of it.
  Constant,     ///< Also a static local that needs no code to initialise it.
  StaticLocal,  ///< Only its address can be hoisted.
  LocalType,
  Enumerator,
  Closure,
  TypeOnly,  ///< Stands for a type that is needed, with no object.
};

/// What a generated entity is for, where a later pass must know.
enum class Purpose {
  Other,
  Cursor,    ///< The position of a range-for.
  Elements,  ///< The progress of an ElementsOf.
  Wait,      ///< What a routine waits on.
};

enum class Storage {
  Native,         ///< Declared where and as the user wrote it.
  Plain,          ///< A variable of its own type: a scalar, or a parameter.
  Slot,           ///< Raw storage, or a pointer where it is a reference.
  MaybeSlot,      ///< The same, with a flag that says whether it is filled.
  Parameter,      ///< A parameter that may or may not be a reference.
  ParameterPack,  ///< One of those for each element.
  Expansion,      ///< Holds the `members` of a pack expansion that suspends.
  PackMember,     ///< A MaybeSlot for each element, inside `owner`.
};

/// How to get a type that cannot be printed from `Entity::expression`.
enum class TypeRule {
  Declared,     ///< From the entity's declaration, instead.
  Exact,        ///< `decltype((expression))`
  Decayed,      ///< The same without reference or qualifiers.
  Operand,      ///< Decayed if a scalar, and otherwise exact.
  Given,        ///< `expression` is the type.
  GivenAlias,   ///< The same, but it means that only outside the class.
  Unspellable,  ///< There is no way.
};

struct Entity {
  Role role = Role::Generated;
  Purpose purpose = Purpose::Other;
  Storage storage = Storage::Native;
  const clang::NamedDecl* declaration = nullptr;
  const clang::CXXForRangeStmt* loop = nullptr;  ///< A cursor's.
  /// Where it is complete in the source, and the tokens that can name it.
  TokenIndex position = 0;
  TokenRange scope;

  /// The user's name for it, or a hint for one.
  std::string label;
  std::string name;   ///< What the body calls it.
  std::string field;  ///< What its storage is called.
  std::string alias;  ///< What its type is called, where that needs a name.
  std::string maker;  ///< The struct that holds a closure's factory.

  /// Null where only `expression` gives it.
  clang::QualType type;
  TypeRule typeRule = TypeRule::Declared;
  Code expression;
  /// Its declaration as a statement of its own, without the semicolon.
  Code statement;
  Code spelledType;
  /// Whether `spelledType` ends in array bounds or the like, so that no name can simply follow it.
  bool typeNeedsWrapping = false;
  /// The classes in it, where it has no `type`.
  std::vector<clang::QualType> heldTypes;
  /// An `alignas(...)` for its storage.
  Code alignment;

  bool isReference = false;
  bool destructs = false;
  /// It can be declared first and assigned its value later.
  bool canBePlain = false;
  /// The body reaches it through a reference that is bound at the top of MoveNext().
  bool bound = false;
  /// The same, but it is bound where the entity is declared, since only then is there anything to refer to.
  bool boundAtGate = false;
  /// A plain scalar that is declared without a value where the user declared it, then assigned.
  bool declaredInPlace = false;
  /// Nothing needs it after a suspension, so it may stay on the native stack if no resume must jump past it.
  bool stackable = false;
  /// A closure that is made once for each element of a pack.
  bool expandsWithPack = false;
  /// Its initialiser names a static local that code initialises, or something else that does.
  bool refersToStatic = false;
  bool escapes = false;
  bool used = false;
  /// It is used other than as the operand of `decltype` or the like.
  bool evaluated = false;
  /// A use of it was in a type that the body no longer spells.
  bool lostUse = false;
  bool hoisted = false;
  bool inFrame = false;
  std::string reason;

  /// It is live while the machine is suspended in these states.
  int firstState = 1;
  int lastState = 0;
  /// On the planner's clock: when building it starts, when it is complete, and when it is gone.
  unsigned started = 0;
  unsigned built = 0;
  unsigned ended = 0;

  /// The entity whose declaration or storage includes this one's.
  std::optional<EntityId> owner;
  /// The parts of an expansion, or what a closure's factory is passed.
  std::vector<EntityId> members;

  const clang::VarDecl* Variable() const { return llvm::dyn_cast_or_null<clang::VarDecl>(declaration); }
  /// Whether each call of the function has one of its own.
  bool IsPerCall() const { return role <= Role::Generated; }
  /// Whether the function is handed it, so that it lasts as long as the frame.
  bool IsArgument() const { return role <= Role::Self; }
  /// Whether code names its storage, and never its value.
  bool IsNamedByStorage() const {
    return role == Role::Generated || llvm::isa_and_nonnull<clang::DecompositionDecl>(declaration);
  }
  /// Whether it is a pack of a generic lambda that is itself in a template.
  bool IsInnerPack() const {
    if (storage != Storage::ParameterPack) return false;
    const auto* call = llvm::dyn_cast<clang::CXXMethodDecl>(declaration->getDeclContext());
    return call != nullptr && call->getParent()->isGenericLambda() && call->getParent()->isDependentContext();
  }
  bool IsPack() const { return storage == Storage::ParameterPack || storage == Storage::PackMember; }
};

bool IsField(const Entity& entity);

/// Whether it is a variable of the user's that is marked as unused, is never evaluated, or lost a use.
bool MayBeUnused(const Entity& entity);

/// What Describe() and NotCopyable call an entity: the user's name for it, or else a hint in brackets.
std::string ShownNameOf(const Entity& entity);

}  // namespace mn::tool
