"""Prints the row count and checksum of the flights table at a path, as delta-rs reads it."""

import os
import sys
import zlib

import pyarrow
from deltalake import DeltaTable

table = DeltaTable(sys.argv[1]).to_pyarrow_table()
table = table.set_column(0, "date", table["date"].cast(pyarrow.int64()))
checksum = 0
for batch in table.to_batches(100_000):
    for row in zip(*(column.to_pylist() for column in batch.columns)):
        checksum += zlib.crc32("|".join(map(str, row)).encode())
print(table.num_rows, checksum, flush=True)
# Arrow's threads can abort the interpreter while it shuts down.
os._exit(0)
