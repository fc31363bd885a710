steps:
  - name: Build
    run: make dist
  - name: Upload to production
    if: startsWith(github.ref, 'refs/tags')
    uses: example/publish@v2
    with:
      url: https://example.org
