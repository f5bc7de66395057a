# Files that other programs must understand. .ci/interchange gives them to Chromium and to Optuna.
if(NOT HONE_FUZZ)
  hone_program(interchange_files files.cpp)
  target_include_directories(interchange_files PRIVATE ..)
endif()
