version: 2
models:
- name: iwbel_base_reader
  description: Readers from the county register, kept only if they hold a card at
    one of our branches. id is a hash of the register's own identifier, which is kept
    as reader_uid.
