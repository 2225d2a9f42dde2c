"""What must not reach the workbench's page, and an export that has something for every table."""

import re

import pandas as pd
from workbench_server import DATA

CODE = re.compile(
    r"(?<![\w-])--?[a-z]{1,}\b|`|pip install"
    r"|(?<![\"“\w])[a-z]+_[a-z_]+\b|[a-z]=|\b(?:FILE|WORDS?|DIR)\b"
    r"|\w\.(?:csv|json|txt|html|gexf|xlsx|toml|png|svg|mtx)\b"
    r"|semnet (?:build|compare|keywords|matrix|pairs|tokens|crosstab|brief|concordance|sweep)\b",
    re.ASCII,
)
SURNAMES = "Adams Baker Clark Davis Evans Frank Green Hill Irwin Jones King Lewis".split()
PLACES = ["Univ Leeds, Leeds, England", "Wuhan Univ, Wuhan, Peoples R China", "MIT, Boston, MA USA"]


def web_of_science():
    """The sample records as an export, with names, a duplicate and the database's bookkeeping."""
    rows = []
    for at, record in enumerate(pd.read_csv(DATA / "records.csv").itertuples()):
        authors = [f"{SURNAMES[at // 10 // 4 * 4 + (at + n) % 4]}, A" for n in range(2)]
        rows.append(
            {
                **{"PT": "J", "AU": "; ".join(authors), "TI": record.title, "SO": f"J {at % 3}"},
                **{"LA": ("English", "German")[at % 2], "DE": record.keywords, "PY": record.year},
                "DT": "Editorial" if at % 20 == 0 else "Article",
                "C1": "; ".join(f"[{one}] {PLACES[(at + n) % 3]}" for n, one in enumerate(authors)),
                "CR": "; ".join(f"{SURNAMES[(at + n) % 9]} B, 2001, NATURE, V1" for n in range(3)),
                **{"TC": at % 7, "PG": at % 9 + 3, "GA": f"X{at % 4}", "UT": f"WOS:{at:09}"},
            }
        )
    rows += [rows[1], rows[2] | {"DE": "", "TI": "Without keywords", "UT": "WOS:1"}]
    return pd.DataFrame(rows).to_csv(sep="\t", index=False).encode()
