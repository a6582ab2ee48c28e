// Prints frames and their values by the tables of the save itself.
#pragma once

#include "llvm/Support/JSON.h"
#include "save/file.hpp"

namespace mn::tool {

namespace stored = detail::save;

/// Each call reads one item. After a failure of `in` they print placeholders.
class ValueDumper {
 public:
  ValueDumper(stored::File& opened, llvm::raw_ostream& stream)
      : file(opened), in(opened.in), out(stream, 2) {}

  /// A null, a bool, a number or a text.
  void Scalar();
  void Scalar(llvm::StringRef key) {
    Under(key, [this] { Scalar(); });
  }
  void Path();
  void Value(const stored::Form& form);
  void Frame();

  void Under(llvm::StringRef key, llvm::function_ref<void()> write);
  /// As an array.
  void Repeat(std::size_t count, llvm::function_ref<void()> write);
  void Name(llvm::StringRef key);
  /// False, with nothing read, unless the item is null.
  bool Null();

  stored::File& file;
  stored::Decoder& in;
  llvm::json::OStream out;

 private:
  void Compound(const stored::Form& form);
  void Enumerator(const stored::Form& form);
  void List(const stored::Form& form);
  void Number(const stored::AnyNumber& number);

  unsigned depth_ = 0;
};

}  // namespace mn::tool
