# Runs PROGRAM, which may be a list of words, and compares what it prints with the file EXPECTED.
execute_process(COMMAND ${PROGRAM} --fast OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ "${EXPECTED}" expected)
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "${PROGRAM} differs from ${EXPECTED}. It printed:\n${printed}")
endif()
