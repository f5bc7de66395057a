if(TARGET hone_command)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  if(TARGET hone::lightgbm)
    cmake_path(GET HONE_LIGHTGBM_LIBRARY PARENT_PATH folder)
    set(lightgbm_flags -isystem${HONE_LIGHTGBM_INCLUDE_DIR} ${HONE_LIGHTGBM_LIBRARY}
                       -Wl,--allow-shlib-undefined,-rpath,${folder})
  endif()
  add_test(NAME command
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:hone_command> ${CMAKE_CXX_COMPILER} -std=c++20
                   ${flags} ${HONE_WARNINGS} exported.cpp -DHONE_COMPILED -I${PROJECT_SOURCE_DIR}/include
                   $<TARGET_FILE:hone::compiled> $<TARGET_LINKER_FILE:fmt::fmt> -Wl,-rpath,$<TARGET_FILE_DIR:fmt::fmt>
                   "-isystem$<JOIN:$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>,;-isystem>"
                   "-I$<JOIN:$<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                   "$<$<TARGET_EXISTS:hone::xgboost>:-I${HONE_XGBOOST_INCLUDE_DIR};${HONE_XGBOOST_LIBRARY}>"
                   ${lightgbm_flags}
           COMMAND_EXPAND_LISTS)
  set_tests_properties(command PROPERTIES LABELS build)
  add_test(NAME command_install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_install ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
endif()
