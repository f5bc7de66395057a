#include <hone/storage/journal_impl.hpp>
