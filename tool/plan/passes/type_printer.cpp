#include "plan/passes/type_printer.hpp"

#include "analysis/types.hpp"
#include "clang/AST/DeclTemplate.h"
#include "clang_compat.hpp"
#include "llvm/ADT/StringExtras.h"

namespace mn::tool {
using namespace clang;

TypePrinter::TypePrinter(Planning& planning, Names names)
    : context_(planning.Ast()), planning_(&planning), names_(names) {
  for (const Entity& entity : planning.plan.entities) {
    if (entity.declaration != nullptr) labels_.insert(entity.label);
  }
}

std::optional<SpelledType> TypePrinter::Print(QualType type) {
  if (type.isNull()) return std::nullopt;
  if (const auto known = printed_.find(type); known != printed_.end()) return known->second;
  const Result result = PrintQualified(type);
  return printed_[type] = result;
}

TypePrinter::Result TypePrinter::PrintQualified(QualType type) {
  const Qualifiers qualifiers = type.getLocalQualifiers();
  if (qualifiers.hasNonFastQualifiers()) return std::nullopt;
  Result result = PrintUnqualified(*type.getTypePtr());
  if (!result || type->isReferenceType() || !(qualifiers.hasConst() || qualifiers.hasVolatile()))
    return result;
  const char* words = !qualifiers.hasVolatile() ? "const"
                      : qualifiers.hasConst()   ? "const volatile"
                                                : "volatile";
  const bool holdsPointers = ElementOf(type)->isPointerType() || ElementOf(type)->isMemberPointerType();
  if (!holdsPointers) return SpelledType{Spaced(Word(words), result->code), result->needsWrapping};
  return PrintWith(type.getLocalUnqualifiedType(), Code(Form::Spaced, Code(), Word(words)));
}

TypePrinter::Result TypePrinter::PrintWith(QualType type, const Code& suffix) {
  const Result inner = Print(type);
  if (!inner) return std::nullopt;
  if (!inner->needsWrapping && !type->isReferenceType()) return SpelledType{inner->code + suffix};
  return SpelledType{Code(Form::Identity, inner->code) + suffix};
}

TypePrinter::Result TypePrinter::PrintUnqualified(const Type& type) {
  if (const auto* alias = dyn_cast<TypedefType>(&type)) return PrintAlias(*alias);
  if (const auto* written = dyn_cast<TemplateSpecializationType>(&type); written && !written->isTypeAlias()) {
    const TemplateDecl* pattern = written->getTemplateName().getAsTemplateDecl();
    // The pattern of a member template does not say which instantiation it is a member of.
    if (pattern != nullptr && pattern->getDeclContext()->getRedeclContext()->isFileContext()) {
      if (Result result = PrintSpecialisation(pattern, written->template_arguments())) return result;
    }
  }
  if (const QualType plainer = type.getLocallyUnqualifiedSingleStepDesugaredType();
      plainer != QualType(&type, 0)) {
    return Print(plainer);
  }

  if (const auto* builtin = dyn_cast<BuiltinType>(&type)) {
    if (builtin->isDependentType() || builtin->isPlaceholderType()) return std::nullopt;
    if (builtin->isNullPtrType()) return SpelledType{Code(Form::Decltype, Word("nullptr"))};
    return SpelledType{Word(builtin->getName(context_.getPrintingPolicy()))};
  }
  if (const auto* pointer = dyn_cast<PointerType>(&type))
    return PrintWith(pointer->getPointeeType(), Word("*"));
  if (const auto* reference = dyn_cast<ReferenceType>(&type)) {
    return PrintWith(reference->getPointeeType(), Word(isa<LValueReferenceType>(type) ? "&" : "&&"));
  }
  if (const auto* member = dyn_cast<MemberPointerType>(&type)) {
    const Result owner = Print(OwnerOf(*member));
    if (!owner) return std::nullopt;
    return PrintWith(member->getPointeeType(), Code(Form::MemberPointer, owner->code));
  }
  if (const auto* array = dyn_cast<ConstantArrayType>(&type)) return PrintArray(*array);
  if (const auto* function = dyn_cast<FunctionProtoType>(&type)) return PrintFunction(*function);
  if (const auto* tag = dyn_cast<TagType>(&type)) return PrintTag(*tag->getDecl());
  if (const auto* parameter = dyn_cast<TemplateTypeParmType>(&type)) {
    const TemplateTypeParmDecl* declaration = parameter->getDecl();
    // Another declaration of the template may give the same name to another parameter.
    if (declaration == nullptr || planning_ == nullptr ||
        !planning_->names.IsOwnTemplateParameter(*declaration))
      return std::nullopt;
    return SpelledType{Word(declaration->getName())};
  }
  return std::nullopt;
}

TypePrinter::Result TypePrinter::PrintAlias(const TypedefType& alias) {
  const TypedefNameDecl& declaration = *alias.getDecl();
  const DeclContext* context = declaration.getDeclContext()->getRedeclContext();
  if (Result named = context->isFileContext() ? PrintName(declaration) : std::nullopt) return named;
  if (Result plainer = Print(alias.desugar())) return plainer;
  return context->isRecord() ? PrintName(declaration) : std::nullopt;
}

TypePrinter::Result TypePrinter::PrintTag(const TagDecl& tag) {
  if (const std::optional<EntityId> local = LocalFor(tag)) {
    const Entity& entity = (*planning_)[*local];
    if (entity.role == Role::Closure) return SpelledType{TypeOf(*local)};
    if (!entity.label.empty() && tag.getTypedefNameForAnonDecl() == nullptr)
      return SpelledType{NameOf(*local)};
  }
  if (const TypedefNameDecl* alias = tag.getTypedefNameForAnonDecl()) {
    const std::optional<EntityId> local = LocalFor(*alias);
    return local ? SpelledType{NameOf(*local)} : PrintName(*alias);
  }
  const auto* specialisation = dyn_cast<ClassTemplateSpecializationDecl>(&tag);
  if (specialisation == nullptr) return tag.isDependentContext() ? std::nullopt : PrintName(tag);

  return PrintSpecialisation(specialisation->getSpecializedTemplate(), NeededArgumentsOf(*specialisation));
}

TypePrinter::Result TypePrinter::PrintArray(const ConstantArrayType& array) {
  std::string bounds;
  QualType element(&array, 0);
  while (const ConstantArrayType* level = context_.getAsConstantArrayType(element)) {
    bounds += "[" + std::to_string(level->getSize().getZExtValue()) + "]";
    element = level->getElementType();
  }
  const Result result = PrintWith(element, Word(bounds));
  return result ? Result({result->code, true}) : std::nullopt;
}

TypePrinter::Result TypePrinter::PrintFunction(const FunctionProtoType& function) {
  if (function.isDependentType() || function.getCallConv() != CC_C) return std::nullopt;
  std::vector<Code> parameters;
  for (const QualType parameter : function.param_types()) {
    const Result printed = Print(parameter);
    if (!printed) return std::nullopt;
    parameters.push_back(printed->code);
  }
  if (function.isVariadic()) parameters.emplace_back(Word("..."));
  const RefQualifierKind reference = function.getRefQualifier();
  const bool isNoexcept = !isUnresolvedExceptionSpec(function.getExceptionSpecType()) && function.isNothrow();
  Code suffix(Form::Parenthesised, Code(Form::List, parameters));
  for (const char* word :
       {function.isConst() ? "const" : "", function.isVolatile() ? "volatile" : "",
        reference == RQ_LValue ? "&" : "", reference == RQ_RValue ? "&&" : "", isNoexcept ? "noexcept" : ""})
    suffix = Spaced(suffix, Word(word));
  const Result result = PrintWith(function.getReturnType(), suffix);
  return result ? Result({result->code, true}) : std::nullopt;
}

TypePrinter::Result TypePrinter::PrintSpecialisation(const TemplateDecl* pattern,
                                                     llvm::ArrayRef<TemplateArgument> arguments) {
  if (!isa<ClassTemplateDecl>(pattern) || (IsInLibrary(pattern) && pattern->getName() == "Machine"))
    return {};
  const Result name = PrintName(*pattern);
  std::vector<Code> list;
  if (!name || !AppendArguments(arguments, list)) return std::nullopt;
  return SpelledType{Code(Form::Specialised, name->code, Code(Form::List, list))};
}

bool TypePrinter::AppendArguments(llvm::ArrayRef<TemplateArgument> arguments, std::vector<Code>& list) {
  return llvm::all_of(arguments, [&](const TemplateArgument& argument) {
    if (argument.getKind() == TemplateArgument::Pack) return AppendArguments(argument.pack_elements(), list);
    const std::optional<Code> printed = PrintArgument(argument);
    if (printed) list.push_back(*printed);
    return printed.has_value();
  });
}

std::optional<Code> TypePrinter::PrintArgument(const TemplateArgument& argument) {
  Result result;
  if (argument.getKind() == TemplateArgument::Type) {
    result = Print(argument.getAsType());
  } else if (argument.getKind() == TemplateArgument::Template) {
    const auto* pattern = dyn_cast_or_null<ClassTemplateDecl>(argument.getAsTemplate().getAsTemplateDecl());
    if (pattern != nullptr) result = PrintName(*pattern);
  } else if (argument.getKind() == TemplateArgument::Integral) {
    const QualType type = argument.getIntegralType();
    const llvm::APSInt value = argument.getAsIntegral();
    if (type->isBooleanType()) return Word(value.isZero() ? "false" : "true");
    if (value.getBitWidth() > 64 || (value.isSigned() && value.isMinSignedValue())) return std::nullopt;
    const std::string digits = llvm::toString(value, 10);
    // A parameter declared `auto` takes its type from the literal.
    if (context_.hasSameType(type, context_.IntTy)) return Word(digits);
    if (context_.hasSameType(type, context_.UnsignedIntTy)) return Word(digits + "U");
    if (context_.hasSameType(type, context_.UnsignedLongTy)) return Word(digits + "UL");
    result = Print(type);
    if (result) return Code(Form::Cast, result->code, Word(digits + (value.isSigned() ? "" : "U")));
  }
  return result ? std::optional(result->code) : std::nullopt;
}

bool TypePrinter::IsAccessible(const NamedDecl& declaration) const {
  return declaration.getAccess() == AS_public || declaration.getAccess() == AS_none ||
         (names_ != Names::Global && declaration.getDeclContext()->Encloses(&planning_->Function()));
}

TypePrinter::Result TypePrinter::PrintName(const NamedDecl& declaration) {
  if (declaration.getIdentifier() == nullptr || !IsAccessible(declaration)) return std::nullopt;
  const llvm::StringRef name = declaration.getName();
  const bool isReserved =
      name.starts_with("__") || (name.size() > 1 && name[0] == '_' && llvm::isUpper(name[1]));
  const bool isInternal = name == "detail" && IsInLibrary(&declaration);
  if ((isReserved || isInternal) && names_ == Names::Portable) return std::nullopt;

  const DeclContext* context = declaration.getDeclContext()->getRedeclContext();
  if (names_ == Names::Global &&
      (context->isFunctionOrMethod() || declaration.getIdentifier()->hasMacroDefinition()))
    return std::nullopt;
  // An object or function of the same name hides a class, as `stat` does.
  if (!context->isFunctionOrMethod() &&
      llvm::any_of(context->lookup(declaration.getDeclName()), llvm::IsaPred<ValueDecl>)) {
    return std::nullopt;
  }
  for (const NamespaceDecl* space = nullptr;
       (space = dyn_cast<NamespaceDecl>(context)) && (space->isInline() || space->isAnonymousNamespace());) {
    context = context->getParent()->getRedeclContext();
  }

  if (context->isTranslationUnit()) {
    const bool isHidden = names_ == Names::Global || labels_.contains(name) ||
                          planning_->names.IsDeclaredInEnclosingScope(name);
    if (!isHidden) planning_->names.Reserve(name);
    return SpelledType{isHidden ? Code(Form::Qualified, Code(), Word(name)) : Word(name)};
  }
  if (context->isFunctionOrMethod()) {
    const bool isVisible = context != &planning_->Function() && context->Encloses(&planning_->Function());
    if (!isVisible || labels_.contains(name)) return std::nullopt;
    planning_->names.Reserve(name);
    return SpelledType{Word(name)};
  }
  Result owner;
  if (const auto* space = dyn_cast<NamespaceDecl>(context)) owner = PrintName(*space);
  if (const auto* tag = dyn_cast<TagDecl>(context); tag && !tag->isDependentContext()) owner = PrintTag(*tag);
  return owner ? Result({Code(Form::Qualified, owner->code, Word(name))}) : std::nullopt;
}

}  // namespace mn::tool
