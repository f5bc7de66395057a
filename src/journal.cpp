#include <hone/journal_impl.hpp>
