# Two nodes, Redis and Caddy: `docker compose up --build` serves http://localhost.
# With SITE=games.example.com it serves that name, over TLS.
name: parlor

x-node: &node
  build: ..
  restart: unless-stopped
  environment:
    PARLOR_REDIS: redis://redis:6379
    # Only containers of this file are on the network.
    PARLOR_TRUSTED_PROXY: 172.28.0.0/24,fd5e:7a91:c3d8::/64
  depends_on:
    redis:
      condition: service_healthy

services:
  parlor1: *node
  parlor2: *node

  redis:
    image: redis:7
    restart: unless-stopped
    command: --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SITE: ${SITE:-:80}
      NODES: parlor1:8080 parlor2:8080
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [parlor1, parlor2]

networks:
  default:
    # Without IPv6 here, every IPv6 visitor would come from the gateway's address, and all would share its limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.28.0.0/24
        - subnet: fd5e:7a91:c3d8::/64

volumes:
  redis:
  certificates:
