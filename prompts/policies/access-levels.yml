title: Access is a promise to other teams
guidance: >-
  Give a public model a contract and an owner. Before narrowing access or grants, find the readers in
  other projects, which this manifest does not list.
applies_to:
  - rules: [access-changed, grants-changed]
