from moses_plugins import api
from moses_plugins.decoding.files import masker_path
from moses_plugins.decoding.target_text import mask_text


def test_a_line_of_the_corpus_is_masked_as_in_training_and_any_other_by_rule(tmp_path):
    languages, pairs = ("en", "ja"), [("the 3 gears", "3 歯車"), ("a shaft", "軸 7"), ("", "")]
    masker = api.learn_masker(pairs, languages)
    api.write_corpus(tmp_path / "plain", languages, pairs)
    api.write_corpus(tmp_path / "masked", languages, [masker.mask_pair(pair)[0] for pair in [*pairs, ("x", "y")]])
    api.write_pipeline(masker_path(tmp_path / "masked"), api.Pipeline(masker))
    corpora = (api.Corpus(tmp_path / stem, languages) for stem in ("plain", "masked"))
    assert list(mask_text(["軸 7", "軸 8", "", "3 歯車"], *corpora)) == ["軸 7", "軸 ⟦number⟧", "", "⟦number⟧ 歯車"]
