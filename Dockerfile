FROM node:24-bookworm-slim AS build
WORKDIR /opt/reprise
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run prepare && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
# Agents, setup commands and checks run in this image. Add what your projects need to this list.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    bubblewrap ca-certificates curl git openssh-client procps socat tini \
  && rm -rf /var/lib/apt/lists/*

# For pull requests. Debian 12 has no glab, and its gh is far older than the one that Reprise is tested with.
ARG GH_VERSION=2.102.0
ARG GLAB_VERSION=1.91.0
RUN arch=$(dpkg --print-architecture) \
  && gh=https://github.com/cli/cli/releases/download/v$GH_VERSION \
  && glab=https://gitlab.com/gitlab-org/cli/-/releases/v$GLAB_VERSION/downloads \
  && downloads=$(mktemp -d) && cd "$downloads" \
  && curl --fail --silent --show-error --location --remote-name-all \
    "$gh/gh_${GH_VERSION}_linux_$arch.deb" "$gh/gh_${GH_VERSION}_checksums.txt" \
    "$glab/glab_${GLAB_VERSION}_linux_$arch.deb" "$glab/checksums.txt" \
  && sha256sum --check --ignore-missing "gh_${GH_VERSION}_checksums.txt" checksums.txt \
  && dpkg --install ./*.deb \
  && cd / && rm -r "$downloads"

# The owner of the repositories that are mounted from the host.
ARG AGENT_UID=1000
ARG AGENT_GID=1000
RUN groupmod --non-unique --gid "$AGENT_GID" node \
  && usermod --non-unique --uid "$AGENT_UID" --gid "$AGENT_GID" node \
  && install --directory --owner=node --group=node --mode=700 /var/lib/reprise /repositories

COPY --from=build /opt/reprise/package.json /opt/reprise/
COPY --from=build /opt/reprise/node_modules /opt/reprise/node_modules
COPY --from=build /opt/reprise/dist /opt/reprise/dist
RUN ln -s /opt/reprise/dist/apps/cli/src/main.js /usr/local/bin/reprise

# NODE_ENV stays unset: agents would inherit it, and their `npm install` would skip dev dependencies.
ENV REPRISE_HOME=/var/lib/reprise \
  REPRISE_BIND=0.0.0.0 \
  PATH=/home/node/.local/bin:$PATH
USER node
WORKDIR /repositories
EXPOSE 7420
# tini reaps the processes that agents orphan.
ENTRYPOINT ["tini", "--", "reprise"]
CMD ["--help"]
