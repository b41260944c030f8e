listeners:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: listeners.duckdb
      config_options:
        autoinstall_known_extensions: false
