"""From a recipe to trained systems and their comparison."""
