publish:
  with:
    user: bot
    index_url: https://example.org/upload
