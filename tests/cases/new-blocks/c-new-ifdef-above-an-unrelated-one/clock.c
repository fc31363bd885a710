#include "clock.h"

void clock_start(void)
{
    crystal_on();
    pll_lock(48);
    bus_divide(2);
#ifdef HAS_USB
    usb_clock_on();
#endif
    irq_enable();
}
