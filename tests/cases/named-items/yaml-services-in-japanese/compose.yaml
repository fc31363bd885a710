services:
  web:
    image: orchard/web:1.8
    ports:
      - "8080:80"
    environment:
      LOG_LEVEL: info

  db:
    image: postgres:16
    environment:
      POSTGRES_DB: orchard

volumes:
  uploads:
