# The test only runs each operation, at a small size, and checks its result.
movenext_add_test(growth OWN_MAIN SOURCES main.cpp scheduling.cpp copying.cpp ARGS 20)
