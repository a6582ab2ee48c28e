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
  using Hop = Gate::Hop;

  void WriteLines(const Steps& steps, unsigned indent);
  void WriteStep(const Step& step);
  void WriteInline(const Step& step);
  void WriteBlock(const Step& step);
  void WriteSuspend(const Step& step);
  void WriteStatement(const Step& step);
  Code CapturesOf(const Step& step) const;
  bool IsResolvedEarly(const Entity& entity) const;
  Code Constructed(const Step& step, const Code& captures) const;
  void WriteLabel(llvm::StringRef label, bool mayBeUnused = false);

  void WriteGate(const Gate& gate);
  void WriteDispatch(const Gate& gate);
  void WriteSwitch(const std::vector<std::string>& cases);
  const std::string& LabelOf(const Hop& hop) const;
  std::string CaseOf(const Hop& hop) const;

  CodeWriter& code_;
  Writer& writer_;
  const Plan& plan_;
};

}  // namespace mn::tool
