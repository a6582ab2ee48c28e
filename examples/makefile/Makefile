# movenext without CMake. Run `make PREFIX=/where/movenext/is/installed`.
PREFIX ?= /usr/local
CXXFLAGS ?= -O2 -Wall -Wextra
FLAGS = -std=c++17 -I$(PREFIX)/include $(CPPFLAGS) $(CXXFLAGS)

SOURCES = main.cpp
LOWERED = $(SOURCES:%.cpp=build/%.lowered.cpp)
OBJECTS = $(SOURCES:%.cpp=build/%.o)

build/primes: $(OBJECTS)
	$(CXX) $(LDFLAGS) $^ -L$(PREFIX)/lib -lmovenext -o $@

# The tool and the compiler take the same flags. The depfile names every header, and the tool.
$(LOWERED): build/%.lowered.cpp: %.cpp
	@mkdir -p $(@D)
	$(PREFIX)/bin/movenext $< -o $@ --depfile $@.d -- $(FLAGS)

$(OBJECTS): build/%.o: build/%.lowered.cpp
	$(CXX) $(FLAGS) -c $< -o $@

.PHONY: clean
clean:
	rm -rf build

-include $(LOWERED:=.d)
