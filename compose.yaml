services:
  atlas:
    build: .
    ports:
      - "8501:8501"
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    restart: unless-stopped
