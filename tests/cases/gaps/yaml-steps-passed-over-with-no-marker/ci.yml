jobs:
  test:
    steps:
      - name: Check out
        uses: actions/checkout@v3
      - name: Install
        run: make install
      - name: Lint
        run: make lint
      - name: Test
        run: make test
