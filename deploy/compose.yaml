# Runs the server behind a Traefik that is already on the network `traefik`. See docs/service.md.
# deploy/.env holds HOMELAB_HOST, HOMELAB_TOKEN, HOMELAB_PAGE_PASSWORD and each system's settings.
name: homelab-mcp

services:
  homelab-mcp:
    image: ${HOMELAB_IMAGE:-homelab-mcp:0.1.0}
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    env_file: .env
    environment:
      HOMELAB_PUBLIC_URL: https://${HOMELAB_HOST:?set HOMELAB_HOST, such as mcp.lab.example}
      HOMELAB_ALLOWED_HOSTS: ${HOMELAB_ALLOWED_HOSTS:-homelab-mcp}
    volumes:
      - state:/state
      # For Docker's tools, with group_add below. The socket gives root on this machine, even if mounted read-only.
      # - /var/run/docker.sock:/var/run/docker.sock
    # group_add: ["999"] # stat -c %g /var/run/docker.sock
    networks: [traefik]
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Time for a running change to finish.
    stop_grace_period: 5m
    labels:
      traefik.enable: "true"
      traefik.docker.network: ${TRAEFIK_NETWORK:-traefik}
      traefik.http.routers.homelab-mcp.rule: Host(`${HOMELAB_HOST}`)
      traefik.http.routers.homelab-mcp.entrypoints: ${TRAEFIK_ENTRYPOINT:-websecure}
      traefik.http.routers.homelab-mcp.tls: "true"
      traefik.http.services.homelab-mcp.loadbalancer.server.port: "8080"

volumes:
  state:

networks:
  traefik:
    external: true
    name: ${TRAEFIK_NETWORK:-traefik}
