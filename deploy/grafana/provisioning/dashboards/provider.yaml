apiVersion: 1
providers:
  - name: Quartermaster
    folder: Quartermaster
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
