// Each local and each wait that a save could not put back exactly.
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <any>
#include <fstream>
#include <future>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

struct Shape { virtual ~Shape() = default; };
struct Buffer { Buffer(); Buffer(const Buffer&); };
struct Noisy { ~Noisy(); };
struct Crate { int size; std::shared_ptr<int> contents; };
union Either { int whole; float real; };
inline auto MakeTest() { return [] { return true; }; }
void Use(const void*);

MN_GENERATOR MN_SAVEABLE mn::Routine<> Locals() {
  std::unique_ptr<Shape> shape;  // error: 'shape' cannot be saved, and is live at the suspension on line 33: .*polymorphic
  Buffer buffer;  // error: hand-written copying.*SavedAs
  Crate crate{};  // error: in its field 'contents'
  Either either{};  // error: union
  std::any any;  // error: can hold anything
  std::ifstream file;  // error: 'file'
  void* cookie = nullptr;  // error: does not say what object
  std::map<int*, int> byAddress;  // error: addresses or handles for keys
  std::vector<Noisy> noises;  // error: destructor of its own
  auto test = MakeTest();  // error: not written in this generator
  std::unordered_map<int, int> table;
  auto place = table.begin();  // error: order a save does not keep
  co_yield nullptr;
  Use(&either), Use(cookie), Use(&test), Use(&place);
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Waits(std::future<int>& future, mn::Completion<int>& job) {
  co_await future;  // error: this wait cannot be saved: .*future
  co_await mn::WithTimeout(job, 1);  // error: this wait cannot be saved: .*Completion
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Points(mn::Routine<int> (*ask)()) {
  MN_POINT("twice") co_yield nullptr;
  MN_POINT("twice") co_yield nullptr;  // error: name of its own
  MN_POINT("none") Use(nullptr);  // error: one suspension
  MN_POINT("two") for (int i = 0; i < co_await ask(); i++) co_yield nullptr;  // error: one suspension
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Statics() {
  static const std::vector<int> waves{4, 5};  // error: a load would skip its initialiser
  co_yield nullptr;
  Use(&waves);
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> EndedInTime() {
  { std::ifstream file; }
  co_yield nullptr;
}
