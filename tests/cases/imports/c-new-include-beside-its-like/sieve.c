#define SIEVE_INTERNAL
#include <stdint.h>

static uint8_t marks[4096];
