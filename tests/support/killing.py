import sqlite3
import time
from contextlib import closing


def stored_rows(folder):
    try:
        with closing(sqlite3.connect(f"file:{folder}/responses.db?mode=ro", uri=True)) as db:
            return db.execute("SELECT request, response FROM responses ORDER BY rowid").fetchall()
    except sqlite3.OperationalError:
        return []


def wait_until_stored(process, folder, rows=1):
    for _ in range(12_000):
        if len(stored_rows(folder)) >= rows:
            return
        assert process.poll() is None, "the run ended first"
        time.sleep(0.01)
    process.kill()
    raise TimeoutError


def kill_when_stored(process, folder, signal):
    wait_until_stored(process, folder)
    process.send_signal(signal)
    process.wait()
    return stored_rows(folder)
