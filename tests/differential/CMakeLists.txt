movenext_add_python_test(differential run_differential.py --count 400 --jobs 1)
