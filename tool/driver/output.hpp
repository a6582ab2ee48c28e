// Writes and removes the files of a run, and keeps them off the user's own.
#pragma once

#include <string>

#include "driver/mirror.hpp"
#include "driver/unit.hpp"

namespace mn::tool {

class Output {
 public:
  /// `depfile` may be empty. Throws WrongCall if either could not be written or is the input.
  Output(std::string source, std::string depfile, const std::string& input);

  /// Throws WrongCall if it would replace a file of `unit`.
  void Write(const Unit& unit, const Mirror& mirror, const std::string& dependencies) const;

  /// Removes what this run or an earlier one wrote, unless it is a file of `unit`.
  void Remove(const Unit& unit) const;

  /// Whether the file that is there now was lowered from `input`. After a wrong call no other may be removed:
  /// the arguments may have been swapped.
  static bool WasLoweredFrom(const std::string& source, const std::string& input);

 private:
  const SourceFile* FindFileAtRisk(const Unit& unit) const;
  void WriteHeaders(const Mirror& mirror) const;

  std::string source_;
  std::string depfile_;
};

}  // namespace mn::tool
