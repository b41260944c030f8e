name: bikeshare
version: "1.0"
profile: bikeshare
models:
  bikeshare:
    +materialized: view
