services:
  atlas:
    build: .
    ports:
      - "8501:8501"
    volumes:
      - work:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    restart: unless-stopped

volumes:
  work:
