"""Word alignment: the aligner, the sampler, links and anchors."""
