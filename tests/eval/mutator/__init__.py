"""Injects faults into a built dbt project. It shares no analysis with the program."""
