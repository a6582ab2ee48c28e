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
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 3, 0>{
        "Scaled", "kept_closure.cpp", {3, 5, 6}, {
          table::Local<
            table::Closure<closure_type, 4, 0>
          >("scale", "(lambda)", MN_DETAIL_FIELD(Scaled_Machine, scale_), 1, 2),
          table::Parameter("by", "int", MN_DETAIL_FIELD(Scaled_Machine, by_)),
          table::Current("int", MN_DETAIL_FIELD(Scaled_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Scaled_Machine{by}; }};
}
