"""Prints pyarrow's best time for one job on one thread, without Python's start.

Usage: arrow.py JOB PATH FORMAT DELIMITER DECIMAL_SEPARATOR ENCODING, where JOB is read or convert.
"""

import json
import sys
import time
from pathlib import Path

import pyarrow
import pyarrow.csv
import pyarrow.json

RUNS = 5

job, path, file_format, delimiter, decimal_separator, encoding = sys.argv[1:]
data = Path(path).read_bytes()
pyarrow.set_cpu_count(1)
pyarrow.set_io_thread_count(1)


def read(newlines_in_values):
    source = pyarrow.BufferReader(data)
    if file_format == "jsonl":
        return pyarrow.json.read_json(source, pyarrow.json.ReadOptions(use_threads=False))
    return pyarrow.csv.read_csv(
        source,
        pyarrow.csv.ReadOptions(use_threads=False, encoding=encoding),
        pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=newlines_in_values),
        pyarrow.csv.ConvertOptions(decimal_point=decimal_separator),
    )


def best_times(newlines_in_values):
    times = []
    for _ in range(RUNS):
        start, processor_start = time.perf_counter(), time.process_time()
        table = read(newlines_in_values)
        if job == "convert":
            pyarrow.csv.write_csv(table, pyarrow.MockOutputStream())
        times.append((time.perf_counter() - start, time.process_time() - processor_start))
    return {
        "ms": 1000 * min(elapsed for elapsed, _ in times),
        "processorMs": 1000 * min(processor for _, processor in times),
        "result": {"rows": table.num_rows, "columns": table.num_columns},
    }


try:
    best = best_times(newlines_in_values=False)
except pyarrow.ArrowInvalid:
    # This reader is slower, so it is used only for a file that needs it.
    best = best_times(newlines_in_values=True)
print(json.dumps(best))
