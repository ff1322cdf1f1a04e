# Lets other services reach NATS. See docs/docker.md.
services:
  nats:
    ports:
      - ${REPRISE_NATS_BIND:-127.0.0.1}:${REPRISE_NATS_PORT:-4222}:4222
