"""The role of each parameter of a learner's optimizer: a constant, θ, its gradient, state…"""

from dataclasses import replace

from tutor.diagnosis.harness import names
from tutor.diagnosis.harness.crashes import CannotCall
from tutor.diagnosis.harness.messages import Request
from tutor.diagnosis.harness.names import Role, Slot, is_a, named_role, plain, stem
from tutor.diagnosis.harness.outline import Code
from tutor.diagnosis.harness.ways import Way


class Signature:
    """The parameters of a learner's optimizer, each with its role, under one rule and in one way.

    `constructor_slots` are those of a class or a factory, and `step_slots` those of each step.
    `passed` has the code's name for each constant that it takes, such as {"eta": "lr"}.
    """

    def __init__(self, code: Code, rule: str, request: Request, way: Way) -> None:
        self.code = code
        self.rule = rule
        self.request = request
        self.way = way
        chosen = way.pick("step", [each.name for each in code.steps])
        self.step = next(each for each in code.steps if each.name == chosen)
        if self.step is not code.steps[0]:
            way.assumed["step"] = f"I called its {chosen} directly."
            if self.step.text.read & code.steps[0].text.assigned - self.step.text.assigned:
                shared = self.step.text.read & code.steps[0].text.assigned
                way.guessed |= {each[1:]: None for each in shared if each.startswith(".")}
        self.constructor_slots = [replace(slot) for slot in code.constructor or ()]
        self.set_up_slots = {each.name: [*map(replace, each.slots)] for each in code.set_up}
        self.step_slots = [replace(slot) for slot in self.step.slots]
        self.groups = [self.constructor_slots, *self.set_up_slots.values(), self.step_slots]
        self.slots = [slot for group in self.groups for slot in group]
        # Any string in the code may be a key of its dictionary of settings.
        self.keys = code.strings if any(map(_may_hold_settings, self.slots)) else []
        self.is_a_loop = self.step.text.has_a_loop and any(map(self._suggests_a_loop, self.slots))
        self.passed = self._constants_by_name({})
        self.unhinted: set[str] = set()  # the parameters that may be constants, for all we know
        self._assign_roles()
        self._guess_constants()
        self._guess_tensors()
        if code.choice and not self.with_role(Role.CHOICE):
            raise CannotCall(f'I cannot see how to tell it to use "{code.choice}".')

    def with_role(self, role: Role) -> list[Slot]:
        """Return the slots that have this role, in order."""
        return [slot for slot in self.slots if slot.role is role]

    def in_step(self, role: Role) -> list[Slot]:
        """Return the slots of the step that have this role, in order."""
        return [slot for slot in self.step_slots if slot.role is role]

    @property
    def is_given_gradients(self) -> bool:
        """Say whether the gradients come as an argument, and not on the parameters."""
        return any(map(self.with_role, (Role.GRADIENTS, Role.GRADIENT_FUNCTION)))

    @property
    def constants_used(self) -> int:
        """Return how many of the rule's constants the code both takes by name and reads."""
        unused = {slot.name for slot in self.slots if not self.is_used(slot)}
        return sum(own not in unused | self.unhinted for own in self.passed.values())

    @property
    def untested(self) -> dict[str, bool]:
        """Return the options that no probe varies, each with whether it is on during the runs.

        Harmless ones, such as `verbose` and `dtype`, are left out.
        """
        unvaried = (Role.DEFAULT, Role.ZERO, Role.HUGE, Role.NO_WARM_UP)
        left = (slot for slot in self.slots if slot.role in unvaried)
        return {
            slot.name: slot.role is Role.DEFAULT and slot.is_on
            for slot in left
            if not is_a(names.HARMLESS, slot.name) and self.is_used(slot)
        }

    @property
    def defaults(self) -> dict[str, float]:
        """Return the numbers that the code uses for the arguments and settings that are left out.

        The two in `betas` go by the names "betas[0]" and "betas[1]".
        """
        keyed = self.code.text.key_defaults
        found = {key: keyed[key] for key in self.keys if key in keyed}
        options = [] if self.step.text.tests_a_rank else self.with_role(Role.ZERO)
        for slot in self.with_role(Role.CONSTANT) + options:
            if isinstance(slot.default, tuple | list):
                found |= {f"{slot.name}[{n}]": each for n, each in enumerate(slot.default)}
            elif isinstance(slot.default, int | float):
                found[slot.name] = slot.default
        return {name: float(value) for name, value in found.items()}

    def is_used(self, slot: Slot) -> bool:
        """Say whether the code reads the parameter at all, or its source cannot be found."""
        text = self.step.text if slot in self.step_slots else self.code.text
        return slot.name in text.read or not text.nodes

    def _suggests_a_loop(self, slot: Slot) -> bool:
        """Say whether the parameter seems to be a number of steps or a gradient function."""
        is_named = is_a(names.STEP_COUNT, slot.name) or is_a(names.GRADIENT_FUNCTION, slot.name)
        is_counted = bool({slot.name, f".{slot.name}"} & self.step.text.loop_limits)
        takes_gradients = is_a(names.GRADIENTS, slot.name) and not self._is_called(slot)
        return self._is_called(slot) or (is_named and not takes_gradients and is_counted)

    def _is_called(self, slot: Slot) -> bool:
        """Say whether the parameter is a function that the step needs, or holds one.

        One that has a default, like PyTorch's closure, need not be given.
        """
        as_written = slot.name if slot in self.step_slots else f".{slot.name}"
        is_an_oracle = is_a(names.GRADIENT_FUNCTION, slot.name)
        return slot.is_required and (as_written in self.code.text.called or is_an_oracle)

    def _holds_a_gradient_method(self, slot: Slot) -> bool:
        """Say whether the parameter is a loss whose gradient the code asks for, as in f.grad(x)."""
        methods = (each for each in self.step.text.called if each.startswith("."))
        foreign = (each for each in methods if each not in self.code.text.assigned)
        is_asked = any(is_a(names.GRADIENTS, each) for each in foreign)
        return slot.is_required and is_asked and is_a(names.OBJECTIVE, slot.name)

    def _is_called_at_x_and_y(self) -> bool:
        """Say whether the step takes a point of the plane, and no gradient."""
        return [slot.name for slot in self.step_slots if slot.is_required] == ["x", "y"]

    def _constants_by_name(self, known: dict[str, str]) -> dict[str, str]:
        """Return the code's name for each constant that it spells in a usual way, after `known`.

        The name is a parameter or a key of its settings. One called `betas` serves for both β₁ and
        β₂, as "betas[0]" and "betas[1]".
        """
        constants = self.request.rules[self.rule]
        slots = {slot.name: slot for slot in self.slots if not self._is_a_buffer(slot.name)}
        # A model or a parameter that the code is given may hold a constant, as in layer.lr.
        held = sorted(set(self._attributes()) - self.code.text.assigned - self.code.text.called)
        held = [each for each in held if self.code.text.is_read_off_others(each)]
        own_names = (*held, *self.keys, *slots)
        free = {plain(name): name for name in own_names if name not in known.values()}
        passed = dict(known)
        if "betas" in free and {"beta_1", "beta_2"} <= set(constants):
            passed |= {"beta_1": f"{free['betas']}[0]", "beta_2": f"{free['betas']}[1]"}
        # η chooses first, so that `alpha` is a decay rate only if there is also an `lr`.
        for constant in sorted(constants, key=lambda name: name != "eta"):
            spelt = map(plain, self.request.spellings.get(constant, [constant]))
            fitting = (free[each] for each in spelt if each in free)
            # An average that keeps nothing is no average: decay=0 switches something else off.
            is_an_average = constant.startswith(("rho", "beta"))
            for name in fitting if constant not in passed else ():
                if not (is_an_average and name in slots and slots[name].default == 0):
                    passed[constant] = free.pop(plain(name))
                    break
        return passed

    def _assign_roles(self) -> None:
        """Give each slot the role that its name, or what the step does with it, suggests."""
        for slot in self.slots:
            slot.role = Role.DEFAULT
        for group in self.groups:
            for slot in group:
                slot.role = self._role(slot, group)

    def _role(self, slot: Slot, siblings: list[Slot]) -> Role:
        """Return a slot's role. If nothing suggests one, it is DEFAULT or UNKNOWN."""
        is_step, text = siblings is self.step_slots, self.step.text
        if slot.name in {name.partition("[")[0] for name in self.passed.values()}:
            is_repeated = is_step and slot.name in [each.name for each in self.constructor_slots]
            # A loop's own `eps` is where it stops, if the constructor has the rule's.
            return Role.ZERO if is_repeated and self.is_a_loop else Role.CONSTANT
        if self.code.choice and slot.name in self.code.text.compared_with(self.code.choice):
            return Role.CHOICE
        if self._is_needed_switch(slot):
            self.way.assumed[slot.name] = f"I set {slot.name}=True, as the rule needs."
            return Role.SWITCH
        if self._holds_a_gradient_method(slot):
            return Role.GRADIENT_FUNCTION
        if is_step and slot.name == "y" and self._is_called_at_x_and_y():
            return Role.PARAMETERS
        if self._is_called(slot):
            has_rival = any(is_a(names.GRADIENTS, each.name) for each in self.slots)
            is_a_loss = is_a(names.OBJECTIVE, slot.name) and (has_rival or not self.is_a_loop)
            return Role.OBJECTIVE if is_a_loss else Role.GRADIENT_FUNCTION
        if self.is_a_loop and {slot.name, f".{slot.name}"} & text.loop_limits:
            return Role.STEP_COUNT
        if is_a(names.WITH_GRADIENTS, slot.name) and self._is_the_only_tensor(slot):
            return Role.PARAMETERS
        role = named_role(slot, siblings, self.is_a_loop, is_step)
        if role and not (role is Role.ZERO and self._is_a_buffer(slot.name)):
            return role
        if is_step and (self._is_returned(slot.name) or (slot.is_required and self._is_kept(slot))):
            return Role.STATE
        return Role.UNKNOWN if slot.is_required else Role.DEFAULT

    def _is_needed_switch(self, slot: Slot) -> bool:
        """Say whether a switch is named for the rule, or for a bias correction that it has."""
        if slot.default is not False and not slot.is_required:
            return False
        is_corrected = "beta_1" in self.request.rules[self.rule]
        if is_a(names.CORRECTION_SWITCH, slot.name):
            return is_corrected and slot.default is False
        word = plain(slot.name).removeprefix("use").removeprefix("is")
        variant = self.rule.rpartition("-")[2]  # "centred" in rmsprop-centred
        return word != "momentum" and word.replace("centered", "centred") == variant

    def _is_the_only_tensor(self, slot: Slot) -> bool:
        """Say whether no other parameter is named like θ or like its gradient."""
        others = (each.name for each in self.slots if each is not slot)
        return not any(
            is_a(names.PARAMETERS, each) or is_a(names.GRADIENTS, each) for each in others
        )

    def _is_kept(self, slot: Slot) -> bool:
        """Say whether the step changes the parameter or indexes it, or it is named like state."""
        text = self.step.text
        # A name as short as v says little, unless the step returns more than θ.
        is_named = is_a(names.STATE, slot.name) and (len(slot.name) > 2 or len(text.returned) > 1)
        return is_named or slot.name in text.assigned | text.indexed

    def _is_returned(self, name: str) -> bool:
        """Say whether the step returns this variable, perhaps under a name such as new_m."""
        return stem(name) in map(stem, self.step.text.returned)

    def _is_a_buffer(self, name: str) -> bool:
        """Say whether a parameter such as `momentum` is state that is updated, not a constant.

        The step must return it or change it as with +=, and its name must suggest state and have
        three or more characters.
        """
        is_changed = self._is_returned(name) or name in self.step.text.changed
        return is_changed and len(name) > 2 and is_a(names.STATE, name)

    def _guess_constants(self) -> None:
        """Let the way say which parameter, if any, is each constant that no name gave."""
        for constant in sorted(self.request.rules[self.rule], key=lambda name: name != "eta"):
            if constant in self.passed or not (options := self._may_be(constant)):
                continue
            if name := self.way.pick(f"constant {constant}", options, is_open=True):
                guessed = {each: own for each, own in self.passed.items() if own != name}
                self.passed = self._constants_by_name(guessed | {constant: name})
                self.way.assumed[constant] = f"I took {name} to be {constant}."
                self._assign_roles()

    def _may_be(self, constant: str) -> list[str]:
        """Return the parameters that may be this constant, likeliest first, with "" for none.

        One with a default needs a telling word in its name, as mom_coeff has, unless it is to be
        the rate or its default suits a decay. A name that usually means another constant, such as
        gamma, may be the rate too.
        """
        spelt = set(map(plain, self.request.spellings.get(constant, ())))
        numbers = [each for each in self.with_role(Role.DEFAULT) if isinstance(each.default, float)]
        unknown = [each for each in self.with_role(Role.UNKNOWN) if self.is_used(each)]
        hinted = [each for each in unknown + numbers if spelt & {*names.words_in(each.name)}]
        likely = hinted + unknown
        self.unhinted |= {each.name for each in unknown}
        self.unhinted -= {each.name for each in hinted}
        rest = numbers + self.with_role(Role.CONSTANT)
        if constant != "eta":
            rest = [each for each in rest if constant != "eps" and _defaults_to_a_decay(each)]
        options = [each.name for each in likely] + [""] + [each.name for each in rest]
        return list(dict.fromkeys(options)) if likely or rest else []

    def _guess_tensors(self) -> None:
        """Let the way say which parameters are θ and the gradient, if no names do."""
        for role in (Role.PARAMETERS, Role.GRADIENTS):
            is_settled = self.is_given_gradients if role is Role.GRADIENTS else self.with_role(role)
            spare = [each for each in self.slots if each.role in (Role.UNKNOWN, Role.STATE)]
            spare = [each for each in spare if each.is_required and self.is_used(each)]
            if is_settled or not spare:
                continue
            # θ usually comes before its gradient. If the gradient is first, an update is returned.
            before = self.slots[: self.slots.index(spare[0])]
            is_unlikely = any(each.role is Role.GRADIENTS for each in before)
            if role is Role.GRADIENTS:
                is_unlikely = any(names.is_a_held_gradient(each[1:]) for each in self._attributes())
            options = [each.name for each in spare]
            options.insert(0 if is_unlikely else len(options), "")
            if name := self.way.pick(role.name, options, is_open=True):
                next(each for each in spare if each.name == name).role = role
                self.way.guessed[name] = None

    def _attributes(self) -> list[str]:
        """Return the attributes that the code reads, such as ".grad"."""
        return [each for each in self.code.text.read if each.startswith(".")]


def _defaults_to_a_decay(slot: Slot) -> bool:
    """Say whether the parameter's default is of the size that an average's decay rate has."""
    return isinstance(slot.default, float) and 0.8 <= slot.default < 1


def _may_hold_settings(slot: Slot) -> bool:
    """Say whether the parameter is named like a dictionary of settings or of state."""
    return is_a(names.SETTINGS, slot.name) or "state" in slot.name.lower()
