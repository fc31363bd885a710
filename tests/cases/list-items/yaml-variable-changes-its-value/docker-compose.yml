services:
  api:
    build: .
    command: ./bin/api
    restart: unless-stopped
    environment:
      - DATABASE_URL=postgres://db/shop
      - REDIS_URL=redis://redis
      - LOG_LEVEL=info
    depends_on:
      - db
      - redis
    networks:
      - backend

  worker:
    build: .
    command: ./bin/worker
    restart: unless-stopped
    environment:
      - DATABASE_URL=postgres://db/shop
      - REDIS_URL=redis://redis
      - LOG_LEVEL=info
    depends_on:
      - db
      - redis
    networks:
      - backend

  scheduler:
    build: .
    command: ./bin/scheduler
    restart: unless-stopped
    environment:
      - DATABASE_URL=postgres://db/shop
      - REDIS_URL=redis://redis
      - LOG_LEVEL=info
    depends_on:
      - db
      - redis
    networks:
      - backend

  db:
    image: postgres:15
    restart: unless-stopped
    volumes:
      - db-data:/var/lib/postgresql/data
    networks:
      - backend

  redis:
    image: redis:7
    restart: unless-stopped
    volumes:
      - redis-data:/data
    networks:
      - backend

volumes:
  db-data:
  redis-data:

networks:
  backend:
