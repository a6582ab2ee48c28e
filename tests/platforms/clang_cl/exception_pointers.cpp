// What std::exception_ptr calls under Microsoft's ABI, since Wine 8's own crashes on 64-bit targets. As on
// Windows, an exception is copied when it is caught for keeping, and again each time that it is thrown.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

namespace {

// The compiler's tables. Their links are offsets from the start of the module.
struct ThrowInfo {
  std::int32_t attributes, destructor, unused, catchables;
};
struct Catchable {
  std::int32_t properties, type, displacements[3], size, copyConstructor;
};
struct ExceptionRecord {
  std::uintptr_t header[4], magic;
  const void* object;
  const ThrowInfo* info;
};

}  // namespace

void* ModuleOf(const void* address, void** module) asm("RtlPcToFileHeader");
void** BeingHandled() asm("__current_exception");
[[noreturn]] void Throw(void* object, const void* info) asm("_CxxThrowException");

namespace {

class Kept {
 public:
  Kept(const void* object, const ThrowInfo* info) : info_(info) {
    ModuleOf(info, &module_);
    type_ = At<Catchable>(At<std::int32_t>(info->catchables)[1]);
    object_ = std::malloc(type_->size);
    Copy(object_, object);
  }
  Kept(const Kept&) = delete;
  Kept& operator=(const Kept&) = delete;
  ~Kept() {
    if (info_->destructor != 0) At<void(void*)>(info_->destructor)(object_);
    std::free(object_);
  }

  /// The handler runs on top of this call's stack.
  [[noreturn]] void Rethrow() const {
    void* const copy = __builtin_alloca(type_->size);
    Copy(copy, object_);
    Throw(copy, info_);
  }

 private:
  template <class T>
  T* At(std::int32_t offset) const {
    return reinterpret_cast<T*>(static_cast<char*>(module_) + offset);
  }

  void Copy(void* to, const void* from) const {
    if (type_->copyConstructor == 0) {
      std::memcpy(to, from, type_->size);
    } else {
      At<void(void*, const void*, int isMostDerived)>(type_->copyConstructor)(to, from, 1);
    }
  }

  const ThrowInfo* info_;
  void* module_ = nullptr;
  const Catchable* type_;
  void* object_;
};

using Pointer = std::shared_ptr<Kept>;

Pointer& At(const void* pointer) { return *static_cast<Pointer*>(const_cast<void*>(pointer)); }

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
void __ExceptionPtrCreate(void* to) { ::new (to) Pointer(); }
void __ExceptionPtrCopy(void* to, const void* from) { ::new (to) Pointer(At(from)); }
void __ExceptionPtrDestroy(void* pointer) { At(pointer).~Pointer(); }
void __ExceptionPtrAssign(void* to, const void* from) { At(to) = At(from); }
void __ExceptionPtrSwap(void* left, void* right) { At(left).swap(At(right)); }
bool __ExceptionPtrCompare(const void* left, const void* right) { return At(left) == At(right); }
bool __ExceptionPtrToBool(const void* pointer) { return At(pointer) != nullptr; }
[[noreturn]] void __ExceptionPtrRethrow(const void* pointer) { At(pointer)->Rethrow(); }

void __ExceptionPtrCopyException(void* to, const void* object, const void* info) {
  At(to) = std::make_shared<Kept>(object, static_cast<const ThrowInfo*>(info));
}

void __ExceptionPtrCurrentException(void* to) {
  if (const auto* const record = static_cast<ExceptionRecord*>(*BeingHandled()))
    __ExceptionPtrCopyException(to, record->object, record->info);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
