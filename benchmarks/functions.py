"""Benchmarks of the functions of `import tutor`, each timed in a process of its own."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from timing import environment, print_table

ADAM = """
def adam(theta, grad, m, v, t, lr=0.1, beta1=0.9, beta2=0.999, eps=1e-8):
    m = beta1 * m + (1 - beta1) * grad
    v = beta2 * v + (1 - beta2) * grad**2
    return theta - lr * m / (1 - beta1**t) / ((v / (1 - beta2**t)) ** POWER + eps), m, v
"""
# N is new at each call, so that no result can be remembered.
CALLS = {
    "`check`, a wrong number": 'tutor.check("2.3", f"0.3{N}7")',
    "`check`, in a new variant": 'tutor.check("4.3", f"0.3{N}7", variant=N)',
    "`check`, a sum of 500 terms": 'tutor.check("2.3", "+".join([f"0.0{N}"] * 500))',
    "`check`, a proof": 'tutor.check("5.2", f"G_t = sum(g_k^2,k,1,t) >= g_1^2/{N}", part="proof")',
    "`show`": 'tutor.show("2.3", hints=3, variant=N)',
    "`reveal`": 'tutor.reveal("2.3", variant=N)',
    "`reveal`, with a figure": 'tutor.reveal("C3", variant=N)',
    "`calc`": 'tutor.calc(f"0.1/sqrt({N})")',
    "`calc`, an identity with a sum": 'tutor.calc(f"sum({N}k, k, 1, n) = {N}n(n + 1)/2")',
    "`calc`, a sum of 10,000 terms": 'tutor.calc(f"sum(1/(k + {N}), k, 1, 10000)")',
    "`run`, 100 steps": 'tutor.run("nadam", loss="saddle", steps=100 + N).runs[0]',
    "`run`, 100,000 steps": 'tutor.run("nadam", loss="saddle", steps=100_000 - N).runs[0]',
    "`diagnose`, a right Adam": "tutor.diagnose(adam(0.5))",
    "`diagnose`, a bug with no name": "tutor.diagnose(adam(0.3 + N / 1000))",
}


def adam(power: float) -> object:
    """Return an Adam function, defined in a new file, that divides by v to this power."""
    file = Path(os.environ["XDG_DATA_HOME"]).parent / f"adam_{time.monotonic_ns()}.py"
    file.write_text(ADAM.replace("POWER", str(power)))
    defined: dict[str, object] = {}
    exec(compile(file.read_text(), file, "exec"), defined)
    return defined["adam"]


def functions(home: Path) -> None:
    """Print the time of the first call and of later calls, for each of CALLS."""
    rows = []
    for name in CALLS:
        told = subprocess.check_output([sys.executable, __file__, name], env=environment(home))
        first, *later = map(float, told.split())
        rows.append([name, first, f"{statistics.median(later):.1f}"])
    print_table("From Python (ms)", ["Function", "First call", "Later calls"], rows)


if __name__ == "__main__":
    import tutor

    for number in range(1, 9):
        start = time.perf_counter()
        eval(CALLS[sys.argv[1]], {"tutor": tutor, "adam": adam, "N": number})
        print(1000 * (time.perf_counter() - start))
