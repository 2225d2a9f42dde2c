import subprocess
import sys


def test_a_table_command_draws_nothing_and_so_loads_no_matplotlib(tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("The libraries were lending books to the library.")
    script = "import sys, semnet.cli; semnet.cli.start(); print('matplotlib' in sys.modules)"
    options = "-n 1 --top 1 --normalize stem --tokenizer nltk".split()
    command = [sys.executable, "-c", script, "ngrams", text, *options]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines()[1:] == ["1,librari,2,1", "False"]
