"""What the names in a learner's code suggest.

What each parameter of a learner's code is for, as its name suggests.
"""

import inspect
import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations
from typing import Any


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()))


# Each is matched against a whole plain name.
PARAMETERS = _any_of(
    r"(init|initial|start|starting|current|model|old)?"
    r"(w|ws|x|p|θ|thetas?|params?|parameters?|weights?|vars?|variables?|point|position|values?)"
    r"(0|t|init|initial|start|list|dict|old|prev)? start init initial initialguess"
)
GRADIENTS = _any_of(
    r"g[stf]? d(w|x|p|l|j|theta|params?|ldw|ldx) \w*grad\w* deriv\w* slopes? df jac"
)
GRADIENT_FUNCTION = _any_of(r"\w*(grad|deriv)\w*(f|fn|func|function) f(grad|prime) df jac")
OBJECTIVE = _any_of(r"f fn fun func function (objective|loss|cost)(f|fn|func|function)?")
STEP_COUNT = _any_of(
    r"(n|num|max|total|numberof)(steps?|iters?|iterations?|epochs?|it) "
    r"steps iters iterations epochs"
)
COUNTER = _any_of(r"t steps?(num|number|count)? time(step)? currentstep globalstep count(er)?")
LOOP_INDEX = _any_of(r"i k n it itr iter(ation)?s?(num)? epoch")  # which may well count from 0
SETTINGS = _any_of(r"config cfg conf hyper(params?|parameters)? hp hparams opts options settings")
SIZE = _any_of(r"dims? size n d (n|num)(param|weight|feature|dim)\w* (param|input)\w*(size|dim)")
BATCH = _any_of(r"(mini)?batchsize")
STATE = _any_of(
    r"\w{1,2} \w*(cache|state|mom|vel|sq|acc|avg|mean|var|buf|hist|sum|mem|prev|rms|delta)\w*"
)
SHAPE = _any_of(r"\w*shape")
KEY = _any_of(r"(param|layer)?(key|name|id|idx|index)")
LAYER = _any_of(r"layer")  # an object with weights, biases, dweights and dbiases
RATE_PAIR = _any_of(r"betas")
# Options that are no part of the rule in question, and that 0 switches off.
SWITCHED_OFF = _any_of(
    r"weightdecay wd l2\w* momentum dampening lrdecay initialaccumulator\w* tol(erance)? threshold"
)
HARMLESS = _any_of(r"verbose debug name dtype device seed closure (print|log|return)\w*")
HELPERS = {"test", "plot", "main", "demo", "check", "compare", "show", "visualize", "benchmark"}
SETTING_UP = {"init", "initialize", "initialise", "initializer", "setup", "reset"}
METHODS = _any_of(r"\w*(step|update|apply)\w* minimi[sz]e optimi[sz]e call run")
SET_UP = _any_of(r"init(ialize|ialise)?(states?|params|parameters|moments)? setup build")

# Optimizers that the tutor has no rule for, though their names hold that of one which it has.
OTHER_OPTIMIZERS = ("radam", "nadamw", "adamp", "sparseadam", "asgd", "padam", "qhadam")
ALSO_CALLED = {
    "nag": "nesterov", "gradientdescent": "sgd", "gd": "sgd", "sgdm": "momentum",
    "heavyball": "momentum", "signsgd": "sign", "rms": "rmsprop", "decoupledadam": "adamw",
    "adamweightdecay": "adamw", "centeredrmsprop": "rmsprop-centred",
    "centredrmsprop": "rmsprop-centred", "rmspropwithmomentum": "rmsprop-momentum",
}  # fmt: skip
# What a name may mean too, where the code has one more option.
EXTENDED = {"sgd": ["momentum"], "adam": ["adam-l2", "adamw"], "rmsprop": ["rmsprop-momentum"]}
GENERIC = ("sgd", "momentum")  # whose names others borrow, as in nesterov_momentum


def is_a(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(plain(name)))


def words_in(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+", name)]


def rule_named(name: str, rules: Collection[str]) -> str:
    """The rule in a name such as MyAdamW or update_with_adam, or one of `OTHER_OPTIMIZERS`."""
    known = {plain(each): each for each in (*rules, *OTHER_OPTIMIZERS)}
    known |= {word: rule for word, rule in ALSO_CALLED.items() if rule in rules}
    words = words_in(name)
    runs = {"".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
    found = [word for word in known if word in runs]
    if not found:  # as in myadam
        found = [word for word in known if word.startswith(("ada", "rmsp")) and word in plain(name)]

    def precedence(word: str) -> tuple[int, int]:
        return (*GENERIC, known[word]).index(known[word]), len(word)

    return known[max(found, key=precedence)] if found else ""


OFF = ("0", "0.0", "False", "")


class Role(Enum):
    CONSTANT = auto()
    RATE_PAIR = auto()
    ZERO = auto()
    ONE = auto()
    PARAMETERS = auto()
    GRADIENTS = auto()
    GRADIENT_FUNCTION = auto()
    OBJECTIVE = auto()
    STEP_COUNT = auto()
    COUNTER = auto()
    SETTINGS = auto()
    STATE = auto()
    SIZE = auto()
    SHAPE = auto()
    KEY = auto()
    DEFAULT = auto()


class CannotCall(Exception):
    pass


@dataclass
class Slot:
    name: str
    default: Any
    role: Role = Role.DEFAULT

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def is_on(self) -> bool:
        return self.is_required or (self.default is not None and str(self.default) not in OFF)


IN_A_LOOP = {
    STEP_COUNT: Role.STEP_COUNT,
    OBJECTIVE: Role.OBJECTIVE,
    GRADIENTS: Role.GRADIENT_FUNCTION,
}
IN_A_STEP = {OBJECTIVE: Role.ONE, GRADIENTS: Role.GRADIENTS}
IN_EITHER = {
    SWITCHED_OFF: Role.ZERO,
    BATCH: Role.ONE,
    PARAMETERS: Role.PARAMETERS,
    SETTINGS: Role.SETTINGS,
}
AT_EACH_CALL = {COUNTER: Role.COUNTER, LOOP_INDEX: Role.COUNTER}
IF_REQUIRED = {SHAPE: Role.SHAPE, SIZE: Role.SIZE, KEY: Role.KEY}
ONLY_ONE = (Role.PARAMETERS, Role.GRADIENTS, Role.GRADIENT_FUNCTION)


def named_role(slot: Slot, beside: list[Slot], is_loop: bool, is_called: bool) -> Role | None:
    """`beside` are the slots of its function, and `is_called` is false for a constructor."""
    name, given = slot.name, [each.name for each in beside]
    if not is_loop and (role := _in_a_pair(name, given)):
        return role
    if is_a(LAYER, name) and given == [name]:
        return Role.PARAMETERS
    if _is_a_history(name, given):
        return None
    table = (IN_A_LOOP if is_loop else IN_A_STEP) | IN_EITHER
    table |= AT_EACH_CALL if is_called else {}
    table |= IF_REQUIRED if slot.is_required else {}
    taken = [each.role for each in beside if each.role in ONLY_ONE]
    fitting = (role for pattern, role in table.items() if is_a(pattern, name))
    return next((role for role in fitting if role not in taken), None)


def _in_a_pair(name: str, given: Collection[str]) -> Role | None:
    """As are w and dw."""
    if name.startswith("d") and name[1:] in given:
        return Role.GRADIENTS
    return Role.PARAMETERS if f"d{name}" in given else None


def stem(name: str) -> str:
    """`new_m`, `m_next` and `m_prev` are all m."""
    changes = {"new", "next", "updated", "prev", "previous", "old", "t", "out"}
    return "_".join(word for word in name.lower().split("_") if word not in changes) or name


def _is_a_history(name: str, given: list[str]) -> bool:
    """True of grad_squared, and of AdaGrad's G beside a gradient."""
    others = [each for each in given if each != name and is_a(GRADIENTS, each)]
    is_kept = any(word in name.lower() for word in ("sq", "sum", "acc", "avg", "hist", "prev"))
    return bool(others) and (is_kept or name == "G") and is_a(GRADIENTS, name)


def suggests_a_loop(slot: Slot) -> bool:
    return is_a(STEP_COUNT, slot.name) or is_a(GRADIENT_FUNCTION, slot.name)
