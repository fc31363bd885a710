name: checks

on:
  push:
    branches: [main]

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - run: make

  test:
    runs-on: ubuntu-latest
    steps:
      - run: make test
