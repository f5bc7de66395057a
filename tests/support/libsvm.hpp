// Debian keeps LIBSVM's header in a folder, and conda-forge does not.
#pragma once

#if __has_include(<libsvm/svm.h>)
#include <libsvm/svm.h>
#else
#include <svm.h>
#endif
