#include "driver/save_commands.hpp"

#include <fmt/core.h>

#include "driver/encoding.hpp"
#include "driver/failure.hpp"
#include "driver/files.hpp"
#include "driver/input.hpp"
#include "driver/passes.hpp"
#include "driver/paths.hpp"
#include "driver/scan.hpp"
#include "saves/dump.hpp"
#include "saves/schema_check.hpp"

namespace mn::tool {
namespace {

Schema ReadSchema(const std::string& path) {
  const std::string saved = ReadWholeFile(path);
  llvm::StringRef text = saved;
  text.consume_front(kUtf8ByteOrderMark);
  llvm::Expected<Schema> schema = ParseSchema(text);
  if (!schema)
    throw WrongCall(fmt::format("'{}' is not a schema: {}", path, llvm::toString(schema.takeError())));
  return std::move(*schema);
}

int ReportFault(const std::string& message) {
  llvm::errs() << "movenext: error: " << message << '\n';
  return kExitSourceError;
}

}  // namespace

int Dump(const CommandLine& line) {
  const std::string problem = DumpSave(ReadWholeFile(line.inputs.front()), llvm::outs());
  return problem.empty() ? 0 : ReportFault(fmt::format("cannot read '{}': {}", line.inputs.front(), problem));
}

int WriteSchema(const CommandLine& line, const Installation& installation) {
  Schema schema;
  std::map<std::string, std::pair<std::string, unsigned>> places;
  for (std::size_t index = 0; index < line.inputs.size(); index++) {
    const CompileCommand command = FindCompileCommand(line, index);
    ReadInput(command.input);
    const Frontend frontend(command, installation, AskCompilerForParseFlags(command, installation));
    Scan scan = ScanForGenerators(frontend);
    std::vector<GeneratorSummary> summaries;
    if (scan.verdict != ScanVerdict::HoldsNone)
      summaries = ParseAndLower(frontend, {true, true}, scan.unit, ForcedGenerators::Lower);
    if (llvm::any_of(scan.unit.files,
                     [&](const SourceFile& file) { return IsSameFile(file.path, line.output); }))
      throw WrongCall(fmt::format("the schema would replace the source '{}'", line.output));
    for (const GeneratorSummary& summary : summaries) {
      if (!summary.schema) continue;
      const std::string signature = summary.schema->name + summary.schema->parameters;
      const std::string file = AbsolutePath(summary.file, command.directory);
      const auto& [firstFile, firstLine] = places.try_emplace(signature, file, summary.line).first->second;
      if (firstLine != summary.line || !IsSameFile(firstFile, file)) {
        return ReportFault(
            fmt::format("{}:{} and {}:{} would both be saved as '{}'; tell them apart with MN_SAVEABLE_AS",
                        firstFile, firstLine, file, summary.line, signature));
      }
      schema.emplace(signature, *summary.schema);
    }
  }
  WriteAtomically(line.output, FormatSchema(schema));
  return 0;
}

int CheckSchema(const CommandLine& line) {
  const Schema shipped = ReadSchema(line.inputs.front());
  const std::vector<std::string> faults = CheckSchemas(shipped, ReadSchema(line.inputs.back()));
  for (const std::string& fault : faults) llvm::outs() << fault << '\n';
  return faults.empty() ? 0 : kExitSourceError;
}

}  // namespace mn::tool
