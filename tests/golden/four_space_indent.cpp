#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<int> Wide()
{
    for (int n = 0; n < 2; n++)
    {
        co_yield n;
    }
}
