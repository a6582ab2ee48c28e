// The part of TypeDescriber that goes through the members of a class or a closure.
#include <fmt/format.h>

#include "analysis/class_kinds.hpp"
#include "analysis/initialisation.hpp"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"
#include "clang_compat.hpp"
#include "plan/passes/saving/type_describer.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// Why a copy of each member would not be a copy of it; empty if it would.
llvm::StringRef ObstacleIn(const CXXRecordDecl& record) {
  if (record.isUnion()) return "is a union, which does not say what it holds";
  if (record.isDynamicClass()) return "is polymorphic";
  const auto takesOver = [](const CXXConstructorDecl* constructor) {
    return constructor->isCopyOrMoveConstructor() &&
           (constructor->isUserProvided() || constructor->isDeletedAsWritten());
  };
  const bool movesByDefault = llvm::any_of(record.ctors(), [](const CXXConstructorDecl* each) {
    return each->isMoveConstructor() && each->isDefaulted();
  });
  const bool isHandWritten = llvm::any_of(record.ctors(), [&](const CXXConstructorDecl* each) {
    return takesOver(each) && !(movesByDefault && each->isDeletedAsWritten());
  });
  if (isHandWritten) return "has hand-written copying, so it may be more than its fields";
  return llvm::any_of(
             record.fields(),
             [](const FieldDecl* field) { return IsRawStorage(*field) && field->hasAttr<AlignedAttr>(); })
             ? "has raw storage, which may hold anything"
             : "";
}

/// Whether it means the same outside its class. It may not use the object.
bool StandsAlone(const Expr& initialiser, ASTContext& context) {
  TypePrinter printer(context);
  bool standsAlone = true;
  ForEachEvaluated(initialiser, [&](const Expr& part) {
    const auto* name = dyn_cast<DeclRefExpr>(&part);
    const auto* member = dyn_cast<MemberExpr>(&part);
    standsAlone &=
        !isa<CXXThisExpr>(part) && (name == nullptr || name->getDecl()->isDefinedOutsideFunctionOrMethod()) &&
        (member == nullptr || member->getMemberDecl()->getAccess() == AS_public) &&
        (!isa<ExplicitCastExpr, CXXTemporaryObjectExpr, CXXNewExpr>(part) || printer.Print(part.getType()));
  });
  return standsAlone && !initialiser.isInstantiationDependent();
}

/// That of a template's member comes from the template, which every translation unit has.
const Expr* InitialiserOf(const FieldDecl& field) {
  const CXXRecordDecl* pattern = cast<CXXRecordDecl>(field.getParent())->getTemplateInstantiationPattern();
  if (pattern == nullptr) return field.getInClassInitializer();
  const auto* written = pattern->lookup(field.getDeclName()).find_first<FieldDecl>();
  return written != nullptr ? written->getInClassInitializer() : nullptr;
}

std::optional<std::string> ConstantOf(const Expr& initialiser, const ASTContext& context) {
  Expr::EvalResult result;
  if (initialiser.isValueDependent() || initialiser.getType()->isVoidType() ||
      !initialiser.EvaluateAsRValue(result, context) || result.HasSideEffects)
    return std::nullopt;
  if (result.Val.isInt() && result.Val.getInt().getBitWidth() <= 64)
    return fmt::format("{:#x}ULL", result.Val.getInt().extOrTrunc(64).getZExtValue());
  if (!result.Val.isFloat() || !result.Val.getFloat().isFinite() ||
      context.getTypeSize(initialiser.getType()) > 64)
    return std::nullopt;
  return fmt::format("{:a}", result.Val.getFloat().convertToDouble());
}

}  // namespace

bool TypeDescriber::FillClass(int row, QualType type, const CXXRecordDecl& record) {
  if (record.isInvalidDecl() || InvolvesMachine(type) || record.isUnion())
    return Refuse(type, record.isUnion() ? ObstacleIn(record) : "holds a Machine");
  Make(row, "Class", Kind::Record, StoredName(type));
  rows_[row].arguments = {Number(context_.getTypeSizeInChars(type).getQuantity())};
  if (!AddMembers(row, record, 0, true)) return false;
  // A base's member may have the name of another.
  llvm::StringMap<std::pair<int, int>> seenAndAll;
  std::vector<TypeSchema::Part>& parts = rows_[row].schema.parts;
  for (const TypeSchema::Part& part : parts) seenAndAll[part.name].second++;
  for (TypeSchema::Part& part : parts) {
    auto& [seen, all] = seenAndAll[part.name];
    if (all > 1) part.name += "#" + std::to_string(++seen);
  }
  return true;
}

bool TypeDescriber::AddMembers(int row, const CXXRecordDecl& record, std::int64_t offset, bool isWhole) {
  if (const llvm::StringRef obstacle = IsOutline() ? "" : ObstacleIn(record); !obstacle.empty())
    return Refuse(TypeDeclaredBy(record), obstacle);
  if (record.getDestructor() != nullptr && record.getDestructor()->isUserProvided())
    traits_[row] |= kIsGuard | kWrittenDestructor;
  const ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
  for (const CXXBaseSpecifier& specifier : record.bases()) {
    if (specifier.isVirtual()) continue;
    const QualType type = specifier.getType();
    const CXXRecordDecl& base = *RecordOf(type);
    const std::int64_t at = offset + layout.getBaseClassOffset(&base).getQuantity();
    const bool isOwner = IsLibraryClass(type, "Owner") && IsOutline();
    const bool isFlattened = base.isEmpty() || (!IsInStandardLibrary(base) && !IsInRuntime(base)) ||
                             (IsLibraryClass(type, "Behaviour") && IsOutline());
    if (!isFlattened && !isOwner) {
      if (!AddPart(row, "(base)", type, {})) return false;
      rows_[row].placements.back().offset = at;
      continue;
    }
    if (const Code name = NameOf(type); !name.Empty()) {
      const int described = isOwner ? Describe(type, name).value_or(0) : DescribeTarget(type, name);
      rows_[row].bases.push_back({described, at});
    }
    if (isFlattened && !(base.isEmpty() && IsInStandardLibrary(base)) && !AddMembers(row, base, at, false))
      return false;
  }
  return IsInRuntime(record) || llvm::all_of(record.fields(), [&](const FieldDecl* field) {
           const auto bits = static_cast<std::int64_t>(layout.getFieldOffset(field->getFieldIndex()));
           return AddField(row, *field, (offset * context_.getCharWidth()) + bits,
                           isWhole && !IsUnnamed(row));
         });
}

bool TypeDescriber::AddField(int row, const FieldDecl& field, std::int64_t bitOffset, bool isDirect) {
  const QualType type = field.getType();
  if (field.isUnnamedBitField() ||
      (IsOutline() && (field.isBitField() || type->isReferenceType() || type->isIncompleteType())))
    return true;
  if (field.isBitField() && context_.getTargetInfo().isBigEndian())
    return Refuse(TypeDeclaredBy(*field.getParent()), "has a bit-field, and the target is big-endian");
  const CXXRecordDecl* inner = RecordOf(type);
  if (field.isAnonymousStructOrUnion() && !inner->isUnion())
    return AddMembers(row, *inner, bitOffset / context_.getCharWidth(), false);
  Qualifiers dropped;
  const bool needsPath = isDirect && field.getAccess() == AS_public && field.getIdentifier() != nullptr &&
                         NameOf(context_.getUnqualifiedArrayType(type, dropped)).Empty();
  const Code path =
      needsPath ? TableTemplate("Plain", {Code(Form::MemberType, AliasOfSaved(row), Word(field.getName()))})
                : Code();
  if (!AddPart(row, field.getName().str(), type, path)) {
    problem = "in its field '" + field.getName().str() + "', " + problem;
    return false;
  }
  rows_[row].placements.back().offset = field.isBitField() ? bitOffset : bitOffset / context_.getCharWidth();
  if (field.isBitField()) {
    rows_[row].schema.parts.back().bits = std::min<std::uint64_t>(
        field.getBitWidth()->EvaluateKnownConstInt(context_).getZExtValue(), context_.getTypeSize(type));
  }
  if (!IsOutline() && field.hasInClassInitializer() && !type->isReferenceType()) AddDefault(row, field);
  return true;
}

void TypeDescriber::AddDefault(int row, const FieldDecl& field) {
  const Expr* initialiser = InitialiserOf(field);
  TypeSchema::Part& part = rows_[row].schema.parts.back();
  SavedType::Placement& placement = rows_[row].placements.back();
  if (initialiser == nullptr) return;
  const bool isNumber = rows_[part.type].maker == "Number" || rows_[part.type].maker == "Enum";
  const Code type =
      rows_[part.type].maker == "Enum" ? rows_[part.type].arguments.front() : AliasOfSaved(part.type);
  const std::optional<std::string> constant = isNumber ? ConstantOf(*initialiser, context_) : std::nullopt;
  std::optional<std::string> text = constant;
  if (!text && !IsUnnamed(part.type) && StandsAlone(*initialiser, context_))
    text = PrintDefaultArgument(*AsWritten(initialiser), context_);
  if (!text) return;
  part.hasDefault = true;
  const bool isDirect =
      !constant && field.getInClassInitStyle() == ICIS_ListInit && !field.getType()->isArrayType();
  const bool isCast = isNumber && !llvm::StringRef(*text).starts_with("{");
  placement.type = constant ? type : AliasOfSaved(part.type);
  placement.value =
      isCast ? Code(Form::Parenthesised, Code(Form::Cast, placement.type, Word(*text))) : Word(*text);
  if (isDirect || isCast) return;
  placement.type = TableTemplate("Whole", {placement.type});
  placement.value = Code(Form::Braced, placement.value);
}

bool TypeDescriber::FillClosure(int row, QualType type, const CXXRecordDecl& closure) {
  if (IsOutline() || !planning_->writtenCaptures.contains(&closure) || IsUnnamed(row))
    return Refuse(type, "is not written in this generator",
                  "write the lambda here, or keep what it captures");
  Make(row, "Closure", Kind::Record, "(closure)");
  for (const LambdaCapture* capture : planning_->writtenCaptures.lookup(&closure)) {
    const FieldDecl* field = *std::next(closure.field_begin(), capture - closure.captures_begin());
    const std::string name = capture->capturesThis() ? "this" : capture->getCapturedVar()->getNameAsString();
    const std::optional<EntityId> id =
        capture->capturesThis() ? planning_->self : planning_->Find(capture->getCapturedVar());
    Code path;
    if (id && NameOf(field->getType()).Empty() && capture->getCaptureKind() != LCK_StarThis) {
      const Code object(Form::RemoveReference, TypeOf(*id));
      path = field->getType()->isReferenceType() ? Code(Form::LvalueReference, object)
                                                 : TableTemplate("Plain", {object});
    }
    if (!AddPart(row, name, field->getType(), path)) {
      problem = "in its capture of '" + name + "', " + problem;
      return false;
    }
    rows_[row].arguments.push_back(AliasOfSaved(rows_[row].schema.parts.back().type));
  }
  return true;
}

}  // namespace mn::tool
