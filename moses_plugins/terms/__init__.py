"""From a parallel corpus to bilingual terms and markers."""
