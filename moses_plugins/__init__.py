"""Wikipedia lexicons and bilingual terms for Moses. The public functions are in `moses_plugins.api`."""

__version__ = "0.5.1"
