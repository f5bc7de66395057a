// The one switch between the header-only library and hone::compiled.
//
// A header x.hpp declares, and x_impl.hpp holds the bodies of its functions. By default the first includes the second.
// With HONE_COMPILED it does not: the units in src/ compile the bodies once, and the program links to them.
//
// A compiler instantiates whatever an inline function uses, even if nothing calls it. So that a header-only program
// does not pay for subsystems that it leaves alone, the entry to each costly one is a template without parameters,
// marked HONE_ON_USE. The classes behind it begin with `template <class... OnUse>` for the same reason.
#pragma once

#ifdef HONE_COMPILED
#include <hone/support/link_check.hpp>
#define HONE_INLINE
#define HONE_ON_USE
#else
#define HONE_INLINE inline
#define HONE_ON_USE template <class...>
#endif
