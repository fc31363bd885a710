jobs:
  test:
    steps:
      - name: Install
        run: make deps
      - name: Test
        run: make check
        working-directory: server
        timeout-minutes: 10
      - name: Package
        run: make dist
