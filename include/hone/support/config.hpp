// The one switch between the header-only library and hone::compiled.
//
// A header x.hpp declares, and x_impl.hpp holds the bodies of its functions. By default the first includes the second.
// With HONE_COMPILED it does not: the units in src/ compile the bodies once, and the program links to them.
#pragma once

#ifdef HONE_COMPILED
#include <hone/support/link_check.hpp>
#define HONE_INLINE
#else
#define HONE_INLINE inline
#endif
