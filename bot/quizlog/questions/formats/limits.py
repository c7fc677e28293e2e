"""Limits on input, each far above the largest real bank."""

MIB = 1024 * 1024

# Also the limit on a workbook once it is unpacked.
FILE_BYTES = 256 * MIB
LINE_BYTES = 64 * 1024
RECORD_CHARACTERS = 64 * 1024
PROBLEMS_IN_A_FILE = 100_000
SHEET_CELLS = 10_000_000
YAML_DEPTH = 16
# The first records of a file show how it uses its columns or keys.
RECORDS_SURVEYED = 2000
