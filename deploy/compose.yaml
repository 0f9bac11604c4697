# Two replicas on one PostgreSQL, behind nginx on port 8080. To add one, name it here (twice) and in nginx.conf.
name: pca-atlas

x-password: &password ${POSTGRES_PASSWORD:?set it to a password for the database, as docs/deployment.md describes}

x-started-first: &started-first
  condition: service_healthy
  restart: true

x-replica: &replica
  build: ..
  environment:
    STREAMLIT_SERVER_BASE_URL_PATH: ${BASE_PATH:-}
    PCA_ATLAS_DATABASE_URL: postgresql://atlas@database/atlas
    PGPASSWORD: *password # outside the URL, where it would need escaping
  depends_on:
    database:
      condition: service_healthy
  read_only: true
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  networks:
    - inside
  restart: unless-stopped

services:
  database:
    image: postgres:18-alpine
    command:
      # Or a replica that hangs in the middle of storing would hold up that visitor at the other.
      - --idle_in_transaction_session_timeout=60s
      # The default compression takes several times as long over an upload.
      - --default_toast_compression=lz4
    environment:
      POSTGRES_USER: atlas
      POSTGRES_PASSWORD: *password
    healthcheck:
      # By TCP, which the temporary server that first makes the database does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=atlas]
      interval: 5s
      start_period: 60s
    volumes:
      - database:/var/lib/postgresql
    networks:
      - inside
    restart: unless-stopped

  atlas-1: *replica
  atlas-2: *replica

  nginx:
    image: nginx:stable-alpine
    depends_on: # it looks up the replicas' addresses once, as it starts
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

volumes:
  database:

networks:
  inside:
    internal: true # the replicas and the database have no way out
