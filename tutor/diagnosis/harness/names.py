"""What the names in a learner's code suggest: which rule it is, and what each parameter is for."""

import inspect
import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from itertools import combinations
from typing import Any


def _any_of(patterns: str) -> re.Pattern[str]:
    """Return a regular expression that matches any of the space-separated patterns."""
    return re.compile("|".join(patterns.split()))


# `is_a` matches these patterns against the whole of a name, in lower case and without underscores.
_WEIGHT = r"(ws?|x|p|θ|thetas?|params?|parameters?|weig[ht]+s?|vars?|variables?|kernels?|filters?)"
_BIAS = r"(bs?|bias|biases|intercept)"
PARAMETERS = _any_of(
    rf"(init|initial|start|starting|cur|curr|current|model|old|trainable)?"
    rf"({_WEIGHT}|point|position|values?|tensor)"
    r"(0|t|init|initial|start|list|dict|old|prev|tensor|vector|matrix)? start init initial "
    r"initialguess"
)
GRADIENTS = _any_of(
    rf"g[stf]? (d|dld|djd|nabla)({_WEIGHT}|l|j) \w*grad\w*(?<!size)(?<!shape) "
    r"deriv\w* slopes? dfx? jac"
)
GRADIENT_FUNCTION = _any_of(
    r"\w*(grad|deriv)\w*(f|fn|fun|func|function) f(grad|prime) dfx? jac oracle"
)
OBJECTIVE = _any_of(r"fx? fn fun func function (objective|loss|cost)(f|fn|func|function)?")
STEP_COUNT = _any_of(
    r"(n|nb|num|max|total|numberof)(steps?|iters?|iterations?|epochs?|it) "
    r"steps iters iterations epochs"
)
COUNTER = _any_of(r"t steps?(num|number|count)? time(step)? currentstep globalstep count(er)?")
# These may count from 0.
LOOP_INDEX = _any_of(r"i k n it itr (current)?(iter|iteration|epoch)s?(num|number|count)?")
SETTINGS = _any_of(r"config cfg conf hyper(params?|parameters)? hp hparams opts options settings")
SIZE = _any_of(r"dims? size n d (n|num)(param|weight|feature|dim)\w* \w+(size|dim)")
BATCH = _any_of(r"(mini)?batchsize (n|num)(samples|examples)")
STATE = _any_of(
    r"\w{1,2} \w*(cache|state|mom|vel|sq|acc|avg|mean|var|buf|hist|sum|mem|prev|rms|delta)\w*"
)
SHAPE = _any_of(r"\w*shapes?")
KEY = _any_of(r"(param|parameter|layer|array|model)?(key|name|id|idx|index) layer(num|number|no)")
RATE_PAIR = _any_of(r"betas")
WEIGHT_DECAY = _any_of(r"weightdecay wd l2\w*")
# Options that are no part of the rule in question, and that 0 switches off.
SWITCHED_OFF = _any_of(
    rf"{WEIGHT_DECAY.pattern} momentum dampening lrdecay initialaccumulator\w* \w*tol(erance)? "
    r"threshold precision"
)
CLIPPING = _any_of(r"(max|clip)(global)?(grad(ient)?)?norm (grad(ient)?)?clip(value|val)?")
WARM_UP = _any_of(r"(n|num)?warmup(steps|iters|iterations)?")
CORRECTION_SWITCH = _any_of(r"\w*(correct|debias|unbias)\w*")
HARMLESS = _any_of(r"verbose debug name dtype device seed closure (print|log|return|plot)\w*")

# The names of objects that hold parameters, and of their attributes.
MODEL = _any_of(r"model module layer nn (neural)?net(work)?")
LAYERS = _any_of(r"\w*(layers|modules|children|layerlist)")
GRADIENT_FIRST = _any_of(r"grad(ient)?s?and(param|var|weight)\w*")  # as Keras pairs them
WITH_GRADIENTS = _any_of(rf"\w*(param|var|weight)\w*grads?\w* \w*pairs {GRADIENT_FIRST.pattern}")
BIAS = _any_of(rf"(get)?{_BIAS}\d?")
WEIGHT = _any_of(rf"(get|named|all)?({PARAMETERS.pattern}|tensors)\d?")
# These give the numbers that a tensor holds.
CONTENTS = _any_of(r"(cached)?data val values? array detach numpy item realizecacheddata")
HELD_GRADIENT = _any_of(
    rf"(get)?(d|dl|dld|djd|g|del|delta|nabla)({_WEIGHT}|{_BIAS})\d? (get)?(grad|deriv)\w* d "
    rf"({_WEIGHT}|{_BIAS})\w*(grads?|gradients?|derivatives?|errors?)"
)
IS_TRUE = _any_of(r"(requires?|needs?)grad (is)?(trainable|learnable) (has|use)\w+")
HISTORY_WORDS = ("sq", "sum", "acc", "avg", "hist", "prev", "cache", "mom", "mean")

# Words in the names of functions that are not optimizers.
HELPER_WORDS = {
    "test", "plot", "main", "demo", "check", "compare", "show", "visualize", "benchmark",
}  # fmt: skip
SET_UP_WORDS = {"init", "initialize", "initialise", "initializer", "setup", "reset"}
# The names of a method that takes a step, and of one that makes the state before the first.
STEP_METHOD = _any_of(r"\w*(step|update|apply|optimi[sz]e)\w* minimi[sz]e call run")
AN_UPDATE = _any_of(r"\w*(update|des?cent)\w* \w+optimi[sz]er")  # named like an optimizer
SET_UP_METHOD = _any_of(
    r"init\w* setup build compile attach bind (set|register|add)(param|layer|model|net|weight)\w*"
)

# Optimizers that the tutor has no rule for, though their names hold that of one which it has.
OTHER_OPTIMIZERS = ("radam", "nadamw", "adamp", "sparseadam", "asgd", "padam", "qhadam")
ALSO_CALLED = {
    "nag": "nesterov", "gradientdescent": "sgd", "gd": "sgd", "vanilla": "sgd",
    "sgdm": "momentum",
    "heavyball": "momentum", "signsgd": "sign", "rms": "rmsprop", "decoupledadam": "adamw",
    "adamweightdecay": "adamw", "rootmeansquare": "rmsprop", "adaptivegradient": "adagrad",
    "centeredrmsprop": "rmsprop-centred",
    "centredrmsprop": "rmsprop-centred", "rmspropwithmomentum": "rmsprop-momentum",
}  # fmt: skip
# Other rules that a name may stand for, if the code has an extra option such as momentum.
EXTENDED = {"sgd": ["momentum"], "adam": ["adam-l2", "adamw"], "rmsprop": ["rmsprop-momentum"]}
GENERIC = ("sgd", "momentum")  # any other rule in a name wins over these: nesterov_momentum
OFF = ("0", "0.0", "False", "")  # defaults that leave an option switched off


class Role(Enum):
    """What the harness passes for one parameter of the learner's code."""

    CONSTANT = auto()  # one of the rule's constants, such as lr
    ZERO = auto()  # 0, to switch off an option such as weight_decay
    ONE = auto()  # 1, for a batch size or a loss that makes no difference
    HUGE = auto()  # a limit so high that it switches clipping off
    NO_WARM_UP = auto()  # 1, for the number of steps over which the rate rises
    SWITCH = auto()  # True, for an option that the rule needs, such as amsgrad
    CHOICE = auto()  # the name of a rule, for code that holds several
    PARAMETERS = auto()  # θ
    GRADIENTS = auto()
    GRADIENT_FUNCTION = auto()
    OBJECTIVE = auto()  # a loss function
    STEP_COUNT = auto()  # how many steps a loop should take
    COUNTER = auto()  # the number of this step
    SETTINGS = auto()  # a dictionary of constants
    STATE = auto()  # what is kept between steps, such as m
    SIZE = auto()  # the number of coordinates
    SHAPE = auto()
    KEY = auto()  # which parameter this call is for
    DEFAULT = auto()  # nothing, so that the default is used
    UNKNOWN = auto()  # whatever lets the code run


@dataclass
class Slot:
    """One parameter of a learner's function or constructor, and the role that it has been given."""

    name: str
    default: Any
    role: Role = Role.DEFAULT
    is_starred: bool = False  # as in *params

    @property
    def is_required(self) -> bool:
        """Say whether the parameter has no default."""
        return self.default is inspect.Parameter.empty

    @property
    def is_on(self) -> bool:
        """Say whether the parameter is required, or defaults to other than None, 0, False or ''."""
        return self.is_required or (self.default is not None and str(self.default) not in OFF)


# The role that each pattern gives, in code that runs its own loop, takes one step, or does either.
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
    MODEL: Role.PARAMETERS,
    LAYERS: Role.PARAMETERS,
    SETTINGS: Role.SETTINGS,
}
AT_EACH_CALL = {COUNTER: Role.COUNTER, LOOP_INDEX: Role.COUNTER}
IF_REQUIRED = {SHAPE: Role.SHAPE, SIZE: Role.SIZE, KEY: Role.KEY}
ONLY_ONE = (Role.PARAMETERS, Role.GRADIENTS, Role.GRADIENT_FUNCTION)  # in each function


def plain(name: str) -> str:
    """Return the name in lower case, with only its letters and digits: "beta1" for Beta_1."""
    return re.sub(r"[\W_]", "", name.lower())


def is_a(pattern: re.Pattern[str], name: str) -> bool:
    """Say whether the pattern matches the whole name, ignoring case and underscores."""
    return bool(pattern.fullmatch(plain(name)))


def words_in(name: str) -> list[str]:
    """Return the lower-case words of a name: ["my", "adam", "step"] for MyAdam_step."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+", name)]


def parts_of_a_name(name: str) -> tuple[str, str, str]:
    """Return the definition, the method and the choice in a name such as Net.update:adam.

    A choice is the string by which the code is told which of its rules to use. Either of the last
    two may be "".
    """
    path, _, choice = name.partition(":")
    defined, _, method = path.partition(".")
    return defined, method, choice


def rule_named(name: str, rules: Collection[str]) -> str:
    """Return the rule that a name mentions, such as "adamw" for MyAdamW, or "" if it has none.

    The result is one of `rules` or of `OTHER_OPTIMIZERS`, and other names such as "nag" count. Of
    several, the longest wins, except that "momentum" loses to all but "sgd", and "sgd" to all.
    """
    known = {plain(each): each for each in (*rules, *OTHER_OPTIMIZERS)}
    known |= {word: rule for word, rule in ALSO_CALLED.items() if rule in rules}
    words = words_in(name)
    phrases = {"".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
    found = [word for word in known if word in phrases]
    if not found:  # as in myadam
        found = [word for word in known if word.startswith(("ada", "rmsp")) and word in plain(name)]
    if not found:  # as in nestrov
        long = (each for each in words if len(each) >= 6 and not each.startswith("moment"))
        found = [each for word in long for each in get_close_matches(word, known, cutoff=0.85)]

    def precedence(word: str) -> tuple[int, int]:
        """Return a sort key that is highest for the longest word that is not a generic rule."""
        return (*GENERIC, known[word]).index(known[word]), len(word)

    return known[max(found, key=precedence)] if found else ""


def named_role(slot: Slot, siblings: list[Slot], is_loop: bool, is_step: bool) -> Role | None:
    """Return the role that a parameter's name suggests, or None if it suggests none.

    `siblings` are all the slots of its function. `is_loop` says that the code runs its own loop,
    and `is_step` is false for a constructor. A role in `ONLY_ONE` that a sibling has already is
    passed over, except that a bias may come beside the weights, as in f(w, b, dw, db).
    """
    name, given = slot.name, [each.name for each in siblings]
    taken = [each.role for each in siblings if each.role in ONLY_ONE]
    if _is_a_history(name, given):
        return None
    if is_a(CLIPPING, name) or is_a(WARM_UP, name):
        switched_off = Role.HUGE if is_a(CLIPPING, name) else Role.NO_WARM_UP
        return switched_off if slot.is_on and slot.default is not True else None
    if not is_loop and (role := _role_in_a_pair(name, given, taken)):
        return role
    table = (IN_A_LOOP if is_loop else IN_A_STEP) | IN_EITHER
    table |= AT_EACH_CALL if is_step else {}
    table |= IF_REQUIRED if slot.is_required else {}
    fitting = (role for pattern, role in table.items() if is_a(pattern, name))
    return next((role for role in fitting if role not in taken), None)


def _role_in_a_pair(name: str, given: Collection[str], taken: list[Role]) -> Role | None:
    """Return the role of a bias or its gradient, or of w or dw if both are given, or else None."""
    in_lower_case = [each.lower() for each in given]
    if name.startswith("d") and name[1:].lower() in in_lower_case:
        return Role.GRADIENTS
    if f"d{name.lower()}" in in_lower_case:
        return Role.PARAMETERS
    if is_a(HELD_GRADIENT, name) and is_of_the_bias(name):
        return Role.GRADIENTS
    has_gradient = any(is_a(HELD_GRADIENT, each) and is_of_the_bias(each) for each in given)
    is_a_bias = is_a(BIAS, name) and has_gradient and Role.PARAMETERS in taken
    return Role.PARAMETERS if is_a_bias else None


def is_of_the_bias(name: str) -> bool:
    """Say whether a name is that of a bias, or of its gradient or state: b, dLdb, v_bias, sdB."""
    has_the_word = any(is_a(BIAS, word) for word in words_in(name))
    return has_the_word or bool(re.fullmatch(r"\w*bias\w*|\w*db\d?|[a-z]b\d?", plain(name)))


def is_a_held_gradient(name: str) -> bool:
    """Say whether an attribute or a key is named like a gradient, and not like a sum of them."""
    return is_a(HELD_GRADIENT, name) and not any(word in name.lower() for word in HISTORY_WORDS)


def is_named_like_state(name: str) -> bool:
    """Say whether an attribute is named like what an optimizer keeps, such as weight_cache."""
    is_a_tensor = any(is_a(each, name) for each in (WEIGHT, BIAS, CONTENTS))
    return is_a(STATE, name) and not is_a_tensor and not is_a_held_gradient(name)


def stem(name: str) -> str:
    """Return a name without words such as new and prev: "m" for new_m, m_next and m_prev.

    The result is in lower case. A name that has only such words, as "t" does, is returned as it is.
    """
    changes = {"new", "next", "updated", "prev", "previous", "old", "t", "out"}
    return "_".join(word for word in name.lower().split("_") if word not in changes) or name


def _is_a_history(name: str, given: list[str]) -> bool:
    """Say whether a name like a gradient's is really state, as grad_squared is next to grad."""
    others = [each for each in given if each != name and is_a(GRADIENTS, each)]
    is_kept = any(word in name.lower() for word in HISTORY_WORDS)
    return bool(others) and (is_kept or name == "G") and is_a(GRADIENTS, name)
