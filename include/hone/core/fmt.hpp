#pragma once

#if !__has_include(<fmt/format.h>)
#error "hone needs fmt 9 or later. On Debian and Ubuntu, install libfmt-dev and link with -lfmt."
#endif

#include <fmt/format.h>
