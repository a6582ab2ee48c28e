movenext_add_python_test(copies run_copies.py --count 300 --jobs 1)
