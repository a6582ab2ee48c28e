#pragma once

#include <cstdio>
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <string>

struct Village {
  mn::Signal wolfKilled;
};

inline void Say(const std::string& line) { std::printf("day %.0f: %s\n", mn::Time().time, line.c_str()); }

mn::Routine<> Quest(Village& village, std::string giver);
