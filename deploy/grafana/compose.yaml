# Graphite and Grafana for `qm stats --graphite 127.0.0.1:2003`. Both listen on loopback only.
services:
  graphite:
    image: graphiteapp/graphite-statsd:1.1.10-5
    restart: unless-stopped
    ports:
      - 127.0.0.1:2003:2003
    volumes:
      - graphite:/opt/graphite/storage
      - ./storage-schemas.conf:/opt/graphite/conf/storage-schemas.conf:ro
      - ./storage-aggregation.conf:/opt/graphite/conf/storage-aggregation.conf:ro

  grafana:
    image: grafana/grafana:12.0.0
    restart: unless-stopped
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - grafana:/var/lib/grafana
      - ./provisioning:/etc/grafana/provisioning:ro

volumes:
  graphite:
  grafana:
