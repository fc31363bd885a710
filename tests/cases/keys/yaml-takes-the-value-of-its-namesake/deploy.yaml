staging:
  region: north
  size: small
  replicas: 1
  public: false

production:
  region: south
  size: large
  replicas: 3
  public: true
