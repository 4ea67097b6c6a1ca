"""What the names in a learner's code suggest."""

import re
from collections.abc import Collection
from itertools import combinations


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
