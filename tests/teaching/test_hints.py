from tutor.teaching.hints import hints


def test_the_ladder_goes_from_the_idea_to_the_rule_to_the_substitution(pack):
    idea, rule, substitution = hints(pack.variant("4.1"), "rate")
    assert "=" not in idea
    assert rule.endswith("rateₜ = η/(√Eₜ + ε)")
    assert "E₁ = 0.9·1 + (1 − 0.9)·10²" in substitution
    assert substitution.endswith("rate₁ = 0.1/(√E₁ + 0)")


def test_no_rung_holds_a_result(pack):
    for number in range(4):
        variant = pack.variant("C6", number)
        text = " ".join(rung for part in ("E", "rmsprop") for rung in hints(variant, part))
        assert f"{float(variant.value('E').value):g}" not in text


def test_a_gradient_that_is_another_runs_step_is_shown_as_that_runs(make_pack):
    text = """
        title: T
        runs:
          A: {rule: adagrad, gradients: [3]}
          B: {rule: sgd, gradients: [A.step_t]}
        question: Q
        parts:
          p: {ask: A, answer: B.step_2}
        """
    rule, _ = hints(make_pack({"a.yaml": text}).variant("a"), "p")
    assert "gₜ[B] = stepₜ[A]" in rule
