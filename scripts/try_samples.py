"""Use the installed semnet on one sample of each kind, so that every dependency does its work.

It writes into the current folder. CI runs it with the lowest versions allowed, and with the newest
under Python 3.13.
"""

import csv
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import xlsxwriter
from matplotlib import rc_context
from matplotlib.figure import Figure

from semnet.cli import main

DATA = Path(__file__).resolve().parents[1] / "data"
ENGLISH = "Public libraries lend books. Public libraries buy books. The library teaches children."
QUICK = "--resamples 5"


def semnet(arguments: str, output: str, wanted: str = "") -> None:
    """Run a command, whose table or study's nodes must hold the text `wanted`."""
    command = [*arguments.split(), "-o", output, "--quiet"]
    if main(command):
        raise SystemExit(f"Failed: semnet {' '.join(command)}")
    table = Path(output, "nodes.csv") if Path(output).is_dir() else Path(output)
    if wanted and wanted not in table.read_text("utf-8").lower():
        raise SystemExit(f"No {wanted!r} in {table} after: semnet {' '.join(command)}")


def write_samples() -> None:
    shutil.copytree(DATA, "data")
    chinese = "".join(path.read_text("utf-8") for path in sorted(DATA.glob("libraries_zh/*")))
    Path("gbk.txt").write_text(chinese, "gbk")
    Path("short_gbk.txt").write_text(chinese[:300], "gbk")
    Path("traditional.txt").write_text("圖書館的讀者借閱圖書。圖書館服務讀者。", "utf-8")
    Path("spanish.txt").write_text("Las bibliotecas públicas prestan libros a los niños.", "utf-8")
    Path("notes.md").write_text(f"# Notes\n\n**{ENGLISH}**\n", "utf-8")
    page = Figure((12, 2))
    page.text(0.05, 0.5, ENGLISH)
    with rc_context({"pdf.fonttype": 42}):
        page.savefig("paper.pdf")
    teams = ["Ames, A; Bell, B", "Bell, B; Cole, C", "Dunn, D; Eden, E"] * 4
    places = '"Univ Porto, Portugal; Univ Oslo, Norway"'
    rows = (f'Paper {at},"{team}",{places},maps; paper {at}\n' for at, team in enumerate(teams))
    Path("teams.csv").write_text("title,authors,affiliations,keywords\n" + "".join(rows), "utf-8")
    with (
        xlsxwriter.Workbook("records.xlsx") as book,
        (DATA / "records.csv").open(encoding="utf-8-sig", newline="") as file,
    ):
        sheet = book.add_worksheet()
        for number, row in enumerate(csv.reader(file)):
            sheet.write_row(number, 0, row)


def try_workbench() -> None:
    """Its page, and a sample that must have come with the package."""
    command = [sys.executable, "-m", "semnet", "app", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, opener = server.stdout.readline().strip(), build_opener(ProxyHandler({}))
            for file in ("", "static/main.js", "report/network/view.js"):
                opener.open(address + file).close()
            sample, kind = b'{"sample": "libraries_en"}', {"Content-Type": "application/json"}
            opener.open(Request(f"{address}api/start", sample, kind)).close()
            if b"metadata" not in opener.open(f"{address}api/study").read():
                raise SystemExit("The workbench's sample has no map.")
        finally:
            server.kill()


if __name__ == "__main__":
    write_samples()
    semnet(f"build data/libraries_en {QUICK} --formats pdf", "english", "library")
    semnet(f"build data/libraries_zh {QUICK}", "chinese", "图书馆")
    semnet(f"build data/records.csv {QUICK} --formats docx", "records", "open access")
    semnet(f"build teams.csv --items authors {QUICK}", "authors", "bell, b")
    semnet("brief data/libraries_en", "brief.docx")
    semnet(f"compare data/records.csv --by year --periods 2 {QUICK}", "periods")
    semnet("rerun records/run.json", "again")
    semnet("keywords gbk.txt", "gbk.csv", "图书馆")
    semnet("tokens short_gbk.txt", "short_gbk.csv", "目录")
    semnet("tokens traditional.txt", "traditional.csv", "圖書館")
    semnet("tokens spanish.txt", "spanish.csv", ",biblioteca,")
    semnet("tokens paper.pdf", "pdf.csv", "libraries,library")
    semnet("tokens notes.md --normalize stem", "stems.csv", ",librari,")
    semnet("pairs records.xlsx", "workbook.md", "open access")
    semnet("matrix data/records.csv", "matrix.mtx")
    try_workbench()
