// A template is planned from its text, so what only an instantiation shows is refused.
#include <movenext/movenext.hpp>
#include <string>
#include <string_view>

template <class T, class U>
MN_GENERATOR mn::Enumerator<int> Converts(U source) {
  const T& converted = source;  // error: keeps a temporary alive
  co_yield 0;
  co_yield static_cast<int>(converted.size());
}

template <class Function>
MN_GENERATOR mn::Enumerator<std::string_view> Views(Function view) {
  co_yield view("becomes a string");  // error: outlives a suspension
}

template <class Elements>
MN_GENERATOR mn::Enumerator<int> Passes(Elements elements) {
  co_yield elements;  // error: ElementsOf
}

int shared = 0;
mn::Routine<int> Ask();
template <class Function>
MN_GENERATOR mn::Routine<> Calls(Function function) {
  function(shared, co_await Ask());  // error: await into a local
}

void Instantiate() {
  int cells[2] = {};
  auto a = Converts<std::string>("text");
  auto b = Views([](const std::string& text) { return std::string_view(text); });
  auto c = Passes(mn::ElementsOf(cells));
  auto d = Calls([](int, int) {});
}
