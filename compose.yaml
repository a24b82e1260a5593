# First: docker compose run --rm setup. See docs/hosting.md.
# Both parts use the machine's own network: Caddy then sees each visitor's address, and Conteur listens on loopback alone.
name: conteur

x-lasting: &lasting
  network_mode: host
  restart: unless-stopped
  logging:
    driver: local

services:
  conteur:
    <<: *lasting
    build: .
    env_file:
      - path: conteur.env
        required: false
    volumes:
      - data:/data
    stop_grace_period: 1m

  caddy:
    <<: *lasting
    image: caddy:2
    volumes:
      - certificates:/data
      - type: bind
        source: Caddyfile
        target: /etc/caddy/Caddyfile
        read_only: true
        bind:
          create_host_path: false

  setup:
    build: .
    profiles: [setup]
    user: root
    entrypoint: [conteur, setup, --compose, --into, /site]
    volumes:
      - .:/site

volumes:
  data:
  certificates:
