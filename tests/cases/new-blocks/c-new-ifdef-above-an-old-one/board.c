#include "board.h"

void board_init(void)
{
    clock_init();
#ifdef HAS_SCREEN
    screen_init();
#endif
    irq_enable();
}
