// Makes the rows of the types that a save reads and builds, or only points into. What cannot be built again
// exactly, from its parts alone, is refused.
#pragma once

#include <map>

#include "plan/passes/type_printer.hpp"
#include "plan/save_facts.hpp"

namespace mn::tool {

class TypeDescriber {
 public:
  /// With no `planning`, it describes outlines, and never refuses.
  TypeDescriber(clang::Sema& sema, Planning* planning, SavedTypes& rows);

  /// `path` names `type` by what holds it, and may be empty. Nothing if it cannot be saved.
  std::optional<int> Describe(clang::QualType type, const Code& path);
  /// For a type that is only pointed at.
  int DescribeTarget(clang::QualType type, const Code& path);
  /// For an event whose values are saved.
  std::optional<int> DescribeAwaitedEvent(clang::QualType type, const Code& path);

  // For what generated code keeps.
  std::optional<int> DescribeMaybe(clang::QualType type, const Code& path);
  std::optional<int> DescribeCursor(clang::QualType range, llvm::ArrayRef<clang::QualType> iterators,
                                    const Code& path);
  std::optional<int> DescribeElements(clang::QualType source, bool delegates,
                                      llvm::ArrayRef<clang::QualType> iterators, const Code& path);

  /// Whether a program could tell if an object of that row were never destroyed.
  bool IsGuard(int row) const { return Holds(row, kIsGuard); }
  /// Empty if it has no name here.
  Code NameOf(clang::QualType type);

  /// Why the last call gave nothing, and what to do.
  std::string problem;
  bool keepsCapacity = false;
  std::vector<clang::QualType> targets;

 private:
  using Traits = unsigned;
  static constexpr Traits kIsGuard = 1;
  static constexpr Traits kWrittenDestructor = 2;
  static constexpr Traits kImmovable = 4;  ///< It must be built where it will stay.
  static constexpr Traits kTied = 8;       ///< To frames or to a scheduler.
  static constexpr Traits kAddress = 16;
  static constexpr Traits kOnHeap = 32;

  enum class Use { Whole, Target, AwaitedEvent };
  using Kind = stored::Form::Kind;

  // In type_describer.cpp.
  bool IsOutline() const { return planning_ == nullptr; }
  int AddRow(const Code& alias);
  void Make(int row, llvm::StringRef maker, Kind kind, std::string name, Traits traits = 0);
  bool AddPart(int row, std::string name, clang::QualType type, const Code& path);
  bool AddArguments(int row, clang::QualType type, llvm::ArrayRef<const char*> names);
  bool Holds(int row, Traits wanted) const;
  bool IsUnnamed(int row) const;
  /// Returns false.
  bool Refuse(clang::QualType type, llvm::StringRef cause, llvm::StringRef remedy = "");
  std::string StoredName(clang::QualType type) const;
  bool Fill(int row, clang::QualType type);
  bool FillConverted(int row, clang::QualType type, clang::QualType stored);
  bool FillNumber(int row, clang::QualType type);
  bool FillArray(int row, clang::QualType element, std::uint64_t count);
  bool FillPointer(int row, llvm::StringRef maker, Kind kind, clang::QualType target, const Code& path);
  clang::QualType StoredTypeOf(clang::QualType type);

  // In class_describer.cpp.
  bool FillClass(int row, clang::QualType type, const clang::CXXRecordDecl& record);
  bool AddMembers(int row, const clang::CXXRecordDecl& record, std::int64_t offset, bool isWhole);
  bool AddField(int row, const clang::FieldDecl& field, std::int64_t bitOffset, bool isDirect);
  void AddDefault(int row, const clang::FieldDecl& field);
  bool FillClosure(int row, clang::QualType type, const clang::CXXRecordDecl& closure);

  // In library_describer.cpp. These two give nothing for a class that they do not know.
  std::optional<bool> FillStandard(int row, clang::QualType type, const clang::CXXRecordDecl& record);
  std::optional<bool> FillLibrary(int row, clang::QualType type, const clang::CXXRecordDecl& record);
  bool FillContainer(int row, clang::QualType type, const clang::CXXRecordDecl& record);
  bool FillChoice(int row, clang::QualType type, const clang::CXXRecordDecl& record);
  bool FillIterator(int row, clang::QualType type, const clang::CXXRecordDecl& record);
  bool FillGroup(int row, clang::QualType type);

  clang::Sema& sema_;
  clang::ASTContext& context_;
  Planning* planning_;
  TypePrinter printer_;
  SavedTypes& rows_;
  std::vector<Traits> traits_;
  std::map<std::pair<const clang::Type*, Use>, int> known_;
};

/// `table::name<arguments>`, with a number first if one is given.
Code PartPath(llvm::StringRef name, int row, std::optional<std::size_t> index = std::nullopt);

/// What an iterator whose elements are side by side leads to; null for any other type.
clang::QualType ContiguousTargetOf(clang::QualType iterator);

/// The branches of a group's type, or the one list of them.
struct GroupShape {
  std::string name;
  llvm::SmallVector<clang::QualType, 4> branches;
  bool isList = false;
};
std::optional<GroupShape> ShapeOfGroup(clang::QualType type);

}  // namespace mn::tool
