# test_imitations.py holds dbt's reader to this, and test_profile.c ours.
text: "A=db\t# why\nexport B=\"x\\\"y\\n\" # why\nC='a\\nb\r\nD=c'\n\
  E=${A}_${DOTENV_UNSET:-dev}#1\nH=\nI\n# J=1\nF='never closed\rG = last"
variables: {A: db, B: "x\"y\n", C: "a\\nb\nD=c", E: "db_dev#1", H: "", G: last}
