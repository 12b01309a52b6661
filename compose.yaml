# Assize on one machine, with SQLite. See docs/installing.md.

name: assize

services:
  assize:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["127.0.0.1:8080:8080"]
    env_file: [{ path: deploy/assize.env, required: false }]
    environment:
      ASSIZE_CONFIG: /etc/assize.toml
    volumes:
      - ./deploy/one-node.toml:/etc/assize.toml:ro
      - data:/data
      - models:/models

volumes:
  data:
  models:
