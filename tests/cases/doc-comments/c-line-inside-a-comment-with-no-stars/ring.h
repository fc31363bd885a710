/*
  Pushes one sample. The caler owns the buffer until the ring is closed.
  Returns zero when the ring is full.
*/
int ring_push(int sample);
