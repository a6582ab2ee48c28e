// Writes the statements of MoveNext().
#pragma once

#include "emit/code_writer.hpp"

namespace mn::tool {

class StepWriter {
 public:
  explicit StepWriter(CodeWriter& code);

  void Write(const Steps& steps);
  /// The `switch` at the top of MoveNext().
  void WriteEntry();

 private:
  /// Where a resume in states `first` to `last` goes next.
  struct Hop {
    int first = 0;
    int last = 0;
    llvm::StringRef label;
  };

  void WriteLines(const Steps& steps, unsigned indent);
  void WriteStep(const Step& step);
  void WriteInline(const Step& step);
  void WriteBlock(const Step& step);
  void WriteSuspend(const Step& step);
  void WriteStatement(const Step& step);
  Code CapturesFor(const Code& body) const;
  Code Constructed(const Step& step, const Code& captures) const;
  void WriteLabel(llvm::StringRef label, bool mayBeUnused = false);

  void WriteGate(const Gate& gate);
  void WriteDispatch(const Gate& gate);
  void WriteSwitch(const std::vector<std::string>& cases);
  void AppendHops(const Gate& gate, std::vector<Hop>& hops) const;
  static std::string CaseOf(const Hop& hop);

  CodeWriter& code_;
  Writer& writer_;
  const Plan& plan_;
};

}  // namespace mn::tool
