#!/bin/sh
# Writes the .env that docker-compose.yml needs, with random passwords.
set -eu
cd "$(dirname "$0")/.."

if [ -e .env ]; then
  echo "$PWD/.env exists and was left as it is: Postgres keeps the password that it first started with." >&2
  exit 1
fi

umask 077
for name in POSTGRES_PASSWORD NATS_PASSWORD NATS_PUBLISHER_PASSWORD REPRISE_OWNER_TOKEN; do
  echo "$name=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"
done >.env
if [ "$(id -u)" != 0 ]; then
  printf 'AGENT_UID=%s\nAGENT_GID=%s\n' "$(id -u)" "$(id -g)" >>.env
fi
echo "Wrote $PWD/.env"
