# For an HTTPS proxy on the same machine: see docs/hosting.md. The health check is in the Dockerfile.
services:
  starledger:
    build: .
    init: true
    restart: unless-stopped
    environment:
      STARLEDGER_URL: ${STARLEDGER_URL:?set it to the public address, such as https://games.example.org}
      # The proxy's requests reach the container from the gateway below.
      FORWARDED_ALLOW_IPS: 172.30.83.1
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.83.0/24
          gateway: 172.30.83.1

volumes:
  data:
