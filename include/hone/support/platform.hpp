// Which parts of hone this system can have.
#pragma once

// Journal, load_trials, Processes and InterruptGuard exist only where this is 1.
#if defined(__unix__) || defined(__APPLE__)
#define HONE_POSIX 1
#else
#define HONE_POSIX 0
#endif
