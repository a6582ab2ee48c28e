// The usual lazy adaptors, over numbers, strings and references.
#include <movenext/movenext.hpp>
#include <list>
#include <map>
#include <memory>
#include <vector>
#include "trace.hpp"

template <class Range, class Test>
MN_GENERATOR mn::Machine<typename Range::value_type> Where(const Range& range, Test test) {
  for (auto&& item : range) {
    if (test(item)) co_yield item;
  }
}

template <class Source, class Function>
MN_GENERATOR auto Select(Source source, Function function) -> mn::Machine<decltype(function(source.Current()))> {
  for (auto& item : source) co_yield function(std::move(item));
}

template <class A, class B>
MN_GENERATOR mn::Enumerator<std::pair<A, B>> Zip(mn::Enumerator<A> a, mn::Enumerator<B> b) {
  while (a.MoveNext() && b.MoveNext()) co_yield {a.Current(), b.Current()};
}

template <class T>
MN_GENERATOR mn::Enumerator<std::vector<T>> Chunks(mn::Enumerator<T> source, std::size_t size) {
  std::vector<T> chunk;
  for (T item : source) {
    chunk.push_back(item);
    if (chunk.size() == size) co_yield std::exchange(chunk, {});
  }
  if (!chunk.empty()) co_yield std::move(chunk);
}

template <class T>
struct Tree {
  T value;
  std::unique_ptr<Tree> left, right;

  MN_GENERATOR mn::Enumerator<const T&> Walk() const {
    if (left) co_yield mn::ElementsOf(left->Walk());
    co_yield value;
    if (right) co_yield mn::ElementsOf(right->Walk());
  }
};

template <class Map>
MN_GENERATOR mn::Enumerable<std::string> Lines(Map map) {
  for (const auto& [key, value] : map) co_yield key + "=" + std::to_string(value);
  for (auto position = map.rbegin(); position != map.rend(); ++position) co_yield position->first;
  for (const auto& word : {map.begin()->first, std::string("end")}) co_yield word;
  co_yield std::string(3, 'x') + "y";
  co_yield "literal";
}

template <class T>
MN_GENERATOR mn::Enumerator<T> Steps(T from, T to) {
  for (T value = from; value < to; value += T(1)) co_yield value * 2;
  co_yield T();
  co_yield 7;
}

int main() {
  const std::list<std::string> words{"a", "long enough to need the heap", "cc"};
  const auto isLong = [](const std::string& word) { return word.size() > 1; };
  for (const std::string& word : Select(Where(words, isLong), [](std::string word) { return word + "!"; })) {
    std::puts(word.c_str());
  }
  for (const auto& [n, real] : Zip(Steps(1, 3), Steps(0.5, 9.0))) std::printf("%d %g\n", n, real);
  for (const auto& chunk : Chunks(Steps(0, 3), 2)) std::printf("%zu from %d\n", chunk.size(), chunk.front());
  Tree<std::string> tree{"root", nullptr, nullptr};
  tree.left.reset(new Tree<std::string>{"left", nullptr, nullptr});
  for (const std::string& name : tree.Walk()) std::puts(name.c_str());
  for (const std::string& line : Lines(std::map<std::string, int>{{"a", 1}, {"b", 2}})) std::puts(line.c_str());
}
