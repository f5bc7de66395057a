#ifndef HONE_COMPILED
#error "Define HONE_COMPILED, both for these sources and for the program that links to them."
#endif

#include <hone/support/link_check.hpp>

bool hone::detail::build_hone_compiled_with_the_same_flags_as_your_program(const LayoutOfThisUnit* /*layout*/) {
  return true;
}
