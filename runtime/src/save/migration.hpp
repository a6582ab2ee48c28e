// What stands behind a SavedFrame.
#pragma once

#include "value_reader.hpp"

namespace mn::detail::save {

class Migration {
 public:
  /// The reader is at the frame's first value, and is left there.
  Migration(ValueReader& reader, const Point& saved);

  void Run(const LoadOptions& options);
  /// Builds what was set for that local. False if nothing was, or it does not fit.
  bool Supply(std::string_view name, const Type& type, char* at);

  const Point& saved;
  Overrides overrides;

 private:
  friend class mn::SavedFrame;

  /// Its form, with `in` at its value. Null if there is none.
  const Form* Find(std::string_view name, Decoder& in) const;
  std::string Fetch(std::string_view name, const TypeRow& row, const TypeRow& element, void* at);

  ValueReader& reader_;
  Decoder values_;
  std::vector<Supplied> supplied_;  // In the order of the overrides' names.
};

}  // namespace mn::detail::save
