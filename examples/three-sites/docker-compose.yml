# The loan approval on three sites, each with its own Postgres, RabbitMQ and workers. README.md shows it around.
#
# A site's servers are on its own network. Only workers and brokers are also on `border`.

x-ready: &ready
  interval: 3s
  start_period: 3m

# Only `bank` builds it, since not every builder notices that four builds are the same.
x-staffel: &staffel
  image: staffel-three-sites
  pull_policy: never
  init: true

x-worker: &worker
  <<: *staffel
  restart: unless-stopped
  stop_grace_period: 50s # a drain takes up to 45
  healthcheck:
    <<: *ready
    test: curl --fail --silent --output /dev/null http://127.0.0.1:8080/readyz

x-servers: &servers
  STAFFEL_DATABASE_URL_FILE: /secrets/database-url
  STAFFEL_AMQP_URL_FILE: /secrets/amqp-url

x-postgres: &postgres
  image: postgres:17
  restart: unless-stopped
  environment:
    POSTGRES_USER: staffel
    POSTGRES_PASSWORD_FILE: /secrets/postgres-password
  healthcheck:
    <<: *ready
    test: pg_isready --quiet --host 127.0.0.1 --username staffel

x-rabbitmq: &rabbitmq
  image: rabbitmq:4.2
  restart: unless-stopped
  hostname: rabbitmq # it names the folder of the data
  environment:
    RABBITMQ_CONFIG_FILE: /secrets/rabbitmq.conf
  healthcheck:
    <<: *ready
    test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/5672"]

x-secrets: &secrets
  image: debian:bookworm-slim
  entrypoint: [sh, /make-secrets]
  network_mode: none

x-healthy: &healthy { condition: service_healthy }
x-done: &done { condition: service_completed_successfully }

services:
  # The bank's door, and the only published port.
  front:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["127.0.0.1:${STAFFEL_PORT:-8080}:80"]
    volumes: [../../docker/nginx.conf:/etc/nginx/nginx.conf:ro]
    networks: [bank]
    depends_on: { connect: *done }
    healthcheck:
      <<: *ready
      test: curl --fail --silent --output /dev/null http://127.0.0.1/readyz

  connect:
    <<: *staffel
    entrypoint: [sh, /usr/local/share/staffel/examples/three-sites/connect]
    command: []
    volumes: [bank-secrets:/secrets/bank:ro, risk-secrets:/secrets/risk:ro, board-secrets:/secrets/board:ro]
    networks: [bank, risk, board]
    depends_on: { bank: *healthy, risk: *healthy, board: *healthy }

  bank:
    <<: *worker
    build: ../..
    environment: { <<: *servers, STAFFEL_DOMAIN: bank }
    volumes: [bank-secrets:/secrets:ro]
    networks: { bank: { aliases: [worker] }, border: {} } # the front calls it `worker`
    depends_on: { bank-postgres: *healthy, bank-rabbitmq: *healthy }
  bank-postgres:
    <<: *postgres
    volumes: [bank-postgres:/var/lib/postgresql/data, bank-secrets:/secrets:ro]
    networks: [bank]
    depends_on: { bank-secrets: *done }
  bank-rabbitmq:
    <<: *rabbitmq
    volumes: [bank-rabbitmq:/var/lib/rabbitmq, bank-secrets:/secrets:ro]
    networks: [bank, border]
    depends_on: { bank-secrets: *done }
  bank-secrets:
    <<: *secrets
    command: [bank-]
    volumes: [../../docker/make-secrets:/make-secrets:ro, bank-secrets:/secrets]

  risk:
    <<: *worker
    environment: { <<: *servers, STAFFEL_DOMAIN: risk }
    volumes: [risk-secrets:/secrets:ro]
    networks: [risk, border]
    depends_on: { risk-postgres: *healthy, risk-rabbitmq: *healthy }
  risk-postgres:
    <<: *postgres
    volumes: [risk-postgres:/var/lib/postgresql/data, risk-secrets:/secrets:ro]
    networks: [risk]
    depends_on: { risk-secrets: *done }
  risk-rabbitmq:
    <<: *rabbitmq
    volumes: [risk-rabbitmq:/var/lib/rabbitmq, risk-secrets:/secrets:ro]
    networks: [risk, border]
    depends_on: { risk-secrets: *done }
  risk-secrets:
    <<: *secrets
    command: [risk-]
    volumes: [../../docker/make-secrets:/make-secrets:ro, risk-secrets:/secrets]

  board:
    <<: *worker
    environment: { <<: *servers, STAFFEL_DOMAIN: board }
    volumes: [board-secrets:/secrets:ro]
    networks: [board, border]
    depends_on: { board-postgres: *healthy, board-rabbitmq: *healthy }
  board-postgres:
    <<: *postgres
    volumes: [board-postgres:/var/lib/postgresql/data, board-secrets:/secrets:ro]
    networks: [board]
    depends_on: { board-secrets: *done }
  board-rabbitmq:
    <<: *rabbitmq
    volumes: [board-rabbitmq:/var/lib/rabbitmq, board-secrets:/secrets:ro]
    networks: [board, border]
    depends_on: { board-secrets: *done }
  board-secrets:
    <<: *secrets
    command: [board-]
    volumes: [../../docker/make-secrets:/make-secrets:ro, board-secrets:/secrets]

networks:
  bank:
  risk:
  board:
  border:

volumes:
  bank-postgres:
  bank-rabbitmq:
  bank-secrets:
  risk-postgres:
  risk-rabbitmq:
  risk-secrets:
  board-postgres:
  board-rabbitmq:
  board-secrets:
