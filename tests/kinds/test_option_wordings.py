import pytest

from tutor import check
from tutor.kinds import mark

CHOICES = [
    ("1.4", "why", "correct", [
        "b i think", "I'd go with B", "I think is B because it is less steep", "probably b",
        "B is the right answer", "my answer: (b)", "B, not D", "B (not A or C)", "not D, so B",
        "the slope is smaller there, so B", "B because it is a flatter spot", "it's B!", "**B**",
        "B the bowl is less steep", "B. The bowl is less steep, i.e. the gradient is smaller",
        "B because the gradient isn't as large", "B since A is wrong", "hmm, B", "Answer - B",
        "B rather than D", "B) it's flatter there\nso the step shrinks", "B, I think"]),
    ("1.4", "why", "incorrect", ["a i think", "A because it decays", "I'd say D, not B", "it's a"]),
    ("1.4", "why", "unreadable", [
        "not B", "B or C", "B/C", "B and C", "B is wrong", "B isn't right", "anything but B",
        "I ruled out B", "ruled out: B", "B is a trap", "I don't think it's B", "is it B", "B?",
        "B, or maybe D", "B, no wait", "B, or the curved one", "B, but D is possible", "B, no",
        "a smaller gradient", "it is a bowl", "A sounds right, B too", "B is not wrong",
        "A, B are wrong", "D? no, B", "B because it is steep, or else D", "I doubt B", "B, C",
        "A seems right, so does B", "B: that is not it", "B. Or A perhaps", "B or a guess",
        "wrong, B", "B but A fits too", "B. SGD lowers its learning rate a little"]),
    ("1.6", "why", "correct", ["A i think", "A is correct", "a, because the gap stays", "option a",
                               "A it enlarges all of them"]),
    ("1.6", "why", "unreadable", ["a higher rate does nothing", "A higher rate", "not a"]),
    ("1.3", "can_rise", "correct", ["B: false", "B, no", "B, it cannot rise"]),
    ("4.6", "port", "correct", ["eps squared", "square the old ε"]),
    ("4.6", "port", "incorrect", ["root of eps"]),
    ("4.6", "port", "unreadable", ["old eps", "not eps squared", "root of eps squared"]),
    ("3.14", "larger", "correct", ["it rises and levels off at eta"]),
    ("3.15", "repairs", "unreadable", ["the rate rises even long after a large gradient"]),
    ("3.7", "pause", "unreadable", ["schedules hold", "AdaGrad's falls and the schedules hold"]),
    ("2.7", "by_value", "unreadable", ["the step for B is larger", "it is cut at (c)"]),
]  # fmt: skip
SELECTIONS = [
    ("2.16", "against_adam", "correct", [
        "B and C are true", "B, C (not A or D)", "I think b and c", "B and C but not A",
        "B and C are true, A and D are false", "A false, B true, C true, D false",
        "A: no, B: yes, C: yes, D: no", "B and C because it keeps one average", "only B and C",
        "B (half as much state) and C (same distance)", "everything except A and D",
        "B and C are true and A is false", "B and C; neither A nor D", "B is true and C is true"]),
    ("2.16", "against_adam", "incorrect", ["A and B are true", "B, not C", "I think just b"]),
    ("2.16", "against_adam", "unreadable", [
        "B and C are false", "B or C", "B and maybe C", "B, probably C", "not B and C", "B - D",
        "B, not A, C", "B and C, not sure about D", "the false ones: B, C", "B to D", "B and C?",
        "B, and it never changes its stride", "not only B but also C", "B and C, not C",
        "all but A, not D", "B and C, possibly the last one"]),
]  # fmt: skip
MATCHES = [
    ("2.13", "order", "correct", [
        "E > D > B > C > A", "A<C<B<D<E", "E -> D -> B -> C -> A", "I think E D B C A",
        "highest to lowest: E, D, B, C, A", "E D B C A because the cosine falls slowly at first",
        "end of warm-up, a quarter through decay, three quarters through warm-up, half way, "
        "three quarters through the decay"]),
    ("2.13", "order", "incorrect", ["E > B > D > C > A", "A > C > B > D > E"]),
    ("2.13", "order", "unreadable", [
        "E < D < B < C < A", "E > D < B > C > A", "E > D = B > C > A", "not E D B C A",
        "lowest to highest: A C B D E", "E D B C A or E B D C A", "A <- C <- B <- D <- E"]),
    ("2.15", "order", "correct", [
        "SGD, Adafactor, RMSprop, Adam, full-matrix AdaGrad", "sgd adafactor rmsprop adam adagrad",
        "SGD < Adafactor < RMSprop < Adam < AdaGrad", "AdaGrad > Adam > RMSprop > Adafactor > SGD",
        "1. SGD\n2. Adafactor\n3. RMSprop, without momentum\n4. Adam\n5. Full matrix",
        "SGD → Adafactor → RMSprop → Adam → AdaGrad", "SGD, Adafactor, RMSprop, Adam and AdaGrad"]),
    ("2.15", "order", "incorrect", ["SGD, RMSprop, Adafactor, Adam, AdaGrad"]),
    ("2.15", "order", "unreadable", ["SGD > Adafactor > RMSprop > Adam > AdaGrad",
                                     "SGD, Adafactor, RMSprop or Adam, Adam, AdaGrad"]),
    ("3.17", "curves", "correct", [
        "1: RMSprop, 2: momentum, 3: AdaGrad, 4: SGD", "1 rmsprop 2 momentum 3 adagrad 4 sgd",
        "curve 4 is plain SGD, curve 1 is RMSprop, 2 is SGD with momentum, 3 is AdaGrad",
        "RMSprop = 1; SGD+momentum = 2; AdaGrad = 3; SGD = 4", "RMSprop, momentum, AdaGrad, SGD"]),
    ("3.17", "curves", "incorrect", ["1: Adam, 2: momentum, 3: AdaGrad, 4: SGD"]),
    ("3.17", "curves", "unreadable", ["RMSprop, SGD, AdaGrad, SGD", "C > B > E > A",
                                      "1: not RMSprop, 2: momentum, 3: AdaGrad, 4: SGD",
                                      "1: RMSprop/Adam, 2: momentum, 3: AdaGrad, 4: SGD"]),
    ("3.16", "repairs", "correct", ["Nesterov: B, RMSprop: A, AdaDelta: D, AMSGrad: C",
                                    "RMSprop -> dies away; AdaDelta -> units; AMSGrad -> forgets; "
                                    "Nesterov -> overshoots"]),
    ("3.16", "repairs", "incorrect", ["AdaDelta: A, RMSprop: D, AMSGrad: C, Nesterov: B"]),
]  # fmt: skip
VOICES = [
    ("1.3", "can_rise", "correct", ["no it doesn't", "No, never"]),
    ("5.3", "farther", "unreadable", ["slower: AdaGrad", "AdaGrad, the other moves farther"]),
    ("1.4", "why", "correct", [
        r"\boxed{\text{B}}", r"$\textbf{(B)}$", "ans = 'b'  # gradient shrinks", 'print("B")',
        "For me the good answer is the B", "According to my calculation I obtain B",
        "lol ok gonna say B, the slope gets smaller", "B makes the most sense tbh",
        "B is the only one that mentions the slope", "B // less steep", "B. Thanks!",
        "After thinking about the parabola for a while I choose B"]),
    ("1.4", "why", "incorrect", ['choice = "D"  # curvature', "honestly it's gotta be C"]),
    ("1.4", "why", "unreadable", [
        "B, that's nonsense", "B # that's rubbish", "B, forget it", "B. I take it back",
        "B  # or D", "B # not sure, could be D", "B, just kidding", 'wrong = "B"', "answer != B",
        "the silly one is B", "I refuse to go with B", "B, which is absurd", "B, baloney",
        "B, that is a blunder",
        "B, but the curved one works too", "B because the bowl is less curved"]),
    ("5.1", "optimizer", "correct", ["torch.optim.Adagrad", r"\text{AdaGrad}", "adagrad for sure",
                                     "I am thinking AdaGrad is more good", "AdaGrad # rare rows"]),
    ("5.1", "optimizer", "unreadable", ["the loser is AdaGrad", "AdaGrad # or RMSprop",
                                        "AdaGrad, though RMSprop works too", "AdaGrad, as if"]),
    ("3.19", "like", "correct", ["it becomes sign descent I believe", "D (sign descent)"]),
    ("3.19", "like", "incorrect", ["basically plain SGD"]),
    ("1.7", "doubled", "correct", [
        r"$\{A, B\}$", "ans = {'A', 'B'}", "A and B are correct, the rest are wrong",
        "A, B # more averaging per batch", "the correct ones are A and also B"]),
    ("1.7", "doubled", "incorrect", ["A, C  # more data", "just A"]),
    ("1.7", "doubled", "unreadable", [
        "A because there are fewer updates and the noise falls", "A # also less noisy",
        "A, B, and the model sees more examples", "A, B # maybe C", "A, B and the last one"]),
    ("3.18", "curves", "correct", [
        r"$1 \to B,\ 2 \to A,\ 3 \to C$", "m = {1: 'B', 2: 'A', 3: 'C'}  # larger rho is slower",
        "I got 1B 2A 3C, hope that's right", "1 goes with B, 2 goes with A, 3 goes with C"]),
    ("3.18", "curves", "incorrect", ["my matching is 1A 2B 3C"]),
    ("3.18", "curves", "unreadable", ["1B 2A 3C # or 1C 2A 3B", "1B 2A 3C, that's nonsense",
                                      "1B 2A 3C # swap the last two"]),
]  # fmt: skip


@pytest.mark.parametrize(
    ("exercise", "part", "verdict", "texts"), CHOICES + SELECTIONS + MATCHES + VOICES
)
def test_options_are_read_among_other_words_unless_hedged_or_denied(
    pack, exercise, part, verdict, texts
):
    verdicts = {text: mark(pack.variant(exercise), part, text).verdict for text in texts}
    assert {text: found for text, found in verdicts.items() if found != verdict} == {}


def test_calling_an_option_true_does_not_pick_it_where_the_false_one_is_asked_for(make_pack):
    part = "{ask: Which is false, options: [{text: red}, {text: tan, right: true}, {text: pink}]}"
    variant = make_pack({"x.yaml": f"title: T\nquestion: Q\nparts: {{p: {part}}}"}).variant("x")
    assert mark(variant, "p", "A is true, B is false").verdict == "unreadable"
    assert mark(variant, "p", "b i think").verdict == "correct"


@pytest.mark.parametrize("text", ["b i think", "the answer is B", "I'd go with B"])
def test_a_letter_among_words_does_not_pick_its_own_part(pack, text):
    assert check("1.4", text, pack=pack).parts[0].verdict != "correct"
