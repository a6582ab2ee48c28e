# 32-bit x86, on a 64-bit Linux. The kernel's headers serve both widths.
set(CMAKE_CXX_FLAGS_INIT "-m32 -msse2 -mfpmath=sse -idirafter/usr/include/x86_64-linux-gnu")
