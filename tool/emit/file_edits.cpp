#include "emit/file_edits.hpp"

#include "clang/Lex/Preprocessor.h"
#include "emit/emit.hpp"

namespace mn::tool {
using namespace clang;

namespace {

struct Replacement {
  TokenRange tokens;
  const Plan* plan = nullptr;
  /// Without a plan: what stands in place of the tokens, or before them if they are kept.
  std::string text;
  bool keepsTokens = false;
};

/// Replacements that touch one macro call must be written together, with that macro expanded.
struct Cluster {
  TokenRange tokens;
  std::vector<Replacement> replacements;
};

struct Call {
  FileID file;
  unsigned begin = 0;
  unsigned end = 0;
};

/// The outermost macro call that `mark` came from, which is usually the mark itself.
Call CallOf(const Mark& mark, const TokenStream& tokens) {
  const SourceManager& sources = tokens.Sources();
  const CharSourceRange range = sources.getExpansionRange(mark.location);
  const auto [file, begin] = sources.getDecomposedLoc(range.getBegin());
  const unsigned length =
      Lexer::MeasureTokenLength(range.getEnd(), sources, tokens.Preprocessor().getLangOpts());
  return {file, begin, sources.getFileOffset(range.getEnd()) + length};
}

std::optional<TokenIndex> TokenFromSameCall(const Mark& mark, const TokenStream& tokens) {
  const SourceManager& sources = tokens.Sources();
  for (const TokenIndex token : {mark.next, mark.next - 1}) {
    const SourceLocation location = tokens[token].location;
    if (location.isMacroID() && sources.getExpansionLoc(location) == sources.getExpansionLoc(mark.location))
      return token;
  }
  return std::nullopt;
}

/// The same, but the mark may also be written among the call's arguments.
std::optional<TokenIndex> TokenFromCallAround(const Mark& mark, const TokenStream& tokens) {
  const Call written = CallOf(mark, tokens);
  for (const TokenIndex token : {mark.next, mark.next - 1}) {
    const Origin call = tokens.OriginOf(token);
    if (call.file == written.file && call.begin <= written.begin && written.end <= call.end) return token;
  }
  return std::nullopt;
}

std::vector<Cluster> ClustersOf(const Changes& changes, const TokenStream& tokens) {
  std::vector<Replacement> replacements;
  for (const Plan& plan : changes.plans) {
    replacements.push_back({plan.body, &plan, "", false});
    for (const auto& [token, id] : plan.parameterNames) {
      replacements.push_back({{token, token}, nullptr, " " + plan.entities[id].label, true});
    }
  }
  for (const TokenRange result : changes.machineResults)
    replacements.push_back({result, nullptr, "auto", false});
  for (const Mark& mark : changes.erasedMarks) {
    if (const auto token = TokenFromSameCall(mark, tokens))
      replacements.push_back({{*token, *token}, nullptr, "", true});
  }
  // A mark leaves no token, so it would be lost if the macro that it came from were expanded.
  for (const Mark& mark : changes.keptMarks) {
    const std::optional<TokenIndex> token = TokenFromCallAround(mark, tokens);
    if (!token) continue;
    replacements.push_back({{*token, *token}, nullptr, "", true});
    replacements.push_back({{mark.next, mark.next}, nullptr, " MN_GENERATOR ", true});
  }
  llvm::stable_sort(replacements, [](const Replacement& a, const Replacement& b) {
    return a.tokens.first < b.tokens.first;
  });

  std::vector<Cluster> clusters;
  for (const Replacement& replacement : replacements) {
    if (clusters.empty() || replacement.tokens.first > clusters.back().tokens.last) {
      clusters.push_back({tokens.OriginOf(replacement.tokens.first).tokens, {}});
    }
    Cluster& cluster = clusters.back();
    if (replacement.tokens.last > cluster.tokens.last)
      cluster.tokens.last = tokens.OriginOf(replacement.tokens.last).tokens.last;
    const bool onlyExpands = replacement.keepsTokens && replacement.text.empty();
    if (!onlyExpands) cluster.replacements.push_back(replacement);
  }
  return clusters;
}

FileEdit WriteCluster(const Cluster& cluster, const TokenStream& tokens, bool lineDirectives) {
  std::vector<TokenIndex> resumedLoops;
  for (const Replacement& replacement : cluster.replacements) {
    if (replacement.plan != nullptr) llvm::append_range(resumedLoops, replacement.plan->resumedLoops);
  }
  const Region region(tokens, cluster.tokens, resumedLoops);
  const SourceManager& sources = tokens.Sources();
  const auto positionAt = [&](unsigned offset) {
    const PresumedLoc presumed = sources.getPresumedLoc(sources.getComposedLoc(region.File(), offset));
    return Position{presumed.getFilename(), presumed.getLine()};
  };
  Writer writer(lineDirectives ? std::optional(positionAt(region.Begin())) : std::nullopt, 0,
                region.LineEnd());
  SourceCopier copier(tokens, region, writer);
  writer.SetIndent(copier.IndentOf(cluster.tokens.first));

  TokenIndex next = cluster.tokens.first;
  const auto copyUpTo = [&](TokenIndex end) {
    if (next >= end) return;
    if (next != cluster.tokens.first) copier.CopyGap(next);
    copier.Copy({next, end - 1}, [](TokenIndex /*token*/) { return std::optional<std::string>(); });
  };
  for (const Replacement& replacement : cluster.replacements) {
    copyUpTo(replacement.tokens.first);
    if (replacement.tokens.first != cluster.tokens.first) copier.CopyGap(replacement.tokens.first);
    if (replacement.plan != nullptr) WriteFunctionBody(*replacement.plan, tokens, copier, writer);
    writer.Text(replacement.text);
    next = replacement.keepsTokens ? replacement.tokens.first : replacement.tokens.last + 1;
  }
  copyUpTo(cluster.tokens.last + 1);
  copier.FlushDirectives(cluster.tokens.last);

  // Each `__COUNTER__` has been replaced by its value, and what follows must still count on from there.
  for (std::size_t use = 0; use < region.CounterUses(); use++) {
    writer.Directives(("#if __COUNTER__" + region.LineEnd() + "#endif").str());
  }
  writer.At(positionAt(region.End() - 1));
  return {region.File(),
          region.Begin(),
          region.End(),
          std::move(writer).Finish(),
          lineDirectives ? positionAt(region.Begin()).line : 0,
          lineDirectives ? positionAt(region.End() - 1).line : 0};
}

FileEdit Erase(const Call& call, const TokenStream& tokens) {
  const llvm::StringRef text = tokens.Sources().getBufferData(call.file);
  std::string lineEnds;
  llvm::copy_if(text.slice(call.begin, call.end), std::back_inserter(lineEnds), isVerticalWhitespace);
  const bool followsSpace = call.begin == 0 || isWhitespace(text[call.begin - 1]);
  const std::size_t blanks =
      followsSpace ? text.substr(call.end).take_while(isHorizontalWhitespace).size() : 0;
  return {call.file, call.begin, static_cast<unsigned>(call.end + blanks), lineEnds};
}

}  // namespace

std::vector<FileEdit> EmitEdits(const Changes& changes, const TokenStream& tokens, bool lineDirectives) {
  std::vector<FileEdit> edits;
  for (const Cluster& cluster : ClustersOf(changes, tokens))
    edits.push_back(WriteCluster(cluster, tokens, lineDirectives));
  for (const Mark& mark : changes.erasedMarks) {
    if (!TokenFromSameCall(mark, tokens)) edits.push_back(Erase(CallOf(mark, tokens), tokens));
  }

  // A mark inside another edit has gone with it.
  llvm::stable_sort(edits, [](const FileEdit& a, const FileEdit& b) {
    return std::tie(a.file, a.begin) < std::tie(b.file, b.begin);
  });
  std::vector<FileEdit> separate;
  for (FileEdit& edit : edits) {
    const bool isInside =
        !separate.empty() && separate.back().file == edit.file && edit.begin < separate.back().end;
    if (!isInside) separate.push_back(std::move(edit));
  }
  return separate;
}

}  // namespace mn::tool
