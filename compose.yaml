services:
  footpad:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    environment:
      FOOTPAD_DB: /data/footpad.db
    volumes:
      - footpad:/data
    stop_grace_period: 15s
    logging:
      options:
        max-size: 10m
        max-file: "3"

volumes:
  footpad:
