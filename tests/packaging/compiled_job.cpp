// Calls a function that is defined only in hone::compiled, in its smallest unit.
#include <fmt/format.h>

#include <hone/support/sobol_sequence.hpp>

#if !defined(HONE_COMPILED) && !defined(__clang_analyzer__)  // the linter reads all code as header-only
#error "The route has not defined HONE_COMPILED."
#endif

int main() { fmt::print("Digits {:x}\n", hone::detail::SobolSequence(2).digits(1, 0)); }
