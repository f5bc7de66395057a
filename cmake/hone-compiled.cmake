# Defines hone::compiled from the units in `folder`. It is part of the user's own build, so that it gets their compiler
# and flags, and it is built only if something links to it.
function(hone_add_compiled_library folder)
  if(TARGET hone_compiled)
    return()
  endif()
  file(GLOB units CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(hone_compiled STATIC EXCLUDE_FROM_ALL ${units})
  add_library(hone::compiled ALIAS hone_compiled)
  target_link_libraries(hone_compiled PUBLIC hone::hone)
  target_compile_definitions(hone_compiled PUBLIC HONE_COMPILED)

  # A shared library may link to it. Without the second option, that would stop g++ from inlining hone's functions.
  set_target_properties(hone_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_compile_options(hone_compiled PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()
