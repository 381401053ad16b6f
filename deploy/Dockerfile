# From the repository's root:
#   npm run setup && docker build -f deploy/Dockerfile -t homelab-mcp:0.1.0 .
# Any base with Node 20.19 or later and a shell will do. The build itself downloads nothing else.
ARG BASE=node:24-slim
FROM ${BASE}

RUN mkdir -m 700 /state && chown 1000:1000 /state

# proxmox-api is GPL-3.0, so it stays outside the bundle, with its licence and its one dependency.
COPY node_modules/.pnpm/proxmox-api@*/node_modules/proxmox-api /app/node_modules/proxmox-api
COPY node_modules/.pnpm/proxmox-api@*/node_modules/undici /app/node_modules/undici
COPY LICENSE apps/homelab/package.json /app/
COPY apps/homelab/dist/bin /app/bin
RUN mkdir -p /usr/local/bin && ln -s /app/bin/homelab-mcp.js /usr/local/bin/homelab-mcp

ENV NODE_ENV=production HOMELAB_STATE_DIR=/state
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /state
EXPOSE 8080
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8080/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/bin/homelab-mcp.js"]
CMD ["--http", "0.0.0.0:8080"]
