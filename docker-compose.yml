# Run `sh docker/create-env.sh` once, then `docker compose up --build --wait`. See docs/docker.md.
name: reprise

x-service: &service
  build:
    context: .
    args:
      AGENT_UID: ${AGENT_UID:-1000}
      AGENT_GID: ${AGENT_GID:-1000}
  restart: unless-stopped
  environment:
    REPRISE_URL: ${REPRISE_URL:-http://127.0.0.1:${REPRISE_PORT:-7420}}
    REPRISE_INTERNAL_URL: http://gateway:7420
    REPRISE_OWNER_TOKEN: ${REPRISE_OWNER_TOKEN:?run sh docker/create-env.sh}
    REPRISE_DATABASE_URL: postgres://reprise:${POSTGRES_PASSWORD:?run sh docker/create-env.sh}@postgres:5432/reprise
    REPRISE_NATS_URL: nats://reprise:${NATS_PASSWORD:?run sh docker/create-env.sh}@nats:4222
  volumes:
    - home:/var/lib/reprise
  depends_on: &servers
    postgres: { condition: service_healthy }
    nats: { condition: service_healthy }

x-health: &health
  interval: 20s
  timeout: 15s
  start_period: 2m

services:
  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: reprise
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run sh docker/create-env.sh}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --lc-ctype=C.UTF-8
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      # Over TCP, because the image's first-start server listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=reprise]
      interval: 5s

  nats:
    image: nats:2.11-alpine
    restart: unless-stopped
    command: [nats-server, --config, /etc/nats/reprise.conf]
    environment:
      # NATS parses a variable's value, and without the inner quotes would take 12e4 for a number.
      NATS_PASSWORD: '"${NATS_PASSWORD:?run sh docker/create-env.sh}"'
      NATS_PUBLISHER_PASSWORD: '"${NATS_PUBLISHER_PASSWORD:?run sh docker/create-env.sh}"'
    volumes:
      - ./docker/nats.conf:/etc/nats/reprise.conf:ro
      - nats:/data
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8222/healthz']
      interval: 5s

  gateway:
    <<: *service
    command: [gateway]
    ports:
      - ${REPRISE_BIND:-127.0.0.1}:${REPRISE_PORT:-7420}:7420
    healthcheck:
      <<: *health
      test: [CMD, reprise, gateway, --check]

  auto-loop:
    <<: *service
    command: [auto-loop]
    healthcheck:
      <<: *health
      test: [CMD, reprise, auto-loop, --check]

  session-worker:
    <<: *service
    command: [session-worker]
    env_file:
      - { path: agents.env, required: false }
    volumes:
      - home:/var/lib/reprise
      - agent-home:/home/node
      - ${REPOSITORIES:-repositories}:/repositories
    depends_on:
      <<: *servers
      # Not service_healthy: the gateway is healthy only once a worker is.
      gateway: { condition: service_started }
    # Time to end every agent and record its turn as interrupted.
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      test: [CMD, reprise, session-worker, --check]

volumes:
  postgres:
  nats:
  home:
  agent-home:
  repositories:
