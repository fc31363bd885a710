repos:
  - repo: https://example.org/spaces
    rev: v1

  - repo: https://example.org/isort
    rev: v5

  - repo: https://example.org/black
    rev: v23

  - repo: https://example.org/mypy
    rev: v1.1
