# Two replicas behind nginx, on port 8080. To add one, name it here (twice) and in nginx.conf.
name: pca-atlas

x-replica: &replica
  build: ..
  environment:
    STREAMLIT_SERVER_BASE_URL_PATH: ${BASE_PATH:-}
  read_only: true
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  networks:
    - inside
  restart: unless-stopped

# nginx looks up the replicas' addresses once, as it starts.
x-started-first: &started-first
  condition: service_healthy
  restart: true

services:
  atlas-1: *replica
  atlas-2: *replica

  nginx:
    image: nginx:stable-alpine
    depends_on:
      atlas-1: *started-first
      atlas-2: *started-first
    ports:
      - "8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    networks:
      - default
      - inside
    restart: unless-stopped

networks:
  inside:
    internal: true # the replicas have no way out
