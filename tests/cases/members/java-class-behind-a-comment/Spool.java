package print;

/* package */ class Spool {
  int jobs;

  void clear() {
    jobs = 0;
  }
}
