# A fleet with the loan approval example, at http://127.0.0.1:8080 (or the port in STAFFEL_PORT):
#
#     docker compose up --scale worker=3
#     docker compose exec worker staffel token
#     docker compose exec postgres psql -U staffel -c 'TABLE staffel.instances'

x-staffel: &staffel
  build: .
  init: true
  volumes:
    - secrets:/secrets:ro

services:
  front:
    image: nginx:1.28
    restart: unless-stopped
    ports:
      - 127.0.0.1:${STAFFEL_PORT:-8080}:80
    volumes:
      - ./docker/nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on:
      example:
        condition: service_completed_successfully
    healthcheck: &ready
      test: curl --fail --silent --output /dev/null http://127.0.0.1/readyz
      interval: 3s
      start_period: 2m

  worker:
    <<: *staffel
    restart: unless-stopped
    stop_grace_period: 50s # a drain takes up to 45
    environment:
      STAFFEL_DATABASE_URL_FILE: /secrets/database-url
      STAFFEL_AMQP_URL_FILE: /secrets/amqp-url
      STAFFEL_ARCHIVE_STORE: /archive
    volumes:
      - secrets:/secrets:ro
      - archive:/archive
    depends_on:
      postgres:
        condition: service_healthy
      rabbitmq:
        condition: service_healthy
    healthcheck:
      <<: *ready
      test: curl --fail --silent --output /dev/null http://127.0.0.1:8080/readyz

  # This runs at every `up`, so it leaves a LoanService that is already there alone.
  example:
    <<: *staffel
    entrypoint: [sh, -c]
    command:
      - >-
        curl --fail --silent --output /dev/null "$$STAFFEL_URL/services/LoanService?wsdl"
        || staffel deploy /usr/local/share/staffel/examples/loan-approval
    environment:
      STAFFEL_URL: http://worker:8080
      STAFFEL_DATABASE_URL_FILE: /secrets/database-url
    depends_on:
      worker:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: staffel
      POSTGRES_PASSWORD_FILE: /secrets/postgres-password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      secrets:
        condition: service_completed_successfully
    healthcheck:
      <<: *ready
      # Over TCP, because the server that the image runs while it sets up listens only on a socket.
      test: pg_isready --quiet --host 127.0.0.1 --username staffel

  rabbitmq:
    image: rabbitmq:4.2
    restart: unless-stopped
    hostname: rabbitmq # it names the folder of the data
    environment:
      RABBITMQ_CONFIG_FILE: /secrets/rabbitmq.conf
    volumes:
      - rabbitmq:/var/lib/rabbitmq
      - secrets:/secrets:ro
    depends_on:
      secrets:
        condition: service_completed_successfully
    healthcheck:
      <<: *ready
      # The port opens last. rabbitmq-diagnostics would start an Erlang machine for every check.
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/5672"]

  secrets:
    image: debian:bookworm-slim
    command: [sh, /make-secrets]
    network_mode: none
    volumes:
      - ./docker/make-secrets:/make-secrets:ro
      - secrets:/secrets

volumes:
  archive:
  postgres:
  rabbitmq:
  secrets:
