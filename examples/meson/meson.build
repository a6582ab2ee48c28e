# movenext under Meson. It stands in front of the compiler, as ccache does, and so sees each source's flags:
#
#     CXX="movenext compile -- g++" meson setup build --pkg-config-path PREFIX/lib/pkgconfig
project('countdown', 'cpp', default_options: ['cpp_std=c++17', 'warning_level=2'])

executable('countdown', 'main.cpp', cpp_args: '-DFROM=3', dependencies: dependency('movenext'))
