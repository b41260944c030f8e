version: 2
models:
- name: qwindle_promo_daily
  description: Marketplace promotion statistics, totalled at the promotion level.
