version: 2
models:
  - name: rides
    columns:
      - name: ride_id
        data_tests: [unique, not_null]
      - name: seconds
        data_tests: [not_null]
  - name: riders
    columns:
      - name: rider_id
        data_tests: [unique]
  - name: stations
    columns:
      - name: station_id
        data_tests: [unique]
exposures:
  - name: station_map
    type: dashboard
    owner: {name: operations}
    depends_on: ["ref('station_usage')"]
