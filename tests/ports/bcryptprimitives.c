// Rust's standard library imports this function, which Wine 8 lacks. gridplay never calls it.
#include <stdlib.h>

__declspec(dllexport) int ProcessPrng(void) { abort(); }
