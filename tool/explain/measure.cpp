#include "explain/measure.hpp"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/ADT/MapVector.h"

namespace mn::tool {
namespace {

/// Looks in the anonymous unions and the base class too.
const clang::FieldDecl* FindFrameField(const clang::CXXRecordDecl& frame, llvm::StringRef name) {
  std::vector<const clang::CXXRecordDecl*> parts;
  for (const clang::FieldDecl* field : frame.fields()) {
    if (field->getName() == name) return field;
    if (field->isAnonymousStructOrUnion()) parts.push_back(field->getType()->getAsCXXRecordDecl());
  }
  for (const clang::CXXBaseSpecifier& base : frame.bases())
    parts.push_back(base.getType()->getAsCXXRecordDecl());
  for (const clang::CXXRecordDecl* part : parts) {
    if (const clang::FieldDecl* field = part != nullptr ? FindFrameField(*part, name) : nullptr) return field;
  }
  return nullptr;
}

/// T for a field that is a Slot<T> or the like.
clang::QualType StoredTypeOf(const clang::FieldDecl& field) {
  clang::QualType type = field.getType();
  if (const auto* storage = type->getAs<clang::TemplateSpecializationType>()) {
    const llvm::StringRef name = storage->getTemplateName().getAsTemplateDecl()->getName();
    if (name == "Slot" || name == "MaybeSlot") type = storage->template_arguments().front().getAsType();
  }
  // The class's own aliases would tell the reader nothing.
  return type->isDependentType() ? type : type.getCanonicalType();
}

/// The caller holds a Machine by value, so its size is what `sizeof` gives the caller.
const clang::CXXRecordDecl& HolderOf(const clang::CXXRecordDecl& frame) {
  const clang::CXXRecordDecl* result = frame.isLocalClass()->getReturnType()->getAsCXXRecordDecl();
  return result != nullptr && result->getName() == "MachineOf" ? *result : frame;
}

void MeasureFrame(const clang::CXXRecordDecl& frame, GeneratorSummary& generator) {
  const clang::ASTContext& context = frame.getASTContext();
  const bool hasLayout = !frame.isDependentContext();
  if (hasLayout) generator.frameSize = context.getASTRecordLayout(&HolderOf(frame)).getSize().getQuantity();
  if (hasLayout && frame.getInstantiatedFromMemberClass() != nullptr) {
    llvm::raw_string_ostream name(generator.instantiation);
    frame.isLocalClass()->getNameForDiagnostic(name, context.getPrintingPolicy(), true);
  }
  for (FieldSummary& summary : generator.fields) {
    const clang::FieldDecl* field = FindFrameField(frame, summary.member);
    if (field == nullptr) continue;
    const clang::QualType type = field->getType();
    if (summary.type.empty()) summary.type = StoredTypeOf(*field).getAsString(context.getPrintingPolicy());
    if (!hasLayout) continue;
    // The size of a reference is that of its referent.
    summary.size =
        context.getTypeSizeInChars(type->isReferenceType() ? context.VoidPtrTy : type).getQuantity();
  }
}

bool IsFrameOf(const clang::CXXRecordDecl& frame, const GeneratorSummary& generator) {
  const clang::SourceManager& sources = frame.getASTContext().getSourceManager();
  return frame.getName() == generator.className &&
         llvm::any_of(frame.methods(), [&](const clang::CXXMethodDecl* method) {
           return method->getNameAsString() == "MoveNext" &&
                  sources.getPresumedLineNumber(method->getLocation()) == generator.bodyLine;
         });
}

class FrameMeasurer : public clang::ASTConsumer {
 public:
  explicit FrameMeasurer(std::vector<GeneratorSummary>& generators) : generators_(generators) {}

  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
    if (record == nullptr || record->isLocalClass() == nullptr) return;
    const clang::CXXRecordDecl*& known = localClasses_[record->getLocation()];
    if (known == nullptr || (known->isDependentContext() && !record->isDependentContext())) known = record;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (context.getDiagnostics().hasErrorOccurred()) return;
    // Generators that share a name and a line come in the same order as their classes.
    for (GeneratorSummary& generator : generators_) {
      const auto frame =
          llvm::find_if(localClasses_, [&](const auto& each) { return IsFrameOf(*each.second, generator); });
      if (frame == localClasses_.end()) continue;
      MeasureFrame(*frame->second, generator);
      localClasses_.erase(frame);
    }
  }

 private:
  std::vector<GeneratorSummary>& generators_;
  /// By location, which an instantiation shares with its pattern.
  llvm::MapVector<clang::SourceLocation, const clang::CXXRecordDecl*> localClasses_;
};

class MeasuringAction : public clang::ASTFrontendAction {
 public:
  explicit MeasuringAction(std::vector<GeneratorSummary>& generators) : generators_(generators) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*input*/) override {
    return std::make_unique<FrameMeasurer>(generators_);
  }

  std::vector<GeneratorSummary>& generators_;
};

}  // namespace

std::unique_ptr<clang::FrontendAction> MakeMeasuringAction(std::vector<GeneratorSummary>& generators) {
  return std::make_unique<MeasuringAction>(generators);
}

}  // namespace mn::tool
