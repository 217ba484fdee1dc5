# Two arcade processes behind Caddy, with PostgreSQL, Redis and coturn, on one Linux host.
# Copy example.env to .env and fill it in; then: docker compose up --build --detach
name: paperpitch

x-arcade: &arcade
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  depends_on:
    postgresql:
      condition: service_healthy
    redis:
      condition: service_started
  volumes:
    - arcade:/data
  environment:
    PAPERPITCH_PUBLIC_URL: https://${DOMAIN:?see example.env}
    PAPERPITCH_DATABASE: postgresql://paperpitch@postgresql/paperpitch
    PGPASSWORD: ${DATABASE_PASSWORD:?see example.env}
    PAPERPITCH_REDIS: redis://redis:6379
    PAPERPITCH_TRUSTED_PROXY: 172.29.0.0/24
    PAPERPITCH_STUN: stun:${DOMAIN}:3478
    PAPERPITCH_TURN: turn:${DOMAIN}:3478 turn:${DOMAIN}:3478?transport=tcp
    PAPERPITCH_TURN_SECRET: ${TURN_SECRET:?see example.env}
    PAPERPITCH_METRICS_HOST: 0.0.0.0
    PAPERPITCH_METRICS_PORT: "9100"

services:
  arcade-1: *arcade
  arcade-2: *arcade

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN}
      ARCADES: arcade-1:8000 arcade-2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

  postgresql:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: paperpitch
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=paperpitch]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

  coturn:
    image: coturn/coturn:4
    restart: unless-stopped
    # Docker would start a proxy process for each port of the relay's range.
    network_mode: host
    command:
      - -c
      - /etc/paperpitch-turn.conf
      - --realm=${DOMAIN}
      - --static-auth-secret=${TURN_SECRET}
      # As in the image's own command, which this replaces. Its entry point expands it.
      - --external-ip=$$(detect-external-ip)
    volumes:
      - ./turnserver.conf:/etc/paperpitch-turn.conf:ro

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.0.0/24

volumes:
  arcade:
  caddy:
  postgresql:
