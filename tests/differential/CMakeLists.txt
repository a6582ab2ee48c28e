movenext_add_python_test(differential run_differential.py --count 150 --jobs 1)
