# `docker compose up -d` runs one bot on SQLite. docs/install.md has the steps to Redis and workers.
name: sonneteer

x-sonneteer: &sonneteer
  build: .
  env_file: .env
  environment: &fixed
    SONNETEER_DATA: /data
    SONNETEER_METRICS_PORT: "9464"
    # Other containers, such as Prometheus, can reach this. No port is published.
    SONNETEER_METRICS_HOST: 0.0.0.0
  volumes:
    - data:/data
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local
  depends_on:
    redis:
      condition: service_healthy
      required: false

services:
  # Also the gateway, once .env says so. A service of its own could run beside this one, and both would post.
  bot: *sonneteer

  worker:
    <<: *sonneteer
    profiles: [many]
    environment:
      <<: *fixed
      SONNETEER_ROLE: worker
      SONNETEER_STORE_URL: redis://redis:6379
    deploy:
      replicas: 2

  redis:
    image: redis:7-bookworm
    profiles: [many]
    # A delivery's record that is evicted, or lost in a power cut, means a second post.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

volumes:
  data:
  redis:
