version: 2
models:
- name: ticketing_provider_recon
  description: Aggregated payments for reconciling with providers.
