movenext_add_test(enumerators SOURCES enumerator_test.cpp OPTIONS -O0)
movenext_add_test(enumerators_native FLAVOUR native SOURCES enumerator_test.cpp)
