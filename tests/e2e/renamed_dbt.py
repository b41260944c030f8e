"""A stand-in for a later dbt, which has renamed some of its private code."""

# Python imports this at start-up, and then reads dbt's source through it.
RENAMER = """\
import importlib.machinery as machinery
run = machinery.SourceFileLoader.get_data

def get_data(self, path):
    if "site-packages/dbt" not in path:
        return run(self, path)
    data = run(self, path)
    if path.endswith(".pyc") and any(name.encode() in data for name in {names}):
        raise OSError
    for name in {names} if path.endswith(".py") else []:
        data = data.replace(name.encode(), name.encode()[:-1] + b"X")
    return data

machinery.SourceFileLoader.get_data = get_data
"""


def renaming(folder, *names):
    """The environment of a dbt in whose source these names are spelt otherwise."""
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(RENAMER.format(names=names))
    return {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
