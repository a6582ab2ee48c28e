#include "movenext/detail/save/calls.hpp"

#include "scheduler_reader.hpp"
#include "scheduler_writer.hpp"
#include "scratch.hpp"
#include "sums.hpp"

namespace mn::detail::save {
namespace {

Outcome RefusedIf(std::string problem) {
  return {problem.empty() ? Outcome::Kind::Done : Outcome::Kind::Refused, std::move(problem)};
}

Outcome Checked(const std::string& problem, const std::vector<std::byte>& bytes) {
  return RefusedIf(bytes.size() > kLargestFile ? "cannot save: it would be larger than the limit of 1 GiB"
                                               : problem);
}

std::string_view ViewOf(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.first), bytes.size}; }

std::optional<Outcome> RefuseTime(const Core& core, std::string_view verb) {
  if (&core.Runtime() != &kThisRuntime) return Outcome{Outcome::Kind::WrongTime, kOtherRuntime};
  if (!core.IsInFrame() && !core.IsRunningUserCode()) return std::nullopt;
  return Outcome{Outcome::Kind::WrongTime, Text("a scheduler can be ", verb, " only between frames")};
}

/// A save of one generator has it as coroutine 0.
class LoneGenerator final : public Surroundings, public Destination {
 public:
  std::vector<RootFrame> ListFrames() override {
    std::vector<RootFrame> roots;
    roots.reserve(frames.size());
    for (const FrameAt& frame : frames) roots.push_back({0, roots.size(), frame});
    return roots;
  }
  std::optional<FrameAt> FrameNumbered(std::uint64_t coroutine, std::uint64_t number) override {
    return coroutine == 0 && number < frames.size() ? std::optional(frames[static_cast<std::size_t>(number)])
                                                    : std::nullopt;
  }

  std::vector<FrameAt> frames;
};

}  // namespace

Outcome SaveScheduler(Core& core, const Names& names, const Failures& failures,
                      std::vector<std::byte>& bytes) {
  if (std::optional<Outcome> refusal = RefuseTime(core, "saved")) return *refusal;
  const Core::Frozen frozen(core);
  return Checked(SchedulerWriter(core, names, failures).Write(bytes), bytes);
}

Outcome LoadScheduler(Core& core, Bytes bytes, const Names& names, const LoadOptions& options,
                      const Failures& failures, LoadReport& report) {
  if (std::optional<Outcome> refusal = RefuseTime(core, "loaded")) return *refusal;
  File file;
  if (std::string problem = file.Open(ViewOf(bytes)); !problem.empty()) return RefusedIf(std::move(problem));
  if (file.IsOfGenerator()) return RefusedIf("the save is of one generator, and not of a scheduler");
  const std::shared_ptr<const Catalog> catalog = Catalog::Get();
  const NamedObjects named(names, *catalog);
  std::vector<Index> gone;
  {
    const Core::Frozen frozen(core);
    Staged staged(*catalog);
    SchedulerReader reader(core, named, file, options, failures, staged);
    if (std::string problem = reader.Read(report); !problem.empty()) return RefusedIf(std::move(problem));
    reader.LoadedLiterals().Keep();
    gone = Install(core, staged);
  }
  Settle(core, gone);
  return {};
}

Outcome SaveGenerator(const TypeRow& row, const void* generator, const Names& names,
                      std::vector<std::byte>& bytes) {
  const std::shared_ptr<const Catalog> catalog = Catalog::Get();
  const NamedObjects named(names, *catalog);
  const Type type = TypeFrom(row);
  LoneGenerator lone;
  for (auto frame = FrameIn(*catalog, type, generator); frame && frame->stop;
       frame = DelegateOf(*catalog, *frame))
    lone.frames.push_back(*frame);
  ValueWriter writer(*catalog, named, lone);
  writer.Blame("the generator", "");
  Encoder frames;
  const std::size_t count = writer.WriteGenerator(frames, type, generator);
  if (writer.Problem().empty()) bytes = writer.file.Finish({{"generator", count, frames}});
  return Checked(writer.Problem(), bytes);
}

Outcome LoadGenerator(const TypeRow& row, void* at, Bytes bytes, const Names& names,
                      const LoadOptions& options) {
  File file;
  if (std::string problem = file.Open(ViewOf(bytes)); !problem.empty()) return RefusedIf(std::move(problem));
  if (!file.IsOfGenerator()) return RefusedIf("the save is of a scheduler, and not of one generator");
  const std::shared_ptr<const Catalog> catalog = Catalog::Get();
  const NamedObjects named(names, *catalog);
  std::deque<Type> types{TypeFrom(row)};
  CompleteTypes(types);
  LoneGenerator lone;
  const Quiet quiet;
  ValueReader reader(*catalog, named, file, options, lone);
  std::memset(at, 0, row.size);
  if (reader.ReadFrames(types.front(), file.Enter("generator"), at, &lone.frames)) {
    Unless undo([&] { Discard(*catalog, types.front(), at); });
    const auto link = [&](const ValueReader::Unfinished& local) { return reader.Link(local); };
    if (file.in.Require(file.in.Left() == 0) &&
        std::all_of(reader.unfinished.begin(), reader.unfinished.end(), link)) {
      reader.literals.Keep();
      undo.Keep();
      return {};
    }
  }
  return RefusedIf(file.in.HasFailed() ? std::string(kDamaged) : Text("cannot load ", reader.TakeProblem()));
}

std::uint64_t HashOf(Bytes bytes) { return Hash64(ViewOf(bytes)); }

}  // namespace mn::detail::save
