"""examples/shop on any warehouse."""

from harness import ROOT, Project


def built_example(repo, warehouse=None):
    """Its marts are the change, and everything else is committed."""
    files = Project(ROOT / "examples/shop").sources()
    del files["profiles.yml"]
    marts = {name: files.pop(name).decode() for name in list(files) if "marts" in name}
    shop = Project.create(repo, files, warehouse=warehouse)
    shop.write(warehouse.translated(marts) if warehouse else marts)
    shop.build()
    return shop
