"""Mark one answer with math-verify: with_math_verify.py REFERENCE ANSWER"""

import sys

from math_verify import parse, verify

print(verify(parse(f"${sys.argv[1]}$"), parse(f"${sys.argv[2]}$"), float_rounding=4))
