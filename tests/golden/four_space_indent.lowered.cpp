#include <movenext/movenext.hpp>

mn::Enumerator<int> Wide()
{
    struct Wide_Machine {
        int state = 0;
        int current;
        int n;

        bool MoveNext() {
            switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
            state = -1;
            for (n = 0; n < 2; n++)
            {
                current = n;
                state = 1;
                return true;
            resume_1:
                state = -1;
            }
            state = -2;
            return false;
        }

        static constexpr auto FrameTable() {
            namespace table = mn::detail::table;
            MN_DETAIL_BEGIN_OFFSETS
            return table::Frame<2, 2, 0>{
                "Wide", "four_space_indent.cpp", {4, 7}, {
                    table::Local("n", "int", MN_DETAIL_FIELD(Wide_Machine, n), 1, 1),
                    table::Current("int", MN_DETAIL_FIELD(Wide_Machine, current)),
                }};
            MN_DETAIL_END_OFFSETS
        }
    };
    return {std::in_place, [] { return Wide_Machine{}; }};
}
