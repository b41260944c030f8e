title: The new owner accepts the handover
guidance: Have the new owner approve the pull request, and move the alerts with it.
applies_to:
  - rules: [owner-changed]
