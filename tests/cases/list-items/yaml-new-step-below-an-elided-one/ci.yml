jobs:
  build:
    steps:
      - name: Check out
        uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Build
        run: make
      - name: Publish
        run: make publish
