# Three workers on PostgreSQL, behind one webhook. docs/operating.md says what to put in .env.
services:
  bot:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    deploy:
      replicas: 3
    env_file: .env
    environment:
      TASTEBUD_DATABASE_URL: postgresql://tastebud@database/tastebud
      TASTEBUD_WEBHOOK_URL: https://${DOMAIN:?Set DOMAIN in .env}/telegram
      TASTEBUD_WEBHOOK_HOST: 0.0.0.0
      TASTEBUD_WEBHOOK_PORT: 8080
      TASTEBUD_HOME: /data
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: tastebud
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username tastebud
      interval: 5s
      retries: 12

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in .env}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  database:
  certificates:
