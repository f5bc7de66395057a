if(NOT HONE_FUZZ)
  return()
endif()

# Short and seeded. Run a fuzzer by hand, without -runs, to go on for longer.
foreach(reader IN ITEMS csv journal model)
  hone_program(fuzz_${reader} ${reader}.cpp)
  target_compile_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
add_test(NAME fuzz_csv COMMAND fuzz_csv -seed=1 -runs=60000 -max_len=400 -seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/seed.csv)
add_test(NAME fuzz_journal
         COMMAND fuzz_journal -seed=1 -runs=20000 -seed_inputs=${PROJECT_SOURCE_DIR}/tests/storage/version1.jsonl)
add_test(NAME fuzz_model
         COMMAND fuzz_model -seed=1 -runs=10000 -seed_inputs=${PROJECT_SOURCE_DIR}/tests/serve/version1.hone)
