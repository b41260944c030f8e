"""Times `review` on 2,000 models that all stand on one, given both manifests.

dbt compiles the base once. Each changed manifest is that one with some SQL replaced."""

import json
import shutil

import yaml

from generated import HOME
from harness import BINARY, Project
from timing import cost, typical

MODELS = 2000
LIMIT_SECONDS = 2
CHANGES = {
    "one model's filter": ("agg_7", "group by 1", "where amount > 0 group by 1"),
    "a filter above all": ("sales", "where sale_id > 0", "where sale_id > 1"),
    "a column that all read": ("sales", "as amount", "* 2 as amount"),
    "500 models at once": ("stg_", "amount +", "amount -"),
}


def files():
    models = {
        "sales": "select sale_id, store_id, cents / 100 as amount from raw.sales where sale_id > 0",
        "stores": "select store_id, min(region) as region from raw.stores group by 1",
    }
    tests = []
    for n in range(MODELS // 4):
        models |= {
            f"stg_{n}": f"select sale_id, store_id, amount + {n} as amount from ref(sales)",
            f"fct_{n}": f"with sales as (select * from ref(stg_{n})) "
            "select sales.*, stores.region from sales left join ref(stores) using (store_id)",
            f"agg_{n}": f"select region, sum(amount) as takings from ref(fct_{n}) group by 1",
            f"top_{n}": f"select region, rank() over (order by takings) as place from ref(agg_{n})",
        }
        key = {"name": "sale_id", "data_tests": ["unique", "not_null"]}
        tests.append({"name": f"fct_{n}", "columns": [key]})
    return {"models/models.yml": yaml.safe_dump({"models": tests})} | {
        f"models/{name}.sql": with_jinja(sql) for name, sql in models.items()
    }


def with_jinja(sql):
    first, *others = sql.split("ref(")
    return first + "".join("{{ ref('" + other.replace(")", "') }}", 1) for other in others)


def main():
    project = Project(HOME / "review")
    base = project.root / "target/manifest.json"
    if not (project.root / "compiled").exists():
        shutil.rmtree(project.root, ignore_errors=True)
        Project.create(project.root, files() | {".gitignore": "*\n!models/\n"}).dbt("compile")
        (project.root / "compiled").touch()
    for title, (prefix, old, new) in CHANGES.items():
        manifest = json.loads(base.read_text())
        for node in manifest["nodes"].values():
            name = node["name"]
            if name == prefix or (prefix.endswith("_") and name.startswith(prefix)):
                for field in ("raw_code", "compiled_code"):
                    node[field] = node[field].replace(old, new)
        head = project.root / "target/changed.json"
        head.write_text(json.dumps(manifest))
        command = [
            BINARY,
            "review",
            "--base-manifest",
            base,
            "--manifest",
            head,
            "--fail-on",
            "low",
        ]
        spent = typical(lambda command=command: cost(command, project.root, codes=[1]), 3)
        work = f"review, {MODELS:,} models, {title}"
        verdict = "met" if spent.wall < LIMIT_SECONDS else "MISSED"
        print(
            f"{work:48}{spent.wall:6.3f} s   CPU {spent.cpu:6.3f} s"
            f"   (limit {LIMIT_SECONDS} s: {verdict})",
            flush=True,
        )


if __name__ == "__main__":
    main()
