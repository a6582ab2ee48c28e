#include "driver/driver.hpp"

#include "clang/Basic/Version.h"
#include "clang/Frontend/FrontendAction.h"
#include "driver/command_line.hpp"
#include "driver/depfile.hpp"
#include "driver/failure.hpp"
#include "driver/files.hpp"
#include "driver/input.hpp"
#include "driver/launcher.hpp"
#include "driver/output.hpp"
#include "driver/passes.hpp"
#include "driver/raw_source.hpp"
#include "driver/save_commands.hpp"
#include "driver/scan.hpp"
#include "explain/measure.hpp"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/raw_ostream.h"

namespace mn::tool {
namespace {

// The stages recurse as deeply as the source nests. Only the pages that are touched cost memory.
constexpr unsigned kStackBytes = 512U << 20U;

Frontend MakeFrontend(const CommandLine& line, const Installation& installation) {
  const CompileCommand command = FindCompileCommand(line);
  return {command, installation,
          line.commandFiles.empty() ? SelectParseFlags(command)
                                    : AskCompilerForParseFlags(command, installation)};
}

std::string DependenciesOf(const CommandLine& line, const Unit& unit, const Installation& installation) {
  if (line.depfile.empty()) return "";
  // Names are relative to where Clang ran, which with a database is not where the build tool is.
  const bool hasDatabase = !line.buildDirectory.empty();
  std::vector<std::string> paths;
  paths.reserve(unit.files.size() + 1);
  for (const SourceFile& file : unit.files)
    paths.push_back(hasDatabase || file.isSystem ? file.path : file.name);
  paths.push_back(installation.executable);
  return FormatDepfile(line.output, paths);
}

void Lower(const CommandLine& line, const Installation& installation) {
  const Output output(line.output, line.depfile, line.inputs.front());
  Unit unit;
  try {
    const bool holdsMark = PlainlyHoldsMark(ReadInput(line.inputs.front()));
    const Frontend frontend = MakeFrontend(line, installation);
    Scan scan = holdsMark ? Scan{ScanVerdict::MayHoldGenerator, {}} : ScanForGenerators(frontend);
    unit = std::move(scan.unit);
    // The scan is silent, so its errors too are left for the parse to print.
    if (scan.verdict != ScanVerdict::HoldsNone)
      ParseAndLower(frontend, {line.lineDirectives, false, line.requiresCopyable}, unit,
                    ForcedGenerators::Refuse);
    if (scan.verdict == ScanVerdict::HoldsNone && scan.usesGenerators) ParseAndCheck(frontend);
    output.Write(unit, MirrorUnit(unit, frontend.Command(), line.output, line.lineDirectives),
                 DependenciesOf(line, unit, installation));
  } catch (const WrongCall&) {
    if (Output::WasLoweredFrom(line.output, line.inputs.front())) output.Remove(unit);
    throw;
  } catch (...) {
    output.Remove(unit);
    throw;
  }
}

void Explain(const CommandLine& line, const Installation& installation) {
  ReadInput(line.inputs.front());
  Unit unit;
  const Frontend frontend = MakeFrontend(line, installation);
  std::vector<GeneratorSummary> summaries =
      ParseAndLower(frontend, {true, true}, unit, ForcedGenerators::Lower);
  FileOverlay lowered;
  for (const SourceFile& file : unit.files) {
    if (file.isLowered) lowered[file.name] = file.text;
  }
  if (!summaries.empty() && !frontend.Run(MakeMeasuringAction(summaries), lowered, nullptr))
    throw SourceError();
  WriteAtomically("-", FormatExplanation(summaries, line.format));
}

int Dispatch(const char* programName, const CommandLine& line) {
  switch (line.mode) {
    case Mode::Help: llvm::outs() << HelpText(); break;
    case Mode::Version:
      llvm::outs() << "movenext " MOVENEXT_VERSION " (Clang " CLANG_VERSION_STRING ")\n";
      break;
    case Mode::Lower: Lower(line, FindInstallation(programName)); break;
    case Mode::Explain: Explain(line, FindInstallation(programName)); break;
    case Mode::Compile: return LowerAndCompile(line, FindInstallation(programName));
    case Mode::Dump: return Dump(line);
    case Mode::Schema: return WriteSchema(line, FindInstallation(programName));
    case Mode::CheckSchema: return CheckSchema(line);
  }
  return 0;
}

}  // namespace

int RunTool(const char* programName, const std::vector<std::string>& arguments) {
  CommandLine line;
  int status = kExitCrash;
  const auto run = [&] {
    try {
      line = ParseCommandLine(arguments);
      status = Dispatch(programName, line);
    } catch (const SourceError& error) {
      llvm::errs() << error.what();
      status = kExitSourceError;
    } catch (const WrongCall& error) {
      llvm::errs() << "movenext: error: " << error.what() << '\n';
      status = kExitWrongCall;
    } catch (const std::exception& error) {
      llvm::errs() << "movenext: internal error: " << error.what() << '\n';
    }
  };
  llvm::setBugReportMsg("movenext: internal error; please report it with the source and this trace\n");
  llvm::CrashRecoveryContext::Enable();
  llvm::CrashRecoveryContext recovery;
  recovery.DumpStackAndCleanupOnFailure = true;
  if (!recovery.RunSafelyOnThread(run, kStackBytes) && line.mode == Mode::Lower && !line.inputs.empty() &&
      Output::WasLoweredFrom(line.output, line.inputs.front())) {
    Output(line.output, line.depfile, line.inputs.front()).Remove({});
  }
  return status;
}

}  // namespace mn::tool
