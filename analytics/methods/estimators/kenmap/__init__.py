"""The default method. `model` joins the steps: difficulty, relations, evidence, weights, direction and doubt."""
