void run() {
  {
    try {
      step();
    }
    catch (const Error& e) {
      Fatal("", e.what());
    }
  }
  done();
}
