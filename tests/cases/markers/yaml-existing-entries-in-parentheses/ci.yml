matrix:
  include:
    - os: linux
    - os: mac
