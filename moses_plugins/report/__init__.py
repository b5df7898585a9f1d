"""From system outputs to scores and verdicts."""
