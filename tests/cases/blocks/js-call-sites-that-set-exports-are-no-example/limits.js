const between = (low, high) => (value) => value >= low && value <= high;

export const isHour = between(0, 23);

export const isMinute = between(0, 59);
