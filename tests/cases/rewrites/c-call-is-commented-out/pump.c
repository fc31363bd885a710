#include "pump.h"

void pump_start(struct pump *p)
{
    valve_open(p->inlet);
    motor_enable(p->motor);
    self_test(p);
    p->running = 1;
    led_on(LED_GREEN);
}
