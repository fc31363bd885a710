int read_meter(struct meter *m)
{
    meter_wake(m);
    started = clock_now();
    meter_select(m, 0);
    meter_settle(m);
    meter_arm(m);
    meter_lock(m);
    meter_sample(m);
    meter_unlock(m);
    return clock_now() - started;
}
