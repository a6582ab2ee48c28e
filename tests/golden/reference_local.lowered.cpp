#include <movenext/movenext.hpp>

int& Score();
mn::Enumerator<int> Scores() {
  struct Scores_Machine {
    int state = 0;
    int current;
    mn::detail::Slot<int&> score_;

    bool MoveNext() {
      switch (state) { case 0: break; case 1: case 2: goto enter_score; default: return false; }
      state = -1;
      {
        score_.Bind(Score());
      enter_score:
        auto& score = *score_;
        if (state > 0) switch (state) { case 1: goto resume_1; default: goto resume_2; }
        current = score;
        state = 1;
        return true;
      resume_1:
        state = -1;
        current = ++score;
        state = 2;
        return true;
      resume_2:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 2, 0>{
        "Scores", "reference_local.cpp", {4, 6, 7}, {
          table::Local("score", "int &", MN_DETAIL_FIELD(Scores_Machine, score_), 1, 2),
          table::Current("int", MN_DETAIL_FIELD(Scores_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [] { return Scores_Machine{}; }};
}
