if(HONE_BUILD_EXAMPLES)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  add_test(NAME automl_program
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:example_automl> ${CMAKE_CXX_COMPILER} -std=c++20
                   ${flags} ${HONE_WARNINGS} exported.cpp -DHONE_COMPILED -I${PROJECT_SOURCE_DIR}/include
                   $<TARGET_FILE:hone::compiled> $<TARGET_LINKER_FILE:fmt::fmt> -Wl,-rpath,$<TARGET_FILE_DIR:fmt::fmt>
                   "-isystem$<JOIN:$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>,;-isystem>"
                   "-I$<JOIN:$<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                   "$<$<TARGET_EXISTS:hone::xgboost>:-I${HONE_XGBOOST_INCLUDE_DIR};${HONE_XGBOOST_LIBRARY}>"
           COMMAND_EXPAND_LISTS)
  set_tests_properties(automl_program PROPERTIES LABELS build)
endif()
