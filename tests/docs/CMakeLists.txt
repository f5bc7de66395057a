# Every C++ block of the manual must compile without a warning. All share one unit, so that hone is parsed once.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

set(libraries hone::compiled)
set(absent)
foreach(component xgboost lightgbm mpi)
  if(TARGET hone::${component})
    list(APPEND libraries hone::${component})
  else()
    list(APPEND absent ${component})
  endif()
endforeach()

add_custom_command(OUTPUT blocks.cpp DEPENDS extract.cmake ${pages} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" "-DABSENT=${absent}" -DUNIT=blocks.cpp
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake)
add_library(docs_blocks OBJECT EXCLUDE_FROM_ALL blocks.cpp)
target_link_libraries(docs_blocks PRIVATE ${libraries})
# A block may end with a result that only the prose uses.
target_compile_options(docs_blocks PRIVATE ${HONE_WARNINGS} -Werror -fsyntax-only -Wno-unused-variable
                                           -Wno-unused-but-set-variable -Wno-unused-local-typedefs
                                           $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-unused-command-line-argument>)

add_test(NAME docs COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --target docs_blocks)
set_tests_properties(docs PROPERTIES LABELS build)
