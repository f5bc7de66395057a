#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <hone/storage/journal_impl.hpp>
#endif
