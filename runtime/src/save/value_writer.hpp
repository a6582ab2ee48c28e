// Writes frames and the values in them. After a refusal it writes on, but what it has written means nothing.
#pragma once

#include "../frames/literals.hpp"
#include "file.hpp"
#include "locator.hpp"

namespace mn::detail::save {

/// What only a scheduler can tell. Each of these gives why not, or null if it wrote the value.
class Surroundings {
 public:
  virtual const char* WriteHandle(Encoder& out, const Handle& handle, const Type& type);
  virtual const char* WritePause(Encoder& out, const ScopedPause& pause);
  virtual const char* WriteOwner(Encoder& out, const AnyOwner& owner);
  /// False unless it is an owner's own event.
  virtual bool WriteOwnedEvent(Encoder& /*out*/, const void* /*event*/) { return false; }
  virtual std::vector<RootFrame> ListFrames() = 0;

 protected:
  ~Surroundings() = default;
};

class ValueWriter {
 public:
  ValueWriter(const Catalog& catalog, const NamedObjects& names, Surroundings& surroundings);

  void WriteRootFrame(Encoder& out, const RootFrame& root);
  /// Each of the frames of an Enumerator or a Machine, as a root. Gives how many there are.
  std::size_t WriteGenerator(Encoder& out, const Type& type, const void* generator);
  /// For one that cannot lead into a frame.
  void WriteApart(Encoder& out, const Type& type, const void* object);
  void WriteAddress(Encoder& out, const Type& target, const void* address);
  void WritePath(Encoder& out, const Path& path);

  /// Only the first counts. It is said of the local at hand.
  void Refuse(std::string_view reason);
  void RefuseFrame(const Shape& shape, const void* block);
  void Blame(std::string_view function, std::string_view local) {
    function_ = function;
    local_ = local;
  }
  std::string_view BlamedFunction() const { return function_; }
  const std::string& Problem() const { return problem_; }

  FileWriter file;
  Locator locator;

 private:
  void WriteFrame(Encoder& out, FrameAt frame);
  template <class Visit>
  std::size_t ForEachFrame(const Type& type, const void* object, Visit visit);
  void WriteValue(Encoder& out, const Type& type, const char* object);
  void WriteCompound(Encoder& out, const Type& type, const char* object);
  void WriteRecord(Encoder& out, const Type& type, const char* object);
  void WriteList(Encoder& out, const Type& type, const char* object);
  void WriteHashed(Encoder& out, const Type& type, const char* object);
  void WriteConverted(Encoder& out, const Type& type, const char* object);

  // In address_writer.cpp.
  void WritePointer(Encoder& out, const Type& type, const char* address);
  bool MayBeEnd(const Type& type) const {
    return type.Is() == Layout::Pointer && habits_ != nullptr && habits_->walksPointers;
  }
  bool LocatePointer(const Type& type, const char* address);
  void WriteFunction(Encoder& out, const Type& type, const char* address);
  void WriteIterator(Encoder& out, const Type& type, const char* object);
  void WriteView(Encoder& out, const Type& type, const char* object);
  void WriteFound(Encoder& out);

  const Catalog& catalog_;
  Surroundings& surroundings_;
  StaticMemory constants_;
  std::vector<std::size_t> numbers_;  // For each stop, 1 more than its number in the file.
  Path path_;
  unsigned depth_ = 0;
  std::size_t spareRoom_ = 0;
  bool isApart_ = false;
  const FunctionRow* habits_ = nullptr;  // Of the frame at hand.

  // Most coroutines lead to the same few objects.
  struct Recent {
    const char* address = nullptr;
    TypeId id = nullptr;
    std::string bytes;
  };
  std::array<Recent, 16> recent_;

  std::string_view function_;
  std::string_view local_;
  std::string problem_;
};

}  // namespace mn::detail::save
