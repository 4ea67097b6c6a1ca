"""Running a learner's optimizer, and naming how it differs from its rule.

`calling` has the `harness` run the code on the inputs in `probes`. `search` finds the `differences`
that explain the results, and `report` puts them into words.
"""
