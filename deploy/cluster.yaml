# The parts of a cluster: nginx, two nodes, workers, Temporal and PostgreSQL. See docs/installing.md.

name: assize-cluster

x-assize: &assize
  # Build it first, in the folder above: docker build --tag assize .
  image: assize
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: [{ path: assize.env, required: false }]
  environment:
    ASSIZE_CONFIG: /etc/assize.toml
    ASSIZE_DATABASE_URL: postgres://assize@postgres:5432/assize
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in deploy/.env}
    ASSIZE_TEMPORAL_URL: http://temporal:7233
    ASSIZE_PUBLIC_URL: ${ASSIZE_PUBLIC_URL:?set it in deploy/.env, such as https://assize.example.org}
  # /data holds only caches, so each container has its own.
  volumes:
    - ./cluster.toml:/etc/assize.toml:ro
    - models:/models
  depends_on:
    postgres: { condition: service_healthy }
    temporal: { condition: service_healthy }

services:
  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx/site.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/cluster.conf:/etc/nginx/conf.d/upstream.conf:ro
      - ./certificate:/etc/nginx/assize:ro
    # nginx looks the nodes' addresses up once, so it restarts when they are replaced.
    depends_on:
      node-1: { condition: service_healthy, restart: true }
      node-2: { condition: service_healthy, restart: true }

  node-1: *assize
  node-2: *assize

  worker:
    <<: *assize
    command: [worker, --listen, "0.0.0.0:8080"]
    scale: 2

  temporal:
    image: temporalio/auto-setup:1.28.0
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: assize
      POSTGRES_PWD: *password
    healthcheck:
      test: [CMD, temporal, operator, namespace, describe, --namespace, default, --address, "temporal:7233"]
      interval: 10s
      start_period: 2m
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    shm_size: 256m
    environment:
      POSTGRES_USER: assize
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, assize]
      interval: 5s
      start_period: 1m

volumes:
  database:
  models:
