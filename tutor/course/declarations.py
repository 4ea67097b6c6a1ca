"""Parse the declarations of an exercise, a lesson or a figure: its givens, names and runs.

`Expansion` builds on this to turn vectors into scalars, and `Namespace` joins the two.
"""

import re
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from tutor.course.parts import MathsPart, RangePart
from tutor.course.rules import FiledRule, Library
from tutor.course.schema import Declarations, DeclaredRun, Exercise
from tutor.errors import ContentError, NotationError, Unbound, at
from tutor.maths.display import numbers_in
from tutor.maths.evaluate import Constants, worked_out
from tutor.maths.parser import parse, parse_chain
from tutor.maths.tree import PREVIOUS, Call, Chain, Name, Node, Number, names, walk, whole
from tutor.maths.vectors import Shape, label, places, shape, unlabelled
from tutor.maths.vocabulary import Vocabulary, spelling

MAIN_RUN = "main"  # among several runs, the one whose quantities need no prefix


class ParsedRun(Struct, frozen=True):
    """A declared run with its formulas parsed. With no `gradients`, any sequence may be used."""

    rule: FiledRule
    gradients: tuple[Node, ...]  # for steps 1, 2, ...; the last one repeats
    given: dict[str, Node]  # the run's own constants and starting values
    # Only `Expansion.run` fills in these two.
    steady_from: int | None = None  # the step from which the gradient no longer changes
    is_independent: bool = False  # its gradients and constants use only givens, and no run

    def gradient_at(self, t: int | None) -> Node:
        """Return the gradient's formula at step `t`: the last one if `t` is None or unlisted."""
        if t is not None and 0 < t <= len(self.gradients):
            return self.gradients[t - 1]
        return self.gradients[-1]


class ParsedDeclarations:
    """A file's rules, givens, symbols and defined names, parsed when they are first needed.

    A file with one `rule` and no `runs` has a single run, whose name is the empty string.
    """

    def __init__(self, declarations: Declarations, library: Library) -> None:
        self.declarations = declarations
        self.library = library
        self.symbols = declarations.symbols
        parts = declarations.parts if isinstance(declarations, Exercise) else {}
        self.maths_parts: dict[str, MathsPart] = {
            name: part for name, part in parts.items() if isinstance(part, MathsPart)
        }
        self._declared_runs = declarations.runs
        if declarations.rule and not declarations.runs:
            self._declared_runs = {"": DeclaredRun()}
        self._rules: dict[str, FiledRule] = {}
        for run, declared in self._declared_runs.items():
            where = ("runs", run, "rule") if declared.rule else ("rule",)
            with at(*where):
                self._rules[run] = library.rule(declared.rule or declarations.rule)
        # The names that the rules compute at each step, such as G, rate and step.
        self.quantities = {name for rule in self._rules.values() for name in rule.quantities}
        if declarations.loss and self._rules:
            self.quantities.add("g")  # on a loss it has to be worked out, and is not a given
        self._chains: dict[str, Chain] = {}

    @cached_property
    def has_vectors(self) -> bool:
        """Say whether the file needs vectors: it writes one, or has a loss or a range part."""
        own, parts = self.declarations, self.maths_parts.values()
        texts = [*own.let.values(), *(part.answer for part in parts)]
        texts += [*own.given.values(), *own.gradients]
        for each in own.runs.values():
            texts += [*each.given.values(), *each.gradients]
        has_range = any(isinstance(part, RangePart) for part in parts)
        return has_range or bool(own.loss) or any(re.search(r"\[.*,.*\]", text) for text in texts)

    @cached_property
    def _given_trees(self) -> dict[str, Node]:
        """Return each given's value as a `Number`, or a `Vector` of them, by name."""
        values = {}
        vocabulary = Vocabulary(has_vectors=self.has_vectors)
        for name, text in self.declarations.given.items():
            with at("given", name):
                values[name] = worked_out(parse(text, vocabulary), Constants())
        return values

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        """Return each given's shape by name: () for a number, (2,) for a vector of two entries."""
        return {name: shape(value) for name, value in self._given_trees.items()}

    @cached_property
    def given(self) -> dict[str, Decimal]:
        """Return the givens' values by name, with a vector's entries as `g_1[1]` and `g_1[2]`."""
        return {
            label(name, place): number
            for name, value in self._given_trees.items()
            for place, number in zip(places(shape(value)), numbers_in(value), strict=True)
        }

    @cached_property
    def loss(self) -> Node | None:
        """Return the parsed formula of the loss, or None if the file declares none.

        Raise ContentError if only one of `loss` and `variables` is declared.
        """
        if bool(self.declarations.loss) != bool(self.declarations.variables):
            raise ContentError('A "loss" and its "variables" go together.', ("loss",))
        with at("loss"):
            return self.parse(self.declarations.loss) if self.declarations.loss else None

    @cached_property
    def sequences(self) -> set[str]:
        """Return the names that take a step as a subscript: the rules' quantities, and g."""
        return self.quantities | ({"g"} if self._rules else set())

    @cached_property
    def definitions(self) -> dict[str, str]:
        """Return {name: formula text} for each `let`, and each part that has an `answer`.

        A part is left out if its name already means a given, a symbol, a sequence or a term, and so
        is a `let` named like a sequence. Raise ContentError if a `let` is named like a given or a
        symbol.
        """
        taken = {*self.declarations.given, *self.symbols, *self.sequences}
        declared = self.declarations.let.items()
        for name, _ in declared:
            if name in self.declarations.given or name in self.symbols:
                problem = f'"{name}" is already a given or a symbol. Remove one, or rename it.'
                raise ContentError(problem, ("let", name))
        # Where a `let` has the name of a run's quantity, the quantity is meant.
        let = {name: text for name, text in declared if name not in self.sequences}
        return let | {
            name: self.answer_text(name)
            for name in self.maths_parts
            if name not in taken and not self.term(name)
        }

    def answer(self, part: str) -> Node:
        """Return the tree of a part's answer, as its author wrote it."""
        return self.parse(self.answer_text(part))

    def slipped_answer(self, part: str, slip: str) -> Node:
        """Return the tree of the wrong answer that a part lists under one of its own `slips`."""
        own = self.maths_parts[part]
        return self.parse(own.as_formula(own.slips[slip].answer))

    def answer_text(self, part: str) -> str:
        """Return a part's answer as the text of one formula. A range becomes its finite ends."""
        with at("parts", part, "answer"):
            return self.maths_parts[part].as_formula(self.maths_parts[part].answer)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Return the vocabulary in which a learner's answers are parsed."""
        return self._vocabulary(for_author=False)

    @cached_property
    def _authors_vocabulary(self) -> Vocabulary:
        """Return the vocabulary in which the file's own formulas are parsed."""
        return self._vocabulary(for_author=True)

    def _vocabulary(self, for_author: bool) -> Vocabulary:
        """Return a vocabulary of the file's names, aliases and runs, for an author or a learner."""
        defaults = {name for rule in self._rules.values() for name in rule.defaults}
        named = {
            *self.declarations.given,
            *self.symbols,
            *self.declarations.variables,
            *self.definitions,
            *defaults,
            "t",
        }
        aliases = {name: list(forms) for name, forms in self.library.aliases.items()}
        for name, forms in self.declarations.aliases.items():
            aliases.setdefault(name, []).extend(forms)
        scalars = {name for name in named if not self.term(name)}
        runs = filter(None, self._declared_runs)
        return Vocabulary(scalars, self.sequences, aliases, runs, for_author, self.has_vectors)

    @cached_property
    def runs(self) -> dict[str, ParsedRun]:
        """Return the parsed runs by name. Raise ContentError if none uses the file's gradients."""
        declared = self._declared_runs
        if self.declarations.gradients and all(run.gradients for run in declared.values()):
            remedy = f'Give a "rule", and among several runs call one "{MAIN_RUN}".'
            raise ContentError(f"No run uses these gradients. {remedy}", ("gradients",))
        return {name: self._parsed_run(name, run) for name, run in declared.items()}

    def _parsed_run(self, name: str, declared: DeclaredRun) -> ParsedRun:
        """Return one declared run with its gradients and its own givens parsed.

        Its gradients are its own, or else the file's, the loss's, or the givens g_1, g_2, ... If g
        is a symbol, those givens are not used, and the list is left empty.
        """
        rule = self._rules[name]
        where = ("runs", name) if name else ("gradients",)
        with at(*where):
            gradients = tuple(map(self.parse, declared.gradients or self.declarations.gradients))
            given = {constant: self.parse(text) for constant, text in declared.given.items()}
            starts = {f"{quantity}_0" for quantity in rule.quantities}
            if unknown := given.keys() - {*rule.defaults, *starts}:
                raise ContentError(f'The rule has no "{min(unknown)}". Remove it.')
        if not gradients and self.loss:
            gradients = (Call("gradient", (Name("theta", PREVIOUS),)),)
        elif not gradients and "g" not in self.symbols:
            while f"g_{len(gradients) + 1}" in self.declarations.given:
                gradients += (Name("g", whole(len(gradients) + 1)),)
        return ParsedRun(rule, gradients, given)

    def term(self, name: str) -> Name | None:
        """Return the term of a sequence that a name such as `E_0` or `G1` spells, or else None."""
        match = re.fullmatch(r"(.+?)_?([0-9]{1,9})", name)
        if match and match[1] in self.sequences:
            return Name(match[1], whole(int(match[2])))
        return None

    def parse(self, text: str) -> Node:
        """Return the tree of an author's formula. Raise ContentError if it holds = or < or such."""
        chain = self.chain(text)
        if chain.relations:
            raise ContentError(f'"{text[:80]}" must be a formula, with no {chain.relations[0]}.')
        return chain.sides[0]

    def chain(self, text: str) -> Chain:
        """Return an author's text, such as `0 < a < b`, parsed as sides joined by relations."""
        if text not in self._chains:
            try:
                self._chains[text] = parse_chain(text, self._authors_vocabulary)
            except NotationError as error:
                raise ContentError(f'In "{text[:80]}": {error}') from None
        return self._chains[text]

    def names_in_use(self) -> set[str]:
        """Return the constants that the rules use, and the names in all formulas parsed so far."""
        sides = (side for chain in self._chains.values() for side in chain.sides)
        mentioned = {name.name for side in sides for name in names(side)}
        return mentioned | {name for rule in self._rules.values() for name in rule.constants}

    def run_of(self, name: Name, focus: str | None) -> str:
        """Return the name of the run that a quantity belongs to. Raise Unbound if it is unclear.

        That is the run in its prefix, or else `focus`, "main", or the only run that has it.
        """
        own = None if name.run is None else self._rules[unlabelled(name.run)]
        if name.run is not None and own and name.name in (*own.quantities, "g"):
            return name.run
        runs = [run for run, rule in self._rules.items() if name.name in (*rule.quantities, "g")]
        if name.run is None and focus in runs:
            return focus
        if name.run is None and (len(runs) == 1 or MAIN_RUN in runs):
            return MAIN_RUN if MAIN_RUN in runs else runs[0]
        raise Unbound(f'Say whose "{name.name}" you mean, as in {runs[0]}.{name.name}_1.')

    def is_given(self, name: Name) -> bool:
        """Say whether a name is an input, such as `eta` or `E_0`, and not a result to work out.

        A run's quantity is an input only at step 0. Any other name is one, even a symbol or an
        unknown name, unless a `let` or a part defines it.
        """
        if name.name in self.quantities:
            return isinstance(name.index, Number) and name.index.value == 0
        return unlabelled(name.name) not in self.definitions

    def terms(self, node: Node) -> list[Name]:
        """Return the names in `node` that are quantities of a run, such as `G_2` and `step_t`.

        g is among them only if the file has a loss, from which it must be worked out.
        """
        return [name for name in names(node) if name.name in self.quantities]

    def subject(self, answer: Node) -> Name | None:
        """Return the term that an answer is, or is the limit of. Return None for other formulas."""
        match answer:
            case Name(name) if name in self.sequences:
                return answer
            case Call("limit", (inner,)):
                return self.subject(inner)
        return None

    def focus(self, answer: Node) -> str | None:
        """Return the one run whose results an answer uses, or None if it uses none or several."""
        runs = {self.run_of(name, None) for name in self.terms(answer) if not self.is_given(name)}
        return runs.pop() if len(runs) == 1 else None

    def labels(self, name: str) -> set[str]:
        """Return the names that a learner may give a part, reduced to letters and digits.

        They are the part's name, its `labels`, and the unknown of each `solve(...)` in its answer.
        """
        part = self.maths_parts[name]
        forms = [name, *part.labels]
        for node in walk(self.answer(name)):
            match node:
                case Call("solve", (_, _, Name(unknown))):
                    forms.append(unknown)
        return {"".join(filter(str.isalnum, spelling(form))) for form in forms}
