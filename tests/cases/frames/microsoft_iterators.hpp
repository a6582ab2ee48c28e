// The shapes of the iterators of Microsoft's library, at each _ITERATOR_DEBUG_LEVEL. Define LEVEL first.
#pragma once
#include <iterator>

namespace std {

struct _Iterator_base12 {
  _Iterator_base12() = default;
  _Iterator_base12(const _Iterator_base12& other) noexcept : _Myproxy(other._Myproxy) {}
  _Iterator_base12& operator=(const _Iterator_base12&) = default;
#if LEVEL == 2
  ~_Iterator_base12() {}
#endif
  void* _Myproxy = nullptr;
  _Iterator_base12* _Mynextiter = nullptr;
};
struct _Iterator_base0 {};
using _Iterator_base = conditional_t<LEVEL == 0, _Iterator_base0, _Iterator_base12>;

// Stands for _Vector_val, _Deque_val and their kin, which are the iterators' only arguments.
template <class Container> struct _Val { using Whole = Container; };

template <class Val> struct _Vector_const_iterator : _Iterator_base {
  using iterator_category = random_access_iterator_tag;
  using value_type = typename Val::Whole::value_type;
  using pointer = const value_type*;
  const value_type& operator*() const { return *_Ptr; }
  void operator++() { ++_Ptr; }
  bool operator!=(const _Vector_const_iterator& other) const { return _Ptr != other._Ptr; }
  ptrdiff_t operator-(const _Vector_const_iterator& other) const { return _Ptr - other._Ptr; }
  value_type* _Ptr = nullptr;
};

template <class Val> struct _Vector_iterator : _Vector_const_iterator<Val> {
  using pointer = typename Val::Whole::value_type*;
  auto& operator*() const { return *this->_Ptr; }
};

// It has the proxy at every level.
template <class Val> struct _Deque_const_iterator : _Iterator_base12 {
  using iterator_category = random_access_iterator_tag;
  using value_type = typename Val::Whole::value_type;
  const value_type& operator*() const { return static_cast<value_type*>(_Myproxy)[_Myoff]; }
  size_t _Myoff = 0;
};
// Its real name, _Deque_iterator, is taken in libstdc++.
template <class Val> struct _Deque_mutable_iterator : _Deque_const_iterator<Val> {};

template <class T, size_t kSize> struct _Array_iterator {
  using iterator_category = random_access_iterator_tag;
  using pointer = T*;
  T& operator*() const { return _Ptr[_Idx]; }
  T* _Ptr = nullptr;
  size_t _Idx = 0;
};

template <class Val> struct _List_unchecked_iterator {
  using iterator_category = bidirectional_iterator_tag;
  using value_type = typename Val::Whole::value_type;
  const value_type& operator*() const;
  void* _Ptr = nullptr;
};

template <class Val> struct _Flist_iterator : _List_unchecked_iterator<Val> {};

template <class Container> _Vector_iterator<_Val<Container>> _At(Container& container, size_t index) {
  _Vector_iterator<_Val<Container>> iterator;
  iterator._Ptr = container.data() + index;
  return iterator;
}

template <class Container> _Deque_mutable_iterator<_Val<Container>> _InDeque(Container& container) {
  _Deque_mutable_iterator<_Val<Container>> iterator;
  iterator._Myproxy = &container.front();
  return iterator;
}

}  // namespace std
