// Builds frames and the values in them, apart from any scheduler. A call that gives false has built nothing:
// then either the file is damaged, or Problem() says why this build cannot take the value.
//
// An address in a frame is not known until all frames are built. Until Link, such a pointer points at its own
// path in the file.
#pragma once

#include "../frames/literals.hpp"
#include "matching.hpp"
#include "movenext/load_options.hpp"
#include "resolver.hpp"

namespace mn::detail::save {

/// What only the reader of a scheduler can do. Those that build give false if they do not.
class Destination {
 public:
  virtual bool StageHandle(void* /*at*/, const Type& /*type*/) { return false; }
  virtual bool StagePause(void* /*at*/) { return false; }
  virtual bool BuildOwner(void* /*at*/) { return false; }
  /// `in` is at the owner's number.
  virtual void* OwnedEvent(Decoder& /*in*/, const Type& /*event*/) { return nullptr; }
  /// Nothing if there is none.
  virtual std::optional<FrameAt> FrameNumbered(std::uint64_t coroutine, std::uint64_t number) = 0;

 protected:
  ~Destination() = default;
};

class ValueReader {
 public:
  /// A local that has a pointer to link, or a handle to bind.
  struct Unfinished {
    const Stop* stop;
    std::size_t field;
    char* block;
  };

  ValueReader(const Catalog& catalog, const NamedObjects& names, File& file, const LoadOptions& options,
              Destination& destination);

  /// `holder` is of Kind::Frames, or null for any routine. A Machine's frame is built at `at`.
  bool ReadFrame(const Type* holder, void* at, FrameAt& frame);
  /// The `count` frames of an object of Kind::Frames.
  bool ReadFrames(const Type& type, std::size_t count, void* at, std::vector<FrameAt>* frames = nullptr);
  /// For one that cannot lead into a frame.
  bool ReadApart(const Form& saved, const Type& type, void* at);
  bool Link(const Unfinished& local);
  /// The object that the path at `in` leads to, or null.
  char* ReadAddress(Decoder& in, const Type& target, bool changesIt = false, Spot* found = nullptr);

  /// Returns false. It is said of the local at hand.
  bool Refuse(std::string_view reason);
  void Blame(const Point* point, std::string_view local) {
    point_ = point;
    local_ = local;
  }
  /// Gives it and forgets it.
  std::string TakeProblem() { return std::exchange(problem_, {}); }

  const Catalog& catalog;
  File& file;
  Resolver resolver;
  Literals literals;
  std::vector<Unfinished> unfinished;

 private:
  friend class Migration;

  static constexpr const char* kDoesNotFit = "has a value that does not fit its type in this build";

  /// A crowd of coroutines mostly points at the same few things.
  struct Recent {
    const Type* type = nullptr;
    std::string_view path;
    const char* address = nullptr;
  };

  // In frame_reader.cpp.
  const Function* FunctionFor(const Point& saved);
  static bool Fits(const Type* holder, const Function& function);
  bool BuildFrame(const Point& saved, const Resumption& resumption, Migration* migration, const Type* holder,
                  void* at, FrameAt& frame);
  bool ReadFields(const Point& saved, const Resumption& resumption, Migration* migration, FrameAt frame);

  /// Most values are numbers that need no converting.
  MN_DETAIL_INLINE bool Read(const Conversion& conversion, char* at) {
    const auto& type = static_cast<const Type&>(*conversion.now);
    if (type.most != 0 && in_.Is(Major::Unsigned)) {
      const std::uint64_t value = in_.Unsigned();
      return value <= type.most ? StoreWhole(at, type.row.size, value) : Refuse(kDoesNotFit);
    }
    return (type.Is() == Layout::Real && in_.TakeReal(type.row.size, at)) || ReadAny(conversion, type, at);
  }

  // In value_reader.cpp.
  bool ReadAny(const Conversion& conversion, const Type& type, char* at);
  bool ReadCompound(const Conversion& conversion, const Type& type, char* at);
  bool Renumber(const Conversion& conversion, AnyNumber& number);
  bool ReadRecord(const Conversion& conversion, const Type& type, char* at);
  bool ReadArray(const Conversion& conversion, const Type& type, char* at);
  bool ReadContainer(const Conversion& conversion, const Type& type, char* at);
  bool ReadChoice(const Conversion& conversion, const Type& type, char* at);
  bool ReadConverted(const Conversion& conversion, const Type& type, char* at);

  // In address_reader.cpp.
  bool ReadPointer(const Type& type, char* at);
  bool Aim(Decoder& in, const Type& type, char* at);
  bool AimIterator(Decoder& in, const Type& type, char* at);
  bool AimFunction(Decoder& in, const Type& type, char* at);
  std::optional<Spot> Follow(Decoder& in);
  bool LinkObject(const Type& type, char* object);

  Decoder& in_ = file.in;
  const LoadOptions& options_;
  Destination& destination_;
  Matcher matcher_;
  std::vector<std::optional<Resumption>> resumptions_;  // For each of the file's points.
  std::map<KeyOf, std::deque<Type>> migrated_;          // The types that only `migrate` asks for.
  Recent recent_;
  unsigned depth_ = 0;
  bool isApart_ = false;
  std::size_t postponed_ = 0;  // Grows with each pointer and handle that is left for later.
  std::size_t promised_ = 0;   // The elements that containers have been sized for.
  std::size_t spareRoom_ = 0;

  const Point* point_ = nullptr;
  std::string_view local_;
  std::string problem_;
};

}  // namespace mn::detail::save
