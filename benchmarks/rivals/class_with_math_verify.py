"""Mark a class in one process: class_with_math_verify.py REFERENCES RESPONSES"""

import csv
import sys

from math_verify import parse, verify

with open(sys.argv[1]) as key, open(sys.argv[2]) as responses:
    pairs = list(zip(csv.reader(key), csv.reader(responses), strict=True))[1:]
print(
    sum(
        verify(parse(f"${reference}$"), parse(f"${answer}$"), float_rounding=4)
        for references, answers in pairs
        for reference, answer in zip(references[1:], answers[1:], strict=True)
    )
)
