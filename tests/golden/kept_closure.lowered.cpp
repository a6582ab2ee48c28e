#include <movenext/movenext.hpp>

mn::Enumerator<int> Scaled(int by) {
  struct closure_factory {
    auto operator()(int& by) const {
      return [by](int n) { return n * by; };
    }
  };
  using closure_type = mn::detail::Made<closure_factory>;
  struct Scaled_Machine {
    int by_;
    int state = 0;
    int current{};
    mn::detail::Slot<closure_type> scale_{};

    bool MoveNext() {
      auto& by = by_;
      auto& scale = *scale_;
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        default: return false;
      }
      state = -1;
      ::new (scale_.Raw()) closure_type(closure_factory()(by));
      current = scale(1);
      state = 1;
      return true;
    resume_1:
      state = -1;
      current = scale(2);
      state = 2;
      return true;
    resume_2:
      state = -1;
      state = -2;
      return false;
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Scaled", "kept_closure.cpp", {3, 5, 6});
        layout.Local("scale", &Scaled_Machine::scale_, 1, 2);
        layout.Parameter("by", &Scaled_Machine::by_);
      };
    }
  };
  return {std::in_place, [&] { return Scaled_Machine{by}; }};
}
